//! The one list of figures, for the page and the command line.

mod captions;
mod export;
mod listing;
mod listings;
mod scene;

pub use export::{Exported, export};
pub use listing::FigureSpec;
pub use listings::{listing, of_method};
pub use scene::{Scene, Selection};
