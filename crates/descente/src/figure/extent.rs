//! The part of the plane that a panel shows. Every range that leaves here is finite and not empty.

use super::axis::Ticks;
use super::panel::{Field, Mark, Panel};
use crate::input::too_narrow;
use crate::sampling::uneven;

/// The range of each axis, in its [places](super::axis::Axis::place).
pub(crate) type Window = [[f64; 2]; 2];

/// Larger values are left off the axes, so that a range's width cannot overflow.
const LARGEST: f64 = 1e300;

/// The smallest range that holds the finite `values`, if there are any.
pub(crate) fn hull(values: impl IntoIterator<Item = f64>) -> Option<[f64; 2]> {
    let sound = values.into_iter().filter(|value| value.abs() <= LARGEST);
    let [from, to] = sound.fold([f64::MAX, f64::MIN], |[from, to], value| [from.min(value), to.max(value)]);
    (from <= to).then_some([from, to])
}

/// `range` with `share` of its width added on each side. A single point gets room around it.
pub(crate) fn padded([from, to]: [f64; 2], share: f64) -> [f64; 2] {
    let margin = if too_narrow([from, to]) {
        if from.abs() < 1e-90 { 1.0 } else { 0.5 * from.abs() }
    } else {
        share * (to - from)
    };
    [from - margin, to + margin]
}

/// The window that shows a panel.
pub(crate) fn window(panel: &Panel) -> Window {
    let x = range(panel, 0, None);
    [x, range(panel, 1, Some(x))]
}

fn range(panel: &Panel, axis: usize, across: Option<[f64; 2]>) -> [f64; 2] {
    let scale = &panel.axes[axis];
    if let Some(range) = scale.fixed.filter(|range| scale.shows(range[0])) {
        return padded(range.map(|value| scale.place(value).clamp(-LARGEST, LARGEST)), 0.0);
    }
    let visible = |x: f64| across.is_none_or(|[from, to]| (from..=to).contains(&panel.axes[0].place(x)));
    let extent = |mark: &Mark| match (mark, across) {
        (Mark::Graph(field, _), Some(across)) => heights(field, across, panel),
        _ => hull(mark.points().iter().filter(|point| visible(point[0])).map(|point| scale.place(point[axis]))),
    };
    let extents = panel.layers.iter().filter(|layer| layer.fit).filter_map(|layer| extent(&layer.mark)).flatten();
    let range = hull(extents.chain(scale.included.iter().map(|&value| scale.place(value))));
    let [from, to] = range.map_or([0.0, 1.0], |range| padded(range, if axis == 0 { 0.03 } else { 0.07 }));
    let [least, most] = if scale.ticks == Ticks::Log { [-320.0, 308.0] } else { [-LARGEST, LARGEST] };
    [from.max(least), to.min(most)]
}

/// The heights that a graph takes, but for a pole that would flatten all the rest.
fn heights(field: &Field, across: [f64; 2], panel: &Panel) -> Option<[f64; 2]> {
    let height = |place: f64| panel.axes[1].place(field.at([panel.axes[0].value(place), 0.0]));
    let mut heights: Vec<f64> = uneven(across, 201).map(height).filter(|height| height.abs() <= LARGEST).collect();
    heights.sort_by(f64::total_cmp);
    let (&least, &most) = (heights.first()?, heights.last()?);
    let tail = heights.len() / 25;
    let [low, high] = [heights[tail], heights[heights.len() - 1 - tail]];
    let reach = if high > low { 3.0 * (high - low) } else { f64::INFINITY };
    Some([if low - least > reach { low } else { least }, if most - high > reach { high } else { most }])
}
