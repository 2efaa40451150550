//! Ocean's Python dictionaries: `Q` over bits, or `h` and `J` over spins, perhaps with an offset.

use std::collections::BTreeMap;

use super::Models;
use super::keywords::{self, Keywords};
use super::python::{self, Statement, Value};
use crate::model::limits::{MAX_PYTHON_BYTES, check_size};
use crate::scan::{Line, SNIFFED_LINES, check_weight};
use crate::text::{MAX_TEXT_BYTES, quote};
use crate::{Fit, Objective, Source, TextError};

const PARTS: &str = "expected one dictionary Q, or h and J, and at most an offset and a vartype.";
const TAKEN_AS_SPINS: &str = "The two dictionaries are taken as h and J, over spins. For bits, add \
                              the line “vartype: binary”.";
const REPEATED: &str = "A key comes more than once. As in Python, only its last value counts.";

/// The lines that hold values, without imports and headings.
fn content(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_prose = |line: &Line| line.is_title() && !line.text.contains(['{', '[', '(', '=']);
    let is_heading = move |(place, line): &(usize, Line)| *place < SNIFFED_LINES && is_prose(line);
    keywords::body(text).enumerate().skip_while(is_heading).map(|(_, line)| line)
}

pub(super) fn fit(source: Source) -> Fit {
    const SNIFFED_CHARS: usize = 4000;
    let top = content(source.text).take(SNIFFED_LINES).flat_map(|line| line.text.chars());
    let top: String = top.take(SNIFFED_CHARS).filter(|c| !c.is_whitespace()).collect();
    let Some((before, inside)) = top.split_once('{') else { return Fit::No };
    // Other kinds have lines such as `marked: {101}`, and Sudokus come as JSON too.
    if before.contains(':') || before.starts_with('[') || inside.starts_with('{') {
        return Fit::No;
    }
    let has_pairs = ["{(", "{\"(", "{'("].iter().any(|start| top.contains(start));
    let is_named = ["Q=", "h=", "J=", "linear=", "BinaryQuadraticModel("]
        .iter()
        .any(|start| before.starts_with(start));
    let has_lists = inside.contains('[');
    if has_pairs || is_named || keywords::announce_a_model(source.text) {
        Fit::Sure
    } else if has_lists || !inside.contains(':') {
        Fit::No
    } else if source.text.len() > MAX_TEXT_BYTES || read(source).is_ok() {
        Fit::Possible
    } else {
        Fit::Near
    }
}

pub(super) fn read(source: Source) -> Models {
    if source.text.len() > MAX_PYTHON_BYTES {
        return Err(TextError::whole(format!(
            "Dictionaries have a limit of {} MB. Save the model with to_file or as BQM JSON.",
            MAX_PYTHON_BYTES >> 20
        )));
    }
    let mut keywords = Keywords::of(source.text)?;
    let statements = python::statements(&keywords::joined(content(source.text)))?;
    let in_model = |cause: String| TextError::whole(format!("In this model, {cause}"));
    let parts = Parts::of(statements).map_err(in_model)?;

    let stated = keywords.spins.or(parts.vartype);
    let is_ising = parts.linear.is_some() || parts.is_named_ising;
    let spins = stated.unwrap_or(is_ising);
    keywords.spins = Some(spins);
    let is_guess = stated.is_none() && is_ising && !parts.is_named_ising;

    let constant = parts.offset.unwrap_or(0.0);
    let weights = Weights::of(parts).map_err(in_model)?;
    let notices = [(is_guess, TAKEN_AS_SPINS), (weights.has_repeat, REPEATED)];
    let notices = notices.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into());
    let (terms, labels) = weights.in_order(constant);
    keywords.contents(source.text, terms, Some(labels), notices)
}

type Entries = Vec<(Value, Value)>;

/// What the text gives, by its names or else by its order.
#[derive(Default)]
struct Parts {
    linear: Option<Entries>,
    quadratic: Option<Entries>,
    offset: Option<f64>,
    /// Whether the variables are said to be spins.
    vartype: Option<bool>,
    is_named_ising: bool,
}

impl Parts {
    fn of(statements: Vec<Statement>) -> Result<Self, String> {
        let mut parts = Self::default();
        for Statement { names, values } in statements {
            let values = unwrapped(values);
            let names = if names.len() == values.len() { names } else { Vec::new() };
            let mut names = names.iter().map(String::as_str);
            values.into_iter().try_for_each(|value| parts.add(names.next(), value))?;
        }
        // Two unnamed Qs are not an h whose labels are tuples and its J.
        let first_key = |entries: &Option<Entries>| Some(entries.as_ref()?.first()?.0.clone());
        let is_tuple = |value: &Value| matches!(value, Value::Sequence(_));
        let ends = first_key(&parts.quadratic).and_then(|key| ends_of(&key).ok());
        let is_second_q = first_key(&parts.linear).is_some_and(|key| is_tuple(&key))
            && ends.is_some_and(|ends| !ends.iter().any(is_tuple));
        if is_second_q && !parts.is_named_ising && parts.vartype.is_none() {
            return Err(PARTS.into());
        }
        Ok(parts)
    }

