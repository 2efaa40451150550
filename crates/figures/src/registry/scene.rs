//! All that a figure can be drawn from.

use std::ops::Range;

use qpuzzle_core::solve::model::Legend;
use qpuzzle_core::solve::report::dynamics::DynamicsReport;
use qpuzzle_core::solve::report::grover::GroverReport;
use qpuzzle_core::solve::report::sampling::{Replay, SampleReport};
use qpuzzle_core::sweep::Point;
use qpuzzle_core::{Outcome, Puzzle, Run};

use crate::circuit::Focus;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub run: &'a Run,
    /// It must be of this run's puzzle, and recorded.
    pub outcome: Option<&'a Outcome>,
    /// A step of the timeline, or a point between two while it animates. Past the end is the end.
    pub position: f64,
    pub selection: &'a Selection,
    /// What the figure's sweep has found so far.
    pub points: &'a [&'a Point],
    /// The model's bits, for a figure that is drawn with no outcome.
    pub legend: Option<&'a Legend>,
}

/// What the user has chosen or is pointing at.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    /// The states in view, a power of two of them; all by default.
    pub window: Option<Range<u64>>,
    pub state: Option<u64>,
    /// The blocks of the circuit that show their gates; all by default.
    pub open_blocks: Option<Vec<usize>>,
    pub focus: Focus,
    /// A place in the present sub-problem.
    pub chain: Option<usize>,
    /// A row and a column of the QUBO's matrix.
    pub entry: Option<[usize; 2]>,
}

impl<'a> Scene<'a> {
    pub(super) fn puzzle(&self) -> &'a Puzzle {
        &self.run.puzzle
    }

    pub(super) fn clamped(&self) -> f64 {
        self.position.min(self.outcome.map_or(0, Outcome::last_step).into())
    }

    pub(super) fn step(&self) -> u32 {
        self.clamped() as u32
    }

    /// The step as a place in a list of frames or moments.
    pub(super) fn place(&self) -> usize {
        self.step() as usize
    }

    pub(super) fn grover(&self) -> Option<&'a GroverReport> {
        self.outcome?.grover()
    }

    pub(super) fn sampled(&self) -> Option<&'a SampleReport> {
        self.outcome?.sampled()
    }

    pub(super) fn replay(&self) -> Option<&'a Replay> {
        self.outcome?.replay()
    }

    pub(super) fn dynamics(&self) -> Option<&'a DynamicsReport> {
        self.outcome?.dynamics()
    }
}
