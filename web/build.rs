//! Renders `lessons/*.md` into Rust data, with maths as MathML. docs/teaching.md gives the format.

use std::fs;

use anyhow::{Context, Result, bail};
use pulldown_cmark::{Event, Options, Parser};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{RenderConfig, Storage};

/// Holds a fact's place while the Markdown is rendered.
const GAP: char = '\u{e000}';

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=lessons");
    let mut paths: Vec<_> =
        fs::read_dir("lessons")?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.sort();
    let mut code = String::new();
    for path in paths {
        code += &lesson(&fs::read_to_string(&path)?.replace('\r', ""))
            .with_context(|| format!("in {}", path.display()))?;
    }
    Ok(fs::write(std::env::var("OUT_DIR")? + "/lessons.rs", format!("&[{code}]"))?)
}

fn lesson(markdown: &str) -> Result<String> {
    let mut sections = markdown.split("\n## ");
    let title = sections
        .next()
        .and_then(|head| head.trim().strip_prefix("# "))
        .context("start with “# Title”")?;
    let mut parts = String::new();
    let mut lab = String::new();
    for section in sections {
        let (title, body) = section.split_once('\n').context("a step needs text")?;
        let (text, rest) = body.split_once("\n### Predict\n").unwrap_or((body, ""));
        let text = passage(text, &mut lab)?;
        let prediction = match rest.split_once("\n### Answer\n") {
            Some((question, answer)) => {
                let question = passage(question, &mut lab)?;
                let answer = passage(answer, &mut lab)?;
                format!("Some(Prediction {{ question: {question}, answer: {answer} }})")
            }
            None if rest.is_empty() => "None".into(),
            None => bail!("“{title}” has “### Predict” without “### Answer”"),
        };
        parts += &format!("Part {{ title: {title:?}, text: {text}, prediction: {prediction} }},");
    }
    Ok(format!("Lesson {{ title: {title:?}, parts: &[{parts}] }},"))
}

/// A passage without a `lab` block keeps the lab as it was.
fn passage(markdown: &str, lab: &mut String) -> Result<String> {
    let mut text = markdown.to_owned();
    if let Some((before, rest)) = markdown.split_once("```lab\n") {
        let (block, after) = rest.split_once("```").context("a lab block is not closed")?;
        *lab = block.trim().into();
        text = [before, after].concat();
    }
    let mut facts = String::new();
    while let Some((before, rest)) = text.split_once("{{") {
        let (fact, after) = rest.split_once("}}").context("a “{{” is not closed")?;
        let (name, expected) =
            fact.split_once('=').context("write a fact as {{name = expected value}}")?;
        facts += &format!("Fact {{ name: {:?}, expected: {:?} }},", name.trim(), expected.trim());
        text = format!("{before}{GAP}{after}");
    }
    let events = Parser::new_ext(&text, Options::ENABLE_MATH).map(|event| match event {
        Event::InlineMath(tex) => mathml(&tex, DisplayMode::Inline),
        Event::DisplayMath(tex) => mathml(&tex, DisplayMode::Block),
        other => Ok(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.collect::<Result<Vec<_>>>()?.into_iter());
    let pieces: Vec<&str> = html.split(GAP).collect();
    Ok(format!("Passage {{ lab: {lab:?}, pieces: &{pieces:?}, facts: &[{facts}] }}"))
}

fn mathml(tex: &str, display_mode: DisplayMode) -> Result<Event<'static>> {
    let storage = Storage::new();
    let mut markup = String::new();
    let config = RenderConfig { display_mode, ..RenderConfig::default() };
    pulldown_latex::push_mathml(&mut markup, pulldown_latex::Parser::new(tex, &storage), config)?;
    if markup.contains("<merror") || markup.contains(" style=") {
        bail!(
            "“{tex}” is not valid, or needs inline styles, which the content security policy forbids"
        );
    }
    Ok(Event::InlineHtml(markup.into()))
}
