//! What a cell can change on a figure, or add to it.

use super::Figure;
use super::axis::Ticks;
use super::panel::{Mark, Panel};
use super::scene::Scene;
use super::style;
use crate::figure::Entry;
use crate::input::{self, Number, Numbers};
use crate::plane::Point;
use crate::text::error::bail;
use crate::text::language::tr;
use crate::{Result, limits};

impl Figure {
    /// An empty pair of axes, for lines and dots of your own: `Figure::new("x", "y")`.
    pub fn new(x_label: &str, y_label: &str) -> Self {
        Self(Ok(Scene::new("figure", vec![Panel::new(x_label, y_label)], String::new())))
    }

    fn change(&self, change: &mut dyn FnMut(&mut Scene) -> Result<()>) -> Self {
        Self(self.0.clone().and_then(|mut scene| change(&mut scene).map(|()| scene)))
    }

    fn set(&self, set: &dyn Fn(&mut Scene)) -> Self {
        self.change(&mut |scene| {
            set(scene);
            Ok(())
        })
    }

    fn each_panel(&self, set: &dyn Fn(&mut Panel)) -> Self {
        self.set(&|scene| match scene.focus {
            Some(index) => set(&mut scene.panels[index]),
            None => scene.panels.iter_mut().for_each(set),
        })
    }

    fn with_readout(&self, name: &str, value: String) -> Self {
        self.set(&|scene| scene.readouts.push((name.to_owned(), value.clone())))
    }

    fn range(&self, axis: usize, range: [f64; 2]) -> Self {
        self.change(&mut |_| input::interval(range).map(drop))
            .each_panel(&|panel| (panel.axes[axis].fixed, panel.axes[axis].locked) = (Some(range), true))
    }

    fn resized(&self, [width, height]: [f64; 2]) -> Self {
        self.change(&mut |scene| {
            let width = input::within(tr!("La largeur", "The width"), width, 200.0..=4000.0)?;
            scene.size = Some([width, input::within(tr!("La hauteur", "The height"), height, 200.0..=4000.0)?]);
            Ok(())
        })
    }

    fn joined(&self, other: &Self, columns: fn(&Scene, &Scene) -> usize) -> Self {
        self.change(&mut |scene| {
            let other = other.scene()?;
            input::length(
                &tr!("panneaux", "panels"),
                (scene.panels.len() + other.panels.len()) as f64,
                limits::PANELS,
            )?;
            scene.columns = Some(columns(scene, other)).filter(|&columns| columns <= 3).unwrap_or(2);
            scene.panels.extend_from_slice(&other.panels);
            scene.readouts.extend_from_slice(&other.readouts);
            if scene.caption != other.caption {
                scene.caption = format!("{} {}", scene.caption, other.caption).trim().to_owned();
            }
            (scene.size, scene.focus, scene.shares_titles) = (None, None, false);
            Ok(())
        })
    }

    fn series(&self, label: &str, [x, y]: [Result<Vec<f64>>; 2], mark: fn(Vec<Point>, usize) -> Mark) -> Self {
        self.change(&mut |scene| {
            let (x, y) = (x.as_ref().map_err(Clone::clone)?, y.as_ref().map_err(Clone::clone)?);
            input::same_length(x.len(), y.len())?;
            let panel = &mut scene.panels[scene.focus.unwrap_or(0)];
            let index = panel.layers.iter().filter(|layer| !layer.name.is_empty()).count();
            input::length(&tr!("séries", "series"), index as f64 + 1.0, 4 * limits::SERIES)?;
            let points: Vec<Point> = x.iter().zip(y).map(|(&x, &y)| [x, y]).collect();
            panel.axes[0].widen(x.iter().copied());
            panel.axes[1].widen(y.iter().copied());
            panel.add(mark(points, index).named(if label.is_empty() { "y" } else { label }).label(label));
            Ok(())
        })
    }
}

/// Something that can be drawn. It takes a figure's settings, and then is a [`Figure`].
///
/// A result can be drawn too: its error then shows in place of the figure.
pub trait Plot {
    /// Draws a cost, data, a run or a training: `walk.plot()`.
    fn plot(&self) -> Figure;

    /// The name of its files in `descente figures`, in letters, digits, `-` and `_`: `figure.name("bowl")`.
    fn name(&self, name: &str) -> Figure {
        self.plot().change(&mut |scene| {
            if name.is_empty() || name.len() > 80 || !name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
            {
                bail!(
                    "{name:?} ne peut pas nommer un fichier : gardez de 1 à 80 lettres, chiffres, - ou _.",
                    "{name:?} cannot name a file: keep to between 1 and 80 letters, digits, - or _."
                );
            }
            (scene.name, scene.renamed) = (name.to_owned(), true);
            Ok(())
        })
    }

    /// Makes the settings that follow apply to one panel, counted from 1: `walk.plot().panel(2).log_y()`.
    fn panel(&self, number: i32) -> Figure {
        self.plot().change(&mut |scene| {
            let what = tr!("Le numéro du panneau", "The panel's number");
            scene.focus = Some(input::whole(&what, number.into(), 1..=scene.panels.len())? - 1);
            Ok(())
        })
    }

