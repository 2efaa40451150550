//! A search's states as bars. A `position` is a step, or a point between two while it animates.

use std::ops::Range;

use qpuzzle_core::Puzzle;
use qpuzzle_core::solve::report::grover::{GroverReport, Heights, Phase, Simulation};
use qpuzzle_core::wording::numbers::{grouped, signed};

use crate::figure::{Figure, Pick, Sheet};
use crate::grover::{around, blend, state_table};
use crate::kinds::drawing_of;
use crate::lettering::{CHARACTER, width_of};
use crate::node::Node;
use crate::picture;
use crate::plot::{Axis, Plot, extent};

/// A long search is drawn on a scale that widens by this factor whenever a bar outgrows it.
const ZOOM: f64 = 2.0;
/// That scale begins at this many times the height with which all bars start.
const FIRST_SCALE: f64 = 4.0;
/// Lower bars are lost under the line of the mean, unless it is thin and they are named.
const LOW_CROWD: f64 = 12.0;
pub(crate) const HEADROOM: f64 = 1.06;
/// About what the axis and its labels take from a sheet's width.
const MARGINS: f64 = 84.0;
const MAX_BARS: u64 = 128;

pub(crate) struct Bars<'a> {
    pub puzzle: &'a Puzzle,
    pub report: &'a GroverReport,
    pub position: f64,
    /// The states in view, a power of two of them.
    pub window: Range<u64>,
    pub selected: Option<u64>,
    pub measured: Option<u64>,
    /// Whether outlines and an arrow show where the bars were a step ago.
    pub shows_move: bool,
}

/// How the bars are named along the foot of the plot.
#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Level,
    Pictures { unit: f64 },
    Upright,
    Few,
}

/// The states that share one bar.
struct Bin {
    states: Range<u64>,
    /// Its extent along the x axis.
    span: [f64; 2],
    /// A solution among them if there is one, else any state that the oracle marks.
    marked: Option<u64>,
    /// A solution among them that the user's oracle does not mark.
    missed: Option<u64>,
}

