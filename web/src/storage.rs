//! Drafts and spending caps in the browser's storage. Each kind has a key of its own, so that two
//! tabs which work on different kinds leave each other's alone. Where storage is refused, drafts last
//! as long as the tab.

use gloo::utils::window;
use qpuzzle_core::PRESETS;
use web_sys::Storage;

use crate::kinds::{self, Menu};
use crate::remote::{Account, AccountChange};
use crate::state::{Drafts, Work};

const JOBS_KEY: &str = "qpuzzle-most-jobs";
const SECONDS_KEY: &str = "qpuzzle-most-qpu-seconds";

pub fn storage() -> Option<Storage> {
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

/// A reload must not raise a cap that the user has lowered.
pub fn load_account() -> Account {
    let stored = |key| storage()?.get_item(key).ok()?;
    let mut account = Account::default();
    account.max_jobs = stored(JOBS_KEY).unwrap_or(account.max_jobs);
    account.max_seconds = stored(SECONDS_KEY).unwrap_or(account.max_seconds);
    account
}

pub fn save_cap(change: &AccountChange) {
    let _ = match (storage(), change) {
        (Some(storage), AccountChange::MaxJobs(text)) => storage.set_item(JOBS_KEY, text),
        (Some(storage), AccountChange::MaxSeconds(text)) => storage.set_item(SECONDS_KEY, text),
        _ => Ok(()),
    };
}
