//! The boundary of a set of squares.

/// The steps, down and across, to a square's four neighbours.
const SIDES: [[isize; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/// The edges of `cells`, given as rows and columns, that no other of them shares. Each is moved
/// inwards by `inset`, and still meets the next.
pub(crate) fn edges(cells: &[[usize; 2]], unit: f64, inset: f64) -> Vec<[[f64; 2]; 2]> {
    let mut edges = Vec::new();
    for &[row, column] in cells {
        let has = |[down, across]: [isize; 2]| {
            cells.contains(&[row.wrapping_add_signed(down), column.wrapping_add_signed(across)])
        };
        for out in SIDES.into_iter().filter(|&out| !has(out)) {
            edges.push([-1, 1].map(|way: isize| {
                let along = [way * out[1].abs(), way * out[0].abs()];
                // An edge stops short at an outer corner, and runs on at an inner one.
                let overhang = match (has(along), has([along[0] + out[0], along[1] + out[1]])) {
                    (false, _) => -inset,
                    (true, true) => inset,
                    (true, false) => 0.0,
                };
                let place = |square: usize, axis: usize| {
                    (square as f64 + 0.5) * unit
                        + out[axis] as f64 * (unit / 2.0 - inset)
                        + along[axis] as f64 * (unit / 2.0 + overhang)
                };
                [place(column, 1), place(row, 0)]
            }));
        }
    }
    edges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_edges_of_an_inset_shape_close_up() {
        let edges = edges(&[[0, 0], [1, 0], [1, 1]], 10.0, 2.0);
        let ends = edges.as_flattened();
        for end in ends {
            assert_eq!(ends.iter().filter(|&other| other == end).count(), 2, "{end:?}");
        }
        // An L's perimeter is that of the box round it, which is 16 by 16.
        let length = |[from, to]: &[[f64; 2]; 2]| (to[0] - from[0]) + (to[1] - from[1]);
        assert_eq!(edges.iter().map(length).sum::<f64>(), 64.0);
    }
}
