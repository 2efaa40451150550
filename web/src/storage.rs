//! Drafts in the browser's storage. Each kind has a key of its own, so that two tabs which work on
//! different kinds leave each other's alone. Where storage is refused, drafts last as long as the tab.

use gloo::utils::window;
use web_sys::Storage;

use crate::kinds::{self, Menu};
use crate::state::{Drafts, Work};

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn key_of(menu: &Menu) -> String {
    format!("qpuzzle-draft-{}", menu.key)
}

pub fn load() -> Drafts {
    let stored = |menu| storage()?.get_item(&key_of(menu)).ok()?;
    Drafts::from_stored(kinds::menus().filter_map(stored))
}

/// Stores the drafts that differ between `old` and `new`.
pub fn save(old: &Drafts, new: &Drafts) {
    for menu in kinds::menus().filter(|menu| old.of(menu.key) != new.of(menu.key)) {
        let Some(storage) = storage() else { return };
        let _ = match new.of(menu.key).map(Work::to_stored) {
            Some(Some(text)) => storage.set_item(&key_of(menu), &text),
            // One that is too large to store leaves the last that was not.
            Some(None) => Ok(()),
            None => storage.remove_item(&key_of(menu)),
        };
    }
}
