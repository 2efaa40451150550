//! A course's `index.md`: its title, and links to its lessons in order, perhaps under headings.

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};
use serde::{Deserialize, Serialize};

pub const INDEX: &str = "index.md";
const MAX_LESSONS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    pub title: String,
    pub lessons: Vec<Listed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// Its file's name, without `.md`.
    pub name: String,
    /// The heading that it is the first lesson under.
    pub heading: Option<String>,
    /// From 1.
    pub line: usize,
}

/// Whether a name can only be that of a file in the course's own folder.
pub fn is_name(name: &str) -> bool {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_. ".contains(symbol);
    !name.is_empty() && !name.starts_with('.') && name.chars().all(is_plain)
}

/// The lesson that a file in a course's folder holds, if it holds one.
pub fn lesson_in(file: &str) -> Option<&str> {
    let is_lesson = |name: &&str| !["index", "readme"].contains(&name.to_lowercase().as_str());
    file.strip_suffix(".md").filter(|name| is_name(name)).filter(is_lesson)
}

/// The index of a folder that has none: its lessons in the order of their names, with 2 before 10.
pub fn index_of(files: impl IntoIterator<Item = String>) -> String {
    let mut files: Vec<String> = files.into_iter().filter(|it| lesson_in(it).is_some()).collect();
    files.sort_by_cached_key(|file| {
        let digits = file.bytes().take_while(u8::is_ascii_digit).count();
        (file[..digits].parse().unwrap_or(u64::MAX), file.to_lowercase())
    });
    files.iter().map(|file| format!("- [{file}]({})\n", file.replace(' ', "%20"))).collect()
}

impl Contents {
    pub fn read(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let mut contents = Self::default();
        let mut words = String::new();
        let mut heading = None;
        for (event, range) in Parser::new(text).into_offset_iter() {
            match event {
                Event::Start(Tag::Heading { .. }) => words.clear(),
                Event::Text(text) | Event::Code(text) => words += &text,
                Event::End(TagEnd::Heading(HeadingLevel::H1)) => contents.title = words.clone(),
                Event::End(TagEnd::Heading(_)) => heading = Some(words.clone()),
                Event::Start(Tag::Link { dest_url, .. })
                    if contents.lessons.len() < MAX_LESSONS =>
                {
                    let file = dest_url.trim_start_matches("./").replace("%20", " ");
                    let line = 1 + text[..range.start].matches('\n').count();
                    let listed =
                        |name: &str| Listed { name: name.into(), heading: heading.take(), line };
                    contents.lessons.extend(lesson_in(&file).map(listed));
                }
                _ => {}
            }
        }
        contents
    }
}
