//! The first release numbered its six lessons. Each of its addresses opens the step on the same topic.

/// A step of the built-in course, by the names of its lesson and of itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Topic {
    pub lesson: &'static str,
    pub step: &'static str,
}

struct OldLesson {
    /// The lesson that has its topics now.
    name: &'static str,
    /// For each of its steps in order, the one that has that topic now.
    steps: &'static [&'static str],
}

const OLD_LESSONS: [OldLesson; 6] = [
    OldLesson {
        name: "amplification",
        steps: &[
            "a-puzzle-as-a-search",
            "the-oracle-marks-the-solutions",
            "the-diffuser-lifts-both-solutions",
            "another-iteration",
            "the-vector-as-an-arrow",
            "a-larger-puzzle",
        ],
    },
    OldLesson {
        name: "the-oracle",
        steps: &[
            "is-the-oracle-cheating",
            "blanks-become-qubits",
            "scratch-qubits",
            "phase-kickback",
            "uncomputing",
            "one-last-grid",
        ],
    },
    OldLesson {
        name: "how-grover-fails",
        steps: &[
            "too-many-iterations",
            "the-wrong-number-of-solutions",
            "counting-the-solutions",
            "when-half-the-states-are-solutions",
            "a-forgotten-rule",
            "a-published-circuit",
            "repairing-the-circuit",
        ],
    },
    OldLesson { name: "tiling-to-qubo", steps: &["x"] },
    OldLesson { name: "annealing", steps: &["x"] },
    OldLesson { name: "onto-a-chip", steps: &["x"] },
];

/// Both count from 1. A part past the end was the last.
pub fn topic(lesson: usize, part: usize) -> Option<Topic> {
    let OldLesson { name, steps } = OLD_LESSONS.get(lesson.checked_sub(1)?)?;
    Some(Topic { lesson: name, step: steps[part.clamp(1, steps.len()) - 1] })
}
