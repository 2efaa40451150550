//! Reads the part of CSS that figure.css is written in, and finds what applies to an element.
//!
//! A selector is tags and classes, with spaces for descent. Any other, such as one with `:hover` or
//! an attribute, matches nothing, and at-rules such as the dark theme are passed over.

pub(super) struct StyleSheet {
    /// Weakest first.
    pub rules: Vec<Rule>,
}

pub(super) struct Rule {
    pub selector: String,
    pub declarations: Vec<Declaration>,
}

#[derive(Clone)]
pub(super) struct Declaration {
    pub property: String,
    pub value: String,
}

/// What a selector sees of a node.
pub(super) struct Element<'a> {
    pub tag: &'a str,
    pub classes: &'a str,
}

impl StyleSheet {
    pub fn parse(css: &str) -> Self {
        let mut rules = Vec::new();
        for block in split_outside_brackets(&without_comments(css), '}') {
            let Some((selectors, body)) = block.split_once('{') else { continue };
            if selectors.starts_with('@') {
                continue;
            }
            let declarations: Vec<_> = body.split(';').flat_map(Declaration::parse).collect();
            for selector in split_outside_brackets(selectors, ',') {
                let rule = Rule { selector: selector.into(), declarations: declarations.clone() };
                let weaker = |other: &Rule| other.specificity() <= rule.specificity();
                rules.insert(rules.partition_point(weaker), rule);
            }
        }
        Self { rules }
    }

    /// For the last element of a path that starts at [`Element::ROOT`], weakest first.
    pub fn declarations_for(&self, path: &[Element]) -> Vec<&Declaration> {
        let matching = self.rules.iter().filter(|rule| rule.matches(path));
        matching.flat_map(|rule| &rule.declarations).collect()
    }
}

impl Rule {
    /// How many classes it names, then how many tags.
    fn specificity(&self) -> [usize; 2] {
        let tags = self.selector.split_whitespace().filter(|step| !step.starts_with('.'));
        [self.selector.matches('.').count(), tags.count()]
    }

    fn matches(&self, path: &[Element]) -> bool {
        let mut steps = self.selector.split_whitespace().rev();
        let mut outwards = path.iter().rev();
        let (Some(last), Some(subject)) = (steps.next(), outwards.next()) else { return false };
        subject.is(last) && steps.all(|step| outwards.any(|ancestor| ancestor.is(step)))
    }
}

impl Element<'_> {
    pub const ROOT: Self = Self { tag: ":root", classes: "" };

    /// Whether it fits one step of a selector, such as `path.wire.lit`.
    fn is(&self, step: &str) -> bool {
        let mut names = step.split('.');
        let has_class = |name| self.classes.split_whitespace().any(|class| class == name);
        names.next().is_some_and(|tag| tag.is_empty() || tag == self.tag) && names.all(has_class)
    }
}

impl Declaration {
    /// The `font` shorthand gives several.
    fn parse(text: &str) -> Vec<Self> {
        let Some((property, value)) = text.split_once(':') else { return Vec::new() };
        let words: Vec<&str> = value.split_whitespace().collect();
        match property.trim() {
            "font" => Self::of_font(&words),
            property => vec![Self::new(property, &words.join(" "))],
        }
    }

    /// From `[italic] [weight] size[/line height] families`.
    fn of_font(words: &[&str]) -> Vec<Self> {
        let is_size = |word: &&str| word.contains("px") || word.contains("em");
        let Some(size) = words.iter().position(is_size) else { return Vec::new() };
        let before_size = |word: &&str| match *word {
            "italic" => Self::new("font-style", word),
            _ => Self::new("font-weight", word),
        };
        let rest = [
            Self::new("font-size", words[size].split('/').next().unwrap_or_default()),
            Self::new("font-family", &words[size + 1..].join(" ")),
        ];
        words[..size].iter().map(before_size).chain(rest).collect()
    }

    pub fn new(property: &str, value: &str) -> Self {
        Self { property: property.into(), value: value.into() }
    }
}

fn without_comments(css: &str) -> String {
    css.split("*/").filter_map(|piece| piece.split("/*").next()).collect()
}

/// The trimmed pieces between those separators that leave no bracket open.
fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_cut = |character| {
        match character {
            '{' | '(' => depth += 1,
            '}' | ')' => depth -= 1,
            _ => {}
        }
        character == separator && depth == 0
    };
    text.split(is_cut).map(str::trim).collect()
}
