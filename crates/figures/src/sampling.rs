//! The views of a sampler's run, and of many runs.

use qpuzzle_core::Puzzle;
use qpuzzle_core::experiment::{Trial, confidence_interval};
use qpuzzle_core::puzzles::tiling::Cell;
use qpuzzle_core::qubo::{Frame, Replay, Variables};
use qpuzzle_core::words::{self, percent, significant};

use crate::plot::{Axis, Plot, extent};
use crate::table::row;
use crate::{Figure, Node, Sheet, Table, picture};

/// The board at one frame, with the cells of its sub-problem outlined.
pub fn board(sheet: Sheet, puzzle: &Puzzle, replay: &Replay, frame: usize) -> Figure {
    let state = &replay.frames[frame].state;
    let mut cells: Vec<Cell> = Vec::new();
    if let Variables::Placements(_, placements) = &*replay.variables {
        cells
            .extend(state.window.iter().flat_map(|&variable| &placements[variable as usize].cells));
        tiny_sort::stable::sort(&mut cells);
        cells.dedup();
    }
    let title = format!("Energy {}", words::energy(state.current.energy));
    picture::figure(
        sheet,
        &title,
        puzzle,
        Some(&replay.variables.answer(&state.current.ones)),
        &cells,
    )
}

fn steps_axis(replay: &Replay) -> Axis {
    let (first, rest) = replay.step_name.split_at(1);
    Axis::whole(
        &format!("{}{rest}s", first.to_ascii_uppercase()),
        extent(replay.frames.iter().map(|f| f.step as f64).chain([0.0])),
    )
}

pub fn energy(sheet: Sheet, replay: &Replay, frame: usize) -> Figure {
    let frames = &replay.frames;
    // The first plunge from the empty board would flatten all that follows.
    let skipped = if frames.len() > 60 { 4 } else { 0 };
    let [low, high] =
        extent(frames[skipped..].iter().flat_map(|f| [f.state.current.energy, f.best_energy]));
    let range = [
        if matches!(*replay.variables, Variables::Numbered(_)) { low } else { 0.0 },
        high + 0.1 * (high - low),
    ];
    let legend = [("curve plain", "now"), ("curve accent", "lowest so far")];
    let mut plot = Plot::new(
        sheet,
        (0.52 * sheet.width).clamp(170.0, 280.0),
        steps_axis(replay),
        Axis::linear("Energy", range),
        &legend,
    );
    plot.line("curve plain thin", frames.iter().map(|f| [f.step as f64, f.state.current.energy]));
    plot.line("curve accent", frames.iter().map(|f| [f.step as f64, f.best_energy]));
    plot.cursor(frames[frame].step as f64);
    plot.dot("ring", [frames[frame].step as f64, frames[frame].state.current.energy], 6.0);
    let line = |f: &Frame| {
        row![f.step, words::energy(f.state.current.energy), words::energy(f.best_energy)]
    };
    plot.finish("Energy over the run", || {
        Table::new(&[&replay.step_name, "energy", "lowest so far"], frames.iter().map(line))
    })
}

/// What the annealer lowers: its transverse field if it has one, else its temperature.
pub fn schedule(sheet: Sheet, replay: &Replay, frame: usize) -> Figure {
    let has_field = replay.frames[0].state.transverse_field.is_some();
    let name = if has_field { "Transverse field Γ" } else { "Temperature" };
    let point = |f: &Frame| {
        [f.step as f64, f.state.transverse_field.or(f.state.temperature).unwrap_or(0.0)]
    };
    let y = Axis::linear(name, [0.0, 1.1 * extent(replay.frames.iter().map(|f| point(f)[1]))[1]]);
    let mut plot = Plot::new(sheet, 130.0, steps_axis(replay), y, &[]);
    plot.line("curve accent", replay.frames.iter().map(point));
    plot.cursor(replay.frames[frame].step as f64);
    let held = replay.frames[0]
        .state
        .temperature
        .filter(|_| has_field)
        .map(|t| format!(", at temperature {}", significant(t, 2)));
    let rows = || replay.frames.iter().map(|f| row![f.step, significant(point(f)[1], 4)]);
    plot.finish(&format!("{name}{}", held.unwrap_or_default()), || {
        Table::new(&[&replay.step_name, name], rows())
    })
}

