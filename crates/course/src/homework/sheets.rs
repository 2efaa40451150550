//! The built-in sheets. Each is a lesson in `sheets/`, with gaps such as `<<name>>` that a variant fills.
//!
//! Links and hand-ins hold only a variant's seed. So a released sheet must keep its draws and its
//! steps' titles for ever, and a changed sheet is a new one.

use qpuzzle_core::anneal::Rng;
use qpuzzle_core::{Error, generate};
use serde::{Deserialize, Serialize};

/// A link stores its position, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HomeworkSheet {
    Grover,
    Annealing,
}

/// A sheet's Markdown while its gaps are being filled.
struct Draft {
    text: String,
    rng: Rng,
}

impl HomeworkSheet {
    pub const ALL: [Self; 2] = [Self::Grover, Self::Annealing];

    pub fn name(self) -> &'static str {
        match self {
            Self::Grover => "grover",
            Self::Annealing => "annealing",
        }
    }

    pub fn markdown(self, variant: u64) -> Result<String, Error> {
        let draft = |text: &str| Draft { text: text.into(), rng: Rng::new(variant) };
        match self {
            Self::Grover => Ok(grover(draft(include_str!("../../sheets/grover.md")))),
            Self::Annealing => annealing(draft(include_str!("../../sheets/annealing.md"))),
        }
    }
}

impl Draft {
    fn fill(&mut self, gap: &str, value: impl ToString) {
        self.text = self.text.replace(&format!("<<{gap}>>"), &value.to_string());
    }

    /// A whole number from `low` to `high`.
    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.rng.below((high - low + 1) as usize) as i32
    }

    /// From 1 to `size`, with either sign.
    fn weight(&mut self, size: i32) -> i32 {
        self.between(1, size) * if self.rng.coin() { 1 } else { -1 }
    }

    /// Some different strings of bits, in order.
    fn strings(&mut self, qubits: i32, how_many: i32) -> Vec<String> {
        let mut states = std::collections::BTreeSet::new();
        while states.len() < how_many as usize {
            states.insert(self.rng.below(1 << qubits));
        }
        states.iter().map(|state| format!("{state:0width$b}", width = qubits as usize)).collect()
    }

    /// A search of 32 to 256 states of which under a quarter are marked, each such search as likely.
    fn small_search(&mut self, gap: &str) {
        let searches =
            (5..=8).flat_map(|qubits| (2..(1 << qubits) / 4).map(move |it| [qubits, it]));
        let searches: Vec<[i32; 2]> = searches.collect();
        let [qubits, marked] = searches[self.rng.below(searches.len())];
        let strings = self.strings(qubits, marked);
        self.fill(gap, strings.join(", "));
    }

    /// A polynomial with a term for each bit and for each of these pairs.
    fn polynomial(&mut self, bits: &[&str], pairs: &[&str], size: i32) -> String {
        let term = |name: &&str| match self.weight(size) {
            weight @ ..0 => format!(" - {}{name}", -weight),
            weight => format!(" + {weight}{name}"),
        };
        let terms: String = bits.iter().chain(pairs).map(term).collect();
        terms.trim_start_matches(" + ").replacen(" - ", "-", usize::from(terms.starts_with(" - ")))
    }
}

fn grover(mut draft: Draft) -> String {
    for gap in ["mean", "diffuser", "angle", "overshoot"] {
        draft.small_search(gap);
    }
    let overshoot = draft.between(3, 12);
    draft.fill("iterations", overshoot);

    let qubits = draft.between(13, 16);
    let marked = draft.between(2, 15);
    let strings = draft.strings(qubits, marked);
    draft.fill("large", strings.join(", "));

    let pair = draft.strings(6, 2);
    draft.fill("first", &pair[0]);
    draft.fill("second", &pair[1]);
    draft.fill("pair-gates", pair.iter().map(|it| marking_gates(it)).collect::<String>());

    formula(&mut draft);
    draft.text
}

/// Flips the sign of one string of bits.
fn marking_gates(bits: &str) -> String {
    let flips: String = bits.match_indices('0').map(|(at, _)| format!("x q[{at}];\n")).collect();
    let qubits: Vec<String> = (0..bits.len()).map(|at| format!("q[{at}]")).collect();
    format!("{flips}ctrl({}) @ z {};\n{flips}", bits.len() - 1, qubits.join(", "))
}

/// `(x or y) and (z xor w) and v`, with the five bits in any order and any of them negated.
fn formula(draft: &mut Draft) {
    let mut order = [0, 1, 2, 3, 4];
    draft.rng.shuffle(&mut order);
    let mut flips = String::new();
    for (gap, qubit) in ["x", "y", "z", "w", "v"].into_iter().zip(order) {
        let name = ["a", "b", "c", "d", "e"][qubit];
        let is_negated = draft.rng.coin();
        draft.fill(gap, if is_negated { format!("not {name}") } else { name.into() });
        draft.fill(&format!("qubit-{gap}"), format!("q[{qubit}]"));
        if is_negated {
            flips += &format!("x q[{qubit}];\n");
        }
    }
    draft.fill("flips", flips);
}

fn annealing(mut draft: Draft) -> Result<String, Error> {
    const BITS: [&str; 4] = ["a", "b", "c", "d"];
    let qubo = draft.polynomial(&BITS, &["a*b", "b*c", "c*d", "a*d"], 30);
    draft.fill("qubo", qubo);
    let state = ["1110", "1101", "1011", "0111"][draft.rng.below(4)];
    draft.fill("state", state);
    let spelled = BITS.iter().zip(state.chars()).map(|(name, bit)| format!("{name} = {bit}"));
    draft.fill("spelled-state", spelled.collect::<Vec<_>>().join(", "));

    let mut weights = [1, 2, 3, 4, 5, 6, 7];
    draft.rng.shuffle(&mut weights);
    let terms = ["a", "b", "c", "d", "e"].iter().zip(weights).map(|(name, weight)| match weight {
        1 => name.to_string(),
        _ => format!("{weight}{name}"),
    });
    draft.fill("sum", terms.collect::<Vec<_>>().join(" + "));
    let chosen = draft.between(2, 3) as usize;
    let mut some = weights[..5].to_vec();
    draft.rng.shuffle(&mut some);
    draft.fill("total", some[..chosen].iter().sum::<i32>());

    let edges = ["A-B", "B-C", "C-D", "D-E", "E-A", "A-C"];
    let edges = edges.map(|edge| format!("{edge} {}", draft.between(2, 40)));
    draft.fill("edges", edges.join(", "));

    let board = generate::tiling(5, draft.rng.coins())?;
    draft.fill("board", board.to_text());

    let wide = draft.between(30, 60);
    let narrow = draft.between(5, 20);
    let time = draft.between(10, 99);
    draft.fill("wide", f64::from(wide) / 100.0);
    draft.fill("narrow", f64::from(narrow) / 100.0);
    draft.fill("time", time);
    draft.fill(
        "longer",
        format!("{:.1}", f64::from(time * wide * wide) / f64::from(narrow * narrow)),
    );

    let small = draft.polynomial(&BITS[..3], &["a*b", "b*c", "a*c"], 4);
    draft.fill("small-qubo", small);
    let tenths = draft.between(5, 40);
    draft.fill("anneal-time", f64::from(tenths) / 10.0);
    Ok(draft.text)
}