impl Bars<'_> {
    pub fn draw(&self, sheet: Sheet) -> Figure {
        self.draw_with(sheet, self.y_axis(), &|_, _| {})
    }

    /// `add` puts more marks on top. It is told the width of a bar.
    pub fn draw_with(&self, sheet: Sheet, y_axis: Axis, add: &dyn Fn(&mut Plot, f64)) -> Figure {
        let bins = self.bins(sheet);
        let slot = (sheet.width - MARGINS) / bins.len() as f64;
        let naming = self.naming(slot, bins.len());
        let x_axis = self.x_axis(sheet, &bins, naming);
        let mut plot = Plot::new(sheet, x_axis, y_axis, &self.legend());
        let slot = plot.x(1.0) - plot.x(0.0);
        let width = (0.72 * slot).min(72.0);
        for bin in &bins {
            self.add_bars(&mut plot, bin, width);
            self.add_name(&mut plot, bin, naming);
        }
        self.add_mean(&mut plot, &bins, !sheet.is_small());
        if !sheet.is_small() {
            self.add_leap(&mut plot, &bins, width);
        }
        self.add_measurement(&mut plot, &bins);
        for bin in &bins {
            let state = bin.marked.unwrap_or(bin.states.start);
            plot.add(plot.column("target", bin.span).picks(Pick::State(state)));
        }
        add(&mut plot, width);
        let heights = self.report.heights(self.step());
        let title = if self.has_signs() { "Amplitudes" } else { "Probabilities" };
        plot.finish(title, || state_table(self.puzzle, self.report, heights))
    }

    /// The step that is shown, or is being moved to.
    fn step(&self) -> u32 {
        self.position.ceil() as u32
    }

    fn has_signs(&self) -> bool {
        matches!(self.report.heights(0), Heights::Amplitudes(_))
    }

    /// Until the oracle has run, nothing tells a solution from the rest.
    fn shows_marks(&self) -> bool {
        self.position > 0.0
    }

    fn value(&self, state: u64) -> f64 {
        let (heights, share) = around(self.report, self.position);
        blend(heights.map(|heights| self.report.value(heights, state)), share)
    }

    /// Where a state's bar stood before this step moved it.
    fn former_value(&self, state: u64) -> Option<f64> {
        let moves = matches!(self.report.phase(self.step()), Phase::Oracle(_) | Phase::Diffuser(_));
        let former = || self.report.value(self.report.heights(self.step() - 1), state);
        (moves && self.shows_move).then(former)
    }

    /// Where there is no room for a bar each, neighbouring states share one.
    pub fn states_to_a_bar(&self, sheet: Sheet) -> u64 {
        let in_view = self.window.end - self.window.start;
        let room = 1 << (((sheet.width - MARGINS) / 4.0).max(2.0) as u64).ilog2();
        in_view / in_view.min(room).min(MAX_BARS)
    }

    fn bins(&self, sheet: Sheet) -> Vec<Bin> {
        let each = self.states_to_a_bar(sheet);
        let count = (self.window.end - self.window.start) / each;
        let bin = |place: u64| {
            let start = self.window.start + place * each;
            let [marked, solutions] = [&self.report.marked, &self.report.solutions].map(|all| {
                let [first, end] =
                    [start, start + each].map(|edge| all.partition_point(|&it| it < edge));
                &all[first..end]
            });
            let shows_missed = self.shows_marks() && self.report.missed() > 0;
            let mut missed = solutions.iter().filter(|&&state| !self.report.is_marked(state));
            let solution = marked.iter().find(|&&state| self.report.is_solution(state));
            Bin {
                states: start..start + each,
                span: [place as f64, place as f64 + 1.0],
                marked: solution.or(marked.first()).copied().filter(|_| self.shows_marks()),
                missed: shows_missed.then(|| missed.next().copied()).flatten(),
            }
        };
        (0..count).map(bin).collect()
    }

    fn label_width(&self) -> f64 {
        width_of(&self.report.oracle.code.label(0))
    }

    fn naming(&self, slot: f64, bars: usize) -> Naming {
        let unit = picture::unit_within(self.puzzle, [slot - 6.0, 56.0]).min(16.0);
        let is_drawn = drawing_of(self.puzzle).is_some_and(|it| it.vocabulary().prefers_pictures);
        if self.window.end - self.window.start > bars as u64 {
            Naming::Few
        } else if is_drawn && unit >= 6.0 {
            Naming::Pictures { unit }
        } else if 1.15 * self.label_width() <= slot {
            Naming::Level
        } else if slot >= 12.0 && self.label_width() <= 10.0 * CHARACTER {
            Naming::Upright
        } else {
            Naming::Few
        }
    }

    fn x_axis(&self, sheet: Sheet, bins: &[Bin], naming: Naming) -> Axis {
        let each = bins[0].states.end - bins[0].states.start;
        let name = drawing_of(self.puzzle).map_or("State", |it| it.vocabulary().state);
        let label = match each {
            1 => name.into(),
            _ if sheet.is_small() => format!("{} answers to a bar", grouped(each)),
            _ => format!("{name}, {} answers to a bar", grouped(each)),
        };
        let axis = Axis::bare(&label, [0.0, bins.len() as f64]);
        let tick = |bin: &Bin| (bin.span[0] + 0.5, self.report.oracle.code.label(bin.states.start));
        match naming {
            Naming::Level => axis,
            Naming::Pictures { unit } => axis.with_foot(picture::size(self.puzzle, unit)[1] + 10.0),
            Naming::Upright => axis.with_foot(self.label_width() + 12.0),
            Naming::Few if self.label_width() > 16.0 * CHARACTER => axis.with_foot(4.0),
            Naming::Few => axis.ticked(bins.iter().step_by(bins.len().div_ceil(4)).map(tick)),
        }
    }

    fn y_axis(&self) -> Axis {
        if let Simulation::GateByGate { frames, .. } = &self.report.simulation {
            let tallest = extent(frames.iter().flatten().copied())[1];
            return Axis::percent("Chance", HEADROOM * tallest);
        }
        let ranges = [self.position.floor(), self.position.ceil()]
            .map(|step| range_at(self.report, step as u32));
        let end = |side: usize| blend(ranges.map(|range| range[side]), self.position.fract());
        amplitude_axis([HEADROOM * end(0), HEADROOM * end(1)])
    }

    /// It is the same at every step, so that the plot does not jump.
    fn legend(&self) -> Vec<(&'static str, &'static str)> {
        match self.report.missed() + self.report.wrongly_marked() > 0 {
            true => vec![("bar accent", "solution"), ("bar warn", "flipped, but wrong")],
            false => Vec::new(),
        }
    }

    fn add_bars(&self, plot: &mut Plot, bin: &Bin, width: f64) {
        if self.selected.is_some_and(|state| bin.states.contains(&state)) {
            plot.add(plot.column("chosen", bin.span));
        }
        let is_plain = |&state: &u64| !self.shows_marks() || !self.report.is_marked(state);
        // With signs, all unmarked states are alike.
        let unlike = if self.has_signs() { 1 } else { usize::MAX };
        let plain = bin.states.clone().filter(is_plain).take(unlike);
        if let Some(state) = plain.max_by(|&a, &b| self.value(a).total_cmp(&self.value(b))) {
            self.add_bar(plot, "plain", bin, state, width);
        }
        if let Some(state) = bin.missed {
            self.add_bar(plot, "accent", bin, state, width.max(5.0));
        }
        if let Some(state) = bin.marked {
            let tone = if self.report.is_solution(state) { "accent" } else { "warn" };
            self.add_bar(plot, tone, bin, state, width.max(5.0));
        }
    }

    fn add_bar(&self, plot: &mut Plot, tone: &str, bin: &Bin, state: u64, width: f64) {
        let value = self.value(state);
        plot.add(plot.bar(&format!("bar {tone}"), bin.span, value, width));
        let has_moved = |former: &f64| (plot.y(*former) - plot.y(value)).abs() > 0.5;
        if let Some(former) = self.former_value(state).filter(has_moved) {
            plot.add(plot.bar(&format!("ghost {tone}"), bin.span, former, width));
        }
    }

    fn add_name(&self, plot: &mut Plot, bin: &Bin, naming: Naming) {
        let code = &self.report.oracle.code;
        let state = bin.states.start;
        let middle = plot.x(bin.span[0] + 0.5);
        let floor = plot.area[3];
        let emphasis = match bin.marked {
            Some(state) if self.report.is_solution(state) => " lit",
            Some(_) => " of-gap",
            None => "",
        };
        plot.add(match naming {
            Naming::Few => return,
            Naming::Level => Node::text(emphasis.trim(), [middle, floor + 14.0], code.label(state)),
            Naming::Upright => {
                Node::upright(&format!("end{emphasis}"), [middle, floor + 6.0], code.label(state))
            }
            Naming::Pictures { unit } => {
                let answer = self.puzzle.answer(&code.filling(state));
                let width = picture::size(self.puzzle, unit)[0];
                picture::draw(self.puzzle, Some(&answer), unit)
                    .at([middle - width / 2.0, floor + 6.0])
            }
        });
    }

    /// The diffuser's mirror.
    fn add_mean(&self, plot: &mut Plot, bins: &[Bin], is_named: bool) {
        let ([Heights::Amplitudes(from), Heights::Amplitudes(to)], share) =
            around(self.report, self.position)
        else {
            return;
        };
        let is_searching =
            matches!(self.report.phase(self.step()), Phase::Oracle(_) | Phase::Diffuser(_));
        if !is_searching || self.report.is_duality() {
            return;
        }
        let mean = blend([self.report.mean(from), self.report.mean(to)], share);
        let is_low = (plot.y(mean) - plot.y(0.0)).abs() < LOW_CROWD;
        plot.line(
            if is_low { "mean thin" } else { "mean" },
            [[0.0, mean], [bins.len() as f64, mean]],
        );
        if !is_named {
            return;
        }
        let Heights::Amplitudes(former) = self.report.heights(self.step() - 1) else { return };
        let crowd = extent([mean, former[1], to[1], 0.0])[1];
        // The label keeps away from marked bars, and still more from the one that is picked.
        let is_picked = |bin: &Bin| self.selected.is_some_and(|it| bin.states.contains(&it));
        let claim = |bin: &Bin| usize::from(bin.marked.is_some()) + 2 * usize::from(is_picked(bin));
        let claims_on = |half: &[Bin]| half.iter().map(claim).sum::<usize>();
        let third = bins.len().div_ceil(3);
        let is_right_free = claims_on(&bins[bins.len() - third..]) <= claims_on(&bins[..third]);
        let (side, x) = match is_right_free {
            true => ("end", plot.area[2] - 2.0),
            false => ("start", plot.area[0] + 4.0),
        };
        let y = (plot.y(crowd) - 11.0).max(plot.area[1] + 4.0);
        let label = format!("the mean, {}", signed(self.report.mean(to), 4));
        plot.add(Node::plated(&format!("of-mean {side}"), [x, y], &label));
        if is_low && plot.area[2] - plot.area[0] > 400.0 {
            let others = self.report.states() - self.report.marked.len() as u64;
            let label = format!("the other {}, at {} each", grouped(others), signed(to[1], 4));
            let below = plot.y(to[1].min(0.0)) + 13.0;
            plot.add(Node::plated(&format!("value {side}"), [x, below], &label));
        }
    }

    /// An arrow beside a marked bar, from where it was to where it is. It stands outside the
    /// outermost one, so that its label covers none of the others.
    fn add_leap(&self, plot: &mut Plot, bins: &[Bin], width: f64) {
        let mut marked = bins.iter().filter(|bin| bin.marked.is_some());
        let Some(first) = marked.next() else { return };
        let last = marked.next_back().unwrap_or(first);
        let Some(state) = first.marked else { return };
        let Some(former) = self.former_value(state).filter(|_| self.has_signs()) else { return };
        let goal = self.report.value(self.report.heights(self.step()), state);
        let label = format!("{} → {}", signed(former, 4), signed(goal, 4));
        let reach = width.max(5.0) / 2.0 + 5.0;
        let after = plot.x(last.span[0] + 0.5) + reach;
        let before = plot.x(first.span[0] + 0.5) - reach;
        let needed = width_of(&label) + 8.0;
        let (side, x, gap) = if after + needed < plot.area[2] {
            ("start", after, 8.0)
        } else if before - needed > plot.area[0] {
            ("end", before, -8.0)
        } else {
            return;
        };
        let [tail, tip] = [former, self.value(state)].map(|value| [x, plot.y(value)]);
        if (tip[1] - tail[1]).abs() > 12.0 {
            plot.add(Node::arrow("ink thin", tail, tip, 7.0));
            let inwards = 8.0 * (tail[1] - tip[1]).signum();
            plot.add(Node::plated(&format!("strong {side}"), [x + gap, tip[1] + inwards], &label));
        }
    }

    fn add_measurement(&self, plot: &mut Plot, bins: &[Bin]) {
        let Some(state) = self.measured else { return };
        let Some(bin) = bins.iter().find(|bin| bin.states.contains(&state)) else { return };
        let middle = plot.x(bin.span[0] + 0.5);
        let reach = (middle - plot.x(bin.span[0])).clamp(5.0, 42.0);
        let [left, top, right, bottom] = plot.area;
        let frame = Node::rect("ring", [middle - reach, top], [2.0 * reach, bottom - top]);
        plot.add(frame.with("rx", 5));
        let label = format!("measured: {}", self.report.oracle.code.label(state));
        let label = if width_of(&label) < (right - left) / 2.0 { &label } else { "measured" };
        plot.add(match middle < (left + right) / 2.0 {
            true => Node::plated("strong start", [middle + reach + 7.0, top + 10.0], label),
            false => Node::plated("strong end", [middle - reach - 7.0, top + 10.0], label),
        });
    }
}

