//! The page's tabs for a run, which follow from its method's figures.

use qpuzzle_core::settings::View;
use qpuzzle_core::solve::amplify::{ORACLE_TEXT, SCHEDULE, Schedule};
use qpuzzle_core::solve::{FigureId, Method, Nature, Task};

use super::listings::listing;

/// The figure that a tab shows. Some tabs hold a table or a form instead.
pub fn figure_in(view: View, method: &Method) -> Option<FigureId> {
    method.figures().find(|&figure| listing(figure).view == Some(view))
}

/// In order; the first is the one that a run opens on. The task must be settled.
pub fn views(method: &Method, task: &Task) -> Vec<View> {
    let is_offered = |view: &View| match view {
        View::Compare | View::Notes => true,
        View::Cost => method.has_figure(FigureId::Circuit),
        View::YourOracle => method.usages().any(|it| *it.declaration == ORACLE_TEXT.declaration),
        View::Tries => task.get(&SCHEDULE) == Schedule::Bbht,
        View::Account => method.nature == Nature::Hardware,
        _ => figure_in(*view, method).is_some_and(|figure| (listing(figure).suits)(task)),
    };
    View::ALL.iter().copied().filter(is_offered).collect()
}
