//! TeX as MathML.

use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage};

use super::quotes::Lifted;
use super::{ATTRIBUTES, Element, Markup};

const MAX_BYTES: usize = 1000;
const MAX_DEPTH: usize = 40;
/// A few definitions could expand without end, and the library panics on a bad `\char`.
const REFUSED: [&str; 7] =
    ["def", "let", "futurelet", "newcommand", "renewcommand", "providecommand", "char"];
/// The page would not show them, and the library panics on a bad colour.
const COLOURS: [&str; 4] = ["color", "textcolor", "colorbox", "fcolorbox"];
/// These take a count of columns, and the library panics on a bad one.
const COUNTED_ENVIRONMENTS: [&str; 2] = ["alignat", "alignedat"];
/// Dirac's notation, which the library lacks.
const PREAMBLE: &str =
    r"\def\ket#1{{|#1\rangle}}\def\bra#1{{\langle #1|}}\def\braket#1{{\langle #1\rangle}}";
const TAGS: [&str; 21] = [
    "math",
    "mfrac",
    "mi",
    "mn",
    "mo",
    "mover",
    "mpadded",
    "mphantom",
    "mroot",
    "mrow",
    "mspace",
    "msqrt",
    "msub",
    "msubsup",
    "msup",
    "mtable",
    "mtd",
    "mtext",
    "mtr",
    "munder",
    "munderover",
];

/// The error completes a sentence about the formula.
pub(super) fn typeset(
    tex: &str,
    display_mode: DisplayMode,
    lifted: &Lifted,
) -> Result<Markup, String> {
    if tex.len() > MAX_BYTES {
        return Err(format!("is longer than the limit of {MAX_BYTES} characters. Split it"));
    }
    if let Some(refusal) = refusal_of(tex) {
        return Err(refusal);
    }
    let tex = &format!("{PREAMBLE}{tex}");
    let storage = Storage::new();
    let events: Result<Vec<_>, _> = Parser::new(tex, &storage).collect();
    let events = events.map_err(|error| {
        let error = error.to_string();
        let cause = error.lines().next().unwrap_or_default();
        format!("is not valid TeX: {}", cause.trim_start_matches("parsing error: "))
    })?;
    let mut mathml = String::new();
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    let events = events.into_iter().map(Ok::<_, std::fmt::Error>);
    pulldown_latex::push_mathml(&mut mathml, events, config).map_err(|_| "is not valid TeX")?;
    let mathml = as_xml(&mathml);
    let document = roxmltree::Document::parse(&mathml).map_err(|_| "is not valid TeX")?;
    element_of(document.root_element(), 0, lifted).ok_or_else(|| "is nested too deeply".into())
}

/// Why a formula must not be given to the library, if there is a reason.
fn refusal_of(tex: &str) -> Option<String> {
    let commands = || {
        let pieces = tex.split('\\').skip(1);
        pieces.filter_map(|piece| piece.split(|symbol: char| !symbol.is_ascii_alphabetic()).next())
    };
    let refusal =
        |used: &str, advice| Some(format!("uses {used}, which a lesson cannot. {advice}"));
    if let Some(name) = commands().find(|name| REFUSED.contains(name)) {
        return refusal(&format!("\\{name}"), "Write out what it stands for");
    }
    if let Some(name) = commands().find(|name| COLOURS.contains(name)) {
        return refusal(&format!("\\{name}"), "Leave the colour out");
    }
    let name = COUNTED_ENVIRONMENTS.into_iter().find(|name| tex.contains(name))?;
    refusal(name, "Use aligned")
}

/// The library writes HTML, in which a lone `<` or `&` needs no escape.
fn as_xml(mathml: &str) -> String {
    let escaped = mathml.replace("><</", ">&lt;</").replace("><\u{338}", ">&lt;\u{338}");
    let spaced = escaped.replace("&amp;nbsp;", "&nbsp;").replace("&nbsp;", "\u{a0}");
    spaced.replace(">&</", ">&amp;</")
}

fn element_of(node: roxmltree::Node, depth: usize, lifted: &Lifted) -> Option<Markup> {
    if depth > MAX_DEPTH {
        return None;
    }
    let tag = TAGS.into_iter().find(|&tag| tag == node.tag_name().name()).unwrap_or("mrow");
    let mut element = Element::new(tag, Vec::new());
    for attribute in node.attributes() {
        if ATTRIBUTES.contains(&attribute.name()) && attribute.name() != "href" {
            element = element.with(attribute.name(), attribute.value());
        }
    }
    for child in node.children() {
        match child.text().filter(|_| child.is_text()) {
            Some(text) => lifted.push_text(&mut element.children, text),
            None => element.children.push(element_of(child, depth + 1, lifted)?),
        }
    }
    Some(Markup::Element(element))
}
