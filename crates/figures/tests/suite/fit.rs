//! Every figure fits the sheet that it is given, and no mark sticks out of a figure.

use std::collections::BTreeMap;

use qpuzzle_core::Run;
use qpuzzle_core::solve::model::Model;
use qpuzzle_core::sweep::{Code, Means, Part, Point, Sweep};
use qpuzzle_figures::matrix::{Window, rows_within};
use qpuzzle_figures::{Figure, Portrait, Scene, Selection, Sheet, registry};

use super::cases::{Pair, examples, pairs, taken};
use super::reach::reaches;
use super::splits::split_forms;

const COMPANION: Sheet = Sheet { width: 230.0, height: 160.0, with_table: false };
const PHONE: Sheet = Sheet { width: 366.0, height: 260.0, with_table: false };
const LAPTOP: Sheet = Sheet { width: 730.0, height: 430.0, with_table: false };
const SHEETS: [Sheet; 3] = [COMPANION, PHONE, LAPTOP];

/// Coordinates are rounded, and a hairline may be lost.
const SLACK: f64 = 0.6;

/// The widest, the tallest and the emptiest of what the page shows.
const EXTREMES: [&str; 19] = [
    "5x8-quantum max-steps=3",
    "3x20 solver=grover split=region sub-size=16 max-steps=2 model=paper",
    "1221",
    "2x2-none",
    "paper-circuit",
    "4x4-2 schedule=counting",
    "4x4-3 skip-rule=1",
    "4x4-empty",
    "9x9-late",
    "9x9 solver=exact",
    "3x20 solver=sqa model=paper max-steps=2000",
    "5x8 solver=virtual-qpu max-steps=2 reads=2",
    "tiny-12 anneal-time=1",
    "lights-out",
    "queens solver=sa",
    "knapsack max-steps=2000",
    "australia",
    "max-cut",
    "knapsack solver=grover",
];

/// Wires keep their spacing, so a circuit scrolls both ways and the trace of a filling downwards.
fn room_for(name: &str, sheet: Sheet) -> [f64; 2] {
    match name {
        "circuit" => [f64::INFINITY; 2],
        "trace" => [sheet.width, f64::INFINITY],
        _ => [sheet.width, sheet.height],
    }
}

/// One example of each fault, so that a single run lists them all.
#[derive(Default)]
struct Faults(BTreeMap<String, String>);

impl Faults {
    fn inspect(&mut self, name: &str, figure: &Figure, sheet: Sheet, place: &str) {
        let is_within = |point: &[f64; 2], size: [f64; 2]| {
            (0..2).all(|axis| (-SLACK..=size[axis] + SLACK).contains(&point[axis]))
        };
        let mut note = |fault: &str, point: &[f64; 2]| {
            let key = format!("{name} at width {}: {fault}", sheet.width);
            self.0.entry(key).or_insert_with(|| format!("{point:.0?} in {place}"));
        };
        if !is_within(&figure.size, room_for(name, sheet)) {
            note("its size", &figure.size);
        }
        for reach in figure.nodes.iter().flat_map(|node| reaches(node, [0.0; 2])) {
            if let Some(point) = reach.points.iter().find(|it| !is_within(it, figure.size)) {
                note(&reach.mark, point);
            }
        }
    }

    /// At the start, in the first iteration and at the end. Sweeps are slow, so they are optional.
    fn inspect_pair(&mut self, pair: &Pair, points_of: impl Fn(Sweep) -> Vec<Point>) {
        let outcome = pair.outcome();
        let end = outcome.last_step();
        let selection = Selection::default();
        let scene_at = |step: u32| Scene {
            run: &pair.run,
            outcome: Some(&outcome),
            position: step.into(),
            hides_future: step < end,
            selection: &selection,
            points: &[],
        };
        for listing in registry::of_method(pair.method) {
            let points = listing.sweep.map(&points_of).unwrap_or_default();
            let points: Vec<&Point> = points.iter().collect();
            // A circuit is the same at every step.
            let steps: &[u32] = if listing.name == "circuit" { &[end] } else { &[0, 1, 2, end] };
            for &step in steps {
                let scene = Scene { points: &points, ..scene_at(step) };
                for sheet in SHEETS {
                    let Some(figure) = listing.draw(sheet, &scene) else { continue };
                    self.inspect(listing.name, &figure, sheet, &format!("step {step} of {pair}"));
                }
            }
        }
        for sheet in SHEETS {
            let portrait = Portrait::of(&scene_at(0)).figure(sheet, "", &pair.run.puzzle);
            self.inspect("the puzzle", &portrait, sheet, &pair.to_string());
        }
    }

    #[track_caller]
    fn assert_none(&self) {
        assert!(self.0.is_empty(), "{:#?}", self.0);
    }
}

/// From a preset's name or a puzzle, and settings such as `seed=3`.
fn pair(words: &str) -> Pair {
    let mut words = words.split(' ');
    let puzzle = words.next().unwrap();
    let mut run = Run::preset(puzzle).unwrap_or_else(|| Run::new(puzzle.parse().unwrap()));
    for (key, value) in words.map(|word| word.split_once('=').unwrap()) {
        run.set(key, value).unwrap();
    }
    Pair { method: run.method(), run }
}

#[test]
fn every_figure_of_every_pair_fits() {
    let mut faults = Faults::default();
    for pair in [taken(pairs(&examples())), split_forms()].concat() {
        faults.inspect_pair(&pair, |_| Vec::new());
    }
    faults.assert_none();
}

#[test]
fn the_figures_of_extreme_puzzles_fit() {
    let mut faults = Faults::default();
    for words in EXTREMES {
        faults.inspect_pair(&pair(words), |_| Vec::new());
    }
    faults.assert_none();
}

#[test]
fn the_figures_of_sweeps_fit_with_their_points() {
    let mut faults = Faults::default();
    for pair in ["tiny-3", "tiny-3 solver=qaoa", "tiny-3 solver=virtual-qpu reads=2"].map(pair) {
        faults.inspect_pair(&pair, |sweep| {
            let mut points = Vec::new();
            sweep
                .perform(
                    &pair.run,
                    Part::WHOLE,
                    Means { code: Code::ALL, clock: &|| 0.0 },
                    &mut |it| points.push(it),
                )
                .unwrap();
            points
        });
    }
    faults.assert_none();
}

#[test]
fn a_window_of_the_matrix_fits() {
    let mut faults = Faults::default();
    let model = Model::of(&pair("6x10 model=paper").run.task()).unwrap();
    for sheet in SHEETS {
        for corner in [[0, 0], [1000, 1500]] {
            let tile = model.tile(corner, rows_within(sheet), true);
            let figure = Window { tile: &tile, corner, chosen: Some(corner) }.draw(sheet);
            faults.inspect("the matrix", &figure, sheet, &format!("{corner:?}"));
        }
    }
    faults.assert_none();
}
