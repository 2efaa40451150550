//! Reads the students' ids from a class list, as spreadsheets save it. An id is text, never a number.

use std::collections::BTreeMap;

use qpuzzle_core::Error;
use qpuzzle_core::input::decode;
use qpuzzle_core::puzzles::text::shortened;

pub const MAX_ROSTER_BYTES: usize = 4 << 20;
const MAX_STUDENTS: usize = 5000;
const MAX_ID_CHARS: usize = 100;
/// Headings without their spaces and punctuation. A column under an earlier list is preferred.
const ID_HEADINGS: [&[&str]; 5] = [
    &["id", "ids", "studentid", "studentids", "studentnumber", "studentno", "idnumber", "userid"],
    &["matriculationnumber", "candidatenumber", "registrationnumber", "rollnumber", "sisuserid"],
    &["username", "login", "netid"],
    &["email", "emailaddress"],
    &["student", "students", "name", "fullname", "studentname"],
];

#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    pub ids: Vec<String>,
    /// Which column they came from, as it completes "the ids in".
    pub source: String,
    /// The lines that have text but no id.
    pub skipped: Vec<usize>,
}

struct Row {
    /// From 1.
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// `wanted` is a column's heading, or its number from 1.
pub fn read(bytes: &[u8], wanted: Option<&str>) -> Result<Roster, Error> {
    if bytes.len() > MAX_ROSTER_BYTES {
        return Err(Error::new(format!(
            "A class list has a limit of {} MB.",
            MAX_ROSTER_BYTES >> 20
        )));
    }
    let text = decode(bytes);
    if text.contains('\0') {
        return Err(Error::new("This is not plain text. Save the class list as CSV, in UTF-8."));
    }
    let rows = rows(&text)?;
    let no_students =
        || Error::new("The class list has no students. Give each a line with their id.");
    let first = rows.first().ok_or_else(no_students)?;
    let column = match wanted {
        Some(wanted) => named_column(first, wanted)?,
        None => found_column(&rows)?,
    };
    let is_named = wanted.is_some_and(|wanted| squeezed(wanted) == squeezed(first.cell(column)));
    let has_heading = is_named || has_heading(&rows, column);
    let students = &rows[usize::from(has_heading)..];
    let roster = Roster {
        ids: ids(students, column)?,
        source: match has_heading {
            true => format!("the column “{}”", shortened(first.cell(column), 40)),
            false => format!("column {}, which has no heading", column + 1),
        },
        skipped: students
            .iter()
            .filter(|it| it.cell(column).is_empty())
            .map(|it| it.line)
            .collect(),
    };
    if roster.ids.is_empty() { Err(no_students()) } else { Ok(roster) }
}

/// The rows that have any text.
fn rows(text: &str) -> Result<Vec<Row>, Error> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_row = |line: &&str| !line.trim().is_empty() && !is_remark(line);
    let first_row = text.lines().find(is_row).unwrap_or_default();
    let unquoted: String = first_row.split('"').step_by(2).collect();
    let delimiter = [b'\t', b';'].into_iter().find(|&it| unquoted.contains(char::from(it)));
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter.unwrap_or(b','));
    let mut rows = Vec::new();
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let record = record.map_err(Error::new)?;
        // The reader's position is that of any blank lines before the record.
        let line = record.position().map_or(1, |position| {
            let blank = text[position.byte() as usize..].bytes().take_while(|&it| it == b'\n');
            position.line() as usize + blank.count()
        });
        let row = Row { line, cells: record.iter().map(tidied).collect() };
        let has_text = row.cells.iter().any(|cell| !cell.is_empty());
        if has_text && !(rows.is_empty() && is_remark(row.cell(0))) {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Excel's note of the separator, or a comment above the list.
fn is_remark(line: &str) -> bool {
    line.starts_with("sep=") || line.starts_with("# ")
}

/// Without the marks that keep a spreadsheet from taking it as a number: `="007"` or `'007`.
fn tidied(cell: &str) -> String {
    let cell = cell.replace(['\u{feff}', '\u{200b}', '\u{1a}'], "").replace('\u{a0}', " ");
    let cell = cell.trim();
    let unquoted =
        cell.trim_start_matches('=').strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    unquoted.unwrap_or(cell).trim_start_matches('\'').trim().into()
}

fn squeezed(heading: &str) -> String {
    heading.to_lowercase().chars().filter(|symbol| symbol.is_alphanumeric()).collect()
}

fn has_digit(text: &str) -> bool {
    text.contains(|symbol: char| symbol.is_ascii_digit())
}

/// Whether every id under the first row has a digit, or every one is an email address.
fn looks_like_ids(rows: &[Row], column: usize, looks: fn(&str) -> bool) -> bool {
    let mut cells = rows.iter().map(|row| row.cell(column)).filter(|it| !it.is_empty()).peekable();
    cells.peek().is_some() && cells.all(looks)
}

fn has_heading(rows: &[Row], column: usize) -> bool {
    let is_known = |cell: &String| ID_HEADINGS.concat().contains(&squeezed(cell).as_str());
    let is_unlike_the_rest = |looks: fn(&str) -> bool| {
        !looks(rows[0].cell(column)) && rows.len() > 2 && looks_like_ids(&rows[1..], column, looks)
    };
    rows[0].cells.iter().any(is_known)
        || is_unlike_the_rest(has_digit)
        || is_unlike_the_rest(|cell| cell.contains('@'))
}

fn named_column(first: &Row, wanted: &str) -> Result<usize, Error> {
    let by_heading = first.cells.iter().position(|cell| squeezed(cell) == squeezed(wanted));
    let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    by_number.filter(|&column| column < first.cells.len()).or(by_heading).ok_or_else(|| {
        Error::new(format!("There is no column “{}”. {}", shortened(wanted, 40), choices(first)))
    })
}

fn found_column(rows: &[Row]) -> Result<usize, Error> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let has_text = |column: &usize| rows.iter().any(|row| !row.cell(*column).is_empty());
    let used: Vec<usize> = (0..width).filter(has_text).collect();
    let body = &rows[usize::from(rows.len() > 1)..];
    let filled = || used.iter().copied().filter(|&column| looks_like_ids(body, column, |_| true));
    let under = |headings: &[&str]| -> Vec<usize> {
        filled().filter(|&it| headings.contains(&squeezed(rows[0].cell(it)).as_str())).collect()
    };
    let with_digits = filled().filter(|&it| looks_like_ids(body, it, has_digit)).collect();
    // Names come last, since two students may share one.
    let (surer, names) = ID_HEADINGS.split_at(ID_HEADINGS.len() - 1);
    let candidates =
        surer.iter().map(|it| under(it)).chain([with_digits, under(names[0]), used.clone()]);
    match candidates.into_iter().find(|columns| !columns.is_empty()).as_deref() {
        Some(&[column]) => Ok(column),
        _ => Err(Error::new(format!(
            "More than one column could hold the ids. {}",
            choices(&rows[0])
        ))),
    }
}

