//! Small parts that every view is made of. They know nothing of the page's state.

mod buttons;
mod dialog;
mod events;
mod field;
pub mod files;
mod fold;
pub mod icons;
mod inputs;
mod media;
mod pointing;
mod readouts;
mod room;
mod same;
mod select;
mod svg;

pub use buttons::{button, file_button, icon_button, inviting_button, toggle, tool};
pub use dialog::Dialog;
pub use events::{
    focus_on, is_within, move_focus, typed_lines, typed_text, use_document_event, use_keys,
};
pub use field::{EntryError, Field};
pub use fold::fold;
pub use inputs::{checkbox, slider};
pub use media::{use_projector, wants_less_motion};
pub use pointing::square_at;
pub use readouts::{alert, facts, maybe, note, table};
pub use room::{Room, use_room};
pub use same::Same;
pub use select::{Choice, Select};
pub use svg::{svg_of, thumbnail};