    /// Keeps only one panel, counted from 1: `walk.plot().only(1)`.
    fn only(&self, number: i32) -> Figure {
        self.panel(number).set(&|scene| {
            scene.panels = vec![scene.panels.swap_remove(scene.focus.take().unwrap_or(0))];
            (scene.columns, scene.size) = (1, None);
        })
    }

    /// The title of the figure, or of the chosen panel: `figure.title("A bowl")`.
    fn title(&self, title: &str) -> Figure {
        self.plot().set(&|scene| {
            let alone = (scene.panels.len() == 1).then_some(0);
            *scene.focus.or(alone).map_or(&mut scene.title, |index| &mut scene.panels[index].title) = title.to_owned();
        })
    }

    /// The words under the axes: `figure.note("One minimum")`.
    fn note(&self, note: &str) -> Figure {
        self.plot().each_panel(&|panel| panel.note = note.to_owned())
    }

    /// The sentence under the figure: `figure.caption("The cost is lowest at 2.")`.
    fn caption(&self, caption: &str) -> Figure {
        self.plot().set(&|scene| {
            scene.caption = caption.to_owned();
            scene.panels.iter_mut().for_each(|panel| panel.remark = None);
        })
    }

    /// Shows a named number or text under the figure: `figure.readout("minimum", 3)`.
    ///
    /// In a player it follows the frame.
    fn readout(&self, name: &str, value: impl Entry) -> Figure {
        self.plot().with_readout(name, value.text())
    }

    /// The name of the horizontal axis: `figure.x_label("weight")`.
    fn x_label(&self, label: &str) -> Figure {
        self.plot().each_panel(&|panel| panel.axes[0].label = label.to_owned())
    }

    /// The name of the vertical axis: `figure.y_label("cost")`.
    fn y_label(&self, label: &str) -> Figure {
        self.plot().each_panel(&|panel| panel.axes[1].label = label.to_owned())
    }

    /// The part of the horizontal axis to show: `figure.x_range(0, 4)`.
    fn x_range(&self, from: impl Number, to: impl Number) -> Figure {
        self.plot().range(0, [from.to_f64(), to.to_f64()])
    }

    /// The part of the vertical axis to show: `figure.y_range(0, 10)`.
    fn y_range(&self, from: impl Number, to: impl Number) -> Figure {
        self.plot().range(1, [from.to_f64(), to.to_f64()])
    }

    /// A logarithmic vertical axis: `figure.log_y()`.
    ///
    /// Values that are not positive are left out, and the caption says so.
    fn log_y(&self) -> Figure {
        self.plot().each_panel(&|panel| {
            if !panel.equal {
                panel.axes[1].ticks = Ticks::Log;
            }
        })
    }

    /// The size in pixels, from 200 to 4000 each way: `figure.size(640, 360)`.
    fn size(&self, width: impl Number, height: impl Number) -> Figure {
        self.plot().resized([width.to_f64(), height.to_f64()])
    }

    /// Larger type and thicker strokes, for a projector: `figure.large_type()`.
    fn large_type(&self) -> Figure {
        self.plot().set(&|scene| scene.large_type = true)
    }

    /// This figure with `other` on its right: `figure.beside(&walk)`.
    fn beside(&self, other: &impl Plot) -> Figure {
        self.plot().joined(&other.plot(), |left, right| left.panels.len() + right.panels.len())
    }

    /// This figure with `other` under it: `figure.above(&walk)`.
    fn above(&self, other: &impl Plot) -> Figure {
        self.plot().joined(&other.plot(), |upper, _| upper.columns)
    }

    /// Adds a line through the points (x, y), on the first or the chosen panel: `figure.line("chord", [0, 3], [7, 4])`.
    fn line(&self, label: &str, x: impl Numbers, y: impl Numbers) -> Figure {
        self.plot().series(label, [x.list("x", limits::ROWS), y.list("y", limits::ROWS)], |points, index| {
            Mark::Line(points, style::series(index).0)
        })
    }

    /// Adds the points (x, y), on the first or the chosen panel: `figure.dots("tries", [0, 3], [7, 4])`.
    fn dots(&self, label: &str, x: impl Numbers, y: impl Numbers) -> Figure {
        self.plot().series(label, [x.list("x", limits::ROWS), y.list("y", limits::ROWS)], |points, index| {
            let (pen, marker) = style::series(index);
            Mark::Dots(points, pen.ink, marker, 3.5)
        })
    }

    /// The figure as an SVG file's text: `figure.svg()?.len()`.
    fn svg(&self) -> Result<String> {
        Ok(self.plot().scene()?.svg())
    }

    /// The plotted numbers, as JSON: `figure.json()?.len()`.
    fn json(&self) -> Result<String> {
        Ok(self.plot().scene()?.numbers().to_string())
    }

    /// The figure in words, which is its alt text: `figure.description()?`.
    fn description(&self) -> Result<String> {
        Ok(self.plot().scene()?.description())
    }
}

impl Plot for Figure {
    fn plot(&self) -> Figure {
        self.clone()
    }
}

impl<T: Plot> Plot for &T {
    fn plot(&self) -> Figure {
        T::plot(self)
    }
}

impl<T: Plot> Plot for Result<T> {
    fn plot(&self) -> Figure {
        Figure::of(self, T::plot)
    }
}
