//! Bars that are labelled with pictures of the puzzle.

use qpuzzle_core::solve::Tally;
use qpuzzle_core::wording::numbers::{count, grouped};
use qpuzzle_core::{Answer, Puzzle};

use crate::figure::{Figure, Pick, Sheet};
use crate::node::Node;
use crate::picture::{draw, shape, size, spelled, unit_within};
use crate::plot::{Axis, Plot, extent};
use crate::table::{Table, row};

/// With fewer bars, a small figure would show no wrong answer beside the right ones.
const LEAST_SLOTS: f64 = 3.0;
const SHOT_COLUMNS: [&str; 4] = ["bits (q0 first)", "filling", "shots", "solution"];

/// A bar that is labelled with its filling of the puzzle.
pub(crate) struct Exhibit {
    pub state: u64,
    pub answer: Answer,
    pub value: f64,
    pub caption: String,
    pub is_solution: bool,
}

/// As many of the first `exhibits` as fit, each a bar over its picture.
pub(crate) fn exhibit(
    sheet: Sheet,
    puzzle: &Puzzle,
    y: impl Fn(f64) -> Axis,
    x_label: &str,
    exhibits: impl Iterator<Item = Exhibit>,
) -> Plot {
    let least_width = (shape(puzzle)[0] * 11.0).clamp(44.0, 110.0) + 12.0;
    let slots = ((sheet.width - 70.0) / least_width).clamp(LEAST_SLOTS, 8.0).floor();
    let exhibits: Vec<Exhibit> = exhibits.take(slots as usize).collect();
    let tallest = extent(exhibits.iter().map(|each| each.value))[1];
    let legend = [("bar accent", "solution"), ("bar plain", "not a solution")];
    let axis_width = if sheet.is_small() { 48.0 } else { 80.0 };
    let room = [0.88 * (sheet.width - axis_width) / slots, 0.24 * sheet.height];
    let unit = unit_within(puzzle, room).min(20.0);
    let [width, height] = size(puzzle, unit);
    let x = Axis::bare(x_label, [0.0, slots]).with_foot(height + 12.0);
    let mut plot = Plot::new(sheet, x, y(tallest * 1.18), &legend);
    let slot = plot.x(1.0) - plot.x(0.0);
    for (place, each) in (0..).map(f64::from).zip(exhibits) {
        let span = [place, place + 1.0];
        let middle = plot.x(place + 0.5);
        plot.add(plot.bar(
            if each.is_solution { "bar accent" } else { "bar plain" },
            span,
            each.value,
            slot * 0.55,
        ));
        if !sheet.is_small() {
            plot.add(Node::text("value", [middle, plot.y(each.value) - 9.0], each.caption));
        }
        plot.add(
            draw(puzzle, Some(&each.answer), unit).at([middle - width / 2.0, plot.area[3] + 7.0]),
        );
        plot.add(plot.column("target", span).picks(Pick::State(each.state)));
    }
    plot
}

/// What a measured state turns out to be.
pub(crate) struct Reading {
    pub answer: Answer,
    pub bits: String,
    pub is_solution: bool,
}

/// The histogram's axes, before there is anything to put on them.
pub(crate) fn no_shots(sheet: Sheet, planned: u32) -> Figure {
    let y = Axis::whole("Shots", [0.0, planned.into()]);
    let mut plot = Plot::new(sheet, Axis::bare("Outcome", [0.0, 1.0]), y, &[]);
    plot.excuse("No shots yet");
    plot.finish("Shots", || Table::new(&SHOT_COLUMNS, []))
}

/// The histogram of some shots, from counts that come commonest first.
pub(crate) fn shots(
    sheet: Sheet,
    puzzle: &Puzzle,
    title: &str,
    counts: &[Tally],
    read: &dyn Fn(u64) -> Reading,
) -> Figure {
    let exhibits = counts.iter().map(|&Tally { outcome: state, shots }| {
        let Reading { answer, is_solution, .. } = read(state);
        Exhibit { state, answer, value: shots.into(), caption: grouped(shots), is_solution }
    });
    let label = format!("Commonest of {}", count(counts.len(), "outcome"));
    let plot = exhibit(sheet, puzzle, |top| Axis::whole("Shots", [0.0, top]), &label, exhibits);
    let line = |tally: &Tally| {
        let Reading { answer, bits, is_solution } = read(tally.outcome);
        row![format!("|{bits}>"), spelled(puzzle, &answer), tally.shots, is_solution]
    };
    plot.finish(title, || Table::new(&SHOT_COLUMNS, counts.iter().map(line)))
}
