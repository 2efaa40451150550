//! Keeps a student's answers on their device.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use qpuzzle_course::card::{Entry, Outline};
use qpuzzle_course::homework::Assignment;
use qpuzzle_course::lesson::name_of;
use qpuzzle_course::progress::{Attempt, Progress};
use yew::prelude::*;

use super::route::Origin;
use crate::storage::storage;
use crate::ui::Same;

/// The key under which a lesson's progress is stored. A link has no name, so its title stands in.
pub fn key_of(origin: &Origin, outline: &Outline) -> String {
    let name = match origin {
        Origin::Link(_) => format!("link/{}", name_of(&outline.title)),
        Origin::Homework(link) => {
            let tidy = Assignment::from_link(link).and_then(|assignment| assignment.to_link());
            format!("homework/{}", tidy.unwrap_or_default())
        }
        Origin::BuiltIn(_) | Origin::Course(_) | Origin::Device(_) | Origin::New => origin.name(),
    };
    format!("qpuzzle-progress-{name}")
}

pub fn load(key: &str) -> Option<Progress> {
    Progress::read(&storage()?.get_item(key).ok()??)
}

struct Pages {
    key: Option<String>,
    progress: RefCell<Rc<Progress>>,
    was_refused: Cell<bool>,
    redraw: UseForceUpdateHandle,
}

/// A student's progress as it was when the page was drawn, and the way to change it.
#[derive(Clone, PartialEq)]
pub struct Notebook {
    pub progress: Same<Progress>,
    pages: Same<Pages>,
}

impl Notebook {
    /// On a slow device the page may be several keys behind this.
    pub fn latest(&self) -> Rc<Progress> {
        self.pages.progress.borrow().clone()
    }

    /// Whether the browser has refused to store a change.
    pub fn is_unsafe(&self) -> bool {
        self.pages.was_refused.get()
    }

    pub fn change(&self, step: &Entry, change: impl FnOnce(&mut Attempt)) {
        // Another tab may have answered other steps meanwhile.
        let stored = self.pages.key.as_deref().filter(|_| !self.is_unsafe()).and_then(load);
        let mut progress = stored.unwrap_or_else(|| Progress::clone(&self.latest()));
        let mut attempt = progress.at(step);
        change(&mut attempt);
        progress.set(step, attempt);
        self.replace(progress);
    }

    pub fn replace(&self, progress: Progress) {
        if let Some(key) = &self.pages.key {
            let is_stored =
                storage().is_some_and(|it| it.set_item(key, &progress.to_text()).is_ok());
            self.pages.was_refused.set(!is_stored);
        }
        self.pages.progress.replace(Rc::new(progress));
        self.pages.redraw.force_update();
    }
}

/// With no key, the progress starts empty and is not stored.
#[hook]
pub fn use_notebook(key: Option<String>) -> Notebook {
    let redraw = use_force_update();
    let pages = use_memo(key, |key| Pages {
        key: key.clone(),
        progress: RefCell::new(Rc::new(key.as_deref().and_then(load).unwrap_or_default())),
        was_refused: Cell::new(false),
        redraw,
    });
    let progress = Same(pages.progress.borrow().clone());
    Notebook { progress, pages: Same(pages) }
}
