//! How the page is shown, apart from its run.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mode {
    pub is_projected: bool,
    pub is_embedded: bool,
    /// Whether the run is a lesson's figure. No address says so.
    pub is_in_lesson: bool,
}

impl Mode {
    /// `value` looks up a key of the address's query.
    pub fn from_query(value: &dyn Fn(&str) -> Option<String>) -> Self {
        Self {
            is_projected: value("projector").is_some(),
            is_embedded: value("embed").is_some(),
            is_in_lesson: false,
        }
    }

    /// The query of an address, with `keys` before the mode's own.
    pub fn query(self, mut keys: Vec<String>) -> String {
        keys.extend(self.is_projected.then(|| "projector".into()));
        keys.extend(self.is_embedded.then(|| "embed".into()));
        if keys.is_empty() { String::new() } else { format!("?{}", keys.join("&")) }
    }

    /// Whether a clicker is in use, with no lesson's pages to turn.
    pub fn is_clicker_free(self) -> bool {
        self.is_projected && !self.is_in_lesson
    }
}
