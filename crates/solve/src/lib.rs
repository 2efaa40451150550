//! Turns rules into oracles and QUBOs, and holds the methods that solve them.
//!
//! A method is one folder in [`methods`]. It reads a [`Task`], and gives a [`Finding`] or a
//! [`Refusal`]. Both are values: this crate makes no sentence about a result, and knows no kind of
//! puzzle.

// The two lowerings.
pub mod model;
pub mod oracle;

// What several methods share.
pub mod amplify;
pub mod dynamics;
pub mod hardware;
pub mod sampling;

pub mod check;
pub mod methods;
pub mod parameter;
pub mod report;

mod doubt;
mod figure;
mod finding;
mod method;
mod refusal;
mod shots;
mod task;
mod unchecked;
mod usage;
mod work;

pub use figure::FigureId;
pub use finding::{Ending, Finder, Finding, Presolve, Sequel};
pub use method::{Engine, Heavy, Machine, Method, Nature, Purpose, Variant};
pub use refusal::Refusal;
pub use shots::{SHOTS, Tally, shots_in_order, shots_of};
pub use task::Task;
pub use unchecked::{Unchecked, Wiped};
pub use usage::{Offered, Usage};
pub use work::{Activity, Advance, Prepared, Work};
