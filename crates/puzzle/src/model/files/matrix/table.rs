//! A matrix with a row on each line, as spreadsheets, pandas and `savetxt` write it.

use super::rows::{Cell, Row, Rows};
use crate::TextError;
use crate::scan::{Line, SNIFFED_LINES, is_space, may_have_thousands};
use crate::text::quote;

pub(super) fn rows<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Vec<Row>, TextError> {
    // A line such as `Q =` introduces the matrix, and so does Excel's `sep=;`.
    let lines =
        lines.filter(|line| !line.text.ends_with(['=', ':']) && !line.text.starts_with("sep="));
    let mut rows = Rows::default();
    let Some(delimiter) = delimiter_of(lines.clone()) else {
        for line in lines {
            let words = line.text.split(is_space).filter(|word| !word.is_empty());
            rows.add(line.number, words.map(|word| Cell::of(word.trim_matches('"'))))?;
        }
        return Ok(rows.all);
    };
    let mut marks = DecimalMarks::default();
    for line in lines {
        let fields = fields_of(line, delimiter)?;
        let cell = |field: &str| marks.cell(field.trim(), line, delimiter);
        rows.add(line.number, fields.iter().map(cell))?;
    }
    marks.check()?;
    Ok(rows.all)
}

/// Headings and labels may hold any character, so the last line near the top decides.
fn delimiter_of<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<u8> {
    let has_digits = |line: &Line| line.text.contains(|c: char| c.is_ascii_digit());
    let line = lines.take(SNIFFED_LINES).filter(has_digits).last()?;
    let unquoted = || line.whole.split('"').step_by(2);
    [b';', b'\t', b','].into_iter().find(|&mark| {
        // Tabs may also indent or pad a line whose cells are parted otherwise.
        let is_padding = mark == b'\t' && (line.text.contains(",\t") || is_only_indented(line));
        !is_padding && unquoted().any(|part| part.contains(char::from(mark)))
    })
}

fn is_only_indented(line: Line) -> bool {
    !line.text.contains('\t') && line.text.contains([' ', ','])
}

fn fields_of(line: Line, delimiter: u8) -> Result<csv::StringRecord, TextError> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .from_reader(line.whole.as_bytes());
    let mut fields = csv::StringRecord::new();
    reader.read_record(&mut fields).map_err(|error| line.error(error.to_string()))?;
    Ok(fields)
}

/// Which marks a table's numbers have. Where commas mark decimals, a point may mark thousands.
#[derive(Default)]
struct DecimalMarks {
    has_comma: bool,
    doubt: Option<TextError>,
}

impl DecimalMarks {
    fn cell(&mut self, field: &str, line: Line, delimiter: u8) -> Cell {
        if self.doubt.is_none() && may_have_thousands(field, '.') {
            self.doubt = Some(line.error(format!(
                "the point in {} could mark thousands, since other cells have decimal commas. \
                 Use one decimal mark, and none for thousands.",
                quote(field)
            )));
        }
        // Semicolons part the cells exactly because the comma marks decimals.
        let is_decimal = delimiter == b';' && may_have_thousands(field, ',');
        let cell = if is_decimal { Cell::of(&field.replace(',', ".")) } else { Cell::of(field) };
        self.has_comma |= field.contains(',') && !cell.is_word();
        cell
    }

    fn check(self) -> Result<(), TextError> {
        self.doubt.filter(|_| self.has_comma).map_or(Ok(()), Err)
    }
}
