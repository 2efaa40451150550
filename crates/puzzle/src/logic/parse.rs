//! Reads the lines `bits:`, `rule:`, `minimise:`, `maximise:` and `penalty:`.

use super::names::{NameSet, Names, product_of};
use super::statement::Statement;
use super::sums::SumReader;
use super::tokens::{self, Token, Word};
use super::{Aim, Logic, MAX_RULES, formulas};
use crate::keyed::{self, Entry, Keys};
use crate::text::{MAX_TEXT_BYTES, check_length, plain, quote};
use crate::{Fit, Sense, Sudoku, TextError};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Key {
    Bits,
    Rule,
    Objective(Sense),
    Penalty,
}

const KEYS: &Keys<Key> = &[
    ("bits", Key::Bits),
    ("rule", Key::Rule),
    ("rules", Key::Rule),
    ("minimise", Key::Objective(Sense::Minimise)),
    ("minimize", Key::Objective(Sense::Minimise)),
    ("maximise", Key::Objective(Sense::Maximise)),
    ("maximize", Key::Objective(Sense::Maximise)),
    ("penalty", Key::Penalty),
];

/// Room for the largest CNF file, written out as rules.
const MAX_LOGIC_BYTES: usize = 8 << 20;
/// A faulty text with one of these is more likely a formula than anything else.
const TELLING_OPERATORS: [&str; 9] = ["&", "∧", "∨", "¬", "⊕", "->", "<=", ") and", ") or"];
/// A bare formula has no more lines than this, whereas a program does.
const MOST_BARE_LINES: usize = 3;

pub(super) struct Reading {
    pub logic: Logic,
    pub notices: Vec<String>,
}

pub(super) fn fit(text: &str) -> Fit {
    if keyed::has_key(text, KEYS, |key| key != Key::Penalty) {
        return keyed::fit(text, read(text).is_ok());
    }
    if text.len() > MAX_TEXT_BYTES {
        return Fit::No;
    }
    match read(text) {
        // An empty grid may be drawn as `x|x|x|x`.
        Ok(Reading { logic, .. }) => Fit::sure_if(
            logic.names.iter().any(|name| !name.chars().all(|c| "xX_".contains(c)))
                || Sudoku::parse_all(text).is_err(),
        ),
        Err(_) if text.trim().lines().count() > MOST_BARE_LINES => Fit::No,
        Err(_) if TELLING_OPERATORS.iter().any(|operator| text.contains(operator)) => Fit::Near,
        Err(_) if text.lines().count() > 1 && text.lines().any(|line| read(line).is_ok()) => {
            Fit::Near
        }
        Err(_) => Fit::No,
    }
}

pub(super) fn read(text: &str) -> Result<Reading, TextError> {
    check_length(text.as_bytes(), MAX_LOGIC_BYTES)?;
    // In other puzzles `×` is an x and `·` is a blank.
    let mut reading = read_plain(&plain(&text.replace(['×', '·', '⋅'], "*").replace('²', "^2")))?;
    let names = reading.logic.names.iter().map(String::as_str);
    reading.notices.extend(keyed::case_slip(names).or_else(|| misspelling(&reading.logic)));
    Ok(reading)
}

/// A notice, if the objective and the rules each have a name that the other lacks.
fn misspelling(logic: &Logic) -> Option<String> {
    let mut is_in_rule = vec![false; logic.names.len()];
    let mut is_in_objective = is_in_rule.clone();
    logic.statements.iter().for_each(|it| it.each_bit(&mut |bit| is_in_rule[bit] = true));
    logic.aim.as_ref()?.polynomial.bits().for_each(|bit| is_in_objective[bit] = true);
    let only_in = |own: &[bool], other: &[bool]| {
        (0..own.len()).find(|&bit| own[bit] && !other[bit]).map(|bit| quote(&logic.names[bit]))
    };
    Some(format!(
        "{} is in the objective but in no rule, and {} is in a rule but not in the objective.",
        only_in(&is_in_objective, &is_in_rule)?,
        only_in(&is_in_rule, &is_in_objective)?
    ))
}

/// Reads a text that has no look-alike characters.
pub(super) fn read_plain(text: &str) -> Result<Reading, TextError> {
    let mut lines = keyed::entries(text, KEYS);
    let heading = lines.first().is_some_and(is_heading).then(|| lines.remove(0));
    let entries = joined(lines)?;
    let mut draft = Draft::default();
    let (lists, others): (Vec<_>, Vec<_>) =
        entries.iter().partition(|it| it.key == Some(Key::Bits));
    lists.iter().try_for_each(|list| draft.list_bits(list).map_err(|cause| list.error(cause)))?;
    draft.names.is_closed = !lists.is_empty();
    draft.evident = NameSet::of(evident_names(&entries));
    others.iter().try_for_each(|entry| draft.add(entry))?;
    let mut reading = draft.finish()?;
    if let Some(fact) = heading.as_ref().filter(|line| reading.logic.names.contains(&line.value)) {
        let name = &fact.value;
        return Err(
            fact.error(format!("“{name}” is a variable. To require it, write “rule: {name}”."))
        );
    }
    reading.notices.extend(heading.as_ref().map(Entry::skipped));
    Ok(reading)
}

