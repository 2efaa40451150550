//! Boards and pieces, as people draw and name them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use qpuzzle_puzzle::{Contents, Fit, Kind, Reader, Tiling};

const READER: Reader<Tiling> = Tiling::TEXT.unwrap();
const RING: &str = "###\n#.#\n###\npieces: L4 x2";

fn fit(text: &str) -> Fit {
    (READER.fit)(text.into())
}

fn read(text: &str) -> Contents<Tiling> {
    assert_eq!(fit(text), Fit::Sure, "{text:?}");
    (READER.read)(text.into()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The puzzle in qpuzzle's own words.
fn plain(text: &str) -> String {
    let puzzles = read(text).puzzles;
    assert_eq!(puzzles.len(), 1, "{text:?}");
    puzzles[0].to_text()
}

fn error(text: &str) -> String {
    assert_ne!(fit(text), Fit::No, "{text:?}");
    (READER.read)(text.into()).expect_err(text).to_string()
}

#[test]
fn a_board_may_be_drawn_in_many_ways() {
    for board in [
        "XXX\nX.X\nXXX",
        "1 1 1\n1 0 1\n1 1 1",
        "###\n# #\n###",
        "  # # #\n  #   #\n  # # #",
        "# # #\n # . #\n# # #",
        "[[1, 1, 1], [1, 0, 1], [1, 1, 1]]",
        "[[1 1 1]\n [1 0 1]\n [1 1 1]]",
        "[\"###\", \"# #\", \"###\"]",
        "Ring\n----\nooo\no-o\nooo",
        "A\n###  # top row\n#.# // the hole\n###",
    ] {
        assert_eq!(plain(&format!("{board}\npieces: L4 x2 // both")), RING, "{board}");
    }
}

#[test]
fn a_space_is_a_hole_and_that_is_said() {
    assert_eq!(plain(" ##\n##\npieces: S4"), ".##\n##.\npieces: S4");
    assert_eq!(plain("X\nXX\npieces: L3"), "#.\n##\npieces: L3");
    assert_eq!(plain("## ##\n## ##\npieces: O4 x2"), "##.##\n##.##\npieces: O4 x2");
    assert!(read(" ##\n##\npieces: S4").notices[0].contains("holes"));
    assert_eq!(plain("# #\n# #\npieces: O4"), "board: 2x2\npieces: O4");
    assert!(read(RING).notices.is_empty());
}

#[test]
fn two_marks_in_one_board_are_refused() {
    assert!(error("OXO\nXXX\npieces: T4").starts_with("Line 1: this drawing has both"));
    assert!(error("XXX\nXOX\nXXX\npieces: L4 x2").starts_with("Line 2: this drawing has both"));
}

#[test]
fn the_area_settles_what_a_list_leaves_open() {
    for (size, list, meant) in [
        ("2x5", "U5 X5", "U5, X5"),
        ("2x5", "u5 x5", "U5, X5"),
        ("5x5", "U5 X5", "U5 x5"),
        ("3x3", "U5 X5", "U5, X5"),
        ("2x5", "U5 x5", "U5 x5"),
        ("3x20", "F I L N P T U V W X Y Z", "pentominoes"),
        ("3x20", "F5 I5 L5 N5 P5 T5 U5 V5 W5 X5 Y5 Z5", "pentominoes"),
        ("3x20", "\nF I L N P T U V W X Y Z", "pentominoes"),
        ("5x8", "IIOOLLTTSS", "tetrominoes x2"),
        ("3x4", "L, L, Z", "L4 x2, Z4"),
        ("3x5", "L, L, Z", "L5 x2, Z5"),
        ("3x3", "F L", "F5, L4"),
        ("4x4", "F L", "F5, L5"),
        ("3x4", "2 L4, 1x Z4", "L4 x2, Z4"),
        ("3x4", "\n- L4 x2\n- Z4", "L4 x2, Z4"),
    ] {
        let text = format!("board: {size}\npieces: {list}");
        assert_eq!(plain(&text), format!("board: {size}\npieces: {meant}"), "{text}");
    }
    assert!(read("board: 5x5\npieces: U5 X5").notices[0].contains("five copies"));
    assert!(error("board: 3x5\npieces: L L").starts_with("Line 2: these letters"));
    assert!(error("board: 3x5\npieces: L4 x2 3 T4").contains("not a known piece"));
}

#[test]
fn a_named_piece_may_take_several_lines() {
    let meant = "board: 3x4\npiece A x2: #./#./##\npiece B x1: .#./###";
    assert_eq!(plain("board: 3x4\npiece A x2:\n#.\n#.\n##\n\npiece B:\n X\nXXX"), meant);
    assert_eq!(plain("piece A x2:\n1\n1\n11\npiece B: 010/111\nboard: 3x4"), meant);
}

#[test]
fn nameless_pieces_are_copies_if_they_can_lie_alike() {
    let text = "board: 2x6\npieces:\n##   ##  ##\n ## ##  ##";
    assert_eq!(plain(text), "board: 2x6\npieces: S4 x3");
    assert_eq!(plain(&format!("{text}\nflips: no")), "board: 2x6\npieces: Z4, S4 x2\nflips: no");
    assert_eq!(plain("board: 2x3\n\n###\n###"), "board: 2x3\npiece A x1: ###/###");
}

#[test]
fn the_largest_shape_of_a_picture_is_its_board() {
    let board = "XXX\nX X\nXXX\n";
    let pieces = "XXX\nX\n\n X\n X\nXX\n";
    for text in [
        format!("{board}\n{pieces}"),
        format!("{board}{pieces}"),
        format!("{pieces}{board}"),
        format!("board:\n{board}pieces:\n{pieces}"),
        "A    BBB   ###\nAAA  B     # #\n           ###".into(),
        "111\n101\n111\n\n10\n10\n11\n\n111\n100".into(),
    ] {
        assert_eq!(plain(&text), RING, "{text}");
    }
    assert!(error(board).contains("no pieces"));
    assert!(error(&[pieces; 3].join("\n")).contains("no board"));
    assert!(error(&format!("{board}\n{pieces}\nXX")).contains("8 squares and the others have 10"));
}

#[test]
fn a_board_after_drawn_pieces_starts_another_tiling() {
    assert_eq!(read(&"##\n##\npiece A:\n##\n##\n\n".repeat(3)).puzzles.len(), 3);
    assert_eq!(read(&"board: 2x2\npieces:\n##\n\n##\n".repeat(3)).puzzles.len(), 3);
}

#[test]
fn only_drawings_are_near_a_tiling() {
    for text in ["XXXX\nXXXX\nXXXX\nXXXX", "1000\n0000\n0010\n0000", "#\na and b", "Board:\n12\n.."]
    {
        assert_eq!(fit(text), Fit::No, "{text}");
    }
    for text in ["3 1\n101\n111\n111\n\n2\n101\n111", "1,1,0,1\n1,1,0,1\n0,0,0,0\n1,1,0,0\n0,0,0,0"]
    {
        assert_eq!(fit(text), Fit::Near, "{text}");
    }
}

#[test]
fn drawings_past_a_limit_are_refused() {
    let long = "X".repeat(300);
    assert!(error(&format!("{long}\npieces: O1")).contains("limit is 1 to 64"));
    assert!(error(&format!("board: 2x2\npieces:\n{long}")).contains("limit is 1 to 32"));
    assert!(error(&format!("board: 2x2\npiece A: X{}X", ".".repeat(255))).contains("64"));
    assert!(error(&format!("board: 2x2\npieces:\n{}", "X\n\n".repeat(5000))).contains("4096"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_board_reads_back_in_any_marks(
        // Spaces cannot show an empty row or column at an edge.
        board in "#####\n([#.]{2}#[#.]{2}\n){1,4}",
        cell in "[#1*A-Za-z█]",
        hole in "[ .0_-]",
        between in "| |,|;|\t",
        indent in " {0,3}",
        end in "\n|\r\n| \n",
    ) {
        let row = |row: &str| {
            let marks = row.chars().map(|mark| if mark == '#' { &*cell } else { &*hole });
            format!("{indent}{}{end}", marks.collect::<Vec<_>>().join(&between))
        };
        let text = board.lines().map(row).collect::<String>() + "pieces: L3";
        prop_assert_eq!(plain(&text), plain(&format!("{board}pieces: L3")));
    }

    #[test]
    fn no_text_upsets_the_reader(
        text in "([#X10. ,\t/\\[\\]\"é█-]{0,6}\n|pieces:|piece A:|board:|[LUX5x2 ]{1,5}){0,14}"
    ) {
        fit(&text);
        if let Ok(contents) = (READER.read)(text.as_str().into()) {
            prop_assert!(contents.puzzles.iter().all(|tiling| tiling.check().is_ok()));
        }
    }
}
