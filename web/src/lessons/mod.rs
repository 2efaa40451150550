//! Guided lessons. Their Markdown, in `web/lessons`, is rendered by the build script.

mod card;
mod content;
mod list;
mod navigation;
mod prose;
mod worksheet;

pub use card::LessonCard;
pub use content::LESSONS;
pub use list::lesson_list;
pub use navigation::{is_asking, is_clicker_free, is_open};
pub use worksheet::Worksheet;
