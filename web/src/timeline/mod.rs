//! The one timeline that drives every view, and the bar along the bottom that holds it and Solve.

mod bar;
mod pace;
mod player;
mod steps;
mod tween;

pub use bar::Timeline;
pub use player::use_player;
