//! Which frames of a player can be drawn on the same axes.

use super::extent::{self, Window, hull};
use super::panel::Panel;

/// A frame leaves the shared axes rather than be drawn this many times smaller than on its own.
const SHRINKING: f64 = 1e4;

/// Frames whose axes stay still from one to the next.
pub(crate) struct Group {
    pub frames: Vec<usize>,
    pub window: Window,
    /// The least width and height among its frames' own windows.
    narrowest: [f64; 2],
}

/// Groups one panel of every frame. Frames share axes only if these have the same names and scales.
pub(crate) fn groups(panels: &[&Panel]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (frame, panel) in panels.iter().enumerate() {
        let window = extent::window(panel);
        let narrowest = window.map(|[from, to]| to - from);
        let joined = |group: &Group| {
            let window: Window =
                [0, 1].map(|axis| hull([group.window[axis], window[axis]].concat()).unwrap_or(window[axis]));
            let narrowest = [0, 1].map(|axis| group.narrowest[axis].min(narrowest[axis]));
            let fits = (0..2).all(|axis| window[axis][1] - window[axis][0] <= SHRINKING * narrowest[axis]);
            (fits && are_alike(panels[group.frames[0]], panel)).then_some((window, narrowest))
        };
        match groups.iter_mut().rev().find_map(|group| Some((joined(group)?, group))) {
            Some((sizes, group)) => {
                (group.window, group.narrowest) = sizes;
                group.frames.push(frame);
            }
            None => groups.push(Group { frames: vec![frame], window, narrowest }),
        }
    }
    groups
}

fn are_alike(a: &Panel, b: &Panel) -> bool {
    a.equal == b.equal && a.axes.iter().zip(&b.axes).all(|(a, b)| a.ticks == b.ticks && a.label == b.label)
}
