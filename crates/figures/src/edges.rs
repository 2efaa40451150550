//! The boundary of a set of squares.

/// The edges of `cells`, given as rows and columns, that no other of them shares.
pub(crate) fn edges(cells: &[[usize; 2]], unit: f64) -> impl Iterator<Item = [[f64; 2]; 2]> {
    let of_cell = move |&[row, column]: &[usize; 2]| {
        let [left, top] = [column as f64 * unit, row as f64 * unit];
        let [right, bottom] = [left + unit, top + unit];
        [
            ([row.wrapping_sub(1), column], [[left, top], [right, top]]),
            ([row + 1, column], [[left, bottom], [right, bottom]]),
            ([row, column.wrapping_sub(1)], [[left, top], [left, bottom]]),
            ([row, column + 1], [[right, top], [right, bottom]]),
        ]
    };
    cells
        .iter()
        .flat_map(of_cell)
        .filter(|(beyond, _)| !cells.contains(beyond))
        .map(|(_, edge)| edge)
}
