//! The puzzle as a picture of the run's state: likely digits in its blanks, pieces on its board.

use qpuzzle_core::puzzles::Tariff;
use qpuzzle_core::solve::Finder;
use qpuzzle_core::solve::model::tariff;
use qpuzzle_core::solve::report::grover::GroverReport;
use qpuzzle_core::solve::report::sampling::{Phase, Replay};
use qpuzzle_core::solve::report::{Detail, Likelihood};
use qpuzzle_core::wording::numbers::energy;
use qpuzzle_core::{Answer, Puzzle, Run};

use crate::circuit::Focus;
use crate::figure::{Figure, Sheet};
use crate::grover::blend;
use crate::kinds::{Ledger, Part, Price, drawing_of};
use crate::node::Node;
use crate::picture;
use crate::scene::{Scene, Search};
use crate::table::{Table, row};

#[derive(Clone, Debug, PartialEq)]
pub enum Showing {
    Unsolved,
    /// A superposition.
    Likely(Vec<Likelihood>),
    /// One answer, right or wrong.
    Filled(Answer),
    Part(Part),
    /// An answer from which some choices are being taken away.
    Lifting {
        kept: Answer,
        lifted: Answer,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Portrait {
    pub showing: Showing,
    /// The squares that a rule or a sub-problem is about, in reading order.
    pub outlined: Vec<usize>,
    /// With this, each fault is marked with what it costs.
    pub tariff: Option<Tariff>,
}

impl Portrait {
    /// What the user has picked, or else the state at the scene's step.
    pub fn of(scene: &Scene) -> Self {
        let selection = scene.selection;
        let puzzle = scene.puzzle();
        if !selection.part.is_empty() {
            return Self::plain(Showing::Part(Part::of(puzzle, selection.part.clone())));
        }
        if let Some(example) = &selection.example {
            let showing = Showing::Filled(puzzle.answer(&example.filling));
            return Self { outlined: example.cells.clone(), ..Self::plain(showing) };
        }
        if let Some((search, state)) = scene.search().zip(selection.state) {
            let oracle = &search.report.oracle;
            let focus = match selection.gate {
                Some(done) => Focus::after_gates(oracle, done),
                None => selection.focus.clone(),
            };
            let answer = puzzle.answer(&oracle.code.filling(state));
            return Self { outlined: focus.cells, ..Self::plain(Showing::Filled(answer)) };
        }
        if let Some(replay) = scene.replay() {
            let mut portrait = Self::of_frame(scene.run, replay, scene.place());
            // Once the run is over, no sub-problem is being worked on.
            if scene.has_ended() {
                portrait.outlined.clear();
            }
            if !selection.focus.cells.is_empty() {
                portrait.outlined = selection.focus.cells.clone();
            }
            return portrait;
        }
        Self { outlined: selection.focus.cells.clone(), ..Self::plain(state_of(scene)) }
    }

    /// An answer that the user has put together.
    pub fn by_hand(run: &Run, answer: &Answer) -> Self {
        Self { tariff: Some(tariff(&run.settings)), ..Self::plain(Showing::Filled(answer.clone())) }
    }

    fn plain(showing: Showing) -> Self {
        Self { showing, outlined: Vec::new(), tariff: None }
    }

    fn of_frame(run: &Run, replay: &Replay, frame: usize) -> Self {
        let frame = &replay.frames[frame];
        let state = &frame.state;
        let window = replay.legend.filling(&state.window);
        let mut outlined: Vec<usize> =
            window.into_iter().flat_map(|it| it.variable.cells).collect();
        tiny_sort::stable::sort(&mut outlined);
        outlined.dedup();
        let answer = |ones: &[u32]| run.puzzle.answer(&replay.legend.filling(ones));
        let portrait = match &frame.phase {
            None | Some(Phase::Measured(_)) => Self::by_hand(run, &answer(&frame.shown().ones)),
            Some(Phase::Lifted) => {
                let mut lifted = state.current.ones.clone();
                lifted.retain(|one| state.fixed.binary_search(one).is_err());
                // The outline would cut through the pieces that are in the air.
                let [kept, lifted] = [&state.fixed, &lifted].map(|ones| answer(ones));
                return Self::plain(Showing::Lifting { kept, lifted });
            }
            Some(Phase::Evolving(glimpse)) => {
                let held = state.fixed.iter().map(|bit| (bit, &1.0));
                let likely = |(&bit, &probability): (&u32, &f64)| {
                    Some(Likelihood { choice: replay.legend.choice(bit as usize)?, probability })
                };
                let all = held.chain(state.window.iter().zip(&glimpse.chances));
                Self::plain(Showing::Likely(all.filter_map(likely).collect()))
            }
        };
        Self { outlined, ..portrait }
    }

    pub fn answer(&self) -> Option<&Answer> {
        if let Showing::Filled(answer) = &self.showing { Some(answer) } else { None }
    }

    /// The energy of what is shown, if the kind can read it off its picture.
    pub fn price(&self, puzzle: &Puzzle) -> Option<Price> {
        drawing_of(puzzle)?.price(self.answer()?, self.tariff?)
    }

    /// The picture, in squares of side `unit`.
    pub fn draw(&self, puzzle: &Puzzle, unit: f64) -> Node {
        let Some(drawing) = drawing_of(puzzle) else { return Node::group("", []) };
        let picture = match (&self.showing, self.tariff) {
            (Showing::Unsolved, _) => drawing.draw(None, unit),
            (Showing::Likely(choices), _) => drawing.draw_likely(choices, unit),
            (Showing::Filled(answer), Some(tariff)) => drawing.draw_priced(answer, tariff, unit),
            (Showing::Filled(answer), None) => drawing.draw(Some(answer), unit),
            (Showing::Part(part), _) => drawing.draw_part(part, unit),
            (Showing::Lifting { kept, lifted }, _) => drawing.draw_lifting(kept, lifted, unit),
        };
        Node::group("", [picture, drawing.outline(&self.outlined, unit)])
    }

    /// How the answer on show stands, in a few words.
    pub fn summary(&self, puzzle: &Puzzle) -> Option<String> {
        drawing_of(puzzle)?.summary(self.answer()?)
    }

    /// What the marks in the picture mean.
    pub fn key(&self, puzzle: &Puzzle) -> &'static str {
        let Some(words) = drawing_of(puzzle).map(|drawing| drawing.vocabulary()) else { return "" };
        match self.showing {
            Showing::Unsolved | Showing::Part(_) | Showing::Lifting { .. } => "",
            Showing::Likely(_) => words.likely,
            Showing::Filled(_) if self.tariff.is_some() => words.priced,
            Showing::Filled(_) => words.filled,
        }
    }

    /// Rules that the user wrote stand beside the picture, if there is room.
    pub fn figure(&self, sheet: Sheet, title: &str, puzzle: &Puzzle) -> Figure {
        const GAP: f64 = 12.0;
        let framed = |sheet| {
            picture::framed(
                sheet,
                title,
                puzzle,
                |unit| self.draw(puzzle, unit),
                || self.table(puzzle),
            )
        };
        let rows = ((sheet.height / Ledger::ROW) as usize).saturating_sub(2);
        let ledger = drawing_of(puzzle).map(|drawing| drawing.ledger(self.answer(), rows));
        let summary = self.summary(puzzle).filter(|_| !sheet.is_small());
        let Some((ledger, summary)) = ledger.filter(|it| !it.rows.is_empty()).zip(summary) else {
            return framed(sheet);
        };
        let mut figure = framed(Sheet { width: 0.4 * sheet.width, ..sheet });
        let left = figure.size[0] + GAP;
        figure.nodes.push(ledger.draw(&summary, sheet.width - left).at([left, 0.0]));
        let height = (ledger.rows.len() + 2) as f64 * Ledger::ROW;
        Figure { size: [sheet.width, figure.size[1].max(height)], ..figure }
    }

    fn table(&self, puzzle: &Puzzle) -> Table {
        match &self.showing {
            Showing::Unsolved => Table::new(&["Contents"], []),
            Showing::Filled(answer)
            | Showing::Part(Part { answer, .. })
            | Showing::Lifting { kept: answer, .. } => {
                Table::new(&["Contents"], puzzle.lines(answer).into_iter().map(|line| row![line]))
            }
            Showing::Likely(choices) => {
                let line =
                    |it: &Likelihood| row![puzzle.problem().describe(&it.choice), it.probability];
                Table::new(&["choice", "probability"], choices.iter().map(line))
            }
        }
    }
}

/// The state of a run that has no frames of a sampler.
fn state_of(scene: &Scene) -> Showing {
    let Some(outcome) = scene.outcome else { return Showing::Unsolved };
    let puzzle = scene.puzzle();
    if let Some(shot) = scene.shot() {
        return shot.answer.map_or(Showing::Unsolved, Showing::Filled);
    }
    match &outcome.detail {
        Detail::Grover(report) if report.has_searched() => likely(report, scene.clamped()),
        Detail::Rounds(_) => state_of_round(scene).unwrap_or(Showing::Unsolved),
        Detail::Dynamics(report) => Showing::Likely(report.likelihoods(scene.step())),
        Detail::None | Detail::Exact { .. } | Detail::Grover(_) | Detail::Sampled(_) => {
            let found = outcome.nearest(puzzle).filter(|_| scene.has_ended());
            found.map_or(Showing::Unsolved, Showing::Filled)
        }
    }
}

fn likely(report: &GroverReport, position: f64) -> Showing {
    let mut choices = report.likelihoods(position.floor() as u32);
    if position.fract() > 0.0 {
        for (now, next) in choices.iter_mut().zip(report.likelihoods(position.ceil() as u32)) {
            now.probability = blend([now.probability, next.probability], position.fract());
        }
    }
    Showing::Likely(choices)
}

/// There is none before the measurement of a round that has not listed its marked states.
fn state_of_round(scene: &Scene) -> Option<Showing> {
    let Search { report, position } = scene.search()?;
    match scene.measured_in_round() {
        _ if scene.has_ended() => scene.outcome?.answer.clone().map(Showing::Filled),
        Some(state) => {
            Some(Showing::Filled(scene.puzzle().answer(&report.oracle.code.filling(state))))
        }
        None => (report.unlisted == 0).then(|| likely(report, position)),
    }
}

/// A sampler's state at one step, titled with its energy.
pub(crate) fn board(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let replay = scene.replay()?;
    let title = match shows_repair(scene) {
        true => "After a classical repair".into(),
        false => format!("Energy {}", energy(replay.frames[scene.place()].shown().energy)),
    };
    Some(Portrait::of_frame(scene.run, replay, scene.place()).figure(sheet, &title, scene.puzzle()))
}

/// A repaired answer is not the sample whose energy was recorded.
pub(crate) fn shows_repair(scene: &Scene) -> bool {
    scene.outcome.is_some_and(|it| it.finder == Finder::Repair && scene.step() == it.last_step())
}
