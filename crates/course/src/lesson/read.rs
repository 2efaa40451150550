//! Finds a lesson's steps and their parts among its blocks of Markdown.

use std::rc::Rc;

use super::sections::{Role, Section, sections};
use super::{
    Ask, Lesson, MAX_BYTES, MAX_STEPS, Passage, Question, Quote, Slip, Staging, Step, name_of,
};
use crate::digest::digest;
use crate::flaw::Flaw;
use crate::prose::{Block, Content, Document, Markup};

/// A question's hints, typical wrong answers and answer together.
const MAX_SECTIONS: usize = 40;

/// What a section held besides its words.
#[derive(Default)]
struct Extras {
    ask: Option<Ask>,
    model: Option<String>,
}

#[derive(Default)]
struct Reader {
    lesson: Lesson,
    /// The latest lab block, which holds until the next.
    staging: Option<Rc<Staging>>,
    named: Vec<Rc<Staging>>,
}

impl Lesson {
    pub fn read(text: &str) -> Self {
        if text.len() > MAX_BYTES {
            let advice = format!("A lesson has a limit of {} KB. Split it.", MAX_BYTES >> 10);
            return Self { flaws: vec![Flaw::error(1, advice)], ..Self::default() };
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = &text.replace('\r', "\n").replace('\u{a0}', " ");
        let Document { blocks, quotes, flaws } = Document::read(text);
        let mut reader = Reader::default();
        reader.lesson.flaws = flaws;
        reader.lesson.quotes = quotes.iter().map(|it| Quote::read(&it.text, it.line)).collect();
        let first_step = blocks.iter().position(|block| heading(block, 2).is_some());
        let (head, body) = blocks.split_at(first_step.unwrap_or(blocks.len()));
        reader.read_head(head);
        reader.read_steps(body, text);
        reader.find_named_labs();
        reader.lesson.flaws.sort_by_key(|flaw| flaw.line);
        reader.lesson.flaws.dedup();
        reader.lesson
    }
}

fn heading(block: &Block, wanted: usize) -> Option<&str> {
    match &block.content {
        Content::Heading { level, text } if *level == wanted => Some(text),
        _ => None,
    }
}

impl Reader {
    fn refuse(&mut self, line: usize, message: impl ToString) {
        self.lesson.flaws.push(Flaw::error(line, message));
    }

    fn read_head(&mut self, head: &[Block]) {
        match head.iter().find_map(|block| heading(block, 1)) {
            Some(title) => self.lesson.title = title.into(),
            None => self.refuse(1, "Start the lesson with its title, as in “# My lesson”."),
        }
        let blocks = head.iter().filter(|block| heading(block, 1).is_none()).collect();
        let (summary, _) = self.passage(&Section { blocks, ..Section::new(Role::Text, 1) });
        // A list of lessons is shown without running any of them.
        for position in summary.quotes() {
            let Quote { line, written: None, .. } = self.lesson.quotes[position] else { continue };
            self.refuse(line, "Above the first step, give a fact its value: {{name = value}}.");
        }
        self.lesson.summary = summary.prose;
    }

    fn read_steps(&mut self, body: &[Block], text: &str) {
        let steps: Vec<&[Block]> = body.chunk_by(|_, next| heading(next, 2).is_none()).collect();
        if steps.is_empty() {
            self.refuse(
                1,
                "The lesson has no step. Begin each with a heading such as “## A step”.",
            );
        }
        if let Some(excess) = steps.get(MAX_STEPS) {
            self.refuse(
                excess[0].line,
                format!("A lesson has {MAX_STEPS} steps at most. Split it."),
            );
        }
        let source: Vec<&str> = text.lines().collect();
        for (place, blocks) in steps.iter().enumerate().take(MAX_STEPS) {
            let end = steps.get(place + 1).map_or(usize::MAX, |next| next[0].line);
            let step = self.step(blocks, end, &source);
            self.lesson.steps.push(step);
        }
    }

