//! Texts in the browser's storage. One that it refuses lasts as long as the tab.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::storage::storage;

thread_local! {
    static UNSTORED: RefCell<BTreeMap<String, String>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn get(key: &str) -> Option<String> {
    let stored = || storage()?.get_item(key).ok()?;
    UNSTORED.with_borrow(|all| all.get(key).cloned()).or_else(stored)
}

pub fn set(key: &str, text: &str) {
    let is_stored = storage().is_some_and(|storage| storage.set_item(key, text).is_ok());
    UNSTORED.with_borrow_mut(|all| match is_stored {
        true => all.remove(key),
        false => all.insert(key.into(), text.into()),
    });
}

pub fn remove(key: &str) {
    UNSTORED.with_borrow_mut(|all| all.remove(key));
    storage().and_then(|storage| storage.remove_item(key).ok());
}

/// Whether a text will be lost with the tab.
pub fn is_unstored(key: &str) -> bool {
    UNSTORED.with_borrow(|all| all.contains_key(key))
}

/// In order.
pub fn keys() -> Vec<String> {
    let mut keys: Vec<String> = UNSTORED.with_borrow(|all| all.keys().cloned().collect());
    if let Some(storage) = storage() {
        let places = 0..storage.length().unwrap_or(0);
        keys.extend(places.filter_map(|place| storage.key(place).ok()?));
    }
    keys.sort();
    keys.dedup();
    keys
}
