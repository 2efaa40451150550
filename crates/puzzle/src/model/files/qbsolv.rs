//! qbsolv's `.qubo` format, and what our own exports add to it in comments.

use super::{Models, keywords, one_with};
use crate::model::ModelFile;
use crate::model::limits::check_size;
use crate::scan::{self, Entry, Line, SNIFFED_LINES};
use crate::{Fit, Objective, Source, TextError};

const HEADER: &str = "p qubo 0 MAX_NODES NODES COUPLERS";

/// What the header promises.
struct Header {
    variables: usize,
    nodes: usize,
    couplers: usize,
}

fn is_comment(line: &Line) -> bool {
    line.text.trim_start_matches('"').starts_with(['c', 'C']) || line.is_comment()
}

fn content(text: &str) -> impl Iterator<Item = Line<'_>> {
    scan::lines(text).filter(|line| !is_comment(line) && line.words().next().is_some())
}

fn is_header(line: &Line) -> bool {
    let mut words = line.words();
    let is_next = |wanted: &&str| words.next().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    ["p", "qubo"].iter().all(is_next)
}

pub(super) fn fit(source: Source) -> Fit {
    Fit::sure_if(content(source.text).take(SNIFFED_LINES).any(|line| is_header(&line)))
}

/// Entries for the same pair add up, whichever triangle they are in.
pub(super) fn read(source: Source) -> Models {
    let mut content = content(source.text).skip_while(|line| line.is_title() && !is_header(line));
    let header_line = content.next().unwrap_or(Line { number: 1, text: "", whole: "" });
    let Header { variables, nodes, couplers } = read_header(header_line)?;
    let mut terms = Objective { linear: vec![0.0; variables], ..Objective::default() };
    let mut first_with_text = None;
    for line in content {
        let (Entry { i, j, weight }, has_text) = line.entry_and_rest()?;
        let last = i.max(j);
        if last >= variables {
            return Err(line.error(format!(
                "variable {last} is out of range: the header has {variables}, from 0."
            )));
        }
        terms.pairs.push((i as u32, j as u32, weight));
        first_with_text = first_with_text.or(has_text.then_some(line.number));
    }
    let diagonal = terms.pairs.iter().filter(|(i, j, _)| i == j).count();
    let others = terms.pairs.len() - diagonal;
    if diagonal != nodes || others != couplers {
        return Err(header_line.error(format!(
            "the header promises {nodes} node lines and {couplers} coupler lines, \
             but the file has {diagonal} and {others}."
        )));
    }
    let notice =
        |line| format!("Text after a term is ignored, as in qbsolv, first on line {line}.");
    let model = with_comments(ModelFile::from_terms(terms, false), source.text)?;
    Ok(one_with(model, first_with_text.map(notice)))
}

fn read_header(line: Line) -> Result<Header, TextError> {
    let counts = match line.words().skip(2).take(4).collect::<Vec<_>>()[..] {
        ["0" | "unconstrained", a, b, c] if is_header(&line) => [a, b, c].map(|it| it.parse().ok()),
        _ => [None; 3],
    };
    let [Some(variables), Some(nodes), Some(couplers)] = counts else {
        return Err(line.error(format!("expected the header “{HEADER}”.")));
    };
    check_size(variables).map_err(|cause| line.error(cause))?;
    Ok(Header { variables, nodes, couplers })
}

/// Takes back what our exports say in comments. The weights are always an energy over bits.
/// Any comment that is not exactly in one of these forms is somebody's prose.
fn with_comments(mut model: ModelFile, text: &str) -> Result<ModelFile, TextError> {
    let mut constant = 0.0;
    for line in scan::lines(text).filter(is_comment) {
        let words: Vec<&str> = line.words().take(10).collect();
        match words[..] {
            [_, "constant", number] | [_, "constant", number, "(add", "it", "to", "every", ..] => {
                let is_ours = words.len() > 3;
                match scan::number(number) {
                    Ok(number) => constant = number,
                    Err(cause) if is_ours => return Err(line.error(cause)),
                    Err(_) => {}
                }
            }
            [_, "sense", word, "(the", "objective", ..] => {
                model.sense = keywords::sense(word).map_err(|cause| line.error(cause))?;
            }
            [_, "vartype", "SPIN", "(a", "bit", ..] => model.spins = true,
            [_, "label", number, "is", _, ..] => {
                if let Ok(variable) = number.parse() {
                    add_label(&mut model, variable, line);
                }
            }
            _ => {}
        }
    }
    // Adding 0 turns a negative zero into a plain one.
    model.shift = model.sense.sign() * constant + 0.0;
    Ok(model)
}

/// Reads `c label 3 is "name"`. A variable with no such line keeps its number.
fn add_label(model: &mut ModelFile, variable: usize, line: Line) {
    let variables = model.terms.linear.len();
    let json = line.text.split_once("is").map_or("", |(_, json)| json);
    if let Ok(label) = serde_json::from_str::<serde_json::Value>(json.trim())
        && variable < variables
    {
        let numbers = || (0..variables).map(|number| number.to_string()).collect();
        model.labels.get_or_insert_with(numbers)[variable] = label.to_string();
    }
}
