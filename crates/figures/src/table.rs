//! A figure's data, for screen readers and spreadsheets.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(columns: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self {
            columns: columns.iter().map(|&name| name.into()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    pub fn to_csv(&self) -> String {
        let line = |row: &Vec<String>| {
            row.iter().map(|cell| csv_field(cell)).collect::<Vec<_>>().join(",") + "\n"
        };
        std::iter::once(&self.columns).chain(&self.rows).map(line).collect()
    }
}

/// An apostrophe keeps a spreadsheet from running text as a formula.
fn csv_field(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    let text = if is_formula { format!("'{text}") } else { text.into() };
    if text.contains([',', ';', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// One row of a table, from values of any kind.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_kind_of_line_end_in_a_cell_starts_a_row() {
        let table = Table::new(&["file"], [row!["x\r=1+1"], row!["y\n=2"]]);
        assert_eq!(table.to_csv(), "file\n\"x\r=1+1\"\n\"y\n=2\"\n");
    }
}
