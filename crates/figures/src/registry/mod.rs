//! The one list of figures, for the page and the command line.

mod captions;
mod drawings;
mod export;
mod listing;
mod listings;
mod patch_captions;
mod views;

pub use export::{Exported, export};
pub use listing::{Caption, FigureSpec};
pub use listings::{listing, of_method};
pub use views::{figure_in, views};
