//! The text in the editor, and where it is kept.

use std::cell::RefCell;

use crate::course::route::Origin;
use crate::course::shelf;

pub(super) struct Manuscript {
    pub text: RefCell<String>,
    /// The first change makes a copy on this device, so the original stays as it is.
    pub origin: RefCell<Origin>,
}

impl Manuscript {
    pub fn file_stem(&self) -> String {
        match &*self.origin.borrow() {
            Origin::BuiltIn(name) | Origin::Course(name) | Origin::Device(name) => name.clone(),
            Origin::Link(_) | Origin::Homework(_) | Origin::New => "my-lesson".into(),
        }
    }

    /// Returns whether it has moved to a new place.
    pub fn keep(&self, text: String) -> bool {
        // Another tab may have changed this copy, and its text must not be lost either.
        let is_unchanged = shelf::text(&self.file_stem()).as_ref() == Some(&self.text.borrow());
        let is_copy = matches!(*self.origin.borrow(), Origin::Device(_)) && is_unchanged;
        let name =
            if is_copy { self.file_stem() } else { shelf::free_name(&self.file_stem(), &text) };
        shelf::keep(&name, &text);
        self.origin.replace(Origin::Device(name));
        self.text.replace(text);
        !is_copy
    }
}
