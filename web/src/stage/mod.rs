//! The frame that every view fills: one figure, drawn to the room that it has, and its sentence.

mod drawing;
mod frame;
mod plot;
mod saving;
mod steady;

pub use drawing::{Draw, Drawable, Drawing};
pub use frame::Stage;
pub use plot::{Plot, Points};
pub use steady::Steady;