pub(crate) fn amplitude_axis(range: [f64; 2]) -> Axis {
    Axis::linear("Amplitude = ±√chance", range).with_room_for("−0.75")
}

/// Nothing is flipped after the measurement, so the room below the axis goes to the bars.
fn range_at(report: &GroverReport, step: u32) -> [f64; 2] {
    let [lowest, highest] = amplitude_range(report, step);
    match (report.phase(step), report.heights(step)) {
        (Phase::Measurement, Heights::Amplitudes([marked, other])) => {
            [marked.min(other).min(-highest / 8.0), highest]
        }
        _ => [lowest, highest],
    }
}

/// The lowest and highest amplitude that the axis must hold at a step. It is the same for both
/// halves of an iteration, so that the two mirrorings are seen against one scale.
pub(crate) fn amplitude_range(report: &GroverReport, step: u32) -> [f64; 2] {
    let states = report.states() as f64;
    let start = states.sqrt().recip();
    let marked = report.marked_count() as f64;
    if report.is_duality() || marked == 0.0 {
        return [-1.5 * start, 1.5 * start];
    }
    let peak = marked.sqrt().recip();
    let iteration = step.div_ceil(2).clamp(1, report.iterations.max(1));
    if iteration > report.recommended() {
        let tallest = peak.max((states - marked).max(1.0).sqrt().recip());
        return [-tallest, tallest];
    }
    let [before, after] = [iteration - 1, iteration].map(|k| report.rotation().amplitudes(k)[0]);
    let mut scale = peak;
    while scale / ZOOM >= after.max(FIRST_SCALE * start) {
        scale /= ZOOM;
    }
    if peak >= FIRST_SCALE * FIRST_SCALE * start {
        return [-scale, scale];
    }
    let quarters = |value: f64| (4.0 * value / peak - 1e-9).ceil() * peak / 4.0;
    [-quarters(before), quarters(after)]
}