    fn add(&mut self, name: Option<&str>, value: Value) -> Result<(), String> {
        self.is_named_ising |= matches!(name, Some("h" | "J"));
        let is_linear = matches!(name, Some("h" | "linear"));
        let is_surplus = match (name, value) {
            (_, Value::Dictionary(entries)) if is_linear => self.linear.replace(entries).is_some(),
            (None, Value::Dictionary(entries)) => {
                // Of two, the first is the linear one.
                let earlier = self.quadratic.replace(entries);
                earlier.is_some_and(|earlier| self.linear.replace(earlier).is_some())
            }
            (_, Value::Dictionary(entries)) => self.quadratic.replace(entries).is_some(),
            (name, Value::Sequence(fields)) if is_linear || name.is_none() => {
                let numbers = (0_u32..).map(|number| Value::Number(number.into()));
                self.linear.replace(numbers.zip(fields).collect()).is_some()
            }
            (None | Some("offset" | "constant"), Value::Number(offset)) => {
                self.offset.replace(check_weight(offset)?).is_some()
            }
            (None | Some("vartype"), Value::Text(word) | Value::Name(word)) => {
                self.vartype.replace(keywords::are_spins(&word).map_err(|_| PARTS)?).is_some()
            }
            _ => true,
        };
        if is_surplus { Err(PARTS.into()) } else { Ok(()) }
    }
}

/// The parts of a tuple such as `to_qubo` and `to_ising` return.
fn unwrapped(mut values: Vec<Value>) -> Vec<Value> {
    let is_dictionary = |value: &Value| matches!(value, Value::Dictionary(_));
    match &mut values[..] {
        [Value::Sequence(parts)] if parts.iter().any(is_dictionary) => std::mem::take(parts),
        _ => values,
    }
}

#[derive(Default)]
struct Weights {
    /// Each label as JSON, and its place in the order of first appearance.
    places: BTreeMap<String, u32>,
    linear: BTreeMap<u32, f64>,
    /// As in Python, (a, b) and (b, a) are different keys.
    pairs: BTreeMap<[u32; 2], f64>,
    has_repeat: bool,
}

impl Weights {
    fn of(parts: Parts) -> Result<Self, String> {
        let mut weights = Self::default();
        let has_fields = parts.linear.is_some() || parts.is_named_ising;
        for (key, value) in parts.linear.unwrap_or_default() {
            let place = weights.place_of(&key)?;
            weights.has_repeat |= weights.linear.insert(place, weight_of(&key, &value)?).is_some();
        }
        for (key, value) in parts.quadratic.unwrap_or_default() {
            let [u, v] = ends_of(&key)?;
            let pair = [weights.place_of(&u)?, weights.place_of(&v)?];
            if has_fields && pair[0] == pair[1] {
                return Err(format!(
                    "{} joins a variable to itself. Beside linear weights, a key needs two.",
                    shown(&key)
                ));
            }
            weights.has_repeat |= weights.pairs.insert(pair, weight_of(&key, &value)?).is_some();
        }
        if weights.places.is_empty() {
            return Err("there are no weights. Write them as in {('a', 'b'): 2}.".into());
        }
        Ok(weights)
    }

    fn place_of(&mut self, label: &Value) -> Result<u32, String> {
        let Some(json) = label.as_label(false) else {
            return Err(format!(
                "{} is not a label. Write a number, a name in quotes, or a tuple of those.",
                shown(label)
            ));
        };
        let next = self.places.len() as u32;
        let place = *self.places.entry(json.to_string()).or_insert(next);
        check_size(self.places.len()).map(|()| place)
    }

    /// The terms and their labels: in numerical order if all are whole, else as they first appear.
    fn in_order(self, constant: f64) -> (Objective, Vec<String>) {
        let mut labels: Vec<(String, u32)> = self.places.into_iter().collect();
        let are_numbers = labels.iter().all(|(label, _)| label.parse::<i64>().is_ok());
        let rank = |(label, place): &(String, u32)| {
            label.parse().ok().filter(|_| are_numbers).unwrap_or(i64::from(*place))
        };
        tiny_sort::stable::sort_by_key(&mut labels, rank);
        let mut positions = vec![0; labels.len()];
        (0..).zip(&labels).for_each(|(position, (_, place))| positions[*place as usize] = position);

        let field = |(_, place): &(String, u32)| self.linear.get(place).copied().unwrap_or(0.0);
        let pair = |([u, v], weight): ([u32; 2], f64)| {
            (positions[u as usize], positions[v as usize], weight)
        };
        let linear = labels.iter().map(field).collect();
        let terms =
            Objective { constant, linear, pairs: self.pairs.into_iter().map(pair).collect() };
        (terms, labels.into_iter().map(|(label, _)| label).collect())
    }
}

fn ends_of(key: &Value) -> Result<[Value; 2], String> {
    let pair = match key {
        // JSON has only strings as keys, so people save a tuple as "(0, 1)" or "0,1".
        Value::Text(text) if text.starts_with('(') => python::value_in(text),
        Value::Text(text) => python::value_in(&format!("({text})")),
        _ => Some(key.clone()),
    };
    let ends = match pair {
        Some(Value::Sequence(ends)) => ends.try_into().ok(),
        _ => None,
    };
    ends.ok_or_else(|| {
        format!("the key {} is not a pair of variables, such as ('a', 'b').", shown(key))
    })
}

fn weight_of(key: &Value, value: &Value) -> Result<f64, String> {
    match value {
        Value::Number(weight) => check_weight(*weight),
        _ => Err(format!("the weight of {} is not a number.", shown(key))),
    }
}

fn shown(value: &Value) -> String {
    let json = value.as_label(true).map_or("{…}".into(), |json| json.to_string());
    quote(json.trim_matches('"'))
}
