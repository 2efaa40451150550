//! The puzzle as the picture of the run's state, with its one number and the words about it.

mod about;
mod count;
mod gauge;
mod panel;

pub use about::About;
pub use count::SolutionCount;
pub use gauge::GaugePanel;
pub use panel::{PuzzlePanel, desk_of, is_wide, picture_of};
