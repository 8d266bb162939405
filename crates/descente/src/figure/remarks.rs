//! What a panel leaves out or cannot show, in words.

use super::axis::Ticks;
use super::contour;
use super::extent;
use super::panel::{Mark, Panel};
use crate::sampling::uneven;
use crate::text::language::tr;
use crate::text::notation::count;

pub(super) fn remarks(panel: &Panel) -> Vec<String> {
    let is_log = |axis: usize| panel.axes[axis].ticks == Ticks::Log;
    let is_hidden = |axis: usize, value: f64| is_log(axis) && value <= 0.0;
    let (mut remarks, mut not_finite, mut not_positive) = (Vec::new(), 0, 0);
    remarks.extend(panel.remark.as_ref().and_then(|remark| remark(extent::window(panel))));
    for layer in panel.layers.iter().filter(|layer| !layer.name.is_empty()) {
        match &layer.mark {
            Mark::Graph(field, _) if is_log(1) => {
                if uneven(extent::window(panel)[0], 801).any(|x| is_hidden(1, field.at([x, 0.0]))) {
                    remarks.push(tr!(
                        "L'échelle logarithmique ne montre pas la courbe là où elle est négative ou nulle.",
                        "The log scale leaves out the curve where it is zero or negative."
                    ));
                }
            }
            Mark::Contours(field) if contour::is_too_fine(field, extent::window(panel)) => remarks.push(tr!(
                "Le relief est trop fin pour cette carte, dont les lignes sont trompeuses : resserrez le cadre.",
                "The ground is too fine for this map, whose lines mislead: narrow the frame."
            )),
            mark => {
                for &[x, y] in mark.points() {
                    let is_finite = x.is_finite() && y.is_finite();
                    not_finite += usize::from(!is_finite);
                    not_positive += usize::from(is_finite && (is_hidden(0, x) || is_hidden(1, y)));
                }
            }
        }
    }
    if not_finite > 0 {
        let points = count(not_finite);
        remarks.push(tr!(
            "Points non finis, donc non tracés : {points}.",
            "Points not finite, hence not drawn: {points}."
        ));
    }
    if not_positive > 0 {
        let points = count(not_positive);
        remarks.push(tr!(
            "Valeurs négatives ou nulles, que l'échelle logarithmique ne montre pas : {points}.",
            "Values that are zero or negative, which the log scale leaves out: {points}."
        ));
    }
    if panel.axes[1].locked && panel.axes[1].fixed.is_some_and(|[from, _]| is_hidden(1, from)) {
        remarks.push(tr!(
            "Une échelle logarithmique n'atteint pas 0 : l'intervalle de y_range est ignoré.",
            "A log scale does not reach 0: the range of y_range is ignored."
        ));
    }
    remarks
}
