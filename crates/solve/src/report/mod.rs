//! What a method has to show beyond its answer: data, small enough to send to a page.

pub mod dynamics;
pub mod grover;
pub mod own;
pub mod receipt;
pub mod rounds;
pub mod sampling;

use qpuzzle_puzzle::Choice;
use serde::{Deserialize, Serialize};

use dynamics::DynamicsReport;
use grover::GroverReport;
use rounds::RoundsReport;
use sampling::SampleReport;

/// Methods that work alike share a report, and so its figures, sentences and JSON keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    None,
    Exact { moves: u64 },
    Grover(Box<GroverReport>),
    Rounds(Box<RoundsReport>),
    Sampled(Box<SampleReport>),
    Dynamics(Box<DynamicsReport>),
}

/// The chance that a measurement would make one choice.
#[derive(Clone, Debug, PartialEq)]
pub struct Likelihood {
    pub choice: Choice,
    pub probability: f64,
}

/// A method's exact chance of a solution in one shot, beside that of a uniform guess.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    pub chance: f64,
    pub guess: f64,
    /// How far the simulation's own error could have lifted a chance that equals the guess.
    pub margin: f64,
}

impl Detail {
    pub fn odds(&self) -> Option<Odds> {
        match self {
            Self::Grover(report) => {
                let guess = report.guess();
                Some(Odds { chance: report.success(), guess, margin: report.margin_at(guess) })
            }
            Self::Dynamics(report) => {
                Some(Odds { chance: report.last().success, guess: report.guess, margin: 0.0 })
            }
            Self::None | Self::Exact { .. } | Self::Rounds(_) | Self::Sampled(_) => None,
        }
    }
}

impl Odds {
    pub fn beats_guessing(self) -> bool {
        // A smaller gain can vanish when both chances are rounded for the verdict.
        const LEAST_GAIN: f64 = 1e-3;
        self.chance > self.guess * (1.0 + LEAST_GAIN) + self.margin
    }
}
