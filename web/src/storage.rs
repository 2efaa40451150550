//! Drafts in the browser's storage. Each kind has a key of its own, so that two tabs which work on
//! different kinds leave each other's alone. Where storage is refused, drafts last as long as the tab.

use gloo::utils::window;
use qpuzzle_core::PRESETS;
use web_sys::Storage;

use crate::kinds::{self, Menu};
use crate::state::{Drafts, Work};

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

fn key_of(menu: &Menu) -> String {
    format!("qpuzzle-draft-{}", menu.key)
}

fn shelf_key(preset: &str) -> String {
    format!("qpuzzle-oracle-{preset}")
}

pub fn load() -> Drafts {
    let stored = |key: String| storage()?.get_item(&key).ok()?;
    let latest: Vec<String> = kinds::menus().map(key_of).filter_map(stored).collect();
    let shelved: Vec<String> = PRESETS.iter().filter_map(|it| stored(shelf_key(it.name))).collect();
    Drafts::from_stored(&latest, &shelved)
}

/// Stores the drafts that differ between `old` and `new`.
pub fn save(old: &Drafts, new: &Drafts) {
    for work in new.shelved().iter().filter(|work| !old.shelved().contains(work)) {
        if let (Some(storage), Some(preset), Some(text)) =
            (storage(), work.preset(), work.to_stored())
        {
            let _ = storage.set_item(&shelf_key(preset), &text);
        }
    }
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
