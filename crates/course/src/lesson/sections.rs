//! Splits a step at the headings that have a meaning: Question, Hint, If and Answer.

use crate::flaw::Flaw;
use crate::prose::{Block, Content};

/// What a heading inside a step begins.
#[derive(Clone, PartialEq)]
pub(super) enum Role {
    Text,
    Question,
    Hint,
    Slip(String),
    Answer,
}

pub(super) struct Section<'a> {
    pub role: Role,
    pub line: usize,
    pub blocks: Vec<&'a Block>,
    /// What is wrong with its heading.
    pub flaw: Option<Flaw>,
}

impl Section<'_> {
    pub fn new(role: Role, line: usize) -> Self {
        Self { role, line, blocks: Vec::new(), flaw: None }
    }

    /// Nothing, for an ordinary block. Until there is a question, “If” and “Hint” are ordinary words.
    fn begun_by(block: &Block, has_question: bool) -> Option<Self> {
        let Content::Heading { level: 3.., text } = &block.content else { return None };
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let is_bare = !rest.contains(char::is_alphabetic);
        let is_label = is_bare || word.ends_with(':');
        let role = match word.trim_matches([':', '*']).to_lowercase().as_str() {
            "question" | "predict" if is_label => Role::Question,
            "answer" if is_label || has_question => Role::Answer,
            "hint" if has_question => Role::Hint,
            "if" if has_question => {
                return Some(Self::new(Role::Slip(rest.trim_matches('`').into()), block.line));
            }
            _ => return None,
        };
        let advice = "This heading takes only its one word. Put the rest on a line under it.";
        let flaw = (!is_bare).then(|| Flaw::error(block.line, advice));
        Some(Self { flaw, ..Self::new(role, block.line) })
    }
}

/// The first is the step's own text, which the step's heading begins.
pub(super) fn sections(blocks: &[Block]) -> Vec<Section<'_>> {
    let mut done = Vec::new();
    let mut open = Section::new(Role::Text, blocks[0].line);
    for block in &blocks[1..] {
        match Section::begun_by(block, open.role != Role::Text) {
            Some(next) => done.push(std::mem::replace(&mut open, next)),
            None => open.blocks.push(block),
        }
    }
    done.push(open);
    done
}
