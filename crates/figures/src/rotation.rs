//! A search as a turning arrow, and the chance that follows from its angle.

use std::f64::consts::{PI, TAU};

use qpuzzle_core::solve::report::grover::{GroverReport, Heights};
use qpuzzle_core::wording::numbers::{percent, significant};

use crate::figure::{Figure, Pick, Sheet};
use crate::grover::{around, blend};
use crate::node::Node;
use crate::plot::{Axis, Plot};
use crate::table::{Table, row};

/// The state as an arrow in the plane of the marked and the unmarked states.
pub(crate) fn plane(sheet: Sheet, report: &GroverReport, position: f64) -> Figure {
    let radius = (sheet.width / 2.0 - 24.0).min(98.0);
    let centre = [sheet.width / 2.0, 124.0];
    let at = |[x, y]: [f64; 2]| [centre[0] + radius * x, centre[1] - radius * y];
    let marked = report.marked.len() as f64;
    let states = report.states() as f64;
    let vector = |heights: Heights<'_>| match heights {
        Heights::Amplitudes([good, bad]) => [bad * (states - marked).sqrt(), good * marked.sqrt()],
        Heights::Probabilities(_) => {
            [(1.0 - report.success_of(heights)).sqrt(), report.success_of(heights).sqrt()]
        }
    };
    let (heights, share) = around(report, position);
    let tip = [0, 1].map(|axis| blend(heights.map(|heights| vector(heights)[axis]), share));
    let theta = report.rotation().theta();
    let on_circle = |angle: f64| at([libm::cos(angle), libm::sin(angle)]);
    let mut nodes = vec![
        Node::line("grid", (0..=72).map(|i| on_circle(TAU * f64::from(i) / 72.0))),
        Node::strokes(
            "axis",
            [[at([-1.0, 0.0]), at([1.0, 0.0])], [at([0.0, -1.0]), at([0.0, 1.0])]],
        ),
        Node::line("mean", [on_circle(theta + PI), on_circle(theta)]),
        Node::text(
            "label",
            [centre[0], centre[1] - radius - 13.0],
            if marked > report.solutions.len() as f64 { "Marked states" } else { "Solutions" },
        ),
        Node::upright("label", [centre[0] + radius + 13.0, centre[1]], "Other states"),
    ];
    let last = (position as u32).min(report.last_step() - 1) / 2;
    let trail = (0..=last).step_by(last as usize / 40 + 1).map(|k| vector(report.heights(2 * k)));
    nodes.extend(trail.map(|point| Node::circle("dot plain", at(point), 2.5)));
    let is_pure = matches!(heights[0], Heights::Amplitudes(_));
    nodes.push(Node::line(if is_pure { "arrow" } else { "arrow dashed" }, [centre, at(tip)]));
    nodes.push(Node::circle("dot accent", at(tip), 5.5));
    let angle = libm::atan2(tip[1], tip[0]).to_degrees();
    let caption = if is_pure {
        format!(
            "at {}°; dashed: the start, θ = {}°",
            significant(angle, 3),
            significant(theta.to_degrees(), 3)
        )
    } else {
        "Out of the plane: only √chance is drawn".into()
    };
    nodes.push(Node::text("", [centre[0], centre[1] + radius + 18.0], caption));
    let table = || {
        Table::new(
            &["direction", "component"],
            [row!["marked", significant(tip[1], 6)], row!["others", significant(tip[0], 6)]],
        )
    };
    sheet.figure("The state turning", [sheet.width, centre[1] + radius + 30.0], nodes, table)
}

/// The chance of a solution against the iterations, past the peak.
pub(crate) fn success(sheet: Sheet, report: &GroverReport, step: u32) -> Figure {
    if report.is_duality() {
        return duality(sheet, report);
    }
    let horizon = report.horizon();
    let source = if report.uses_shortcut() { "shortcut" } else { "simulated" };
    let formula = match (report.solutions.len(), report.marked.len()) {
        (right, marked) if right < marked => format!("{right}/{marked} × sin²((2k+1)θ)"),
        _ => "sin²((2k+1)θ)".into(),
    };
    let legend = [("curve plain", formula.as_str()), ("dot accent", source)];
    let mut plot = Plot::new(
        sheet,
        178.0,
        Axis::whole("Iterations k", [0.0, horizon.into()]),
        Axis::percent("Chance of a solution", 1.0),
        &legend,
    );
    // Where the curve swings faster than it can be drawn, the points speak alone.
    if f64::from(horizon) * report.rotation().theta() < 40.0 {
        plot.line(
            "curve plain",
            (0..=240)
                .map(|i| f64::from(horizon) * f64::from(i) / 240.0)
                .map(|k| [k, report.formula(k)]),
        );
    }
    let now = step.min(report.last_step() - 1) / 2;
    let stride = horizon.div_ceil(40);
    let points = |stride: u32| {
        (0..=horizon).step_by(stride as usize).filter_map(|k| Some((k, report.success_after(k)?)))
    };
    plot.cursor(now.into());
    for (k, chance) in points(stride) {
        plot.dot("dot accent", [k.into(), chance], if horizon > 20 { 2.2 } else { 3.5 });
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
        178.0,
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
