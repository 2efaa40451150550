//! Reads the lines `nodes:`, `edges:`, `colours:`, `cut:`, `given:`, `at:` and `penalty:`.

use std::collections::BTreeMap;

use winnow::ascii::{dec_uint, float, space0, space1};
use winnow::combinator::{alt, eof, not, opt, peek, preceded, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use super::builder::{Builder, Reading, Repeats};
use super::{Goal, MAX_COLOURS, Node, check_size, is_name_char};
use crate::keyed::{self, Entry, Keys, WRAPPING};
use crate::text::{check_length, plain, quote};
use crate::{Fit, TextError};

/// Room for the largest graph file, written out as edges.
const MAX_GRAPH_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Key {
    Nodes,
    Edges,
    Colours,
    Cut,
    Given,
    At,
    Penalty,
}

const KEYS: &Keys<Key> = &[
    ("nodes", Key::Nodes),
    ("edges", Key::Edges),
    ("edge", Key::Edges),
    ("colours", Key::Colours),
    ("colors", Key::Colours),
    ("cut", Key::Cut),
    ("given", Key::Given),
    ("at", Key::At),
    ("penalty", Key::Penalty),
];

pub(super) fn fit(text: &str) -> Fit {
    let is_telling = |key| matches!(key, Key::Nodes | Key::Edges | Key::Colours | Key::Cut);
    if keyed::has_key(text, KEYS, is_telling) {
        keyed::fit(text, read(text).is_ok())
    } else {
        Fit::No
    }
}

pub(super) fn read(text: &str) -> Result<Reading, TextError> {
    check_length(text.as_bytes(), MAX_GRAPH_BYTES)?;
    let mut reading = read_plain(&plain(text))?;
    let names = reading.graph.nodes().iter().map(|node| node.name.as_str());
    reading.notices.extend(keyed::case_slip(names));
    Ok(reading)
}

/// Reads a text that has no look-alike characters.
pub(super) fn read_plain(text: &str) -> Result<Reading, TextError> {
    let mut lines = keyed::entries(text, KEYS);
    let heading = lines.first().is_some_and(Entry::is_words).then(|| lines.remove(0));
    let entries = with_keys(lines)?;
    let under = |key| entries.iter().filter(move |entry| entry.key == Some(key));
    let mut goal = None;
    for entry in under(Key::Colours).chain(under(Key::Cut)) {
        entry.once(&mut goal, read_goal(entry)?, "what to find, with “colours:” or “cut:”,")?;
    }
    let repeats = if goal == Some(Goal::MaxCut) { Repeats::AddUp } else { Repeats::AreTheSame };
    let mut draft = Draft { builder: Builder::new(repeats), positions: BTreeMap::new() };
    draft.builder.parts.goal = goal;
    for entry in under(Key::Penalty) {
        entry.once(&mut draft.builder.parts.penalty, entry.penalty()?, "the penalty")?;
    }
    let lists: [(Key, ReadItem); 4] = [
        (Key::Nodes, Draft::node),
        (Key::Edges, Draft::edge),
        (Key::Given, Draft::given),
        (Key::At, Draft::place),
    ];
    for (key, read_item) in lists {
        for entry in under(key) {
            draft.list(&entry.value, read_item).map_err(|cause| entry.error(cause))?;
        }
    }
    let mut reading = draft.builder.finish()?;
    reading.notices.extend(heading.as_ref().map(Entry::skipped));
    Ok(reading)
}

/// A line with no key carries on the list above it.
fn with_keys(lines: Vec<Entry<Key>>) -> Result<Vec<Entry<Key>>, TextError> {
    let mut entries = Vec::new();
    let mut list = None;
    for line in lines {
        let key = line.key.or(list).ok_or_else(|| {
            line.error(format!(
                "{} is not part of the graph. Start a line with “edges:”, “colours:”, “cut:” or \
                 “given:”, or a comment with //.",
                quote(&line.value)
            ))
        })?;
        list = matches!(key, Key::Nodes | Key::Edges | Key::Given | Key::At).then_some(key);
        entries.push(Entry { key: Some(key), ..line });
    }
    Ok(entries)
}

fn read_goal(entry: &Entry<Key>) -> Result<Goal, TextError> {
    if entry.key == Some(Key::Cut) {
        let is_max = ["max", "maximum"].iter().any(|it| it.eq_ignore_ascii_case(&entry.value));
        return is_max.then_some(Goal::MaxCut).ok_or_else(|| {
            entry.error("write “cut: max”. For the lightest cut, change the sign of each weight.")
        });
    }
    let colours = entry.value.parse().ok().filter(|colours| (1..=MAX_COLOURS).contains(colours));
    colours.map(Goal::Colours).ok_or_else(|| {
        entry.error(format!(
            "write how many colours there are, from 1 to {MAX_COLOURS}, not {}.",
            quote(&entry.value)
        ))
    })
}

type Parsed<T> = winnow::Result<T, EmptyError>;
/// Takes one item off the front of a list.
type ReadItem = fn(&mut Draft, &mut &str) -> Result<(), String>;

fn name<'a>(input: &mut &'a str) -> Parsed<&'a str> {
    take_while(1.., is_name_char).parse_next(input)
}

