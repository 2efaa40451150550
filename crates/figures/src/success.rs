//! The chance of a solution against the number of oracle calls.

use qpuzzle_core::solve::report::grover::GroverReport;
use qpuzzle_core::wording::grover::goal;
use qpuzzle_core::wording::numbers::{percent, significant};

use crate::figure::{Figure, Pick, Sheet};
use crate::plot::{Axis, Plot};
use crate::table::{Table, row};

/// It goes on past the peak, unless it is `known_until` an earlier step.
pub(crate) fn draw(sheet: Sheet, report: &GroverReport, step: u32, known_until: u32) -> Figure {
    if report.is_duality() {
        return duality(sheet, report);
    }
    let horizon = report.horizon();
    let known = horizon.min(known_until / 2);
    let source = match report.own {
        Some(_) => "your oracle",
        None if report.uses_shortcut() => "shortcut",
        None => "simulated",
    };
    let formula = match (report.solutions.len(), report.marked.len()) {
        _ if report.own.is_some() => "a correct oracle".into(),
        (right, marked) if right < marked => format!("{right}/{marked} × sin²((2k+1)θ)"),
        _ => "sin²((2k+1)θ)".into(),
    };
    let legend = [("curve plain", formula.as_str()), ("dot accent", source)];
    let mut plot = Plot::new(
        sheet,
        Axis::whole("Iterations k", [0.0, horizon.into()]),
        Axis::percent(&format!("Chance of {}", goal(report)), 1.0),
        &legend,
    );
    // Where the curve swings faster than it can be drawn, the points speak alone.
    if f64::from(horizon) * report.rotation().theta() < 40.0 {
        plot.line(
            "curve plain",
            (0..=240)
                .map(|i| f64::from(known) * f64::from(i) / 240.0)
                .map(|k| [k, report.formula(k)]),
        );
    }
    let now = step.min(report.last_step() - 1) / 2;
    let stride = horizon.div_ceil(40);
    let points = |stride: u32| {
        (0..=known).step_by(stride as usize).filter_map(|k| Some((k, report.success_after(k)?)))
    };
    for (k, chance) in points(stride) {
        plot.dot("dot accent", [k.into(), chance], if horizon > 20 { 2.2 } else { 3.5 });
    }
    for k in (0..=horizon).step_by(stride as usize) {
        let span = [-0.5, 0.5].map(|side| f64::from(k) + side * f64::from(stride));
        plot.add(plot.column("target", span).picks(Pick::Iterations(k.into())));
    }
    if let Some(chance) = report.success_after(now) {
        plot.dot("ring", [now.into(), chance], 7.0);
    }
    plot.finish("Success against k", || {
        let line = |(k, chance): (u32, f64)| {
            row![k, significant(chance, 9), significant(report.formula(k.into()), 9)]
        };
        Table::new(&["k", source, "formula"], points(horizon.div_ceil(20_000)).map(line))
    })
}

fn duality(sheet: Sheet, report: &GroverReport) -> Figure {
    let calls = f64::from(report.recommended().max(4));
    let at_least_once = |tries: f64| 1.0 - libm::pow(1.0 - report.guess(), tries);
    let legend = [("curve accent", "duality, retried"), ("curve plain", "Grover")];
    let mut plot = Plot::new(
        sheet,
        Axis::whole("Oracle calls", [0.0, calls]),
        Axis::percent("Chance of a solution", 1.0),
        &legend,
    );
    let steps = || (0..=80).map(|i| calls * f64::from(i) / 80.0);
    plot.line("curve plain", steps().map(|k| [k, report.formula(k)]));
    plot.line("curve accent", steps().map(|k| [k, at_least_once(k)]));
    plot.finish("Duality beside Grover", || {
        let whole = (0..=calls as u32).step_by(calls as usize / 100 + 1).map(f64::from);
        Table::new(
            &["oracle calls", "duality", "Grover"],
            whole.map(|k| row![k, percent(at_least_once(k)), percent(report.formula(k))]),
        )
    })
}
