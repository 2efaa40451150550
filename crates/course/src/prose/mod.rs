//! A lesson's words as a tree. Its tags and attributes come from our own lists and never from the
//! text, so a lesson cannot hold HTML or a script, or make the page fetch anything.

mod markdown;
mod maths;
mod quotes;

use pulldown_cmark::Options;
use serde::{Deserialize, Serialize};

pub(crate) use markdown::{Block, Content, Document};

const OPTIONS: Options =
    Options::ENABLE_MATH.union(Options::ENABLE_TABLES).union(Options::ENABLE_TASKLISTS);

/// Every attribute that an element may have. All but the first four are MathML's.
pub const ATTRIBUTES: &[&str] = &[
    "class",
    "href",
    "start",
    "scope",
    "accent",
    "accentunder",
    "depth",
    "display",
    "displaystyle",
    "height",
    "largeop",
    "linethickness",
    "lspace",
    "mathvariant",
    "maxsize",
    "minsize",
    "movablelimits",
    "rspace",
    "scriptlevel",
    "stretchy",
    "symmetric",
    "width",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Markup {
    Text(String),
    /// The place of a quoted number, by its position among the lesson's. A card has none.
    Quote(usize),
    /// The box of a choice: `[x]` or `[ ]`. A card has none.
    Box {
        is_ticked: bool,
    },
    Element(Element),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Markup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    /// One of [`ATTRIBUTES`].
    pub name: String,
    pub value: String,
}

/// Where a lesson is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medium {
    Screen,
    Paper,
}

impl Medium {
    /// What starts a paragraph that is for this medium alone.
    fn prefix(self) -> &'static str {
        match self {
            Self::Screen => "On screen:",
            Self::Paper => "On paper:",
        }
    }
}

impl Element {
    pub(crate) fn new(tag: &str, children: Vec<Markup>) -> Self {
        Self { tag: tag.into(), attributes: Vec::new(), children }
    }

    pub(crate) fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.attributes.push(Attribute { name: name.into(), value: value.to_string() });
        self
    }
}

impl Markup {
    pub(crate) fn paragraph(text: impl Into<String>) -> Self {
        Self::Element(Element::new("p", vec![Self::Text(text.into())]))
    }

    /// Its words, without their form.
    pub fn plain(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Quote(_) | Self::Box { .. } => String::new(),
            Self::Element(element) => element.children.iter().map(Self::plain).collect(),
        }
    }

    pub(crate) fn has_box(&self) -> bool {
        match self {
            Self::Box { .. } => true,
            Self::Text(_) | Self::Quote(_) => false,
            Self::Element(element) => element.children.iter().any(Self::has_box),
        }
    }

    /// The positions of the numbers that it quotes.
    pub(crate) fn quotes(&self) -> Vec<usize> {
        match self {
            Self::Quote(position) => vec![*position],
            Self::Text(_) | Self::Box { .. } => Vec::new(),
            Self::Element(element) => element.children.iter().flat_map(Self::quotes).collect(),
        }
    }

    /// As it is read in one medium, with `value` giving each quoted number.
    pub(crate) fn worded(&self, medium: Medium, value: &dyn Fn(usize) -> String) -> Option<Self> {
        self.filled(medium, value, false)
    }

    fn filled(
        &self,
        medium: Medium,
        value: &dyn Fn(usize) -> String,
        in_maths: bool,
    ) -> Option<Self> {
        Some(match self {
            Self::Text(_) => self.clone(),
            Self::Box { .. } => return None,
            Self::Quote(position) if in_maths => Self::Text(value(*position)),
            Self::Quote(position) => {
                let number = vec![Self::Text(value(*position))];
                Self::Element(Element::new("b", number).with("class", "fact"))
            }
            Self::Element(element) => {
                let in_maths = in_maths || element.tag == "math";
                let mut element = for_medium(element, medium)?;
                let children = element.children.iter();
                element.children =
                    children.filter_map(|child| child.filled(medium, value, in_maths)).collect();
                Self::Element(element)
            }
        })
    }
}

/// Nothing, for a paragraph that is meant for the other medium.
fn for_medium(element: &Element, medium: Medium) -> Option<Element> {
    let mut element = element.clone();
    if let ("p", Some(Markup::Text(opening))) = (&*element.tag, element.children.first_mut()) {
        for meant in [Medium::Screen, Medium::Paper] {
            if let Some(rest) = opening.strip_prefix(meant.prefix()) {
                *opening = (meant == medium).then(|| rest.trim_start().to_owned())?;
            }
        }
    }
    Some(element)
}
