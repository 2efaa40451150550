//! An oracle that the user wrote, as a plan takes it over.

use std::sync::Arc;

use crate::oracle::Oracle;
use crate::refusal::Refusal;
use crate::report::own::OwnOracle;

/// The search register's probabilities after the setup and after each half of each iteration.
/// Where the state has outgrown the simulator, there are none.
pub(crate) type Frames = Box<dyn Iterator<Item = Option<Vec<f64>>> + Send>;

#[derive(Clone, Debug)]
pub(crate) struct Adopted {
    pub oracle: Arc<Oracle>,
    pub about: OwnOracle,
    /// The states whose sign it flips, if that is all that it does.
    pub signs: Option<Vec<u64>>,
    pub solutions: Vec<u64>,
    /// Simulates so many iterations where it does more.
    pub frames: fn(Arc<Oracle>, u32) -> Frames,
}

/// Gathers the frames of such an oracle.
pub(super) struct Branching {
    source: Frames,
    /// Those that the result needs. Any further ones only draw the curve.
    needed: usize,
    wanted: usize,
    pub frames: Vec<Vec<f64>>,
}

impl Branching {
    pub fn new(adopted: &Adopted, iterations: u32, horizon: u32) -> Self {
        let [needed, wanted] = [iterations, horizon].map(|k| 2 * k as usize + 1);
        let source = (adopted.frames)(adopted.oracle.clone(), horizon);
        Self { source, needed, wanted, frames: Vec::new() }
    }

    /// Makes one frame, and returns the share that is done.
    pub fn advance(&mut self) -> Result<f64, Refusal> {
        match self.source.next().flatten() {
            Some(frame) => self.frames.push(frame),
            None if self.frames.len() >= self.needed => return Ok(1.0),
            None => {
                let iterations = self.frames.len().saturating_sub(1) as u32 / 2;
                return Err(Refusal::OwnOracleOutgrows { iterations });
            }
        }
        Ok(self.frames.len() as f64 / self.wanted as f64)
    }
}