fn choices(first: &Row) -> String {
    let choice =
        |(number, cell): (usize, &String)| format!("{number} for “{}”", shortened(cell, 30));
    let choices: Vec<String> = (1..).zip(&first.cells).take(20).map(choice).collect();
    format!("Say which with --id-column: {}.", choices.join(", "))
}

fn ids(students: &[Row], column: usize) -> Result<Vec<String>, Error> {
    if students.len() > MAX_STUDENTS {
        return Err(Error::new(format!("A class list has a limit of {MAX_STUDENTS} students.")));
    }
    let mut ids = Vec::new();
    let mut lines = BTreeMap::new();
    for row in students.iter().filter(|row| !row.cell(column).is_empty()) {
        let id = row.cell(column);
        let refusal = |cause: &str| {
            Error::new(format!("Line {}: the id “{}” {cause}", row.line, shortened(id, 40)))
        };
        if let Some(cause) = fault_in(id) {
            return Err(refusal(cause));
        }
        if let Some(earlier) = lines.insert(id.to_lowercase(), row.line) {
            return Err(refusal(&format!("is also on line {earlier}. List each student once.")));
        }
        ids.push(id.to_owned());
    }
    Ok(ids)
}

fn fault_in(id: &str) -> Option<&'static str> {
    let is_rounded =
        id.to_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok();
    if is_rounded {
        Some(
            "is a long number that a spreadsheet has rounded. Format the column as text, fill it \
             in again and save it.",
        )
    } else if id.contains('\u{fffd}') {
        Some("has a letter that cannot be read. Save the list as CSV in UTF-8.")
    } else if id.contains(char::is_control) {
        Some("runs over several lines or columns. Check the quotation marks and separators.")
    } else {
        (id.chars().count() > MAX_ID_CHARS).then_some("is longer than the limit of 100 characters.")
    }
}
