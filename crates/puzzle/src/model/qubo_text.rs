//! Reads qbsolv's `.qubo` format.

use super::ModelFile;
use super::limits::{check_size, check_weight};
use crate::{Objective, TextError};

const HEADER: &str = "p qubo 0 MAX_NODES NODES COUPLERS";

/// What the header promises.
struct Header {
    variables: usize,
    nodes: usize,
    couplers: usize,
}

/// The lines that are not blank, with their numbers, whatever ends them.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(all.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

pub(super) fn looks_like(text: &str) -> bool {
    lines(text).any(|(_, line)| line.split_whitespace().take(2).eq(["p", "qubo"]))
}

/// Entries for the same pair add up, whichever triangle they are in.
pub(super) fn parse(text: &str) -> Result<ModelFile, TextError> {
    let at = |number: usize| move |cause: String| TextError::at(number, cause);
    let mut content = lines(text).filter(|(_, line)| !line.starts_with('c'));
    let (header_line, header) = content.next().unwrap_or((1, ""));
    let Header { variables, nodes, couplers } = read_header(header).map_err(at(header_line))?;
    let mut terms = Objective { linear: vec![0.0; variables], ..Objective::default() };
    for (number, line) in content {
        terms.pairs.push(read_entry(line, variables).map_err(at(number))?);
    }
    let diagonal = terms.pairs.iter().filter(|(i, j, _)| i == j).count();
    let others = terms.pairs.len() - diagonal;
    if diagonal != nodes || others != couplers {
        return Err(at(header_line)(format!(
            "the header promises {nodes} node lines and {couplers} coupler lines, \
             but the file has {diagonal} and {others}."
        )));
    }
    Ok(ModelFile::from_terms(terms, false))
}

fn read_header(line: &str) -> Result<Header, String> {
    let counts = match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["p", "qubo", "0" | "unconstrained", a, b, c] => [a, b, c].map(|word| word.parse().ok()),
        _ => [None; 3],
    };
    let [Some(variables), Some(nodes), Some(couplers)] = counts else {
        return Err(format!("expected the header “{HEADER}”."));
    };
    check_size(variables)?;
    Ok(Header { variables, nodes, couplers })
}

fn read_entry(line: &str, variables: usize) -> Result<(u32, u32, f64), String> {
    let [i, j, weight] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err("expected three numbers: two variables and a weight.".into());
    };
    let (Ok(i), Ok(j), Ok(weight)) = (i.parse::<u32>(), j.parse::<u32>(), weight.parse()) else {
        return Err("expected two variable numbers and a weight, such as “0 1 -1.5”.".into());
    };
    let last = i.max(j);
    if last as usize >= variables {
        return Err(format!(
            "variable {last} is out of range: the header has {variables}, from 0."
        ));
    }
    Ok((i, j, check_weight(weight)?))
}
