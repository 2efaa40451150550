//! The lessons as data.

use qpuzzle_core::{Error, Run};

pub const LESSONS: &[Lesson] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

#[derive(PartialEq)]
pub struct Lesson {
    pub title: &'static str,
    pub parts: &'static [Part],
}

#[derive(PartialEq)]
pub struct Part {
    pub title: &'static str,
    pub text: Passage,
    pub prediction: Option<Prediction>,
}

#[derive(PartialEq)]
pub struct Prediction {
    pub question: Passage,
    pub answer: Passage,
}

#[derive(PartialEq)]
pub struct Passage {
    /// What the lab shows meanwhile: a preset or a Sudoku, then settings as `key=value`.
    lab: &'static str,
    /// HTML, with a gap for each quoted fact.
    pub pieces: &'static [&'static str],
    pub facts: &'static [Fact],
}

#[derive(PartialEq)]
pub struct Fact {
    pub name: &'static str,
    /// What a test holds it to. The page shows what the solver says.
    expected: &'static str,
}

impl Passage {
    pub fn run(&self) -> Result<Run, Error> {
        let mut words = self.lab.split_whitespace();
        let puzzle = words.next().unwrap_or_default();
        let mut run = Run::preset(puzzle)
            .map_or_else(|| qpuzzle_core::Puzzle::from_own_text(puzzle).map(Run::new), Ok)?;
        for word in words {
            let (key, value) = word.split_once('=').unwrap_or((word, "true"));
            run.set(key, value)?;
        }
        Ok(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passages(part: &Part) -> Vec<&Passage> {
        match &part.prediction {
            Some(Prediction { question, answer }) => vec![&part.text, question, answer],
            None => vec![&part.text],
        }
    }

    #[test]
    fn every_step_runs_and_every_quoted_number_is_right() {
        let mut wrong = Vec::new();
        for lesson in LESSONS {
            assert!((6..=10).contains(&lesson.parts.len()), "{}", lesson.title);
            for passage in lesson.parts.iter().flat_map(passages) {
                let run = passage.run().unwrap();
                run.solve().unwrap();
                for Fact { name, expected } in passage.facts {
                    let computed = qpuzzle_core::facts::of(&run, name).unwrap();
                    if computed != *expected {
                        wrong
                            .push(format!("{}: {name} is {computed}, not {expected}", passage.lab));
                    }
                }
            }
        }
        assert_eq!(wrong, Vec::<String>::new());
    }
}
