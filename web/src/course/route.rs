//! The course's addresses. docs/formats.md lists them. It touches no browser API.

use qpuzzle_course::card::Outline;
use qpuzzle_course::old_addresses;

use crate::mode::Mode;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// There is none on the list of lessons.
    pub visit: Option<Visit>,
    pub mode: Mode,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Visit {
    pub origin: Origin,
    /// A step's number from 1, or its name.
    pub part: Option<String>,
    pub purpose: Purpose,
    /// The link of a run, which the first release kept beside a lesson's step.
    pub carried_run: Option<String>,
}

/// Where a lesson is kept.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    BuiltIn(String),
    /// In the lecturer's folder beside the site.
    Course(String),
    Device(String),
    /// Each of these two is the address's fragment.
    Link(String),
    Homework(String),
    /// The text that a new lesson starts from.
    New,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Study,
    Edit,
    Worksheet,
    Key,
}

impl Origin {
    fn of(lesson: &str, fragment: &str) -> Self {
        match lesson.split_once('/') {
            Some(("course", name)) => Self::Course(name.into()),
            Some(("device", name)) => Self::Device(name.into()),
            _ if lesson == "link" => Self::Link(fragment.into()),
            _ if lesson == "new" => Self::New,
            _ => Self::BuiltIn(lesson.into()),
        }
    }

    /// The value of `lesson` in its address.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(name) => name.clone(),
            Self::Course(name) => format!("course/{name}"),
            Self::Device(name) => format!("device/{name}"),
            Self::Link(_) => "link".into(),
            Self::Homework(_) => "homework".into(),
            Self::New => "new".into(),
        }
    }

    fn fragment(&self) -> &str {
        if let Self::Link(fragment) | Self::Homework(fragment) = self { fragment } else { "" }
    }

    pub fn visit(self, purpose: Purpose) -> Visit {
        Visit { origin: self, part: None, purpose, carried_run: None }
    }
}

impl Visit {
    /// It is the same for all the steps of one lesson.
    pub fn identity(&self) -> String {
        format!("{:?} {:?}", self.origin, self.purpose)
    }

    /// From 0. A number past the end is the last step, and an unknown name is the first.
    pub fn step(&self, outline: &Outline) -> usize {
        let part = self.part.as_deref().unwrap_or_default();
        let named = outline.steps.iter().position(|step| step.name == part);
        let numbered = part.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        numbered.or(named).unwrap_or(0).min(outline.steps.len().saturating_sub(1))
    }

    pub fn at(&self, step: usize) -> Self {
        Self { part: Some((step + 1).to_string()), carried_run: None, ..self.clone() }
    }

    pub fn to(&self, purpose: Purpose) -> Self {
        Self { purpose, carried_run: None, ..self.clone() }
    }
}

impl Route {
    /// `value` looks up a key of the query. `fragment` has its `#`, unless it is empty.
    pub fn read(value: &dyn Fn(&str) -> Option<String>, fragment: &str) -> Self {
        let purpose = match value("sheet").as_deref() {
            Some("key") => Purpose::Key,
            Some(_) => Purpose::Worksheet,
            None if value("edit").is_some() => Purpose::Edit,
            None => Purpose::Study,
        };
        let visit = match (value("homework"), value("lesson")) {
            (Some(_), _) => {
                // Homework has no key, and its text holds the answers.
                let purpose = match purpose {
                    Purpose::Study | Purpose::Edit => Purpose::Study,
                    Purpose::Worksheet | Purpose::Key => Purpose::Worksheet,
                };
                Some(Visit {
                    part: value("part"),
                    ..Origin::Homework(fragment.into()).visit(purpose)
                })
            }
            (None, Some(lesson)) => Some(visit_to(&lesson, value("part"), purpose, fragment)),
            (None, None) => None,
        };
        Self { visit, mode: Mode::from_query(value) }
    }

    /// The query and the fragment.
    pub fn address(&self) -> String {
        let Some(visit) = &self.visit else { return self.mode.query(vec!["course".into()]) };
        let mut keys = vec![match &visit.origin {
            Origin::Homework(_) => "homework".into(),
            origin => format!("lesson={}", origin.name().replace(' ', "%20")),
        }];
        keys.extend(match visit.purpose {
            Purpose::Study => visit.part.as_ref().map(|part| format!("part={part}")),
            Purpose::Edit => Some("edit".into()),
            Purpose::Worksheet => Some("sheet=questions".into()),
            Purpose::Key => Some("sheet=key".into()),
        });
        self.mode.query(keys) + visit.origin.fragment()
    }
}

fn visit_to(lesson: &str, part: Option<String>, purpose: Purpose, fragment: &str) -> Visit {
    let old_part = part.as_ref().and_then(|part| part.parse().ok());
    let old = lesson.parse().ok().and_then(|it| old_addresses::topic(it, old_part.unwrap_or(1)));
    match old {
        Some(topic) => Visit {
            origin: Origin::BuiltIn(topic.lesson.into()),
            part: old_part.map(|_| topic.step.into()),
            purpose,
            carried_run: fragment.starts_with("#q").then(|| fragment.into()),
        },
        None => Visit { part, ..Origin::of(lesson, fragment).visit(purpose) },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(address: &str) -> Route {
        let (query, fragment) = address.split_at(address.find('#').unwrap_or(address.len()));
        let pairs = || query[1..].split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        Route::read(&|key| pairs().find(|pair| pair.0 == key).map(|pair| pair.1.into()), fragment)
    }

    #[test]
    fn an_address_is_written_as_it_was_read() {
        for address in [
            "?course&projector",
            "?lesson=qaoa&part=3&embed",
            "?lesson=course/week-1&sheet=key",
            "?lesson=device/mine&edit",
            "?lesson=link&part=2#l1pabc",
            "?homework&part=4#h1pabc",
        ] {
            assert_eq!(read(address).address(), address);
        }
    }

    #[test]
    fn homework_has_no_key_and_no_editor() {
        assert_eq!(read("?homework&sheet=key#h1").address(), "?homework&sheet=questions#h1");
        assert_eq!(read("?homework&edit#h1").address(), "?homework#h1");
    }
}
