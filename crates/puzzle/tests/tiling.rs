use proptest::prelude::*;
use qpuzzle_puzzle::tiling::{ExactSearch, Pockets, Symmetries, obstacle};
use qpuzzle_puzzle::{Search, Tiling};

fn tiling(text: &str) -> Tiling {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn error(text: &str) -> String {
    text.parse::<Tiling>().unwrap_err().to_string()
}

/// All tilings, and those up to symmetry.
fn count(text: &str) -> (u32, u32) {
    let puzzle = tiling(text);
    let placements = puzzle.placements();
    let symmetries = Symmetries::new(&puzzle, &placements);
    let mut search = ExactSearch::new(&puzzle, &placements);
    let mut counts = (0, 0);
    while let Search::Found(found) = search.next_before(u64::MAX) {
        let mut placed = puzzle.pins.clone();
        placed.extend(found.iter().map(|&i| placements[i].clone()));
        assert!(puzzle.is_solved_by(&placed));
        counts.0 += 1;
        counts.1 += u32::from(symmetries.is_first_of_its_class(&found));
    }
    counts
}

fn reason(text: &str) -> Option<String> {
    let puzzle = tiling(text);
    obstacle(&puzzle, &puzzle.placements())
}

#[test]
fn the_papers_board_has_its_placements() {
    let placements = tiling("board: 5x8\npieces: tetrominoes x2").placements();
    let counts: Vec<_> = placements.chunk_by(|a, b| a.piece == b.piece).map(<[_]>::len).collect();
    assert_eq!(counts, [41, 28, 180, 90, 90]);
}

#[test]
fn counts_match_the_published_ones() {
    assert_eq!(count("board: 5x8\npieces: tetrominoes x2"), (3106, 783));
    assert_eq!(count("board: 4x10\npieces: tetrominoes x2").0, 1796);
    assert_eq!(count("board: 4x5\npieces: tetrominoes"), (0, 0));
    assert_eq!(count("board: 3x20\npieces: pentominoes"), (8, 2));
    assert_eq!(count("board: 6x10\npieces: pentominoes"), (9356, 2339));
    // Domino tilings of a 2 x n strip are Fibonacci numbers.
    assert_eq!(count("board: 2x10\npieces: I2 x10").0, 89);
}

#[test]
fn a_piece_may_span_more_than_a_word() {
    assert_eq!(count("board: 24x24\npiece Bar x24: ########################"), (2, 1));
}

#[test]
fn flips_change_what_fits() {
    assert_eq!(count("board: 3x4\npieces: L4 x2, Z4").0, 6);
    assert_eq!(count("board: 3x4\npieces: L4 x2, Z4\nflips: no").0, 0);
    assert_eq!(count("board: 3x4\npieces: L4 x2, S4\nflips: no"), (1, 1));
    assert_eq!(count("board: 3x4\npieces: L4 x2\npiece Zig x1: ##./.##").0, 6);
}

#[test]
fn pins_stay() {
    assert_eq!(count("board: 2x4\npieces: I2 x4\npin I2: r1c1 r2c1"), (3, 3));
    assert!(error("board: 2x4\npieces: I2 x4\npin I2: r1c1 r2c2").starts_with("Line 3"));
}

#[test]
fn junk_after_a_board_is_an_error() {
    assert_eq!(count("###\n#.#\n###\npieces: L4 x2").0, 4);
    assert!(error("###\n#.#\n###\npieces: L4 x2\nxyz").starts_with("Line 5: “xyz”"));
    assert!(error("#x#\n#.#\n###\npieces: L4 x2").starts_with("Line 1"));
    assert!(error("###\n#.\n###\npieces: L4 x2").starts_with("Line 2"));
    assert!(error("board: 2x4\npieces: Q4").starts_with("Line 2: “Q4”"));
}

#[test]
fn case_spacing_and_line_ends_change_nothing() {
    let plain = tiling("board: 5x8\npieces: tetrominoes x2");
    assert_eq!(
        tiling("\u{feff}My puzzle\r\n BOARD : 5 × 8\r\n\r\nPieces:Tetrominoes×2 \r\n"),
        plain
    );
    assert_eq!(tiling("board: 5x8\npieces: i4x2, O4 X 2, l4, L4, t4 x2,s4 x2"), plain);
    assert_eq!(
        tiling("#,#,#\n#,,#\n#,#,#\npieces: L4 x2,,"),
        tiling("###\n#.#\n###\npieces: L4 x2")
    );
}

#[test]
fn limits_are_named() {
    assert!(error("board: 100000x100000\npieces: O1").contains("limit is 1 to 64"));
    assert!(error("board: 2x2\npieces: O1 x99999999999").contains("4096"));
    // An orientation of h x w squares has (65 - h)(65 - w) places.
    let count = 63 * 63 * 4 + 2 * 62 * 64 + 2 * 63 * 64;
    assert!(error("board: 64x64\npieces: L3, I3, I2").contains(&format!("{count} placements")));
}

#[test]
fn obstacles_are_explained() {
    let area = reason("board: 5x8\npieces: tetrominoes x2, S4").unwrap();
    assert!(area.contains("44 squares for 40 cells"));
    let colours = reason("board: 4x5\npieces: tetrominoes").unwrap();
    assert!(colours.contains("checkerboard") && colours.contains("T4"));
    assert!(reason(".###\n####\n####\n###.\npieces: I2 x7").unwrap().contains("checkerboard"));
    assert_eq!(reason("board: 5x8\npieces: tetrominoes x2"), None);
}

proptest! {
    #[test]
    fn text_round_trips(
        text in "([#.]{5}\n){3}#####\npieces: (L4|I3|tetrominoes) x[1-3]\n\
                 piece [A-C<&\"]{1,3}a x2: ##/\\.#\nflips: (yes|no)"
    ) {
        let puzzle = tiling(&text);
        prop_assert_eq!(tiling(&puzzle.to_text()), puzzle);
    }

    #[test]
    fn fast_pair_test_agrees_with_the_plain_one(
        drawing in "((#{4}[#.]#[#.]\n){4}|(#{4}[#.]#{7}\n){11})"
    ) {
        let puzzle = tiling(&format!("{drawing}pieces: T4 x40"));
        let pockets = Pockets::new(&puzzle, puzzle.board.clone(), &puzzle.copies_left());
        let placements: Vec<_> = puzzle.placements().into_iter().step_by(5).collect();
        let mut expected = Vec::new();
        for (i, a) in placements.iter().enumerate() {
            for (j, b) in placements.iter().enumerate().skip(i + 1) {
                let gaps = a.cells.iter().flat_map(|p| {
                    b.cells.iter().map(|q| p[0].abs_diff(q[0]).max(p[1].abs_diff(q[1])))
                });
                if gaps.min() == Some(1) && pockets.sealed_by(&[a, b]) {
                    expected.push((i as u32, j as u32));
                }
            }
        }
        prop_assert_eq!(pockets.sealing_pairs(&placements), expected);
    }
}

#[test]
fn tabs_separate_pieces_but_not_a_piece_from_its_count() {
    let read = |list: &str| format!("board: 3x6\npieces:\t{list}").parse::<Tiling>().unwrap();
    assert_eq!(read("L4\tx2\tX5\tP5"), read("L4 x2, X5, P5"));
}
