//! The one list of figures, for the page and the command line.

mod captions;
mod drawers;
mod export;
mod listing;
mod listings;
mod scene;
mod views;

pub use export::{Exported, export};
pub use listing::{Caption, FigureSpec};
pub use listings::{listing, of_method};
pub use scene::{Scene, Selection, Shot};
pub use views::{figure_in, views};
