//! How the page is shown, apart from its run.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mode {
    pub is_projected: bool,
    pub is_embedded: bool,
    pub lesson: Option<Bookmark>,
    /// Shows the lesson on paper, in place of the lab.
    pub handout: Option<Handout>,
}

/// A lesson and one of its parts, both from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bookmark {
    pub lesson: usize,
    pub part: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handout {
    Questions,
    Key,
}

impl Bookmark {
    pub fn start_of(lesson: usize) -> Self {
        Self { lesson, part: 0 }
    }
}

impl Mode {
    /// `value` looks up a key of the address's query.
    pub fn from_query(value: &dyn Fn(&str) -> Option<String>) -> Self {
        let index = |key| value(key)?.parse::<usize>().ok()?.checked_sub(1);
        let part = index("part").unwrap_or(0);
        let handout = |name| if name == "key" { Handout::Key } else { Handout::Questions };
        Self {
            is_projected: value("projector").is_some(),
            is_embedded: value("embed").is_some(),
            lesson: index("lesson").map(|lesson| Bookmark { lesson, part }),
            handout: value("sheet").map(handout),
        }
    }

    pub fn query(self) -> String {
        let parts = [
            self.lesson.map(|at| format!("lesson={}&part={}", at.lesson + 1, at.part + 1)),
            self.handout.map(|handout| match handout {
                Handout::Questions => "sheet=questions".into(),
                Handout::Key => "sheet=key".into(),
            }),
            self.is_projected.then(|| "projector".into()),
            self.is_embedded.then(|| "embed".into()),
        ];
        let query = parts.into_iter().flatten().collect::<Vec<String>>().join("&");
        if query.is_empty() { query } else { format!("?{query}") }
    }
}
