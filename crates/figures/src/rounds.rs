//! A search for the best answer: what each try measured, and the threshold that it had to beat.

use qpuzzle_core::solve::report::grover::{GroverReport, Heights};
use qpuzzle_core::solve::report::rounds::{Measurement, Moment, Round, RoundsReport};
use qpuzzle_core::wording::numbers::{grouped, significant};
use qpuzzle_core::wording::rounds::{self, COLUMNS};

use crate::figure::{Figure, Pick, Sheet};
use crate::lettering::width_of;
use crate::node::Node;
use crate::plot::{Axis, Plot, extent};
use crate::table::{Table, row};

/// The axis of tries is at least this long, so that the first few do not fill it.
const LEAST_TRIES: f64 = 10.0;
/// The room below and above the values, as shares of their range. Rounds are numbered above.
const MARGINS: [f64; 2] = [0.06, 0.16];
/// Or the numbers of two short rounds would read as one.
const NUMBER_GAP: f64 = 4.0;
const LEGEND: [(&str, &str); 4] = [
    ("curve accent", "threshold"),
    ("dot accent", "better"),
    ("dot plain", "no better"),
    ("dot warn", "breaks a rule"),
];

/// A round as far as it may be drawn.
struct Shown<'a> {
    round: &'a Round,
    /// Those that have been measured. Any other is under way.
    tries: &'a [Measurement],
    /// Its extent along the axis of tries, on which the first try stands at 1.
    span: [f64; 2],
}

fn shown_rounds(report: &RoundsReport, until: Option<Moment>) -> Vec<Shown<'_>> {
    let mut shown = Vec::new();
    let mut start = 0.5;
    for (place, round) in report.rounds.iter().enumerate() {
        let now = until.filter(|now| now.round == place);
        let is_under_way = now.is_some_and(|now| !now.is_measured);
        // The timeline passes over a round's failed tries, but at its start none has been made.
        let is_start = now.is_some_and(|now| now.round == 0 && now.step == 0);
        let begun = if is_start { 1 } else { round.tries.len() };
        let end = start + begun as f64;
        let tries = &round.tries[..begun - usize::from(is_under_way)];
        shown.push(Shown { round, tries, span: [start, end] });
        start = end;
        if now.is_some() {
            break;
        }
    }
    shown
}

pub(crate) fn draw(sheet: Sheet, report: &RoundsReport, now: Moment, hides_future: bool) -> Figure {
    let shown = shown_rounds(report, (hides_future && !now.is_result).then_some(now));
    let mut plot = empty_plot(sheet, report, &shown);
    let mut threshold = Vec::new();
    for (place, Shown { round, tries, span }) in shown.iter().enumerate() {
        add_band(&mut plot, place, *span, place == now.round);
        threshold
            .extend(round.threshold.iter().flat_map(|best| span.map(|x| [x - 0.5, best.value])));
        let found = tries.last().filter(|last| last.attempt.is_valid);
        threshold.extend(found.map(|last| [span[1] - 0.5, last.value]));
    }
    plot.line("curve accent", threshold);
    for (place, Shown { tries, span, .. }) in shown.iter().enumerate() {
        for (each, earlier) in tries.iter().zip(0..) {
            let (class, radius) = match each {
                _ if each.attempt.is_valid => ("dot accent", 5.0),
                _ if each.keeps_rules => ("dot plain", 3.0),
                _ => ("dot warn", 2.0),
            };
            plot.dot(class, [span[0] + 0.5 + f64::from(earlier), each.value], radius);
        }
        let measurement = report.first_step(place + 1) - 1;
        plot.add(plot.column("target", *span).picks(Pick::Step(measurement.into())));
    }
    plot.finish("The threshold, round by round", || {
        let over = shown.iter().filter(|it| it.tries.len() == it.round.tries.len());
        Table::new(&COLUMNS, over.enumerate().map(|(place, it)| rounds::row(place, it.round)))
    })
}

fn empty_plot(sheet: Sheet, report: &RoundsReport, shown: &[Shown]) -> Plot {
    let end = shown.last().map_or(0.0, |last| last.span[1]).max(LEAST_TRIES + 0.5);
    let x = Axis::whole("Tries, in numbered rounds", [0.5, end]);
    let [low, high] = extent(shown.iter().flat_map(|it| it.tries).map(|each| each.value));
    let range = if high > low { high - low } else { low.abs().max(1.0) };
    let (first, rest) = report.blueprint.name.split_at(1);
    let label = format!("{}{rest} measured", first.to_ascii_uppercase());
    let y = Axis::linear(&label, [low - MARGINS[0] * range, high + MARGINS[1] * range]);
    let has_rules = !report.blueprint.rules.checks.is_empty();
    Plot::new(sheet, x, y, &LEGEND[..LEGEND.len() - usize::from(!has_rules)])
}

/// A round's number, its border with the next, and a tint if the timeline is in it.
fn add_band(plot: &mut Plot, place: usize, span: [f64; 2], is_now: bool) {
    if is_now {
        plot.underlay(plot.column("chosen", span));
    }
    plot.cursor(span[1]);
    let [left, right] = span.map(|x| plot.x(x));
    let number = (place + 1).to_string();
    let names = [format!("round {number}"), number];
    if let Some(name) = names.iter().find(|name| width_of(name) + NUMBER_GAP < right - left) {
        let class = if is_now { "lit" } else { "" };
        plot.add(Node::text(class, [(left + right) / 2.0, plot.area[1] + 9.0], name));
    }
}

/// The amplitudes of a round that has not listed its marked states: one bar for all of those, and
/// one for the rest.
pub(crate) fn crowds(sheet: Sheet, report: &GroverReport, step: u32) -> Option<Figure> {
    let Heights::Amplitudes([marked, other]) = report.heights(step) else { return None };
    let sizes = [report.unlisted, report.states() - report.unlisted];
    let names = [format!("{} marked", grouped(sizes[0])), format!("{} others", grouped(sizes[1]))];
    let x = Axis::bare("Too many to draw one by one", [0.0, 2.0]);
    let x = x.ticked([0.5, 1.5].into_iter().zip(names.clone()));
    let reach = 1.1 * (sizes[0] as f64).sqrt().recip().max(other.abs());
    let mut plot = Plot::new(sheet, x, Axis::linear("Amplitude = ±√chance", [-reach, reach]), &[]);
    plot.add(plot.bar("bar accent", [0.0, 1.0], marked, sheet.width / 5.0));
    plot.add(plot.bar("bar plain", [1.0, 2.0], other, sheet.width / 5.0));
    let rows = [row![names[0], significant(marked, 12)], row![names[1], significant(other, 12)]];
    Some(plot.finish("Amplitudes", || Table::new(&["states", "amplitude of each"], rows)))
}
