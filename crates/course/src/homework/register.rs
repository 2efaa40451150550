//! The lecturer's record of who was set which variant, and the tables that are made from it.

use qpuzzle_core::Error;
use qpuzzle_figures::Table;
use serde::{Deserialize, Serialize};

use super::{Assignment, HomeworkSheet};
use crate::facts::Facts;
use crate::judge::Judge;

const FORMAT: &str = "qpuzzle-assignment";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Register {
    /// In the order of the class list.
    pub assignments: Vec<Assignment>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    sheet: HomeworkSheet,
    students: Vec<Student>,
}

#[derive(Serialize, Deserialize)]
struct Student {
    id: String,
    /// In hexadecimal, since many readers of JSON round a large number.
    variant: String,
}

impl Register {
    pub fn new(sheet: HomeworkSheet, students: &[String], secret: &str) -> Self {
        Self { assignments: students.iter().map(|id| Assignment::new(sheet, id, secret)).collect() }
    }

    pub fn to_text(&self) -> Result<String, Error> {
        let student = |it: &Assignment| Student {
            id: it.student.clone(),
            variant: format!("{:016x}", it.variant),
        };
        let first = self.assignments.first().ok_or_else(|| Error::new("The class is empty."))?;
        let stored = Stored {
            format: FORMAT.into(),
            version: VERSION,
            sheet: first.sheet,
            students: self.assignments.iter().map(student).collect(),
        };
        serde_json::to_string_pretty(&stored).map(|text| text + "\n").map_err(Error::new)
    }

    pub fn read(text: &str) -> Result<Self, Error> {
        let damaged = || {
            Error::new(
                "It is damaged, or from a newer qpuzzle. “qpuzzle assign” makes it again in a new \
                 folder, from the same class list, sheet and secret.",
            )
        };
        let stored: Stored = serde_json::from_str(text).map_err(|_| damaged())?;
        if stored.format != FORMAT || stored.version > VERSION || stored.students.is_empty() {
            return Err(damaged());
        }
        let assignment = |Student { id, variant }| {
            let variant = u64::from_str_radix(&variant, 16).map_err(|_| damaged())?;
            Ok(Assignment { sheet: stored.sheet, student: id, variant })
        };
        let assignments: Result<_, Error> = stored.students.into_iter().map(assignment).collect();
        Ok(Self { assignments: assignments? })
    }

    /// `base` is the page's address.
    pub fn links(&self, base: &str) -> Result<Table, Error> {
        let page = base.split(['?', '#']).next().unwrap_or_default();
        let row = |it: &Assignment| {
            Ok(vec![it.student.clone(), format!("{page}?homework#{}", it.to_link()?)])
        };
        let rows: Result<Vec<_>, Error> = self.assignments.iter().map(row).collect();
        Ok(Table::new(&["id", "link"], rows?))
    }

    /// A right answer to each question of each student.
    pub fn key(&self) -> Result<Table, Error> {
        let mut rows = Vec::new();
        for assignment in &self.assignments {
            let lesson = assignment.lesson()?;
            let facts = Facts::default();
            for (place, step) in lesson.steps.iter().enumerate() {
                let answer = Judge::of(&lesson, place, &facts)?.model_answer()?.unwrap_or_default();
                let number = (place + 1).to_string();
                rows.push(vec![
                    assignment.student.clone(),
                    number,
                    step.name.clone(),
                    answer.trim().into(),
                ]);
            }
        }
        Ok(Table::new(&["id", "question", "name", "answer"], rows))
    }
}