/// Words with an operator or a sense among them are a part of the problem that has lost its key.
fn is_heading(line: &Entry<Key>) -> bool {
    const TELLING: [&str; 9] =
        ["not", "and", "or", "xor", "exactly", "most", "least", "true", "false"];
    let telling = || TELLING.into_iter().chain(KEYS.iter().map(|(name, _)| *name));
    let is_telling = |word: &str| telling().any(|it| it.eq_ignore_ascii_case(word));
    line.is_words() && !keyed::words(&line.value).any(is_telling)
}

/// Gives each rule or objective one entry with a key, however many lines it takes.
fn joined(lines: Vec<Entry<Key>>) -> Result<Vec<Entry<Key>>, TextError> {
    let mut entries: Vec<Entry<Key>> = Vec::new();
    for line in lines {
        let is_rule = line.key.is_none() && is_bare_rule(&line.value);
        match entries.last_mut() {
            _ if line.key.is_some() => entries.push(line),
            Some(last) if carries_on(last, &line, is_rule) => {
                last.value +=
                    if last.ends_in_comma && !has_loose_end(&last.value) { ", " } else { " " };
                last.value += &line.value;
                last.ends_in_comma = line.ends_in_comma;
            }
            _ if is_rule => entries.push(Entry { key: Some(Key::Rule), ..line }),
            _ => {
                return Err(line.error(format!(
                    "{} is not part of the problem. Start a line with “rule:”, “minimise:”, \
                     “maximise:”, “bits:” or “penalty:”, or a comment with //.",
                    quote(&line.value)
                )));
            }
        }
    }
    Ok(entries)
}

fn carries_on(last: &Entry<Key>, line: &Entry<Key>, is_rule: bool) -> bool {
    let first = tokens::words(&line.value, &|_, _| false).ok().and_then(|all| all.first().copied());
    let opens_with_operator = first.is_some_and(|word| {
        matches!(
            word.token,
            Token::Connective(_) | Token::Relation(_) | Token::Close | Token::Caret
        ) || word.token == Token::Plus
            || (!is_rule && word.token == Token::Minus)
    });
    let is_list = last.key == Some(Key::Bits) || (last.key == Some(Key::Rule) && !is_rule);
    has_loose_end(&last.value) || opens_with_operator || (last.ends_in_comma && is_list && !is_rule)
}

/// Whether a text is empty, or ends on something that needs more after it.
fn has_loose_end(text: &str) -> bool {
    let last_word = text.rsplit(' ').next().unwrap_or_default();
    tokens::words(last_word, &|_, _| false).is_ok_and(|words| {
        words.last().is_none_or(|word| {
            !matches!(
                word.token,
                Token::Name | Token::Number(_) | Token::Constant(_) | Token::Close
            )
        })
    })
}

/// Whether a line with no key is meant as a rule: it has a variable, and a binary operator or a count.
fn is_bare_rule(text: &str) -> bool {
    let Ok(words) = tokens::words(text, &|_, _| false) else {
        // As a rule, it gets the message about what is wrong with it.
        return TELLING_OPERATORS.iter().any(|operator| text.contains(operator));
    };
    let is_binary = |word: &Word| {
        matches!(word.token, Token::Connective(_) | Token::Relation(_) | Token::Caret)
    };
    let has_variable = words.iter().any(|word| word.token == Token::Name);
    has_variable && (words.iter().any(is_binary) || formulas::is_count(&words))
}

/// The names that stand somewhere in a text, and cannot be the end of a number there.
fn evident_names(entries: &[Entry<Key>]) -> Vec<&str> {
    let words = entries.iter().filter_map(|entry| tokens::words(&entry.value, &|_, _| false).ok());
    words.flatten().filter(|it| it.token == Token::Name).map(|it| it.text).collect()
}

/// The names in some lines of a problem, as they come.
pub(super) fn names_in(text: &str) -> Vec<String> {
    evident_names(&keyed::entries(text, KEYS)).into_iter().map(String::from).collect()
}

#[derive(Default)]
struct Draft<'e> {
    names: Names,
    evident: NameSet<'e>,
    statements: Vec<Statement>,
    aim: Option<Aim>,
    penalty: Option<f64>,
    work: usize,
    /// The first number such as `2e1`, which could have been meant as a weight and a name.
    doubtful: Option<String>,
}

