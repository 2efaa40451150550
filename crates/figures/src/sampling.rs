//! The views of a sampler's run.

use qpuzzle_core::Puzzle;
use qpuzzle_core::anneal::Sample;
use qpuzzle_core::solve::Finder;
use qpuzzle_core::solve::report::sampling::{Frame, Replay, SampleReport};
use qpuzzle_core::wording::numbers::{self, significant};

use crate::figure::{Figure, Sheet};
use crate::node::Node;
use crate::picture;
use crate::plot::{Axis, Plot, extent};
use crate::table::{Table, row};

/// The puzzle at one frame, with the squares of its sub-problem outlined.
pub(crate) fn board(
    sheet: Sheet,
    puzzle: &Puzzle,
    replay: &Replay,
    frame: usize,
    finder: Finder,
) -> Figure {
    let state = &replay.frames[frame].state;
    let window = replay.legend.filling(&state.window);
    let mut cells: Vec<usize> = window.into_iter().flat_map(|it| it.variable.cells).collect();
    tiny_sort::stable::sort(&mut cells);
    cells.dedup();
    // A repaired answer is not the sample whose energy was recorded.
    let shows_repair = finder == Finder::Repair && frame + 1 == replay.frames.len();
    let title = if shows_repair {
        "After a classical repair".into()
    } else {
        format!("Energy {}", numbers::energy(state.current.energy))
    };
    let answer = puzzle.answer(&replay.legend.filling(&state.current.ones));
    picture::figure(sheet, &title, puzzle, Some(&answer), &cells)
}

fn steps_axis(report: &SampleReport) -> Axis {
    let (first, rest) = report.step_name.split_at(1);
    let name = numbers::plural(&format!("{}{rest}", first.to_ascii_uppercase()));
    Axis::whole(&name, [0.0, report.steps as f64])
}

pub(crate) fn energy(sheet: Sheet, report: &SampleReport, replay: &Replay, frame: usize) -> Figure {
    let frames = &replay.frames;
    // The first plunge from the empty board would flatten all that follows.
    let skipped = if frames.len() > 60 { 4 } else { 0 };
    let [low, high] =
        extent(frames[skipped..].iter().flat_map(|f| [f.state.current.energy, f.best_energy]));
    let range = [if report.has_objective { low } else { 0.0 }, high + 0.1 * (high - low)];
    let legend = [("curve plain", "now"), ("curve accent", "lowest so far")];
    let mut plot = Plot::new(
        sheet,
        (0.52 * sheet.width).clamp(170.0, 280.0),
        steps_axis(report),
        Axis::linear("Energy", range),
        &legend,
    );
    plot.line("curve plain thin", frames.iter().map(|f| [f.step as f64, f.state.current.energy]));
    plot.line("curve accent", frames.iter().map(|f| [f.step as f64, f.best_energy]));
    plot.cursor(frames[frame].step as f64);
    plot.dot("ring", [frames[frame].step as f64, frames[frame].state.current.energy], 6.0);
    let line = |f: &Frame| {
        row![f.step, numbers::energy(f.state.current.energy), numbers::energy(f.best_energy)]
    };
    plot.finish("Energy over the run", || {
        Table::new(&[&report.step_name, "energy", "lowest so far"], frames.iter().map(line))
    })
}

/// What the annealer lowers: its transverse field if it has one, else its temperature.
pub(crate) fn schedule(
    sheet: Sheet,
    report: &SampleReport,
    replay: &Replay,
    frame: usize,
) -> Figure {
    let has_field = replay.frames[0].state.transverse_field.is_some();
    let name = if has_field { "Transverse field Γ" } else { "Temperature" };
    let point = |f: &Frame| {
        [f.step as f64, f.state.transverse_field.or(f.state.temperature).unwrap_or(0.0)]
    };
    let y = Axis::linear(name, [0.0, 1.1 * extent(replay.frames.iter().map(|f| point(f)[1]))[1]]);
    let mut plot = Plot::new(sheet, 130.0, steps_axis(report), y, &[]);
    plot.line("curve accent", replay.frames.iter().map(point));
    plot.cursor(replay.frames[frame].step as f64);
    let held = replay.frames[0]
        .state
        .temperature
        .filter(|_| has_field)
        .map(|t| format!(", at temperature {}", significant(t, 2)));
    let rows = || replay.frames.iter().map(|f| row![f.step, significant(point(f)[1], 4)]);
    plot.finish(&format!("{name}{}", held.unwrap_or_default()), || {
        Table::new(&[&report.step_name, name], rows())
    })
}

pub(crate) fn replicas(sheet: Sheet, puzzle: &Puzzle, replay: &Replay, frame: usize) -> Figure {
    let replicas = &replay.frames[frame].state.replicas;
    let across = if sheet.width < 420.0 { 2 } else { 4 };
    let slot = sheet.width / across as f64;
    let unit = picture::unit_within(puzzle, [slot - 12.0, 110.0]);
    let [width, height] = picture::size(puzzle, unit);
    let draw = |(place, replica): (usize, &Sample)| {
        let caption = Node::text(
            "",
            [width / 2.0, height + 11.0],
            format!("energy {}", numbers::energy(replica.energy)),
        );
        let corner = [
            slot * (place % across) as f64 + (slot - width) / 2.0,
            2.0 + (height + 28.0) * (place / across) as f64,
        ];
        Node::group(
            "",
            [
                picture::draw(
                    puzzle,
                    Some(&puzzle.answer(&replay.legend.filling(&replica.ones))),
                    unit,
                ),
                caption,
            ],
        )
        .at(corner)
    };
    let size = [sheet.width, (height + 28.0) * replicas.len().div_ceil(across) as f64];
    let table = || {
        Table::new(
            &["replica", "energy"],
            (1..).zip(replicas).map(|(number, r)| row![number, numbers::energy(r.energy)]),
        )
    };
    sheet.figure(
        "Replicas, in a ring",
        size,
        replicas.iter().enumerate().map(draw).collect(),
        table,
    )
}
