//! Reads the students' ids from a class list, as spreadsheets save it. An id is text, never a number.

use std::collections::BTreeMap;

use qpuzzle_core::Error;
use qpuzzle_core::input::decode;
use qpuzzle_core::puzzles::text::shortened;

pub const MAX_ROSTER_BYTES: usize = 4 << 20;
const MAX_STUDENTS: usize = 5000;
const MAX_COLUMNS: usize = 1000;
/// The separator and the headings are looked for in this many lines.
const OPENING_LINES: usize = 10;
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
    /// The lines that were left out, and might have been students.
    pub notices: Vec<String>,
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
    let (title, rows) = rows.split_at(title_length(&rows, wanted));
    let no_students =
        || Error::new("The class list has no students. Give each a line with their id.");
    let first = rows.first().ok_or_else(no_students)?;
    let column = match wanted {
        Some(wanted) => named_column(first, wanted)?,
        None => found_column(rows)?,
    };
    let heading = shortened(first.cell(column), 40);
    let is_named = wanted.is_some_and(|wanted| squeezed(wanted) == squeezed(first.cell(column)));
    let is_sure = is_named || has_known_heading(rows, column);
    let is_guessed = !is_sure && looks_like_heading(rows, column);
    let students = &rows[usize::from(is_sure || is_guessed)..];

    let guess = format!("Line {}, “{heading}”, is taken as a heading, not an id.", first.line);
    let mut notices: Vec<String> = title.iter().map(title_notice).collect();
    notices.extend(is_guessed.then_some(guess));
    for row in students.iter().filter(|row| row.cell(column).is_empty()) {
        notices.push(format!("Line {} has no id, so it gets no link.", row.line));
    }
    let source = match is_sure || is_guessed {
        true => format!("the column “{heading}”"),
        false => format!("column {}, which has no heading", column + 1),
    };
    let ids = ids(students, column)?;
    if ids.is_empty() { Err(no_students()) } else { Ok(Roster { ids, source, notices }) }
}

/// A title may stand above the headings: on lines of one cell each, or before a heading that we know.
fn title_length(rows: &[Row], wanted: Option<&str>) -> usize {
    let wanted = wanted.filter(|wanted| !has_digit(wanted)).map(squeezed);
    let is_heading =
        |cell: &String| is_among(cell, ID_HEADINGS[0]) || Some(squeezed(cell)) == wanted;
    let opening = || rows.iter().take(OPENING_LINES);
    let known = opening().position(|row| row.cells.iter().any(is_heading));
    let is_wide = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let is_like_an_id = |cell: &String| has_digit(cell) || cell.contains('@');
    let is_headings = |&place: &usize| !rows[place].cells.iter().any(is_like_an_id);
    known.or(opening().position(is_wide).filter(is_headings)).unwrap_or(0)
}

fn title_notice(row: &Row) -> String {
    let text = row.cells.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str);
    format!("Line {}, “{}”, is taken as a title, not an id.", row.line, shortened(text, 40))
}

/// A tab or a semicolon if most of the first lines have one, and else a comma.
fn delimiter_of(text: &str) -> u8 {
    let is_row = |line: &&str| !line.trim().is_empty() && !is_remark(line);
    let unquoted = |line: &str| line.split('"').step_by(2).collect::<String>();
    let lines: Vec<String> =
        text.lines().filter(is_row).take(OPENING_LINES).map(unquoted).collect();
    let is_usual = |&delimiter: &u8| {
        2 * lines.iter().filter(|line| line.contains(char::from(delimiter))).count() > lines.len()
    };
    [b'\t', b';'].into_iter().find(is_usual).unwrap_or(b',')
}

/// The rows that have any text.
fn rows(text: &str) -> Result<Vec<Row>, Error> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter_of(&text));
    let has_lone_quote = text.matches('"').count() % 2 == 1;
    let mut rows = Vec::new();
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let record = record.map_err(Error::new)?;
        // The reader's position is that of any blank lines before the record.
        let line = record.position().map_or(1, |position| {
            let blank = text[position.byte() as usize..].bytes().take_while(|&it| it == b'\n');
            position.line() as usize + blank.count()
        });
        if record.iter().skip(MAX_COLUMNS).any(|cell| !cell.is_empty()) {
            let limit = format!("a class list has a limit of {MAX_COLUMNS} columns");
            return Err(Error::new(format!("Line {line}: {limit}. Keep only that of the ids.")));
        }
        let row = Row { line, cells: record.iter().take(MAX_COLUMNS).map(tidied).collect() };
        if has_lone_quote && record.iter().any(|cell| cell.contains('\n')) {
            return Err(Error::new(format!("Line {line}: a quotation mark is not closed.")));
        }
        let has_text = row.cells.iter().any(|cell| !cell.is_empty());
        if has_text && !(rows.is_empty() && is_remark(row.cell(0))) {
            rows.push(row);
        }
        if rows.len() > OPENING_LINES + MAX_STUDENTS {
            return Err(too_many_students());
        }
    }
    Ok(rows)
}

fn too_many_students() -> Error {
    Error::new(format!("A class list has a limit of {MAX_STUDENTS} students."))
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

fn is_among(cell: &str, headings: &[&str]) -> bool {
    headings.contains(&squeezed(cell).as_str())
}

/// Whether a column has some text, and all of it passes a test.
fn all_cells(rows: &[Row], column: usize, test: fn(&str) -> bool) -> bool {
    let mut cells = rows.iter().map(|row| row.cell(column)).filter(|it| !it.is_empty()).peekable();
    cells.peek().is_some() && cells.all(test)
}

/// A word that comes again in its column, as the role “Student” does, is no heading.
fn has_known_heading(rows: &[Row], column: usize) -> bool {
    let is_heading = |(column, cell): (usize, &String)| {
        let comes_again = rows[1..].iter().any(|row| row.cell(column) == cell);
        is_among(cell, &ID_HEADINGS.concat()) && !comes_again
    };
    !has_digit(rows[0].cell(column)) && rows[0].cells.iter().enumerate().any(is_heading)
}

/// Whether the first cell is unlike the ids under it. A word in lower case may be a user's name.
fn looks_like_heading(rows: &[Row], column: usize) -> bool {
    let first = rows[0].cell(column);
    let differs = |test: fn(&str) -> bool| !test(first) && all_cells(&rows[1..], column, test);
    let is_like_a_name = first.chars().all(char::is_lowercase);
    differs(|cell| cell.contains('@'))
        || differs(|cell| cell.starts_with(|symbol: char| symbol.is_ascii_digit()))
            && !has_digit(first)
        || differs(has_digit) && !is_like_a_name
}

/// Whether a column only numbers the rows.
fn counts_rows(body: &[Row], column: usize) -> bool {
    let number = |row: &Row| row.cell(column).parse::<usize>().ok();
    let starts_low = body.first().and_then(number).is_some_and(|first| first <= 2);
    starts_low && body.windows(2).all(|pair| number(&pair[0]).map(|it| it + 1) == number(&pair[1]))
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
    let filled = || used.iter().copied().filter(|&column| all_cells(body, column, |_| true));
    let under = |headings: &[&str]| -> Vec<usize> {
        filled().filter(|&it| is_among(rows[0].cell(it), headings)).collect()
    };
    let could_be_ids = |&it: &usize| all_cells(body, it, has_digit) && !counts_rows(body, it);
    let with_digits = filled().filter(could_be_ids).collect();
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
        return Err(too_many_students());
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
