//! The first release numbered its six lessons. Each of its addresses opens the step on the same topic.

/// A step of the built-in course, by the names of its lesson and of itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Topic {
    pub lesson: &'static str,
    pub step: &'static str,
}

const fn at(lesson: &'static str, step: &'static str) -> Topic {
    Topic { lesson, step }
}

/// For each old lesson, the topics of its steps in order.
const TOPICS: [&[Topic]; 6] = [
    &[
        at("amplification", "a-puzzle-as-a-search"),
        at("amplification", "the-oracle-marks-the-solutions"),
        at("amplification", "the-diffuser-lifts-both-solutions"),
        at("amplification", "another-iteration"),
        at("amplification", "the-vector-as-an-arrow"),
        at("amplification", "a-larger-puzzle"),
    ],
    &[
        at("the-oracle", "is-the-oracle-cheating"),
        at("the-oracle", "blanks-become-qubits"),
        at("the-oracle", "scratch-qubits"),
        at("the-oracle", "phase-kickback"),
        at("the-oracle", "uncomputing"),
        at("the-oracle", "one-last-grid"),
    ],
    &[
        at("how-grover-fails", "too-many-iterations"),
        at("how-grover-fails", "the-wrong-number-of-solutions"),
        at("how-grover-fails", "counting-the-solutions"),
        at("how-grover-fails", "when-half-the-states-are-solutions"),
        at("how-grover-fails", "a-forgotten-rule"),
        at("how-grover-fails", "a-published-circuit"),
        at("how-grover-fails", "repairing-the-circuit"),
    ],
    &[
        at("tiling-to-qubo", "one-bit-for-each-placement"),
        at("tiling-to-qubo", "rules-become-penalties"),
        at("tiling-to-qubo", "the-weight-of-one-bit"),
        at("tiling-to-qubo", "the-weight-of-a-pair"),
        at("tiling-to-qubo", "from-bits-to-spins"),
        at("tiling-to-qubo", "a-published-board"),
    ],
    &[
        at("annealing", "escaping-by-heat"),
        at("annealing", "simulated-quantum-annealing"),
        at("annealing", "a-quantum-anneal-begins"),
        at("annealing", "going-slowly"),
        at("annealing", "going-quickly"),
        at("annealing", "the-gap"),
        at("dozen-qubits", "too-large-to-simulate"),
    ],
    &[
        at("onto-a-chip", "qubits-have-few-neighbours"),
        at("onto-a-chip", "long-chains"),
        at("onto-a-chip", "a-newer-layout"),
        at("onto-a-chip", "chain-strength"),
        at("onto-a-chip", "splitting-the-board"),
        at("onto-a-chip", "the-papers-splitting"),
        at("onto-a-chip", "what-the-experiment-shows"),
    ],
];

/// Both count from 1. A part past the end was the last.
pub fn topic(lesson: usize, part: usize) -> Option<Topic> {
    let steps = TOPICS.get(lesson.checked_sub(1)?)?;
    Some(steps[part.clamp(1, steps.len()) - 1])
}
