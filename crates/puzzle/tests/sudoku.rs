use proptest::prelude::*;
use qpuzzle_puzzle::exact::{Proof, quick_proof};
use qpuzzle_puzzle::sudoku::Backtracking;
use qpuzzle_puzzle::{Kind, Search, Searcher, Sudoku, text};

fn line(text: &str) -> String {
    text.parse::<Sudoku>().unwrap_or_else(|error| panic!("{text:?}: {error}")).to_line()
}

fn error(text: &str) -> String {
    text.parse::<Sudoku>().unwrap_err().to_string()
}

fn solutions(text: &str) -> Vec<String> {
    let mut search = Backtracking::new(&text.parse().unwrap());
    let mut found = Vec::new();
    loop {
        // A pause after every guess shows that pausing loses nothing.
        match search.next_grid(search.moves() + 1) {
            Search::Found(grid) => found.push(grid.to_line()),
            Search::Paused => {}
            Search::Exhausted => return found,
        }
    }
}

#[test]
fn every_way_of_saving_a_grid_gives_the_same_puzzle() {
    for text in [
        "0034341221434321",
        "*-----*\n|..|34|\n|34|12|\n|--+--|\n|21|43|\n|43|21|\n*-----*",
        "\u{feff}#D set 12\r\n..34\r\n3412\r\n2143\r\n4321\r\n",
        "_ x 3 4\r3 4 1 2\r\r2 1 4 3  \r4\u{a0}3 2 1",
        ",,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,1",
        "\t\t3\t4\n3\t4\t1\t2\n2\t1\t4\t3\n4\t3\t2\t1",
        "Week 3 puzzle;;;\n;;;\n\"\";\"\";\"3\";\"4\"\n3;4;1;2\n2;1;4;3\n4;3;2;1\n;;;",
        ",,3,4,\n3,4,1,2,\n2,1,4,3,\n4,3,2,1,",
        "[Puzzle]\n**３４\n3412\n2143\n4321",
        "grid = [[0, None, 3, 4], [3, 4, 1, 2],\n [2, 1, 4, 3],\n [4, 3, 2, 1],\n]",
    ] {
        assert_eq!(line(text), "..34341221434321", "{text:?}");
    }
}

#[test]
fn utf16_files_are_decoded() {
    let bytes: Vec<u8> = "\u{feff}12..".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(line(&text::decode(&bytes)), "12..");
}

#[test]
fn errors_name_the_line_and_the_cause() {
    assert!(error("..3434122143432").contains("15 cells"));
    assert!(error("..34\n341\n2143\n4321").starts_with("Line 2: this row has 3 cells"));
    assert!(error("..34\n3412\n21q3\n4321").starts_with("Line 3: “q”"));
    assert!(error("..34\n3412\n2143\n4351").starts_with("Line 4: 5 is too large"));
    assert!(error("").starts_with("No puzzle"));
}

#[test]
fn eighty_one_cells_are_a_9x9() {
    assert_eq!(".".repeat(81).parse::<Sudoku>().unwrap().side(), 9);
}

#[test]
fn a_file_of_several_puzzles_gives_them_all() {
    let all = Sudoku::parse_all("..34341221434321\n1.3..4..2..3...1\n").unwrap();
    assert_eq!(all[1].to_line(), "1.3..4..2..3...1");
    assert_eq!(all.len(), 2);
}

#[test]
fn clashing_clues_are_named() {
    let reason = "11..............".parse::<Sudoku>().unwrap().clash_reason().unwrap();
    assert_eq!(reason, "r1c1 and r1c2 are both 1 and share a row");
}

#[test]
fn backtracking_finds_the_known_solutions() {
    assert_eq!(solutions("...."), ["1221", "2112"]);
    assert_eq!(solutions("1.3.43213.1.2143"), ["1234432134122143"]);
    assert_eq!(solutions("1234341221434321").len(), 1);
    assert_eq!(solutions("................").len(), 288);
    assert!(solutions("1..2").is_empty());
    assert!(solutions("11..............").is_empty());
}

proptest! {
    #[test]
    fn text_round_trips(cells in prop::collection::vec(0..=4u8, 16)) {
        let grid = Sudoku::new(cells).unwrap();
        prop_assert_eq!(grid.rows().join("\n").parse::<Sudoku>().unwrap(), grid);
    }

    #[test]
    fn any_text_gives_grids_or_a_message(text in "[0-9.,;\t\n\\[\\] x#a-c-]{0,60}") {
        match Sudoku::parse_all(&text) {
            Ok(grids) => prop_assert!(!grids.is_empty()),
            Err(error) => prop_assert!(!error.cause.is_empty()),
        }
    }
}

#[test]
fn indented_lists_and_tables_of_floats_are_read() {
    for text in [
        "[\n  [\n    1,\n    0\n  ],\n  [\n    null,\n    1\n  ]\n]",
        "grid = [\n\t[\n\t\t1,\n\t\t0,\n\t],\n\t[0, 1,],\n]",
        "1.0,\nNaN,1.0",
        "[[1.0, 0.0], [0.0, 1.0]]",
    ] {
        assert_eq!(text.parse::<Sudoku>().unwrap().to_line(), "1..1", "{text}");
    }
}

#[test]
fn a_sparse_grid_with_no_solution_is_soon_refuted() {
    // From Peter Norvig's essay. The 1, 5 and 6 of the bottom middle box have too few cells.
    let grid = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let turned: String = (0..81).map(|cell| &grid[cell % 9 * 9 + cell / 9..][..1]).collect();
    for text in [grid.into(), grid.chars().rev().collect(), turned] {
        let puzzle: Sudoku = text.parse().unwrap();
        assert_eq!(quick_proof(&puzzle), Some(Proof::Exhausted), "{text}");
    }
}

#[test]
fn a_long_search_keeps_its_solution() {
    // Arto Inkala's puzzle of 2012, with its published solution.
    let grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let solved =
        "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
    assert_eq!(solutions(grid), [solved]);
}

#[test]
fn a_sparse_grid_that_misleads_the_search_is_soon_solved() {
    // Random clues, on which the plain search spends over 30 million guesses in vain.
    for text in [
        "000000000000007000030000000100020030000104200000000000000000301310000000040090000",
        "070000000024000000000000108000000500000080600000000010090000006000500000050000900",
    ] {
        let puzzle: Sudoku = text.parse().unwrap();
        let mut search = Backtracking::new(&puzzle);
        let Search::Found(first) = search.next_grid(200_000) else { panic!("{text}") };
        assert!(puzzle.accepts(&first), "{text}");
        assert_ne!(search.next_grid(200_000), Search::Found(first));
    }
}
