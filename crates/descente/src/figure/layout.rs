//! Laying out a page: panels, axes, titles and notes.
//!
//! One layout serves all the frames of a player, which keeps its axes still wherever frames can share them.

use super::axis::Ticks;
use super::canvas::{self, TICK_LENGTH};
use super::draw::{View, identity};
use super::extent::Window;
use super::geometry::Rect;
use super::lettering::{self, Rendering};
use super::panel::Panel;
use super::scene::Scene;
use super::shape::Shape;
use super::sharing;
use super::style::{self, HEADING, INK, Ink, LABEL, TICK, TITLE};
use super::text;
use super::theme::THEME;
use std::collections::HashMap;
use std::rc::Rc;

pub(super) const MARGIN: f64 = 12.0;
const LEADING: f64 = 1.3;
const HEADING_LINES: usize = 2;
/// From this height on, a panel can spare one more line for its title and for its note.
const TALL: f64 = 250.0;

pub(crate) struct Layout<'a> {
    scenes: &'a [&'a Scene],
    size: [f64; 2],
    pub page: [f64; 2],
    /// The most lines in a title, and in a note.
    most_lines: [usize; 2],
    slots: Vec<Slot>,
    /// For each scene, the slot of each of its panels.
    seats: Vec<Vec<usize>>,
    /// Layers already drawn, by slot and by [`identity`].
    drawn: HashMap<(usize, (usize, Ink)), Rendering>,
}

/// The room of one panel.
struct Slot {
    cell: Rect,
    frame: Rect,
    window: Window,
    ticks: [Vec<(f64, String)>; 2],
    note_top: f64,
    axes: Option<Drawn>,
}

/// Shapes that are drawn together, and that frames may share.
pub(crate) type Drawn = Rc<Vec<Shape>>;

impl<'a> Layout<'a> {
    /// A layout that suits every one of `scenes`, which must have the same number of panels.
    pub fn new(scenes: &'a [&'a Scene]) -> Self {
        let first = scenes[0];
        let (size, page) = first.sizes();
        let heading = |scene: &&Scene| text::wrap(&scene.title, HEADING, page[0] - 2.0 * MARGIN, HEADING_LINES).len();
        let top = match scenes.iter().map(heading).max() {
            Some(lines @ 1..) => MARGIN + HEADING + (lines - 1) as f64 * LEADING * HEADING,
            _ => 0.0,
        };
        let (width, height) = (page[0] / first.columns as f64, (page[1] - top) / first.rows() as f64);
        let most_lines = if height < TALL { [2, 3] } else { [3, 4] };
        let everywhere = |index: usize| scenes.iter().map(move |scene| &scene.panels[index]);
        // Titles and notes take the same room along a row, so that its frames line up.
        let room = |row: usize| {
            let row = (row * first.columns..first.panels.len()).take(first.columns).flat_map(everywhere);
            let room = |size: f64, most: usize, text: fn(&Panel) -> &str| {
                let lines = row.clone().map(|panel| text::wrap(text(panel), size, width - 2.0 * MARGIN, most).len());
                lines.max().unwrap_or(0) as f64 * LEADING * size
            };
            [room(TITLE, most_lines[0], |panel| &panel.title), room(LABEL, most_lines[1], |panel| &panel.note)]
        };
        let rooms: Vec<[f64; 2]> = (0..first.rows()).map(room).collect();
        // The rows share equally what their words leave.
        let share = height - rooms.iter().flatten().sum::<f64>() / rooms.len() as f64;
        let edge = |row: usize| top + row as f64 * share + rooms[..row].iter().flatten().sum::<f64>();
        let (mut slots, mut seats) = (Vec::new(), vec![Vec::new(); scenes.len()]);
        for index in 0..first.panels.len() {
            let (left, row) = ((index % first.columns) as f64 * width, index / first.columns);
            let cell = Rect { left, top: edge(row), right: left + width, bottom: edge(row + 1) }.grown(-MARGIN);
            let panels: Vec<&Panel> = everywhere(index).collect();
            for group in sharing::groups(&panels) {
                group.frames.iter().for_each(|&frame| seats[frame].push(slots.len()));
                slots.push(Slot::new(cell, rooms[row], panels[group.frames[0]], group.window));
            }
        }
        Self { scenes, size, page, most_lines, slots, seats, drawn: HashMap::new() }
    }

    /// Where panel `index` of scene `frame` lies.
    pub fn view(&self, frame: usize, index: usize) -> View<'a> {
        let slot = &self.slots[self.seats[frame][index]];
        View { axes: &self.scenes[frame].panels[index].axes, window: slot.window, frame: slot.frame }
    }

    /// Scene `frame` with the ranges that it is shown on, for its words and its numbers to go by.
    pub fn as_shown(&self, frame: usize) -> Scene {
        let mut scene = self.scenes[frame].clone();
        for (panel, &seat) in scene.panels.iter_mut().zip(&self.seats[frame]) {
            for (axis, range) in panel.axes.iter_mut().zip(self.slots[seat].window) {
                if axis.fixed.is_none_or(|[from, _]| axis.shows(from)) {
                    axis.fixed = Some(range.map(|place| axis.value(place)));
                }
            }
        }
        scene
    }

    /// Everything on the page of scene `frame`, from back to front.
    pub fn draw(&mut self, frame: usize) -> Vec<Drawn> {
        let scene = self.scenes[frame];
        let page = Rect { left: 0.0, top: 0.0, right: self.page[0], bottom: self.page[1] };
        let mut backdrop = Vec::from_iter((!THEME.is_transparent).then(|| Shape::rectangle(&page, style::PAPER)));
        backdrop.extend(paragraph(&scene.title, HEADING, INK, &page.grown(-MARGIN), MARGIN - 2.0, HEADING_LINES));
        let mut drawing = vec![Rc::new(backdrop)];
        for (index, panel) in scene.panels.iter().enumerate() {
            let (view, seat) = (self.view(frame, index), self.seats[frame][index]);
            let slot = &mut self.slots[seat];
            let axes = slot.axes.take().unwrap_or_else(|| Rc::new(slot.axis_shapes(&view)));
            drawing.push(slot.axes.insert(axes).clone());

            let keys: Vec<_> = panel.layers.iter().map(|layer| (seat, identity(layer))).collect();
            let mut renderings: Vec<Rendering> = keys
                .iter()
                .zip(&panel.layers)
                .map(|(key, layer)| self.drawn.get(key).cloned().unwrap_or_else(|| Rendering::new(&view, layer)))
                .collect();
            let mut words = lettering::letter(panel, &mut renderings, &view.frame);
            drawing.extend(renderings.iter().map(|rendering| rendering.shapes.clone()));
            self.drawn.extend(keys.into_iter().zip(renderings));
            words.extend(paragraph(&panel.title, TITLE, INK, &slot.cell, slot.cell.top, self.most_lines[0]));
            words.extend(paragraph(&panel.note, LABEL, style::BRICK, &slot.cell, slot.note_top, self.most_lines[1]));
            drawing.push(Rc::new(words));
        }
        drawing
    }

    /// Some of a drawing, as SVG that can be laid over the rest.
    pub fn sheet(&self, drawing: &[Drawn]) -> String {
        canvas::sheet(self.page, drawing.iter().flat_map(|drawn| drawn.iter()))
    }

    /// The SVG file that holds `sheets`.
    pub fn document(&self, description: &str, sheets: &str) -> String {
        canvas::document(self.size, self.page, description, sheets)
    }
}

