//! Exact quantum dynamics on a QUBO, which adiabatic evolution and QAOA share.

mod energies;
mod levels;
mod plan;

use crate::figure::FigureId;
pub use levels::{Gap, LevelScan, Levels, LevelsAt};
pub(crate) use plan::{DynamicsPlan, MAX_VARIABLES};

pub(crate) const FIGURES: &[FigureId] = &[
    FigureId::Flow,
    FigureId::Likeliest,
    FigureId::DynamicsShots,
    FigureId::Marginals,
    FigureId::Entry,
];
