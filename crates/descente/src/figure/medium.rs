//! Arranging a figure for where it is read. Panels move and type keeps its size, rather than all shrink.

use super::layout::Layout;
use super::scene::{SMALLEST_PANEL, Scene, usual_columns};
use super::style::TICK;
use super::text;

/// The column of text on a small phone, and on a tablet held upright.
const PHONE: f64 = 320.0;
const TABLET: f64 = 716.0;
/// Half the column of a printed page, before it is reduced.
const HALF_PAGE: f64 = 400.0;
/// What a slide has inside its margins, and what it leaves for a figure with words beside it. See `slides.css`.
const SLIDE: [f64; 2] = [1200.0, 660.0];
const BESIDE: f64 = 850.0;
/// On a slide: the smallest type, the type of a caption, and the heights of a line of it and of a control.
const SLIDE_TYPE: f64 = 16.1;
const CAPTION: f64 = 17.0;
const LINE: f64 = 22.0;
const CONTROL: f64 = 46.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Medium {
    /// As the cell asked.
    Notebook,
    /// A page, from a tablet up.
    Wide,
    /// A page on anything narrower.
    Narrow,
    Slide,
    /// A player's frames in print.
    Paper,
}

/// A scene as SVG.
pub(crate) struct Drawing {
    pub svg: String,
    /// In less room, its type would be smaller than it was drawn.
    pub least_width: f64,
}

impl Drawing {
    pub fn of(layout: &mut Layout, frame: usize) -> Self {
        let drawn = layout.draw(frame);
        let svg = layout.document(&layout.as_shown(frame).description(), &layout.sheet(&drawn));
        Self { svg, least_width: layout.page[0].ceil() }
    }
}

impl Medium {
    /// A figure on its own.
    pub fn draw(self, scene: &Scene) -> Drawing {
        let fitted = self.fit(&[scene], 0).remove(0);
        Drawing { svg: fitted.svg(), least_width: fitted.sizes().1[0].ceil() }
    }

    /// The frames of a player that has so many sliders, or one figure, all arranged alike.
    pub fn fit(self, scenes: &[&Scene], sliders: usize) -> Vec<Scene> {
        let first = self.arranged(scenes[0]);
        let (size, [width, height]) = first.sizes();
        let rows = first.rows() as f64;
        let (page, zoom) = match self {
            Self::Wide => {
                let (narrower, least) = (width.min(TABLET), height.min(400.0 * rows));
                ([narrower, (height * narrower / width).max(least)], (size[0] / narrower).max(1.0))
            }
            Self::Narrow => ([PHONE, stacked_height(&first)], 1.4),
            Self::Paper if first.columns == 1 => ([HALF_PAGE, stacked_height(&first)], 1.0),
            Self::Slide => on_a_slide(&first, scenes, sliders),
            Self::Notebook | Self::Paper => return scenes.iter().map(|&scene| scene.clone()).collect(),
        };
        let (size, zoom) = (Some(page.map(|side| side * zoom)), Some(zoom));
        scenes.iter().map(|scene| Scene { size, zoom, ..self.arranged(scene) }).collect()
    }

    /// A figure in as many pieces as it takes slides. The last has the words.
    pub fn pieces(self, scene: &Scene) -> Vec<Scene> {
        if self != Self::Slide {
            return vec![scene.clone()];
        }
        let mut scene = self.arranged(scene);
        // A map is as narrow as it is low, so it needs the whole height.
        let rows = if scene.panels.iter().any(|panel| panel.equal) { 1 } else { 2 };
        if scene.rows() > rows {
            repeat_titles(&mut scene);
        }
        let pieces = scene.panels.chunks(rows * scene.columns);
        let last = pieces.len() - 1;
        let piece = |(rank, panels): (usize, &[_])| {
            let piece = Scene { panels: panels.to_vec(), ..scene.clone() };
            if rank == last { piece } else { Scene { caption: String::new(), readouts: Vec::new(), ..piece } }
        };
        pieces.enumerate().map(piece).collect()
    }

    /// Whether a figure leaves room on its side: for its words on a slide, or for another frame on paper.
    pub fn leaves_a_side(self, scene: &Scene) -> bool {
        let scene = self.arranged(scene);
        match (self, &scene.panels[..]) {
            (Self::Slide, [only]) => only.equal,
            (Self::Slide, _) => scene.columns == 2 && scene.rows() > 1,
            (Self::Paper, _) => scene.columns == 1,
            _ => false,
        }
    }

    fn arranged(self, scene: &Scene) -> Scene {
        let mut scene = scene.clone();
        if self == Self::Narrow {
            repeat_titles(&mut scene);
            scene.columns = 1;
        } else if self == Self::Slide && scene.columns == 1 {
            scene.columns = usual_columns(scene.panels.len());
        }
        scene
    }
}

/// For panels that will no longer stand under the one that names them.
fn repeat_titles(scene: &mut Scene) {
    for index in (scene.columns..scene.panels.len()).filter(|_| scene.shares_titles) {
        if scene.panels[index].title.is_empty() {
            scene.panels[index].title = scene.panels[index - scene.columns].title.clone();
        }
    }
}

fn stacked_height(scene: &Scene) -> f64 {
    scene.rows() as f64 * if scene.panels.iter().any(|panel| panel.equal) { 320.0 } else { 280.0 }
}

/// The page that fills what the words leave of a slide, and its magnification.
fn on_a_slide(first: &Scene, scenes: &[&Scene], sliders: usize) -> ([f64; 2], f64) {
    let lines = |words: &str| text::wrap(words, CAPTION, SLIDE[0], 8).len() as f64;
    let words = |scene: &&Scene| match sliders {
        0 => LINE * lines(&scene.words()),
        _ => {
            let readouts = scene.readouts.iter().map(|(name, value)| format!("{name} ____ {value} "));
            LINE * (lines(&readouts.collect::<String>()) + lines(&scene.full_caption()) + 1.0)
        }
    };
    let under = || scenes.iter().map(words).fold(0.0, f64::max) + CONTROL * sliders as f64 + 8.0;
    let [width, height] =
        if Medium::Slide.leaves_a_side(first) { [BESIDE, SLIDE[1]] } else { [SLIDE[0], SLIDE[1] - under()] };
    let [columns, rows] = [first.columns, first.rows()].map(|count| count as f64);
    let zoom = (width / columns / 380.0).min(height / rows / 340.0).clamp(SLIDE_TYPE / TICK, 1.8);
    ([width / zoom, (height / zoom).max(0.9 * rows * SMALLEST_PANEL[1])], zoom)
}
