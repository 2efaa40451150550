//! Keeps studies, such as a hundred runs, while the user looks at other tabs and puzzles.

use std::cell::RefCell;
use std::rc::Rc;

use qpuzzle_worker::Envelope;

use super::errand::{Errand, ReadAny};

/// Of those that a button started, and again of those that started by themselves.
const MAX_KEPT: usize = 16;

thread_local! {
    /// The one that was last wanted comes first.
    static SHELF: RefCell<Vec<Rc<Errand>>> = const { RefCell::new(Vec::new()) };
}

/// The study of these requests, which is new unless it is on the shelf.
pub fn fetch(envelopes: Vec<Envelope>, read: ReadAny) -> Rc<Errand> {
    SHELF.with_borrow_mut(|shelf| {
        let errand = match shelf.iter().position(|known| known.envelopes == envelopes) {
            Some(place) => shelf.remove(place),
            None => Errand::new(envelopes, read),
        };
        shelf.insert(0, errand.clone());
        let mut kept = [0; 2];
        shelf.retain(|errand| {
            let alike = &mut kept[usize::from(errand.heard.borrow().was_asked)];
            *alike += 1;
            *alike <= MAX_KEPT
        });
        errand
    })
}

/// A study goes on behind other tabs, but gives way to the next one that is asked for.
pub fn start(errand: &Rc<Errand>) {
    for other in SHELF.with_borrow(Vec::clone) {
        other.stop();
    }
    errand.start(true);
}
