//! The values that differ from their defaults.

use super::declaration::{Declaration, Setting, Value};

/// Kept in order of id, so the order in which they were made leaves no trace.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings(Vec<Setting>);

impl Settings {
    pub fn put(&mut self, setting: Setting) {
        self.0.retain(|known| known.id != setting.id);
        if setting.value.is_some() {
            let place = self.0.partition_point(|known| known.id < setting.id);
            self.0.insert(place, setting);
        }
    }

    pub fn get(&self, declaration: &Declaration) -> Option<&Value> {
        self.0.iter().find(|setting| setting.id == declaration.id)?.value.as_ref()
    }

    pub fn has(&self, declaration: &Declaration) -> bool {
        self.get(declaration).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Setting> {
        self.0.iter()
    }

    pub fn retain(&mut self, is_kept: impl FnMut(&Setting) -> bool) {
        self.0.retain(is_kept);
    }
}
