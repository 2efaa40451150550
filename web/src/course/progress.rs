//! Keeps a student's answers on their device.

use std::cell::RefCell;
use std::rc::Rc;

use qpuzzle_course::card::{Entry, Outline};
use qpuzzle_course::homework::Assignment;
use qpuzzle_course::lesson::name_of;
use qpuzzle_course::progress::{Attempt, Progress};
use yew::prelude::*;

use super::kept;
use super::route::Origin;
use crate::ui::Same;

/// The key under which a lesson's progress is stored. A link has no name, so its title and
/// its questions stand in.
pub fn key_of(origin: &Origin, outline: &Outline) -> String {
    let name = match origin {
        Origin::Link(_) => {
            format!("link/{}-{:016x}", name_of(&outline.title), outline.fingerprint())
        }
        Origin::Homework(link) => {
            let tidy = Assignment::from_link(link).and_then(|assignment| assignment.to_link());
            format!("homework/{}", tidy.unwrap_or_default())
        }
        Origin::BuiltIn(_) | Origin::Course(_) | Origin::Device(_) | Origin::New => origin.name(),
    };
    format!("qpuzzle-progress-{name}")
}

pub fn load(key: &str) -> Progress {
    kept::get(key).and_then(|text| Progress::read(&text)).unwrap_or_default()
}

/// Where some progress is kept.
enum Place {
    Storage { key: String },
    Memory(RefCell<Progress>),
}

/// A student's progress as it was when the page was drawn, and the way to change it.
#[derive(Clone, PartialEq)]
pub struct Notebook {
    pub progress: Rc<Progress>,
    place: Same<Place>,
    redraw: Callback<()>,
}

impl Place {
    fn read(&self) -> Progress {
        match self {
            Self::Storage { key } => load(key),
            Self::Memory(progress) => progress.borrow().clone(),
        }
    }
}

impl Notebook {
    /// A slow page may be several keys behind this, and another tab may have added to it.
    pub fn latest(&self) -> Progress {
        self.place.read()
    }

    /// Whether the browser has refused to store a change.
    pub fn is_unsafe(&self) -> bool {
        matches!(&*self.place, Place::Storage { key } if kept::is_unstored(key))
    }

    pub fn change(&self, step: &Entry, change: impl FnOnce(&mut Attempt)) {
        let mut progress = self.latest();
        let mut attempt = progress.at(step);
        change(&mut attempt);
        progress.set(step, attempt);
        self.replace(progress);
    }

    pub fn replace(&self, progress: Progress) {
        match &*self.place {
            Place::Storage { key } => kept::set(key, &progress.to_text()),
            Place::Memory(kept) => *kept.borrow_mut() = progress,
        }
        self.redraw.emit(());
    }
}

/// With no key, the progress starts empty and is not stored.
#[hook]
pub fn use_notebook(key: Option<String>) -> Notebook {
    let update = use_force_update();
    let redraw = use_callback((), move |(), ()| update.force_update());
    let place = use_memo(key, |key| match key.clone() {
        Some(key) => Place::Storage { key },
        None => Place::Memory(RefCell::default()),
    });
    Notebook { progress: Rc::new(place.read()), place: Same(place), redraw }
}
