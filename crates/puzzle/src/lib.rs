//! The kinds of puzzle, the rules that each is lowered to, and exact search.
//!
//! A kind is one folder. It implements [`Problem`], which is all that a method sees of it, and
//! [`Kind`], which is its text and its answers. This crate knows no physics and no method.

pub mod exact;
pub mod graph;
pub mod logic;
pub mod marked;
pub mod model;
pub mod sudoku;
pub mod text;
pub mod tiling;

mod dimacs;
mod formula;
mod keyed;
mod kind;
mod problem;
mod reader;
mod rules;
mod scan;
mod scoring;
mod search;
mod sketch;
mod sum;

pub use formula::{Formula, Operation};
pub use kind::{Kind, Missing};
pub use model::ModelFile;
pub use problem::{Habits, Neighbourhood, Overlaps, Problem, Stronger};
pub use reader::{Contents, Fit, LineReader, Reader, Source};
pub use rules::{
    Choice, Condition, Domain, Literal, Objective, Penalty, ROUNDING, Rule, Rules, Tariff, Variable,
};
pub use scoring::{Labels, Scoring, Sense, shortest};
pub use search::{Search, Searcher};
pub use sudoku::Sudoku;
pub use sum::{Addend, Sum, common_factor};
pub use text::TextError;
pub use tiling::Tiling;
