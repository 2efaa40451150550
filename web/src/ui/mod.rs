//! Small parts that every view is made of.

mod controls;
mod dialog;
mod events;
mod figure;
pub mod files;
mod setting;
pub mod timeline;

use std::ops::Deref;
use std::rc::Rc;

use gloo::utils::window;

pub use controls::{
    Field, Select, alert, button, checkbox, facts, fold, icon_button, slider, table, toggle,
};
pub use dialog::Dialog;
pub use events::{is_within, use_document_event, use_keys};
pub use figure::{Draw, FigureView, svg_of, thumbnail};
pub use setting::{Control, control, sliding};

/// A shared value that equals only itself, so that large props compare at once.
pub struct Same<T>(pub Rc<T>);

impl<T> Same<T> {
    /// Tells this value from any other that is alive.
    pub fn id(&self) -> usize {
        Rc::as_ptr(&self.0) as usize
    }
}

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Same<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

pub fn wants_less_motion() -> bool {
    media_matches("(prefers-reduced-motion: reduce)")
}