    fn step(&mut self, blocks: &[Block], end: usize, source: &[&str]) -> Step {
        let title = heading(&blocks[0], 2).unwrap_or_default().to_owned();
        let mut name = name_of(&title);
        while self.lesson.steps.iter().any(|step| step.name == name) {
            name += "-again";
        }
        let sections = sections(blocks);
        let (text, _) = self.passage(&sections[0]);
        let question = self.question(&sections[1..], source);
        let withheld = sections.iter().find(|it| !matches!(it.role, Role::Text | Role::Question));
        let withheld_from = withheld.map_or(end, |section| section.line);
        Step { title, name, lines: blocks[0].line..end, withheld_from, text, question }
    }

    /// One that cannot be asked is left out, so that its answer does not show as text.
    fn question(&mut self, sections: &[Section], source: &[&str]) -> Option<Question> {
        let (first, rest) = sections.split_first()?;
        let line = first.line;
        if first.role != Role::Question {
            self.refuse(line, "This answer has no question. Put “### Question” before it.");
            return None;
        }
        if rest.len() > MAX_SECTIONS {
            self.refuse(
                line,
                format!("A question takes {MAX_SECTIONS} hints and reasons at most."),
            );
            return None;
        }
        let flaws_before = self.lesson.flaws.len();
        let (prompt, Extras { ask, .. }) = self.passage(first);
        let end = rest.first().map_or(line, |next| next.line - 1);
        let wording = source.iter().take(end).skip(line).map(|line| line.trim());
        let puzzle = prompt.staging.as_ref().map(|staging| staging.run.puzzle.to_text());
        let mut question = Question {
            line,
            ask: ask.unwrap_or(Ask::Prediction),
            hints: Vec::new(),
            slips: Vec::new(),
            answer: Passage::default(),
            model: None,
            fingerprint: digest(wording.chain(puzzle.as_deref())),
            prompt,
        };
        for section in rest {
            let (passage, Extras { model, .. }) = self.passage(section);
            match &section.role {
                Role::Hint => question.hints.push(passage),
                Role::Slip(answer) => question.slips.push(Slip {
                    line: section.line,
                    answer: answer.clone(),
                    quote: None,
                    reason: passage,
                }),
                Role::Answer => (question.answer, question.model) = (passage, model),
                Role::Text | Role::Question => self
                    .refuse(section.line, "A step has one question. Begin a new step with “## ”."),
            }
        }
        if rest.iter().filter(|section| section.role == Role::Answer).count() != 1 {
            self.refuse(line, "This question needs one “### Answer” after it.");
        }
        self.tie_numbers(&mut question);
        question.lack().into_iter().for_each(|advice| self.refuse(line, advice));
        let is_sound = !self.lesson.flaws[flaws_before..].iter().any(Flaw::is_error);
        is_sound.then_some(question)
    }

    /// The number that is asked for, and the typical wrong ones, belong to the answer's lab.
    fn tie_numbers(&mut self, question: &mut Question) {
        let Some(wanted) = question.wanted() else { return };
        let quotes = &mut self.lesson.quotes;
        quotes[wanted.quote].staging = question.answer.staging.clone();
        for slip in &mut question.slips {
            let staging = question.answer.staging.clone();
            slip.quote = Some(quotes.len());
            quotes.push(Quote { staging, ..Quote::read(&slip.answer, slip.line) });
        }
    }

    fn passage(&mut self, section: &Section) -> (Passage, Extras) {
        self.lesson.flaws.extend(section.flaw.clone());
        let mut prose = Vec::new();
        let mut extras = Extras::default();
        for block in &section.blocks {
            match self.special(block, &section.role, &mut extras) {
                Ok(true) => {}
                Ok(false) => prose.extend(block.markup.clone()),
                Err(flaw) => self.lesson.flaws.push(flaw),
            }
        }
        let mut quotes: Vec<usize> = prose.iter().flat_map(Markup::quotes).collect();
        if let Some(Ask::Choice(offers)) = &extras.ask {
            let words = offers.iter().flat_map(|offer| offer.label.iter().chain(&offer.reason));
            quotes.extend(words.flat_map(Markup::quotes));
        }
        for position in quotes {
            self.lesson.quotes[position].staging = self.staging.clone();
        }
        (Passage { prose, staging: self.staging.clone() }, extras)
    }

