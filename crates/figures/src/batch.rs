//! The views of many seeded runs.

use qpuzzle_core::experiment::{Summary, Trial, confidence_interval};
use qpuzzle_core::sweep::{Point, WEIGHT_RATIOS, trials_in};
use qpuzzle_core::wording::numbers::{energy, percent, significant};

use crate::figure::{Figure, Sheet};
use crate::plot::{Axis, Plot, extent};
use crate::table::{Table, row};

/// The runs that ended on one energy.
struct Bar {
    energy: f64,
    runs: usize,
    /// Those that the solver itself solved, or for an objective those that are the lowest.
    credited: usize,
}

fn bars(trials: &[Trial]) -> Vec<Bar> {
    let mut ended: Vec<(f64, &Trial)> =
        trials.iter().filter_map(|trial| Some((trial.energy?, trial))).collect();
    tiny_sort::stable::sort_by(&mut ended, |(a, _), (b, _)| a.total_cmp(b));
    let bar = |(place, same): (usize, &[(f64, &Trial)])| {
        let is_credited = |trial: &Trial| trial.is_own() && (!trial.has_objective || place == 0);
        let credited = same.iter().filter(|(_, trial)| is_credited(trial)).count();
        Bar { energy: same[0].0, runs: same.len(), credited }
    };
    ended.chunk_by(|(energy, _), (_, next)| next.ended_on(*energy)).enumerate().map(bar).collect()
}

/// How often each final energy came.
pub(crate) fn energies(sheet: Sheet, trials: &[Trial]) -> Figure {
    let bars = bars(trials);
    let slots = bars.len().max(4) as f64;
    let places = || (0..).map(f64::from).zip(&bars);
    let ticks = places().map(|(place, bar)| (place + 0.5, significant(bar.energy, 4)));
    let x = Axis::bare("Final energy", [0.0, slots]).ticked(ticks);
    let y = Axis::whole("Runs", [0.0, extent(bars.iter().map(|bar| bar.runs as f64))[1]]);
    let credit = match trials.iter().any(|trial| trial.has_objective) {
        true => "lowest, by the solver itself",
        false => "valid, by the solver itself",
    };
    let mut plot = Plot::new(sheet, x, y, &[("bar accent", credit), ("bar plain", "other")]);
    let width = (0.6 * (plot.x(1.0) - plot.x(0.0))).min(72.0);
    for (place, bar) in places() {
        plot.add(plot.bar("bar plain", [place, place + 1.0], bar.runs as f64, width));
        plot.add(plot.bar("bar accent", [place, place + 1.0], bar.credited as f64, width));
    }
    let line = |bar: &Bar| row![energy(bar.energy), bar.runs, bar.credited];
    plot.finish("Final energies", || Table::new(&["energy", "runs", credit], bars.iter().map(line)))
}

/// The share of runs that the solver itself solves, at each ratio A/B that has any yet.
pub(crate) fn weight_ratios(sheet: Sheet, points: &[&Point]) -> Figure {
    let summary_at = |group| Summary::of(&trials_in(points.iter().copied(), group));
    let all = WEIGHT_RATIOS.into_iter().zip((0..).map(summary_at));
    let done: Vec<(f64, Summary)> = all.filter(|(_, summary)| summary.runs > 0).collect();
    let share = |summary: &Summary| summary.own as f64 / summary.runs as f64;

    let x = Axis::logarithmic("A / B", &WEIGHT_RATIOS);
    let y = Axis::percent("Solved by the solver itself", 1.0);
    let mut plot = Plot::new(sheet, x, y, &[("axis", "95% interval")]);
    for (ratio, summary) in &done {
        plot.line("axis", confidence_interval(summary.own, summary.runs).map(|end| [*ratio, end]));
    }
    let series: Vec<_> = done.iter().map(|(ratio, summary)| [*ratio, share(summary)]).collect();
    plot.series("accent", &series);
    let line = |(ratio, summary): &(f64, Summary)| {
        row![ratio, summary.valid, summary.own, summary.runs, percent(share(summary))]
    };
    plot.finish("Sweep of A / B", || {
        Table::new(
            &["A/B", "valid", "by the solver itself", "runs", "share"],
            done.iter().map(line),
        )
    })
}
