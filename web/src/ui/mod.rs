//! Small parts that every view is made of. They know nothing of the page's state.

mod buttons;
mod dialog;
mod events;
mod field;
mod figure;
pub mod files;
mod fold;
pub mod icons;
mod inputs;
mod media;
mod readouts;
mod same;
mod select;
mod svg;
mod tween;
mod width;

pub use buttons::{button, icon_button, inviting_button, toggle};
pub use dialog::Dialog;
pub use events::{is_within, move_focus, typed_text, use_document_event, use_keys};
pub use field::{EntryError, Field};
pub use figure::{Draw, Drawable, FigureCard};
pub use fold::fold;
pub use inputs::{checkbox, slider};
pub use media::{is_narrow_screen, wants_less_motion};
pub use readouts::{alert, facts, note, table};
pub use same::Same;
pub use select::{Choice, Select};
pub use svg::{svg_of, thumbnail};
pub use tween::use_tween;
