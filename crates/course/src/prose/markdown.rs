//! Markdown as a list of its outermost blocks.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, OffsetIter, Parser, Tag};
use pulldown_latex::config::DisplayMode;
use qpuzzle_core::puzzles::text::shortened;

use super::quotes::{Lifted, Written};
use super::{Element, Markup, OPTIONS, maths};
use crate::flaw::Flaw;

const MAX_DEPTH: usize = 16;
/// A link leads to the web, or to another address of this page. It does nothing until it is clicked.
const LINK_STARTS: [&str; 3] = ["https://", "http://", "?"];

pub(crate) struct Document {
    pub blocks: Vec<Block>,
    pub quotes: Vec<Written>,
    pub flaws: Vec<Flaw>,
}

pub(crate) struct Block {
    /// From 1.
    pub line: usize,
    pub content: Content,
    /// How it reads if it has no special meaning.
    pub markup: Vec<Markup>,
    /// The names of the fenced blocks that lie inside it.
    pub inner_fences: Vec<String>,
}

pub(crate) enum Content {
    /// The text is as it was typed, so that `a*b + c*d` keeps its stars.
    Heading {
        level: usize,
        text: String,
    },
    Fence {
        name: String,
        text: String,
    },
    Prose,
}

impl Document {
    /// `source` has plain line feeds and spaces.
    pub fn read(source: &str) -> Self {
        let lifted = Lifted::from(source);
        let mut reader = Reader {
            events: Parser::new_ext(&lifted.text, OPTIONS).into_offset_iter(),
            lifted: &lifted,
            flaws: lifted.flaws.clone(),
            is_in_table_head: false,
            inner_fences: Vec::new(),
        };
        let mut blocks = Vec::new();
        while let Some((event, range)) = reader.events.next() {
            blocks.push(reader.block(event, range));
        }
        Self { blocks, flaws: reader.flaws, quotes: lifted.quotes }
    }
}

struct Reader<'a> {
    events: OffsetIter<'a>,
    lifted: &'a Lifted,
    flaws: Vec<Flaw>,
    is_in_table_head: bool,
    inner_fences: Vec<String>,
}