pub fn replicas(sheet: Sheet, puzzle: &Puzzle, replay: &Replay, frame: usize) -> Figure {
    let replicas = &replay.frames[frame].state.replicas;
    let across = if sheet.width < 420.0 { 2 } else { 4 };
    let slot = sheet.width / across as f64;
    let unit = picture::unit_within(puzzle, [slot - 12.0, 110.0]);
    let [width, height] = picture::size(puzzle, unit);
    let draw = |(place, replica): (usize, &qpuzzle_core::anneal::Sample)| {
        let caption = Node::text(
            "",
            [width / 2.0, height + 11.0],
            format!("energy {}", words::energy(replica.energy)),
        );
        let corner = [
            slot * (place % across) as f64 + (slot - width) / 2.0,
            2.0 + (height + 28.0) * (place / across) as f64,
        ];
        Node::group(
            "",
            [picture::draw(puzzle, Some(&replay.variables.answer(&replica.ones)), unit), caption],
        )
        .at(corner)
    };
    let size = [sheet.width, (height + 28.0) * replicas.len().div_ceil(across) as f64];
    let table = || {
        Table::new(
            &["replica", "energy"],
            (1..).zip(replicas).map(|(number, r)| row![number, words::energy(r.energy)]),
        )
    };
    sheet.figure(
        "Replicas, in a ring",
        size,
        replicas.iter().enumerate().map(draw).collect(),
        table,
    )
}

/// How often each final energy came.
pub fn energies(sheet: Sheet, trials: &[Trial]) -> Figure {
    let mut sorted: Vec<(f64, bool)> =
        trials.iter().filter_map(|trial| Some((trial.energy?, trial.is_valid()))).collect();
    tiny_sort::stable::sort_by(&mut sorted, |a, b| a.0.total_cmp(&b.0));
    let bars: Vec<&[(f64, bool)]> = sorted.chunk_by(|a, b| (a.0 - b.0).abs() < 1e-9).collect();
    let slots = bars.len().max(4) as f64;
    let ticks =
        (0..).zip(&bars).map(|(place, bar)| (f64::from(place) + 0.5, significant(bar[0].0, 4)));
    let y = Axis::whole("Runs", [0.0, extent(bars.iter().map(|bar| bar.len() as f64))[1]]);
    let legend = [("bar accent", "valid"), ("bar plain", "not valid")];
    let mut plot =
        Plot::new(sheet, 150.0, Axis::bare("Final energy", [0.0, slots]).ticked(ticks), y, &legend);
    for (place, bar) in (0..).map(f64::from).zip(&bars) {
        let width = 0.6 * (plot.x(1.0) - plot.x(0.0));
        plot.add(plot.bar(
            if bar[0].1 { "bar accent" } else { "bar plain" },
            [place, place + 1.0],
            bar.len() as f64,
            width,
        ));
    }
    plot.finish("Final energies", || {
        Table::new(
            &["energy", "runs"],
            bars.iter().map(|bar| row![words::energy(bar[0].0), bar.len()]),
        )
    })
}

/// The valid share at each ratio A/B, from its valid runs and all its runs.
pub fn weight_sweep(sheet: Sheet, ratios: &[f64], tallies: &[[usize; 2]]) -> Figure {
    let mut plot = Plot::new(
        sheet,
        150.0,
        Axis::logarithmic("A / B", ratios),
        Axis::percent("Valid runs", 1.0),
        &[("axis", "95% interval")],
    );
    let done = || ratios.iter().zip(tallies).filter(|(_, tally)| tally[1] > 0);
    for (&ratio, &[valid, runs]) in done() {
        plot.line("axis", confidence_interval(valid, runs).map(|share| [ratio, share]));
    }
    plot.series(
        "accent",
        &done()
            .map(|(&ratio, &[valid, runs])| [ratio, valid as f64 / runs as f64])
            .collect::<Vec<_>>(),
    );
    let rows = || {
        done().map(|(ratio, &[valid, runs])| {
            row![ratio, valid, runs, percent(valid as f64 / runs as f64)]
        })
    };
    plot.finish("Sweep of A / B", || Table::new(&["A/B", "valid", "runs", "share"], rows()))
}
