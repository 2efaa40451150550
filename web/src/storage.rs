//! Drafts in the browser's storage. Each kind has a key of its own, so that two tabs which work on
//! different kinds leave each other's alone. Where storage is refused, drafts last as long as the tab.

use gloo::utils::window;
use web_sys::Storage;

use crate::kinds::{self, Menu};
use crate::state::Drafts;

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
    for menu in kinds::menus() {
        let changed = new.of(menu.key).filter(|&draft| Some(draft) != old.of(menu.key));
        if let Some((text, storage)) = changed.and_then(|draft| draft.to_stored()).zip(storage()) {
            let _ = storage.set_item(&key_of(menu), &text);
        }
    }
}
