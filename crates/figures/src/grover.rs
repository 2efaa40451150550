//! An oracle's states as a table, its shots, and its estimates.

use qpuzzle_core::Puzzle;
use qpuzzle_core::solve::report::grover::{Counting, GroverReport, Heights};
use qpuzzle_core::wording::numbers::{count, grouped, significant};

use crate::exhibit::{self, Reading};
use crate::figure::{Figure, Sheet};
use crate::picture;
use crate::plot::{Axis, Plot, extent};
use crate::table::{Table, row};

/// Past this many states, a table lists the marked ones and one row for all the others.
const MAX_LISTED_STATES: u64 = 1 << 16;

/// The steps on either side of a position, and how far it is between them.
pub(crate) fn around(report: &GroverReport, position: f64) -> ([Heights<'_>; 2], f64) {
    ([position.floor(), position.ceil()].map(|step| report.heights(step as u32)), position.fract())
}

pub(crate) fn blend([from, to]: [f64; 2], share: f64) -> f64 {
    from + (to - from) * share
}

pub(crate) fn state_table(puzzle: &Puzzle, report: &GroverReport, heights: Heights<'_>) -> Table {
    let numbers = |value: f64| match heights {
        Heights::Amplitudes(_) => row![significant(value, 12), significant(value * value, 12)],
        Heights::Probabilities(_) => row!["", significant(value, 12)],
    };
    let line = |state: u64| {
        let filling = picture::spelled(puzzle, &puzzle.answer(&report.oracle.code.filling(state)));
        let bits = format!("|{}>", report.oracle.code.bits(state));
        [
            row![bits, filling],
            numbers(report.value(heights, state)),
            row![report.is_solution(state)],
        ]
        .concat()
    };
    let rows: Vec<_> = match heights {
        Heights::Amplitudes([_, other]) if report.states() > MAX_LISTED_STATES => {
            let rest = format!(
                "each of the other {} states",
                report.states() - report.marked.len() as u64
            );
            report
                .marked
                .iter()
                .copied()
                .map(line)
                .chain([[row![rest, ""], numbers(other), row![false]].concat()])
                .collect()
        }
        _ => (0..report.states()).map(line).collect(),
    };
    let wanted = if report.has_threshold { "better" } else { "solution" };
    Table::new(&["bits (q0 first)", "filling", "amplitude", "probability", wanted], rows)
}

pub(crate) fn counts(
    sheet: Sheet,
    puzzle: &Puzzle,
    report: &GroverReport,
    is_measured: bool,
) -> Figure {
    if !is_measured {
        return exhibit::no_shots(sheet, report.shots);
    }
    let code = &report.oracle.code;
    let read = |state| Reading {
        answer: puzzle.answer(&code.filling(state)),
        bits: code.bits(state),
        is_solution: report.is_solution(state),
    };
    let kept = if report.is_duality() { ", after post-selection" } else { "" };
    let title = format!("{} at the end{kept}", count(report.shots, "shot"));
    exhibit::shots(sheet, puzzle, &title, &report.counts, &read)
}

/// Quantum counting's estimates of the number of solutions.
pub(crate) fn estimates(sheet: Sheet, counting: &Counting) -> Figure {
    let mut shown = counting.estimates.clone();
    tiny_sort::stable::sort_by_key(&mut shown, |tally| std::cmp::Reverse(tally.shots));
    shown.truncate((sheet.width / 48.0) as usize);
    tiny_sort::stable::sort_by_key(&mut shown, |tally| tally.outcome);
    let ticks =
        (0..).zip(&shown).map(|(place, tally)| (f64::from(place) + 0.5, grouped(tally.outcome)));
    let x =
        Axis::bare("Estimated solutions (the commonest)", [0.0, shown.len() as f64]).ticked(ticks);
    let y = Axis::whole("Shots", [0.0, extent(shown.iter().map(|bar| f64::from(bar.shots)))[1]]);
    let mut plot = Plot::new(sheet, x, y, &[]);
    for (place, tally) in (0..).map(f64::from).zip(&shown) {
        let class = if tally.outcome == counting.estimate { "bar accent" } else { "bar plain" };
        plot.add(plot.bar(
            class,
            [place, place + 1.0],
            tally.shots.into(),
            (0.6 * (plot.x(1.0) - plot.x(0.0))).min(72.0),
        ));
    }
    plot.finish("Quantum counting", || {
        Table::new(
            &["estimate", "shots"],
            counting.estimates.iter().map(|tally| row![tally.outcome, tally.shots]),
        )
    })
}