impl Draft<'_> {
    fn list_bits(&mut self, list: &Entry<Key>) -> Result<(), String> {
        for name in keyed::words(&list.value) {
            if !matches!(tokens::words(name, &|_, _| true)?[..], [Word { token: Token::Name, .. }])
            {
                return Err(format!(
                    "{} cannot be a name. List the variables, as in “bits: a b c”.",
                    quote(name)
                ));
            }
            if self.names.has(name) {
                return Err(format!("{} is listed twice.", quote(name)));
            }
            self.names.position(name)?;
        }
        Ok(())
    }

    fn add(&mut self, entry: &Entry<Key>) -> Result<(), TextError> {
        let at_its_line = |cause| entry.error(cause);
        match entry.key {
            Some(Key::Penalty) => entry.once(&mut self.penalty, entry.penalty()?, "the penalty"),
            Some(Key::Objective(sense)) => {
                let aim = self.aim(sense, &entry.value).map_err(at_its_line)?;
                entry.once(&mut self.aim, aim, "the objective")
            }
            _ if self.statements.len() == MAX_RULES => {
                Err(entry.error(format!("the limit is {MAX_RULES} rules.")))
            }
            _ => {
                let statement = self.statement(&entry.value).map_err(at_its_line)?;
                self.statements.push(statement);
                Ok(())
            }
        }
    }

    fn words<'a>(&mut self, text: &'a str) -> Result<Vec<Word<'a>>, String> {
        let is_variable = |name: &str, after_power: &str| {
            // Nobody writes `3e+4*f` for `3*e + 4*f`, and variables that reach d go on with e and f.
            let is_multiplied = name.len() == 1 && after_power.trim_start().starts_with('*');
            let is_next_letter =
                name == "e" && after_power.starts_with('f') && self.evident.contains("d");
            !is_multiplied && (self.evident.contains(name) || is_next_letter)
        };
        let words = tokens::words(text, &is_variable)?;
        let has_exponent =
            |word: &&Word| matches!(word.token, Token::Number(_)) && word.text.contains(['e', 'E']);
        let has_e = self.evident.contains("e") || self.evident.contains("E");
        if (has_e || !self.names.is_closed) && self.doubtful.is_none() {
            self.doubtful = words.iter().find(has_exponent).map(|word| word.text.into());
        }
        Ok(words)
    }

    fn aim(&mut self, sense: Sense, text: &str) -> Result<Aim, String> {
        let words = self.words(text)?;
        self.check_products(&words)?;
        let polynomial = SumReader::new(&words, &mut self.names, &mut self.work).objective()?;
        Ok(Aim { sense, polynomial })
    }

    fn statement(&mut self, text: &str) -> Result<Statement, String> {
        let words = self.words(text)?;
        let has = |is_wanted: fn(Token) -> bool| words.iter().any(|word| is_wanted(word.token));
        if formulas::is_count(&words) {
            return formulas::count(&words, &mut self.names);
        }
        let compares = has(|token| matches!(token, Token::Relation(_)));
        if compares && has(|token| matches!(token, Token::Connective(_) | Token::Not)) {
            return Err("a rule is a formula or a comparison, not both. Write each comparison as \
                        a rule of its own; in a formula, “is the same as” is <->."
                .into());
        }
        if compares {
            self.check_products(&words)?;
            return SumReader::new(&words, &mut self.names, &mut self.work).comparison();
        }
        if has(|token| matches!(token, Token::Plus | Token::Times)) {
            return Err("a sum must be compared with =, <= or >=, as in “a + b <= 1”. In a \
                        formula, write “or” and “and”."
                .into());
        }
        formulas::formula(&words, &mut self.names)
    }

    /// In a sum, `ab` is one variable, but somebody may have meant two.
    fn check_products(&self, words: &[Word]) -> Result<(), String> {
        let unlisted = words.iter().filter(|word| word.token == Token::Name);
        let mut unlisted =
            unlisted.filter(|word| !(self.names.is_closed && self.names.has(word.text)));
        let product =
            unlisted.find_map(|word| product_of(word.text, |it| self.evident.contains(it)));
        match product {
            None => Ok(()),
            Some([first, second]) => Err(format!(
                "“{first}{second}” could be one variable or a product. Write “{first}*{second}”, \
                 or list all the variables under “bits:”."
            )),
        }
    }

    fn finish(self) -> Result<Reading, TextError> {
        if self.statements.is_empty() && self.aim.is_none() {
            return Err(TextError::whole(
                "There is no rule and no objective. Add a line such as “rule: a or b”.",
            ));
        }
        if self.names.in_order.is_empty() {
            return Err(TextError::whole(
                "The problem has no variable. Use names, as in “rule: a or b”.",
            ));
        }
        let notice = |number| {
            format!(
                "“{number}” is read as one number. If it holds a variable, put * after the weight."
            )
        };
        Ok(Reading {
            notices: self.doubtful.map(notice).into_iter().collect(),
            logic: Logic::new(self.names.in_order, self.statements, self.aim, self.penalty),
        })
    }
}
