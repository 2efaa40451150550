//! Marks a class's hand-ins. It trusts nothing in them but the answers, which it judges afresh.

use qpuzzle_core::Error;
use qpuzzle_core::puzzles::text::shortened;
use qpuzzle_figures::Table;

use super::hand_in::{Damage, HandIn, Opened};
use super::{Assignment, Register};
use crate::facts::Facts;
use crate::judge::{Grade, Judge};

/// A file as it was handed in.
pub struct Received {
    pub name: String,
    /// Or why it could not be read.
    pub bytes: Result<Vec<u8>, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Marked,
    /// There were several hand-ins, and the latest is marked.
    Doubled,
    /// The file was changed after the page saved it. It is marked as it stands.
    Altered,
    Missing,
    Damaged,
    /// A sound hand-in, for homework that is not in the register.
    Foreign,
}

/// One line of the marks: a student, or a file that is no student's.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub student: String,
    pub standing: Standing,
    /// One for each question, if anything was marked.
    pub marks: Vec<Mark>,
    pub files: Vec<String>,
    /// About the files, in sentences.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Right,
    Lost { reason: String },
}

struct Submission<'a> {
    file: &'a str,
    contents: Result<Opened, Damage>,
}

struct Marked<'a> {
    file: &'a str,
    opened: &'a Opened,
    marks: Vec<Mark>,
}

impl Marked<'_> {
    /// The latest counts. But an empty one, as from a device with no answers on it, gives way to any other.
    fn claim(&self) -> impl Ord {
        let HandIn { answers, saved, .. } = &self.opened.hand_in;
        (!answers.is_empty(), saved)
    }
}

impl Standing {
    pub fn key(self) -> &'static str {
        match self {
            Self::Marked => "marked",
            Self::Doubled => "doubled",
            Self::Altered => "altered",
            Self::Missing => "missing",
            Self::Damaged => "damaged",
            Self::Foreign => "foreign",
        }
    }
}

impl Submission<'_> {
    fn assignment(&self) -> Option<&Assignment> {
        match &self.contents {
            Ok(opened) => Some(&opened.hand_in.assignment),
            Err(damage) => damage.assignment.as_ref(),
        }
    }
}

impl Record {
    /// There is none for a file that could not be marked.
    pub fn total(&self) -> Option<usize> {
        let is_marked = !matches!(self.standing, Standing::Damaged | Standing::Foreign);
        is_marked.then(|| total(&self.marks))
    }
}

/// A record for each student in the register's order, and then one for each stray file.
pub fn mark_class(register: &Register, files: &[Received]) -> Result<Vec<Record>, Error> {
    let submissions: Vec<Submission> = files.iter().map(submission).collect();
    let mut records = Vec::new();
    for assignment in &register.assignments {
        let own = submissions.iter().filter(|it| it.assignment() == Some(assignment));
        records.push(record_of(assignment, &own.collect::<Vec<_>>())?);
    }
    let is_stray =
        |it: &&Submission| it.assignment().is_none_or(|it| !register.assignments.contains(it));
    records.extend(submissions.iter().filter(is_stray).map(|stray| stray_record(stray, register)));
    Ok(records)
}

fn submission(file: &Received) -> Submission<'_> {
    let contents = match &file.bytes {
        Ok(bytes) => HandIn::open(bytes),
        Err(reason) => Err(Damage { assignment: None, reason: reason.clone() }),
    };
    Submission { file: &file.name, contents }
}

fn record_of(assignment: &Assignment, submissions: &[&Submission]) -> Result<Record, Error> {
    let mut record = Record {
        student: assignment.student.clone(),
        standing: if submissions.is_empty() { Standing::Missing } else { Standing::Damaged },
        marks: Vec::new(),
        files: submissions.iter().map(|it| it.file.into()).collect(),
        remarks: Vec::new(),
    };
    let mut sound = Vec::new();
    for Submission { file, contents } in submissions {
        match contents {
            Ok(opened) => sound.push(Marked { file, opened, marks: marks(&opened.hand_in)? }),
            Err(damage) => record.remarks.push(format!("{file}: {}", damage.reason)),
        }
    }
    let Some(chosen) = sound.iter().max_by_key(|marked| marked.claim()) else {
        record.remarks.extend(submissions.is_empty().then(|| "Nothing was handed in.".into()));
        return Ok(record);
    };
    record.standing = Standing::Marked;
    if !chosen.opened.is_intact {
        record.standing = Standing::Altered;
        record.remarks.push("The answers were changed after the page saved them.".into());
    }
    if submissions.len() > 1 {
        record.standing = Standing::Doubled;
        let earning = |it: &Marked| format!("{} earns {}.", it.file, total(&it.marks));
        record.remarks.extend(sound.iter().map(earning));
        record.remarks.push(format!("{} is the one that counts.", chosen.file));
    }
    record.marks = chosen.marks.clone();
    Ok(record)
}

