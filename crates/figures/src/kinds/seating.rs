//! Where named bits stand: on the board that their names spell, or else in rows.

/// Longer lists of names are not looked into.
const MOST_ON_A_BOARD: usize = 400;
/// Up to this many bits stand in one row.
const ROW: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Seating {
    pub columns: usize,
    pub rows: usize,
    /// Each bit's square, in reading order.
    pub squares: Vec<usize>,
}

impl Seating {
    pub fn of(names: &[String]) -> Self {
        let board = (names.len() <= MOST_ON_A_BOARD).then(|| Self::on_board(names)).flatten();
        board.unwrap_or_else(|| Self::in_rows(names.len()))
    }

    /// A block that is about twice as wide as it is high.
    pub fn in_rows(bits: usize) -> Self {
        let rows = bits.div_ceil((2 * bits).isqrt().max(ROW)).max(1);
        Self { columns: bits.div_ceil(rows).max(1), rows, squares: (0..bits).collect() }
    }

    /// Names such as `b3`, `r2c3`, `x_2_3` or `q23` differ in two parts: the row and the column.
    fn on_board(names: &[String]) -> Option<Self> {
        let parts: Vec<Vec<&str>> = names.iter().map(|name| parts_of(name)).collect();
        let first = parts.first()?;
        if parts.iter().any(|own| own.len() != first.len()) {
            return None;
        }
        let varies = |part: &usize| parts.iter().any(|own| own[*part] != first[*part]);
        let varying: Vec<usize> = (0..first.len()).filter(varies).collect();
        let mut row_names = Vec::new();
        let mut column_names = Vec::new();
        for own in &parts {
            let (row, column) = match varying[..] {
                [row, column] => (own[row], own[column]),
                [both] if is_two_digits(own[both]) => own[both].split_at(1),
                _ => return None,
            };
            row_names.push(row);
            column_names.push(column);
        }
        let [down, across] = [row_names, column_names].map(|names| ranks(&names));
        let [rows, columns] =
            [&down, &across].map(|ranks| ranks.iter().max().map_or(0, |it| it + 1));
        let squares: Vec<usize> =
            (0..names.len()).map(|it| down[it] * columns + across[it]).collect();
        let is_shared = (1..squares.len()).any(|bit| squares[..bit].contains(&squares[bit]));
        // A board may have holes, but names that fill little of one are no board.
        let is_board = rows.min(columns) > 1 && 5 * names.len() >= 3 * rows * columns;
        (is_board && !is_shared).then_some(Self { columns, rows, squares })
    }
}

fn is_two_digits(part: &str) -> bool {
    part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_digit())
}

/// The runs of letters and the runs of digits.
fn parts_of(name: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = name;
    while let Some(first) = rest.chars().next() {
        let is_alike = |c: char| c.is_alphanumeric() && c.is_numeric() == first.is_numeric();
        let length = rest.find(|c| !is_alike(c)).unwrap_or(rest.len());
        parts.extend((length > 0).then(|| &rest[..length]));
        rest = &rest[length.max(first.len_utf8())..];
    }
    parts
}

/// For each name, how many different ones come before it. A shorter one is first, as 9 is before 10.
fn ranks(names: &[&str]) -> Vec<usize> {
    let mut different: Vec<&str> = Vec::new();
    for name in names {
        if !different.contains(name) {
            different.push(name);
        }
    }
    let rank =
        |name: &&str| different.iter().filter(|it| (it.len(), *it) < (name.len(), name)).count();
    names.iter().map(rank).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seated(names: &str) -> ([usize; 2], Vec<usize>) {
        let seating = Seating::of(&names.split(' ').map(String::from).collect::<Vec<_>>());
        ([seating.rows, seating.columns], seating.squares)
    }

    #[test]
    fn names_with_a_row_and_a_column_stand_on_their_board_in_any_order() {
        for names in [
            "b2 a1 a2 b1",
            "r2c2 r1c1 r1c2 r2c1",
            "x_10_10 x_9_9 x_9_10 x_10_9",
            "q11 q00 q01 q10",
            "[1,1] [0,0] [0,1] [1,0]",
        ] {
            assert_eq!(seated(names), ([2, 2], vec![3, 0, 1, 2]), "{names}");
        }
    }

    #[test]
    fn other_names_stand_in_their_own_order() {
        for names in ["d c b a", "x4 x3 x2 x1", "a1 b2 c3 d4", "a1 a2 b1 b_1", "a1 a2 b1 é"] {
            assert_eq!(seated(names), ([1, 4], vec![0, 1, 2, 3]), "{names}");
        }
    }
}
