//! The views of a sampler's run.

use qpuzzle_core::Puzzle;
use qpuzzle_core::anneal::Sample;
use qpuzzle_core::solve::report::sampling::{Frame, Replay, SampleReport};
use qpuzzle_core::wording::numbers::{self, significant};

use crate::figure::{Figure, Sheet};
use crate::picture::{self, Gallery};
use crate::plot::{Axis, Plot, extent};
use crate::table::{Table, row};

/// A run of more frames than this starts with a plunge from the empty board.
const LONG_RUN: usize = 60;
const PLUNGE: usize = 4;
/// While a run plays, its axis is this many times as long as it has lasted.
const ROOM_AHEAD: f64 = 1.15;
const LEAST_STEPS: f64 = 5.0;

/// A run as far as it may be drawn.
pub(crate) struct Past<'a> {
    pub report: &'a SampleReport,
    pub replay: &'a Replay,
    /// The frame that the timeline is at.
    pub now: usize,
    /// How many frames are drawn.
    pub known: usize,
}

impl Past<'_> {
    fn frames(&self) -> &[Frame] {
        &self.replay.frames[..self.known]
    }

    fn steps_axis(&self) -> Axis {
        let is_measured = self.replay.frames.iter().any(|frame| frame.phase.is_some());
        let is_in_patches = is_measured && self.report.subproblems == Some(self.report.steps);
        let (first, rest) =
            if is_in_patches { "patch" } else { &self.report.step_name }.split_at(1);
        let name = numbers::plural(&format!("{}{rest}", first.to_ascii_uppercase()));
        // Its end must not give away how long the run will take.
        let end = match self.frames().last().filter(|_| self.known < self.replay.frames.len()) {
            Some(latest) => (ROOM_AHEAD * latest.step as f64).max(LEAST_STEPS),
            None => self.report.steps as f64,
        };
        Axis::whole(&name, [0.0, end])
    }

    pub fn energy(&self, sheet: Sheet) -> Figure {
        let all = &self.replay.frames;
        // Once it is over, the plunge would flatten all that follows.
        let has_plunge = all.len() > LONG_RUN && all[1].phase.is_none();
        let skipped = if has_plunge && self.now >= PLUNGE { PLUNGE } else { 0 };
        // The marker is on what the board shows, even if the splitter does not keep that.
        let marker = [all[self.now].step as f64, all[self.now].shown().energy];
        let drawn = self.frames()[skipped..].iter();
        let drawn = drawn.flat_map(|it| [it.state.current.energy, it.best_energy]);
        let [low, high] = extent(drawn.chain([marker[1]]));
        let floor = if self.report.has_objective { low } else { 0.0 };
        let range = [floor, high + 0.1 * (high - floor)];
        let legend = [("curve plain", "now"), ("curve accent", "lowest so far")];
        let mut plot = Plot::new(sheet, self.steps_axis(), Axis::linear("Energy", range), &legend);
        let now = |frame: &Frame| [frame.step as f64, frame.state.current.energy];
        let settled = || self.frames().iter().filter(|frame| !frame.is_under_way());
        plot.line("curve plain thin", settled().map(now));
        plot.line("curve accent", settled().map(|it| [it.step as f64, it.best_energy]));
        plot.dot("marker", marker, 5.0);
        let line = |it: &Frame| {
            row![it.step, numbers::energy(it.state.current.energy), numbers::energy(it.best_energy)]
        };
        plot.finish("Energy over the run", || {
            let columns = [&self.report.step_name, "energy", "lowest so far"];
            Table::new(&columns, settled().map(line))
        })
    }

    /// What the annealer lowers: its transverse field if it has one, else its temperature.
    pub fn schedule(&self, sheet: Sheet) -> Figure {
        let all = &self.replay.frames;
        let has_field = all[0].state.transverse_field.is_some();
        let name = if has_field { "Transverse field Γ" } else { "Temperature" };
        let point = |it: &Frame| {
            [it.step as f64, it.state.transverse_field.or(it.state.temperature).unwrap_or(0.0)]
        };
        let y = Axis::linear(name, [0.0, 1.1 * extent(all.iter().map(|it| point(it)[1]))[1]]);
        let mut plot = Plot::new(sheet, self.steps_axis(), y, &[]);
        plot.line("curve accent", self.frames().iter().map(point));
        plot.dot("marker", point(&all[self.now]), 5.0);
        let held = all[0].state.temperature.filter(|_| has_field);
        let held = held.map(|held| format!(", at temperature {}", significant(held, 2)));
        let line = |frame: &Frame| row![frame.step, significant(point(frame)[1], 4)];
        plot.finish(&format!("{name}{}", held.unwrap_or_default()), || {
            Table::new(&[&self.report.step_name, name], self.frames().iter().map(line))
        })
    }
}

pub(crate) fn replicas(sheet: Sheet, puzzle: &Puzzle, replay: &Replay, frame: usize) -> Figure {
    let replicas = &replay.frames[frame].state.replicas;
    let gallery = Gallery::new(sheet, puzzle, replicas.len());
    let hang = |(place, replica): (usize, &Sample)| {
        let answer = puzzle.answer(&replay.legend.filling(&replica.ones));
        let caption = format!("energy {}", numbers::energy(replica.energy));
        gallery.hang(place, picture::draw(puzzle, Some(&answer), gallery.unit), &caption)
    };
    let line = |(number, replica): (u32, &Sample)| row![number, numbers::energy(replica.energy)];
    let nodes = replicas.iter().enumerate().map(hang).collect();
    sheet.figure("Replicas, in a ring", sheet.size(), nodes, || {
        Table::new(&["replica", "energy"], (1..).zip(replicas).map(line))
    })
}
