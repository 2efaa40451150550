//! Lessons and homework, for the page and the command line. Nothing here does I/O.
//!
//! A lesson's Markdown is read into a [`Lesson`]. A student never gets that: they get one step's
//! [`Card`], which holds the answer only once they have earned it or asked for it.
//! docs/writing-lessons.md gives the format.

pub mod card;
pub mod check;
pub mod contents;
pub mod homework;
pub mod judge;
pub mod lesson;
pub mod link;
pub mod number;
pub mod old_addresses;
pub mod progress;
pub mod prose;

mod arithmetic;
pub mod digest;
mod facts;
mod flaw;
mod still;
mod telling;

pub use card::Card;
pub use facts::Facts;
pub use flaw::{Flaw, Severity};
pub use lesson::Lesson;
pub use still::Still;
pub use telling::Teller;