fn total(marks: &[Mark]) -> usize {
    marks.iter().filter(|mark| **mark == Mark::Right).count()
}

fn marks(hand_in: &HandIn) -> Result<Vec<Mark>, Error> {
    let lesson = hand_in.assignment.lesson()?;
    let facts = Facts::default();
    let mark = |place: usize| {
        let judge = Judge::of(&lesson, place, &facts)?;
        let answer = hand_in.answers.get(&lesson.steps[place].name).map_or("", |it| it.trim());
        if answer.is_empty() || answer == judge.question.starter().trim() {
            return Ok(Mark::Lost { reason: "No answer.".into() });
        }
        let ruling = judge.rule(answer)?;
        let reason = match (ruling.grade, judge.question.wanted()) {
            (Grade::Right, _) => return Ok(Mark::Right),
            (_, None) => ruling.reason,
            (_, Some(_)) => {
                let right = judge.model_answer()?.unwrap_or_default();
                format!("The answer is {right}, not “{}”.", shortened(answer, 30))
            }
        };
        Ok(Mark::Lost { reason })
    };
    (0..lesson.steps.len()).map(mark).collect()
}

fn stray_record(stray: &Submission, register: &Register) -> Record {
    let (standing, reason) = match &stray.contents {
        Err(damage) => (Standing::Damaged, damage.reason.clone()),
        Ok(Opened { hand_in: HandIn { assignment, .. }, .. }) => {
            let student = shortened(&assignment.student, 60);
            let reason =
                match register.assignments.iter().find(|it| it.student == assignment.student) {
                    None => format!("It is from “{student}”, who is not on the class list."),
                    Some(own) if own.sheet != assignment.sheet => {
                        format!(
                            "It is from “{student}”, but for the sheet {}.",
                            assignment.sheet.name()
                        )
                    }
                    Some(_) => {
                        format!("It is from “{student}”, but for a link made with another secret.")
                    }
                };
            (Standing::Foreign, reason)
        }
    };
    // With no id, it cannot overwrite a student's mark when the table is uploaded.
    Record {
        student: String::new(),
        standing,
        marks: Vec::new(),
        files: vec![stray.file.into()],
        remarks: vec![format!("{}: {reason}", stray.file)],
    }
}

/// How a table of marks begins.
pub const FIRST_COLUMNS: [&str; 4] = ["id", "status", "mark", "out_of"];

/// `questions` is the sheet's number of them.
pub fn table_of(records: &[Record], questions: usize) -> Table {
    let mut columns: Vec<String> = FIRST_COLUMNS.map(String::from).into();
    columns.extend((1..=questions).map(|number| format!("q{number}")));
    columns.extend(["reasons", "files"].map(String::from));
    let row = |record: &Record| {
        let spelled = |number: Option<usize>| number.map(|it| it.to_string()).unwrap_or_default();
        let point =
            |place: usize| record.marks.get(place).map(|it| usize::from(*it == Mark::Right));
        let lost = (1..).zip(&record.marks).filter_map(|(number, mark)| match mark {
            Mark::Right => None,
            Mark::Lost { reason } => Some(format!("Q{number}: {reason}")),
        });
        let reasons: Vec<String> = record.remarks.iter().cloned().chain(lost).collect();
        let mut cells = vec![record.student.clone(), record.standing.key().into()];
        cells.extend([record.total(), Some(questions)].map(spelled));
        cells.extend((0..questions).map(point).map(spelled));
        cells.extend([reasons.join(" "), record.files.join("; ")]);
        cells
    };
    Table { columns, rows: records.iter().map(row).collect() }
}