    /// Takes a block that is not for reading, and says whether it was one.
    fn special(&mut self, block: &Block, role: &Role, extras: &mut Extras) -> Result<bool, Flaw> {
        let misplaced = |advice| Err(Flaw::error(block.line, advice));
        if block.inner_fences.iter().any(|name| is_special(name)) {
            return misplaced("A block inside this list or quotation must start at the margin.");
        }
        let ask = match &block.content {
            Content::Fence { name, text } if name == "lab" => {
                if matches!(role, Role::Hint | Role::Slip(_)) {
                    return misplaced("A lab block belongs to a step’s text, question or answer.");
                }
                // The words after a bad block must not be given the numbers of an earlier one.
                let earlier = self.staging.take();
                let staging = Rc::new(Staging::read(text, block.line, earlier.as_deref())?);
                self.named.extend(staging.name.is_some().then(|| staging.clone()));
                self.staging = Some(staging);
                return Ok(true);
            }
            Content::Fence { name, text } if name == "model" => {
                if *role != Role::Answer {
                    return misplaced("A model block belongs under “### Answer”.");
                }
                extras.model = Some(text.clone());
                return Ok(true);
            }
            Content::Fence { name, text } if Ask::FENCES.contains(&name.as_str()) => {
                if *role != Role::Question {
                    return misplaced("This block belongs under “### Question”.");
                }
                Some(Ask::of_fence(name, text, block.line, &mut self.lesson.quotes)?)
            }
            Content::Fence { name, .. } if *role == Role::Question && is_misspelt(name) => {
                let names = Ask::FENCES.join(", ");
                let advice =
                    format!("There is no block “{name}”. A question takes one of {names}.");
                return Err(Flaw::error(block.line, advice));
            }
            Content::Prose if block.markup.iter().any(is_cramped_heading) => {
                return misplaced("A heading needs a space after its “#” signs.");
            }
            Content::Prose if *role == Role::Question => Ask::of_list(&block.markup),
            Content::Heading { .. } | Content::Fence { .. } | Content::Prose => None,
        };
        match ask {
            Some(_) if extras.ask.is_some() => misplaced("A question takes one sort of answer."),
            Some(ask) => Ok(extras.ask.replace(ask).is_none()),
            None if block.markup.iter().any(Markup::has_box) => {
                misplaced("Choices go under “### Question”, in a list with a box on every item.")
            }
            None => Ok(false),
        }
    }

    /// Gives each `fact of NAME` the lab block with that name.
    fn find_named_labs(&mut self) {
        for quote in &mut self.lesson.quotes {
            let Some((fact, name)) = quote.fact.as_ref().and_then(|it| it.split_once(" of "))
            else {
                continue;
            };
            quote.staging = self.named.iter().find(|it| it.name.as_deref() == Some(name)).cloned();
            if quote.staging.is_none() {
                let advice = format!("No lab block has name={name}. Add that to one.");
                self.lesson.flaws.push(Flaw::error(quote.line, advice));
            }
            quote.fact = Some(fact.into());
        }
    }
}

fn is_cramped_heading(markup: &Markup) -> bool {
    markup.plain().starts_with("##")
}

fn is_special(fence: &str) -> bool {
    ["lab", "model"].contains(&fence) || Ask::FENCES.contains(&fence)
}

/// Whether a fence's name is nearly one of ours. Shown as code, it would give the answer away.
fn is_misspelt(name: &str) -> bool {
    let start = |name: &str| name.chars().take(3).collect::<String>();
    Ask::FENCES.iter().chain(&["choice"]).any(|known| start(known) == start(name))
}