fn item_end(input: &mut &str) -> Parsed<()> {
    peek(alt((eof.void(), one_of(WRAPPING).void()))).parse_next(input)
}

fn dash(input: &mut &str) -> Parsed<()> {
    (space0, take_while(1..=2, '-'), space0).void().parse_next(input)
}

fn equals(input: &mut &str) -> Parsed<()> {
    (space0, one_of(['=', ':']), space0).void().parse_next(input)
}

/// A number that a dash follows is no weight, but starts the next edge.
fn weight(input: &mut &str) -> Parsed<f64> {
    let gap = alt((equals, space1.void()));
    preceded(gap, terminated(float, (not(dash), item_end))).parse_next(input)
}

struct Draft {
    builder: Builder,
    positions: BTreeMap<String, usize>,
}

impl Draft {
    fn list(&mut self, mut rest: &str, read_item: ReadItem) -> Result<(), String> {
        loop {
            rest = rest.trim_start_matches(WRAPPING);
            if rest.is_empty() {
                return Ok(());
            }
            read_item(self, &mut rest)?;
        }
    }

    /// The position of a node. A new one comes last.
    fn position(&mut self, name: &str) -> Result<usize, String> {
        if let Some(&position) = self.positions.get(name) {
            return Ok(position);
        }
        let nodes = &mut self.builder.parts.nodes;
        check_size(nodes.len() + 1, 0)?;
        self.positions.insert(name.into(), nodes.len());
        nodes.push(Node { name: name.into(), ..Node::default() });
        Ok(nodes.len() - 1)
    }

    fn known(&mut self, name: &str) -> Result<&mut Node, String> {
        let position = self.positions.get(name).ok_or_else(|| {
            format!("there is no node {}. Correct it, or list it under “nodes:”.", quote(name))
        })?;
        Ok(&mut self.builder.parts.nodes[*position])
    }

    fn node(&mut self, rest: &mut &str) -> Result<(), String> {
        let name = item(rest, name, "a name. Use letters, digits and _")?;
        self.position(name).map(drop)
    }

    fn edge(&mut self, rest: &mut &str) -> Result<(), String> {
        let edge = (name, dash, name, opt(weight));
        let advice = "an edge. Write two names with a dash between them, and perhaps a weight, \
                      as in “A-B 2.5”. A node with no edge goes under “nodes:”";
        let (first, (), second, weight) = item(rest, edge, advice)?;
        if first == second {
            return Err(format!("this edge joins {} to itself. Remove it.", quote(first)));
        }
        let ends = [self.position(first)?, self.position(second)?];
        self.builder.join(ends, weight.unwrap_or(1.0))
    }

    fn given(&mut self, rest: &mut &str) -> Result<(), String> {
        let advice = "a node with the number of its colour, as in “A = 1”";
        let (name, (), colour) = item(rest, (name, equals, dec_uint), advice)?;
        match self.known(name)?.given.replace(colour) {
            Some(other) if other != colour => Err(format!("{} is given two colours.", quote(name))),
            _ => Ok(()),
        }
    }

    fn place(&mut self, rest: &mut &str) -> Result<(), String> {
        let place = (name, space1, dec_uint, space1, dec_uint);
        let advice = "a node with its place across and down, as in “A 20 50”";
        let (name, _, across, _, down) = item(rest, place, advice)?;
        self.known(name)?.place = Some([across, down]);
        Ok(())
    }
}

fn item<'a, T>(
    rest: &mut &'a str,
    parser: impl Parser<&'a str, T, EmptyError>,
    wanted: &str,
) -> Result<T, String> {
    let whole = *rest;
    terminated(parser, item_end).parse_next(rest).map_err(|EmptyError| {
        format!("{} is not {wanted}.", quote(whole.split([',', ';']).next().unwrap_or(whole)))
    })
}