impl Slot {
    fn new(cell: Rect, [title_room, note_room]: [f64; 2], panel: &Panel, window: Window) -> Self {
        let [x, y] = &panel.axes;
        let bare = x.ticks == Ticks::None;
        let note_top = cell.bottom - note_room + 2.0;
        let (above, below) = if bare { (4.0, 2.0) } else { (2.0 * LABEL, 3.2 * LABEL) };
        let mut frame = Rect { top: cell.top + title_room + above, bottom: note_top - below, ..cell };
        let y_ticks = |frame: &Rect| y.marks(window[1], frame.height(), |_| 30.0);
        if !bare {
            let widest = y_ticks(&frame).iter().map(|(_, label)| text::width(label, TICK)).fold(14.0, f64::max);
            frame.left += (widest + 8.0).min(0.6 * cell.width());
            frame.right -= 0.02 * cell.width();
        }
        if panel.equal {
            let stretch =
                (frame.width() / (window[0][1] - window[0][0])) / (frame.height() / (window[1][1] - window[1][0]));
            if bare || (0.4..2.5).contains(&stretch) {
                frame = Rect::around(
                    frame.centre(),
                    frame.width() / stretch.clamp(1.0, 50.0),
                    frame.height() * stretch.clamp(0.02, 1.0),
                );
            }
        }
        let x_ticks = x.marks(window[0], frame.width(), |label| (text::width(label, TICK) + 14.0).max(36.0));
        Self { cell, frame, window, ticks: [x_ticks, y_ticks(&frame)], note_top, axes: None }
    }

    fn axis_shapes(&self, view: &View) -> Vec<Shape> {
        if view.axes[0].ticks == Ticks::None {
            return Vec::new();
        }
        let Rect { left, top, bottom, .. } = self.frame;
        let (bounds, mut ticks) = (self.cell.grown(MARGIN - 1.0), self.ticks.clone());
        ticks[0].retain(|(place, label)| {
            bounds.holds(&Rect::around([view.along_page(0, *place), bottom], text::width(label, TICK), 0.0))
        });
        ticks[1].retain(|(_, label)| left - 2.0 * TICK_LENGTH - text::width(label, TICK) >= bounds.left);
        let mut shapes = vec![Shape::Axes { frame: self.frame, window: self.window, ticks }];
        let [x_label, y_label] = view.axes.each_ref().map(|axis| text::shorten(&axis.label, LABEL, self.cell.width()));
        let centred = |label: &str, x: f64| {
            let half = text::width(label, LABEL) / 2.0;
            x.max(self.cell.left + half).min(self.cell.right - half)
        };
        shapes.push(Shape::text(&x_label, [centred(&x_label, self.frame.centre()[0]), bottom + 27.5], LABEL, INK));
        shapes.push(Shape::text(&y_label, [centred(&y_label, left), top - 14.0], LABEL, INK));
        shapes
    }
}

/// Centred lines of text, from `top` down.
pub(super) fn paragraph(words: &str, size: f64, ink: Ink, room: &Rect, top: f64, most: usize) -> Vec<Shape> {
    let centre = |row: usize| [room.centre()[0], top + (row as f64 + 0.5) * LEADING * size];
    let lines = text::wrap(words, size, room.width(), most).into_iter();
    lines.enumerate().map(|(row, line)| Shape::text(line, centre(row), size, ink)).collect()
}