impl<'a> Reader<'a> {
    fn block(&mut self, event: Event<'a>, range: Range<usize>) -> Block {
        let mut markup = Vec::new();
        self.add(&mut markup, event.clone(), range.clone(), 0);
        let content = match event {
            Event::Start(Tag::Heading { level, .. }) => {
                let first_line = self.lifted.text[range.clone()].lines().next().unwrap_or_default();
                let text = first_line.trim().trim_matches('#').trim().into();
                Content::Heading { level: level as usize, text }
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(name))) => Content::Fence {
                name: name.trim().to_ascii_lowercase(),
                text: markup.iter().map(Markup::plain).collect(),
            },
            _ => Content::Prose,
        };
        let inner_fences = std::mem::take(&mut self.inner_fences);
        Block { line: self.lifted.line_at(range.start), content, markup, inner_fences }
    }

    fn add(&mut self, to: &mut Vec<Markup>, event: Event<'a>, range: Range<usize>, depth: usize) {
        let line = self.lifted.line_at(range.start);
        let bare = |tag| Markup::Element(Element::new(tag, Vec::new()));
        match event {
            Event::Start(_) if depth > MAX_DEPTH => {
                self.flaws.push(Flaw::error(line, "This is nested too deeply. Flatten it."));
                self.skip_to_end();
            }
            Event::Start(tag) => {
                if matches!(tag, Tag::TableHead | Tag::TableRow) {
                    self.is_in_table_head = tag == Tag::TableHead;
                    self.check_row(range);
                }
                if let (Tag::CodeBlock(CodeBlockKind::Fenced(name)), 1..) = (&tag, depth) {
                    self.inner_fences.push(name.trim().to_ascii_lowercase());
                }
                let children = self.children(depth + 1);
                to.extend(self.element(tag, children, line).map(Markup::Element));
            }
            Event::Text(text) | Event::Html(text) => self.lifted.push_text(to, &text),
            Event::InlineHtml(html) if html.starts_with("<!--") => {}
            Event::InlineHtml(html) => {
                self.refuse_html(line);
                self.lifted.push_text(to, &html);
            }
            Event::Code(code) => to.push(code_of(&code)),
            Event::InlineMath(tex) => to.push(self.formula(&tex, DisplayMode::Inline, line)),
            Event::DisplayMath(tex) => to.push(self.formula(&tex, DisplayMode::Block, line)),
            Event::SoftBreak => self.lifted.push_text(to, " "),
            Event::HardBreak => to.push(bare("br")),
            Event::Rule => to.push(bare("hr")),
            Event::TaskListMarker(is_ticked) => to.push(Markup::Box { is_ticked }),
            Event::End(_) | Event::FootnoteReference(_) => {}
        }
    }

    /// A table is cut into cells before its formulas are found, so a bare `|` would lose text.
    fn check_row(&mut self, range: Range<usize>) {
        let row = self.lifted.text[range.clone()].replace("\\|", "");
        let is_paired = row.matches('$').count().is_multiple_of(2);
        if is_paired && row.split('$').skip(1).step_by(2).any(|formula| formula.contains('|')) {
            let advice =
                "In a table, “|” ends a cell. In a formula there, write \\ket{0} or \\vert.";
            self.flaws.push(Flaw::error(self.lifted.line_at(range.start), advice));
        }
    }

    fn children(&mut self, depth: usize) -> Vec<Markup> {
        let mut children = Vec::new();
        while let Some((event, range)) = self.events.next() {
            if matches!(event, Event::End(_)) {
                break;
            }
            self.add(&mut children, event, range, depth);
        }
        children
    }

    fn skip_to_end(&mut self) {
        let mut open = 1;
        while open > 0 {
            match self.events.next() {
                Some((Event::Start(_), _)) => open += 1,
                Some((Event::End(_), _)) | None => open -= 1,
                Some(_) => {}
            }
        }
    }

    /// Nothing, for a comment.
    fn element(&mut self, tag: Tag, children: Vec<Markup>, line: usize) -> Option<Element> {
        let name = match tag {
            Tag::Paragraph => "p",
            Tag::Heading { level, .. } if level <= HeadingLevel::H3 => "h3",
            Tag::Heading { .. } => "h4",
            Tag::BlockQuote(_) => "blockquote",
            Tag::CodeBlock(_) => "pre",
            Tag::List(Some(first)) => {
                return Some(Element::new("ol", children).with("start", first));
            }
            Tag::List(None) => "ul",
            Tag::Item => "li",
            Tag::Table(_) => "table",
            Tag::TableHead | Tag::TableRow => "tr",
            Tag::TableCell if self.is_in_table_head => {
                return Some(Element::new("th", children).with("scope", "col"));
            }
            Tag::TableCell => "td",
            Tag::Emphasis => "em",
            Tag::Strong => "strong",
            Tag::Link { dest_url, .. } => return Some(self.link(&dest_url, children, line)),
            Tag::Image { .. } => {
                let advice = "A lesson cannot load a picture, so only its description shows. \
                              Name a figure with “view=” in a lab block.";
                self.flaws.push(Flaw::warning(line, advice));
                "span"
            }
            Tag::HtmlBlock => {
                let html: String = children.iter().map(Markup::plain).collect();
                if html.trim().starts_with("<!--") && html.trim().ends_with("-->") {
                    return None;
                }
                self.refuse_html(line);
                "pre"
            }
            _ => "span",
        };
        Some(Element::new(name, children))
    }

    fn link(&mut self, address: &str, children: Vec<Markup>, line: usize) -> Element {
        if LINK_STARTS.iter().any(|start| address.starts_with(start)) {
            return Element::new("a", children).with("href", address);
        }
        let advice = "This link shows as plain text. Start its address with “https://”, or with \
                      “?lesson=” for another lesson.";
        self.flaws.push(Flaw::warning(line, advice));
        Element::new("span", children)
    }

    fn refuse_html(&mut self, line: usize) {
        self.flaws.push(Flaw::warning(line, "HTML shows as plain text. Write it as Markdown."));
    }

    fn formula(&mut self, tex: &str, display_mode: DisplayMode, line: usize) -> Markup {
        maths::typeset(tex, display_mode, self.lifted).unwrap_or_else(|cause| {
            let message = format!("The formula “{}” {cause}.", shortened(tex, 40));
            self.flaws.push(Flaw::error(line, message));
            code_of(tex)
        })
    }
}

fn code_of(text: &str) -> Markup {
    Markup::Element(Element::new("code", vec![Markup::Text(text.into())]))
}
