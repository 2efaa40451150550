//! The work on one sub-problem, whoever does it.

use qpuzzle_anneal::Sample;
use qpuzzle_anneal::chip::Breaks;
use qpuzzle_anneal::sampler::Sampler;

use crate::refusal::Refusal;
use crate::report::sampling::{Glimpse, Spent};

pub(crate) trait PartWork {
    /// Works for a few milliseconds, and gives the reply once it is done.
    fn advance(&mut self) -> Result<Option<Reply>, Refusal>;
}

#[derive(Default)]
pub(crate) struct Reply {
    /// Over the sub-problem's own variables.
    pub sample: Sample,
    pub breaks: Option<Breaks>,
    pub spent: Spent,
    /// The quantum state on its way to the measurement, if the run is recorded.
    pub glimpses: Vec<Glimpse>,
}

pub(super) struct SamplerAtWork {
    pub sampler: Box<dyn Sampler>,
    pub variables: usize,
    /// Whether each of its steps is a shot.
    pub takes_shots: bool,
}

impl PartWork for SamplerAtWork {
    fn advance(&mut self) -> Result<Option<Reply>, Refusal> {
        self.sampler.advance(self.sampler.standing().slice);
        let standing = self.sampler.standing();
        let shots = if self.takes_shots && self.variables > 0 { standing.steps } else { 0 };
        Ok(standing.done.then(|| Reply {
            sample: self.sampler.best(),
            breaks: self.sampler.snapshot().breaks,
            spent: Spent::on_one(self.variables, shots, 0),
            glimpses: Vec::new(),
        }))
    }
}
