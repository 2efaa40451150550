//! The views of a Grover run. A `position` is a step, or a point between two while it animates.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use qpuzzle_core::Puzzle;
use qpuzzle_core::grover::{Counting, Engine, GroverReport, Levels};
use qpuzzle_core::words::{count, grouped, percent, significant};

use crate::plot::{Axis, CHARACTER, Plot, extent};
use crate::table::row;
use crate::{Figure, Node, Pick, Sheet, Table, picture};

/// Past this many states, a table lists the marked ones and one row for all the others.
const MAX_LISTED_STATES: u64 = 1 << 16;

/// The steps on either side of a position, and how far it is between them.
fn around(report: &GroverReport, position: f64) -> ([Levels<'_>; 2], f64) {
    ([position.floor(), position.ceil()].map(|step| report.levels(step as u32)), position.fract())
}

fn blend([from, to]: [f64; 2], share: f64) -> f64 {
    from + (to - from) * share
}

/// A height that holds every step, so that the bars grow against a scale that stays put.
fn tallest(report: &GroverReport) -> f64 {
    let (marked, others) =
        (report.marked.len() as f64, (report.states() - report.marked.len() as u64) as f64);
    match &report.engine {
        Engine::GateByGate { frames, .. } => extent(frames.iter().flatten().copied())[1],
        Engine::Duality => {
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
pub fn amplitudes(
    sheet: Sheet,
    puzzle: &Puzzle,
    report: &GroverReport,
    position: f64,
    window: Range<u64>,
    selected: Option<u64>,
) -> Figure {
    let (levels, share) = around(report, position);
    let value = |state: u64| blend(levels.map(|levels| report.value(levels, state)), share);
    let (top, is_signed) = (1.05 * tallest(report), matches!(levels[0], Levels::Amplitudes(_)));
    let y = if is_signed {
        Axis::linear("Amplitude", [-top, top])
    } else {
        Axis::percent("Probability", top)
    };

    let span = window.end - window.start;
    let bins = span
        .min(1 << (((sheet.width - 70.0) / 2.0).max(2.0) as u64).ilog2())
        .min(if span > 256 { 128 } else { 256 });
    let (per_bin, slot) = (span / bins, (sheet.width - 76.0) / bins as f64);
    let unit = picture::unit_within(puzzle, [slot - 6.0, 60.0]).min(16.0);
    let label_length = report.oracle.label(0).chars().count() as f64;
    let (has_pictures, has_labels) =
        (per_bin == 1 && unit >= 9.0, per_bin == 1 && slot >= 13.0 && label_length <= 12.0);
    let x_label = match per_bin {
        1 => "State".into(),
        _ => format!("State, {} to a bar", grouped(per_bin)),
    };
    let quarters = (0..4)
        .map(|quarter| quarter * bins / 4)
        .filter(|_| !has_pictures && !has_labels && label_length <= 16.0);
    let ticks =
        quarters.map(|bin| (bin as f64 + 0.5, report.oracle.label(window.start + bin * per_bin)));
    let mut legend = vec![("bar accent", "solution"), ("bar plain", "other")];
    legend.extend(
        (report.marked.len() > report.solutions.len()).then_some(("bar warn", "marked but wrong")),
    );
    legend.extend(is_signed.then_some(("mean", "mean")));
    let mut plot =
        Plot::new(sheet, 220.0, Axis::bare(&x_label, [0.0, bins as f64]).ticked(ticks), y, &legend);

    let mut marks = Vec::new();
    for bin in 0..bins {
        let (states, place) = (
            window.start + bin * per_bin..window.start + (bin + 1) * per_bin,
            [bin as f64, bin as f64 + 1.0],
        );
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
        let (state, middle) = (shown.unwrap_or(states.start), plot.x(bin as f64 + 0.5));
        marks.push(plot.column("target", place).picks(Pick::State(state)));
        if has_pictures {
            let [width, height] = picture::size(puzzle, unit);
            plot.add(
                picture::draw(puzzle, Some(&report.oracle.answer(state)), unit)
                    .at([middle - width / 2.0, plot.area[3] + 6.0]),
            );
            plot.deepen_foot(height + 10.0);
        } else if has_labels {
            plot.add(Node::upright(
                "end",
                [middle, plot.area[3] + 6.0],
                report.oracle.label(state),
            ));
            plot.deepen_foot(CHARACTER * label_length + 12.0);
        }
    }
    plot.add(Node::group("", marks));
    if let [Levels::Amplitudes(from), Levels::Amplitudes(to)] = levels {
        let mean = blend([report.mean(from), report.mean(to)], share);
        plot.line("mean", [[0.0, mean], [bins as f64, mean]]);
    }
    plot.finish(if is_signed { "Amplitudes" } else { "Probabilities" }, || {
        state_table(puzzle, report, levels[1])
    })
}

fn state_table(puzzle: &Puzzle, report: &GroverReport, levels: Levels<'_>) -> Table {
    let numbers = |value: f64| match levels {
        Levels::Amplitudes(_) => row![significant(value, 12), significant(value * value, 12)],
        Levels::Probabilities(_) => row!["", significant(value, 12)],
    };
    let line = |state: u64| {
        let filling = picture::describe(puzzle, &report.oracle.answer(state)).join(" / ");
        let bits = format!("|{}>", report.oracle.bits(state));
        [row![bits, filling], numbers(report.value(levels, state)), row![report.is_solution(state)]]
            .concat()
    };
    let rows: Vec<_> = match levels {
        Levels::Amplitudes([_, other]) if report.states() > MAX_LISTED_STATES => {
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

/// The state as an arrow in the plane of the marked and the unmarked states.
pub fn plane(sheet: Sheet, report: &GroverReport, position: f64) -> Figure {
    let (radius, centre) = ((sheet.width / 2.0 - 24.0).min(98.0), [sheet.width / 2.0, 124.0]);
    let at = |[x, y]: [f64; 2]| [centre[0] + radius * x, centre[1] - radius * y];
    let (marked, states) = (report.marked.len() as f64, report.states() as f64);
    let vector = |levels: Levels<'_>| match levels {
        Levels::Amplitudes([good, bad]) => [bad * (states - marked).sqrt(), good * marked.sqrt()],
        Levels::Probabilities(_) => {
            [(1.0 - report.success_of(levels)).sqrt(), report.success_of(levels).sqrt()]
        }
    };
    let (levels, share) = around(report, position);
    let tip = [0, 1].map(|axis| blend(levels.map(|levels| vector(levels)[axis]), share));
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
    let trail = (0..=last).step_by(last as usize / 40 + 1).map(|k| vector(report.levels(2 * k)));
    nodes.extend(trail.map(|point| Node::circle("dot plain", at(point), 2.5)));
    let is_pure = matches!(levels[0], Levels::Amplitudes(_));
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
pub fn success(sheet: Sheet, report: &GroverReport, step: u32) -> Figure {
    if report.engine == Engine::Duality {
        return duality(sheet, report);
    }
    let horizon = report.horizon();
    let source = if report.engine == Engine::Shortcut { "shortcut" } else { "simulated" };
    let legend = [("curve plain", "sin²((2k+1)θ)"), ("dot accent", source)];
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
    let (now, stride) = (step.min(report.last_step() - 1) / 2, horizon.div_ceil(40));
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
    let calls = f64::from(report.recommended.max(4));
    let at_least_once = |tries: f64| 1.0 - libm::pow(1.0 - report.formula(0.0), tries);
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

pub fn counts(sheet: Sheet, puzzle: &Puzzle, report: &GroverReport) -> Figure {
    let read =
        |state| (report.oracle.answer(state), report.oracle.bits(state), report.is_solution(state));
    let kept = if report.engine == Engine::Duality { ", after post-selection" } else { "" };
    picture::shots(
        sheet,
        puzzle,
        &format!("{} at the end{kept}", count(report.shots, "shot")),
        &report.counts,
        read,
    )
}

/// Quantum counting's estimates of the number of solutions.
pub fn estimates(sheet: Sheet, counting: &Counting) -> Figure {
    let mut shown = counting.estimates.clone();
    tiny_sort::stable::sort_by_key(&mut shown, |&(_, shots)| std::cmp::Reverse(shots));
    shown.truncate((sheet.width / 48.0) as usize);
    tiny_sort::stable::sort(&mut shown);
    let ticks = (0..)
        .zip(&shown)
        .map(|(place, (estimate, _))| (f64::from(place) + 0.5, grouped(*estimate)));
    let x =
        Axis::bare("Estimated solutions (the commonest)", [0.0, shown.len() as f64]).ticked(ticks);
    let y = Axis::whole("Shots", [0.0, extent(shown.iter().map(|bar| f64::from(bar.1)))[1]]);
    let mut plot = Plot::new(sheet, 140.0, x, y, &[]);
    for (place, &(estimate, shots)) in (0..).map(f64::from).zip(&shown) {
        let class = if estimate == counting.estimate { "bar accent" } else { "bar plain" };
        plot.add(plot.bar(class, [place, place + 1.0], shots.into(), 26.0));
    }
    plot.finish("Quantum counting", || {
        Table::new(
            &["estimate", "shots"],
            counting.estimates.iter().map(|(m, shots)| row![m, shots]),
        )
    })
}
