//! A text or a file that waits for a worker to read it.

use std::rc::Rc;

use qpuzzle_core::input::Hints;
use web_sys::File;

use crate::worker::requests::{Expected, ReadText};

#[derive(Clone, Debug, PartialEq)]
pub enum Material {
    Text(Rc<str>),
    /// Only a worker looks inside.
    File(File),
}

impl From<&str> for Material {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// What to read, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    pub material: Material,
    pub hints: Hints,
    /// Which of several puzzles, from 0.
    pub place: usize,
    pub expected: Expected,
}

impl Order {
    fn plain(material: Material, expected: Expected) -> Self {
        Self { material, hints: Hints::default(), place: 0, expected }
    }

    pub fn request(&self) -> ReadText {
        let text = match &self.material {
            Material::Text(text) => Some(String::from(&**text)),
            Material::File(_) => None,
        };
        ReadText { text, hints: self.hints.clone(), place: self.place, expected: self.expected }
    }

    pub fn file(&self) -> Option<&File> {
        match &self.material {
            Material::Text(_) => None,
            Material::File(file) => Some(file),
        }
    }
}

/// How a text came to be read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Typed,
    Imported,
    Again,
}

#[derive(Clone)]
pub struct Unread {
    pub order: Rc<Order>,
    pub(super) way: Way,
    /// Whether Solve has been pressed since.
    pub(super) is_to_solve: bool,
}

impl Unread {
    pub(super) fn imported(material: Material, expected: Expected) -> Self {
        Self::new(Order::plain(material, expected), Way::Imported)
    }

    pub(super) fn typed(source: &str) -> Self {
        Self::new(Order::plain(source.into(), Expected::Puzzle), Way::Typed)
    }

    pub(super) fn again(order: Order) -> Self {
        Self::new(order, Way::Again)
    }

    pub(super) fn is_typed(&self) -> bool {
        self.way == Way::Typed
    }

    fn new(order: Order, way: Way) -> Self {
        Self { order: Rc::new(order), way, is_to_solve: false }
    }
}
