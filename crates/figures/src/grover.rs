//! An oracle's states and shots. A `position` is a step, or a point between two while it animates.

use std::ops::Range;

use qpuzzle_core::Puzzle;
use qpuzzle_core::solve::report::grover::{Counting, GroverReport, Heights, Simulation};
use qpuzzle_core::wording::numbers::{count, grouped, significant};

use crate::exhibit::{self, Reading};
use crate::figure::{Figure, Pick, Sheet};
use crate::node::Node;
use crate::picture;
use crate::plot::{Axis, CHARACTER, Plot, extent};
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

/// A height that holds every step, so that the bars grow against a scale that stays put.
fn tallest(report: &GroverReport) -> f64 {
    let marked = report.marked.len() as f64;
    let others = (report.states() - report.marked.len() as u64) as f64;
    match &report.simulation {
        Simulation::GateByGate { frames, .. } => extent(frames.iter().flatten().copied())[1],
        _ if report.is_duality() => {
            2.0 * report.rotation().amplitudes(0)[0].max(report.rotation().amplitudes(0)[1])
        }
        _ => [marked, others]
            .into_iter()
            .filter(|&count| count > 0.0)
            .map(|count| count.sqrt().recip())
            .fold(0.0, f64::max),
    }
}

/// Signed amplitudes of the states in `window`, whose length is a power of two.
pub(crate) fn amplitudes(
    sheet: Sheet,
    puzzle: &Puzzle,
    report: &GroverReport,
    position: f64,
    window: Range<u64>,
    selected: Option<u64>,
) -> Figure {
    let (heights, share) = around(report, position);
    let value = |state: u64| blend(heights.map(|heights| report.value(heights, state)), share);
    let top = 1.05 * tallest(report);
    let is_signed = matches!(heights[0], Heights::Amplitudes(_));
    let y = if is_signed {
        Axis::linear("Amplitude", [-top, top])
    } else {
        Axis::percent("Probability", top)
    };

    let span = window.end - window.start;
    let bins = span
        .min(1 << (((sheet.width - 70.0) / 2.0).max(2.0) as u64).ilog2())
        .min(if span > 256 { 128 } else { 256 });
    let per_bin = span / bins;
    let slot = (sheet.width - 76.0) / bins as f64;
    let unit = picture::unit_within(puzzle, [slot - 6.0, 60.0]).min(16.0);
    let label_length = report.oracle.code.label(0).chars().count() as f64;
    let has_pictures = per_bin == 1 && unit >= 9.0;
    let has_labels = per_bin == 1 && slot >= 13.0 && label_length <= 12.0;
    let x_label = match per_bin {
        1 => "State".into(),
        _ => format!("State, {} to a bar", grouped(per_bin)),
    };
    let quarters = (0..4)
        .map(|quarter| quarter * bins / 4)
        .filter(|_| !has_pictures && !has_labels && label_length <= 16.0);
    let ticks = quarters
        .map(|bin| (bin as f64 + 0.5, report.oracle.code.label(window.start + bin * per_bin)));
    let mut legend = vec![("bar accent", "solution"), ("bar plain", "other")];
    legend.extend(
        (report.marked.len() > report.solutions.len()).then_some(("bar warn", "marked but wrong")),
    );
    legend.extend(is_signed.then_some(("mean", "mean")));
    let mut plot =
        Plot::new(sheet, 220.0, Axis::bare(&x_label, [0.0, bins as f64]).ticked(ticks), y, &legend);

    let mut marks = Vec::new();
    for bin in 0..bins {
        let states = window.start + bin * per_bin..window.start + (bin + 1) * per_bin;
        let place = [bin as f64, bin as f64 + 1.0];
        let marked = &report.marked[report.marked.partition_point(|&s| s < states.start)
            ..report.marked.partition_point(|&s| s < states.end)];
        let others = states.clone().filter(|&state| !report.is_marked(state)).take(if is_signed {
            1
        } else {
            usize::MAX
        });
        let width = if slot >= 6.0 { slot * 0.74 } else { slot };
        if selected.is_some_and(|state| states.contains(&state)) {
            plot.add(plot.column("chosen", place));
        }
        if let Some(height) = others.map(value).reduce(f64::max) {
            plot.add(plot.bar("bar plain", place, height, width));
        }
        // A solution is drawn over its bin, and never thinner than can be seen.
        let shown = marked
            .iter()
            .copied()
            .find(|&state| report.is_solution(state))
            .or(marked.first().copied());
        if let Some(state) = shown {
            let class = if report.is_solution(state) { "bar accent" } else { "bar warn" };
            marks.push(plot.bar(class, place, value(state), width.max(4.0)));
        }
        let state = shown.unwrap_or(states.start);
        let middle = plot.x(bin as f64 + 0.5);
        marks.push(plot.column("target", place).picks(Pick::State(state)));
        if has_pictures {
            let [width, height] = picture::size(puzzle, unit);
            plot.add(
                picture::draw(
                    puzzle,
                    Some(&puzzle.answer(&report.oracle.code.filling(state))),
                    unit,
                )
                .at([middle - width / 2.0, plot.area[3] + 6.0]),
            );
            plot.deepen_foot(height + 10.0);
        } else if has_labels {
            plot.add(Node::upright(
                "end",
                [middle, plot.area[3] + 6.0],
                report.oracle.code.label(state),
            ));
            plot.deepen_foot(CHARACTER * label_length + 12.0);
        }
    }
    plot.add(Node::group("", marks));
    if let [Heights::Amplitudes(from), Heights::Amplitudes(to)] = heights {
        let mean = blend([report.mean(from), report.mean(to)], share);
        plot.line("mean", [[0.0, mean], [bins as f64, mean]]);
    }
    plot.finish(if is_signed { "Amplitudes" } else { "Probabilities" }, || {
        state_table(puzzle, report, heights[1])
    })
}

fn state_table(puzzle: &Puzzle, report: &GroverReport, heights: Heights<'_>) -> Table {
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
    Table::new(&["bits (q0 first)", "filling", "amplitude", "probability", "solution"], rows)
}

pub(crate) fn counts(sheet: Sheet, puzzle: &Puzzle, report: &GroverReport) -> Figure {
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
    let mut plot = Plot::new(sheet, 140.0, x, y, &[]);
    for (place, tally) in (0..).map(f64::from).zip(&shown) {
        let class = if tally.outcome == counting.estimate { "bar accent" } else { "bar plain" };
        plot.add(plot.bar(class, [place, place + 1.0], tally.shots.into(), 26.0));
    }
    plot.finish("Quantum counting", || {
        Table::new(
            &["estimate", "shots"],
            counting.estimates.iter().map(|tally| row![tally.outcome, tally.shots]),
        )
    })
}
