//! Sudoku texts and files, as people have them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use qpuzzle_puzzle::{Contents, Fit, Kind, Reader, Sudoku};

const SMALL: &str = "1.3..4..2..3...1";
const SMALL_SOLVED: &str = "1234341221434321";
const LARGE: &str =
    "023456709456780123789023456204567890567891034891204567340678912078912305912340678";
const LARGE_SOLVED: &str =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

fn readers() -> impl Iterator<Item = &'static Reader<Sudoku>> {
    const TEXT: &Option<Reader<Sudoku>> = &Sudoku::TEXT;
    TEXT.iter().chain(Sudoku::FILES)
}

fn best_fit(text: &str) -> Fit {
    readers().map(|reader| (reader.fit)(text.into())).max().unwrap()
}

/// The first of the readers that fit best, as the registry chooses.
fn reader_of(text: &str) -> &'static Reader<Sudoku> {
    let best = best_fit(text);
    assert_ne!(best, Fit::No, "{text:?}");
    readers().find(|reader| (reader.fit)(text.into()) == best).unwrap()
}

fn read(text: &str) -> Contents<Sudoku> {
    assert_eq!(best_fit(text), Fit::Sure, "{text:?}");
    (reader_of(text).read)(text.into()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn grids(text: &str) -> Vec<String> {
    read(text).puzzles.iter().map(Sudoku::to_line).collect()
}

fn error(text: &str) -> String {
    (reader_of(text).read)(text.into()).expect_err(text).to_string()
}

fn dotted(grid: &str) -> String {
    grid.replace('0', ".")
}

#[test]
fn nothing_round_a_puzzle_hides_it() {
    for form in [
        "@  # week 3, 10 blanks",
        "@#easy",
        "@ // easy",
        "@ % 3",
        "@ easy",
        "00a41f7c @ 2.3",
        "17. @",
        "Puzzle 1: @",
        "@ ED=1.2/1.2/1.2",
        "https://example.org/?grid=@",
        "12\n@",
        "{\"id\": 3, \"puzzle\": \"@\"}",
    ] {
        for grid in [SMALL, LARGE] {
            let text = format!("{}\n{SMALL_SOLVED}", form.replace('@', grid));
            assert_eq!(grids(&text), [&dotted(grid), SMALL_SOLVED], "{text}");
        }
    }
}

#[test]
fn other_layouts_give_the_same_puzzle() {
    for text in [
        "1.3. # top row\n.4.. // second\n2..3\n...1",
        "[[1,0,3,0], # top row\n[0,4,0,0],\n[2,0,0,3],\n[0,0,0,1]]",
        "int grid[4][4] = {\n{1,0,3,0},\n{0,4,0,0},\n{2,0,0,3},\n{0,0,0,1}};",
        "1, -1, 3, -1\n-1, 4, -1, -1\n2, -1, -1, 3\n-1, -1, -1, 1",
        "[[1. 0. 3. 0.]\n [0. 4. 0. 0.]\n [2. 0. 0. 3.]\n [0. 0. 0. 1.]]",
        "1 −1 3 −1\n−1 4 −1 −1\n2 −1 −1 3\n−1 −1 −1 1",
        "A,B,C,D\n1,,3,\n,4,,\n2,,,3\n,,,1",
        "1.3./.4../2..3/...1",
        "1.3..4..2..3…1",
        "1-3-\n-4--\n----\n2--3\n---1",
        "|  |  |  |  |\n|--|--|--|--|\n|1 |  |3 |  |\n|  |4 |  |  |\n|2 |  |  |3 |\n|  |  |  |1 |",
        "1 |   | 3 |\n  | 4 |   |\n2 |   |   | 3\n  |   |   | 1",
        "Puzzle: 1.3..4..2..3...1\nSolution: 1234341221434321",
        "1234341221434321 1.3..4..2..3...1",
        "#ARuud\n#B03-08-2006\n[Puzzle]\n1.3.\n.4..\n2..3\n...1\n[State]\n123.\n.4..\n2..3\n...1",
        "1X!3X\nX4!XX\n-----\n2X!X3\nXX!X1",
    ] {
        assert_eq!(grids(text), [SMALL], "{text}");
    }
}

#[test]
fn a_few_clues_are_no_2x2() {
    assert_eq!(grids("1-2-\n----\n----\n----"), ["1.2............."]);
    let frame = "| 1 |   |   |   |\n|   |   | 2 |   |\n|   | 1 |   |   |\n|   |   |   | 2 |";
    assert_eq!(grids(frame), ["1.....2..1.....2"]);
    assert!(error("| 1 |   | 2 |   |\n|   | 1 |   | 2 |\n|   |   |   |   |").contains("a dot"));
    assert!(error("1\n  2\n 1\n   2").contains("a dot"));
    assert_eq!(grids("1\n2\n2\n1"), ["1221"]);
}

#[test]
fn four_2x2s_are_no_4x4() {
    assert_eq!(grids(&"1.\n..\n\n".repeat(4)), ["1..."; 4]);
}

#[test]
fn a_surprising_reading_has_a_notice() {
    assert!(read("0 .\n. .").notices[0].contains("Each 0 was read as a blank"));
    assert!(read(&"XXXX\n".repeat(4)).notices[0].contains("pieces:"));
    assert!(read("1111\n1001\n1001\n1111").notices[0].contains("pieces:"));
    for text in [SMALL, LARGE, "11..............", "1x3x\nx4xx\n2xx3\nxxx1"] {
        assert!(read(text).notices.is_empty(), "{text}");
    }
}

#[test]
fn a_faulty_line_of_a_collection_is_named() {
    for faulty in [&SMALL[1..], &SMALL[3..], "1.3..4..2..3...5", "1.3..4..2q.3...1", &LARGE[..40]] {
        for remark in ["", " # easy one"] {
            let text = format!("{SMALL}\n{faulty}{remark}\n{SMALL}");
            assert!(error(&text).starts_with("Line 2: "), "{text}");
        }
    }
    assert!(error(&format!("{SMALL}\n{} easy", &SMALL[3..])).starts_with("Line 2: "));
    assert!(error(&format!("{} 2", &SMALL[1..])).contains("15 cells"));
    assert!(error("1,(1),3,(1)\n,4,,\n2,,,3\n,,,1").contains("parentheses"));
}

#[test]
fn other_things_made_of_digits_are_no_sudoku() {
    for text in [
        "OPENQASM 2.0;\nqreg q[2];\ncreg c[2];\nh q[0];\nh q[1];",
        "p cnf 2 2\n1 -2 0\n-1 2 0",
        "p edge 11 2\ne 10 11\ne 11 12",
        "1 -2 0",
        "Dear all,\nthe meeting is in\n2012\nor perhaps\na year later.\nYours,\nAda",
        "2*x1",
        "x1 + x2",
        "[[-1, 2], [2, -1]]",
        "-1 2 0 0\n0 -1 2 0\n0 0 -1 2\n0 0 0 -1",
        "1,2,3\n4,5,6\n7,8,9",
        "0.12 0.34\n0.21 1.00",
        "[[1. 2.]\n [0. 1.]]",
        "1e+15,2\n3,4",
        "4 5\n1 2 7\n2 3 -4\n3 4 2\n1 4 1\n1 3 3",
        "1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n2 1\n3 1",
        "1-2, 2-3, 3-1",
        "(0,1),(1,2)",
    ] {
        assert_eq!(best_fit(text), Fit::No, "{text}");
    }
    for text in [&SMALL[1..], "123412341234123", "..34\n341\n2143\n4321", "..34\n3412\n21q3\n4321"]
    {
        assert_eq!(best_fit(text), Fit::Near, "{text}");
    }
    // The first release read these, so they stay.
    for text in ["1,2\n2,1", "[[1, 1], [0, 0]]", "1 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0", "1\t2\n\t"] {
        assert_eq!(best_fit(text), Fit::Sure, "{text}");
    }
}

#[test]
fn a_long_text_is_told_by_its_start() {
    for (part, name) in [(format!("{LARGE}\n"), "sudoku"), (format!("{LARGE},3\n"), "sudoku-csv")] {
        let text = part.repeat(20_000);
        assert_eq!((best_fit(&text), reader_of(&text).name), (Fit::Sure, name));
    }
    assert_eq!(grids(&"Grid 1\n1030\n0400\n2003\n0001\n".repeat(2000)).len(), 2000);
}

#[test]
fn a_table_gives_its_puzzles_and_not_their_solutions() {
    for form in [
        "@,$",
        "quizzes,solutions\n@,$",
        "Puzzle\tSolution\r\n@\t$\r\n",
        "id,puzzle,solution,clues,difficulty\n1,@,$,27,2.2",
        "\"solution\";\"note\";\"puzzle\"\n\"$\";\"easy; for 1,5 points\";\"@\"",
        "Week 3,,\n,,\n,p,s\n0,@,$\n,,",
    ] {
        for (grid, solution) in [(SMALL, SMALL_SOLVED), (LARGE, LARGE_SOLVED)] {
            let text = form.replace('@', grid).replace('$', solution);
            assert_eq!(reader_of(&text).name, "sudoku-csv", "{text}");
            assert_eq!(grids(&text), [dotted(grid)], "{text}");
        }
    }
    assert_eq!(grids("id,puzzle\n7,\"[[1,0,3,0],[0,4,0,0],[2,0,0,3],[0,0,0,1]]\""), [SMALL]);
    assert!(error(&format!("id,puzzle\n1,{SMALL}\n2,\n3,{SMALL}")).starts_with("Line 3: "));
}

#[test]
fn a_spreadsheets_damage_is_named() {
    for text in ["quizzes,solutions\n4.3E+78,8.64E+80", "4,3E+78;8,6E+80", "Puzzle\n3.21E+14"] {
        assert!(error(text).contains("a spreadsheet has turned this grid into"), "{text}");
    }
    for text in [
        format!("{},{LARGE_SOLVED}", &LARGE[1..]),
        format!("puzzle,solution\n{SMALL},{SMALL_SOLVED}\n341200004321,{SMALL_SOLVED}"),
        LARGE[1..].into(),
    ] {
        assert!(error(&text).contains("leading zeros"), "{text}");
    }
}

#[test]
fn opensudoku_gives_its_games() {
    let games = format!("<game data='{LARGE}' />\n<game data=\"{LARGE_SOLVED}\"></game>");
    let file =
        |inside: &str| format!("<?xml version=\"1.0\"?>\n<opensudoku>\n{inside}</opensudoku>");
    let text = file(&format!("<name>2012</name><!-- <game data='{LARGE}'/> -->{games}"));
    assert_eq!(reader_of(&text).name, "opensudoku");
    assert_eq!(grids(&text), [&dotted(LARGE), LARGE_SOLVED]);
    assert!(error(&file("<game data='123'/>")).starts_with("Line 3: "));
    assert!(error(&file("<game")).contains("XML"));
    for level in ["<a>", "<a b='/>'>", "<a><!-- </a> -->"] {
        assert!(error(&file(&level.repeat(100_000))).contains("16 levels"), "{level}");
    }

    // A saved game in which the player has filled every blank.
    let cell = |(clue, digit)| format!("{digit}|-|{}|", u8::from(clue == '0'));
    let cells: String = LARGE.chars().zip(LARGE_SOLVED.chars()).map(cell).collect();
    let saved = file(&format!("<folder><game data='version: 1&#10;{cells}'/></folder>"));
    assert_eq!(grids(&saved), [dotted(LARGE)]);
    assert!(read(&saved).notices[0].contains("player"));
}

#[test]
fn candidates_and_a_players_digits_are_blanks() {
    let rows = |blank: &str| {
        let cell = |digit: char| if digit == '0' { blank.into() } else { digit.to_string() };
        let cells: Vec<String> = LARGE.chars().map(cell).collect();
        cells.chunks(9).map(|row| row.join(" ")).collect::<Vec<_>>()
    };
    let framed = format!("*-----*\n| {} |\n*-----*", rows("189").join(" |\n| "));
    for text in [rows("123456789").join("\n"), rows("u1").join("\r\n"), framed] {
        assert_eq!(reader_of(&text).name, "sdx", "{text}");
        assert_eq!(grids(&text), [dotted(LARGE)], "{text}");
    }
    assert!(error(&rows("19")[..8].join("\n")).contains("8 rows"));
}

/// A solved grid with its digits renamed, of which some are kept.
fn puzzle(side: usize) -> impl Strategy<Value = Sudoku> {
    let digits = Just((1..=side as u8).collect::<Vec<_>>()).prop_shuffle();
    let kept = prop::collection::vec(prop::bool::weighted(0.3), side * side);
    (digits, kept).prop_map(move |(digits, kept)| {
        let size = side.isqrt();
        let digit = |cell: usize| {
            let row = cell / side;
            digits[(size * (row % size) + row / size + cell) % side]
        };
        // A clue on one side of the diagonal alone keeps it from looking like a matrix.
        let is_clue = |cell: usize| cell == 1 || (kept[cell] && cell != side);
        let cells = (0..side * side).map(|cell| if is_clue(cell) { digit(cell) } else { 0 });
        Sudoku::new(cells.collect()).unwrap()
    })
}

fn any_puzzle() -> impl Strategy<Value = Sudoku> {
    prop_oneof![puzzle(4), puzzle(9)]
}

fn written(grid: &Sudoku, blank: &str, between: &str) -> Vec<String> {
    let cell = |&digit: &u8| if digit == 0 { blank.into() } else { digit.to_string() };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(between);
    grid.cells().chunks(grid.side()).map(row).collect()
}

fn framed(grid: &Sudoku, blank: &str, box_side: usize) -> String {
    let rule = format!("+{}\n", "---+".repeat(grid.side() / box_side));
    let row = |row: &String| {
        let cells: Vec<String> = row.chars().map(String::from).collect();
        let boxes: Vec<String> = cells.chunks(box_side).map(|cells| cells.join(" ")).collect();
        format!("| {} |\n", boxes.join(" | "))
    };
    let band = |rows: &[String]| rows.iter().map(row).collect::<String>() + &rule;
    rule.clone() + &written(grid, blank, "").chunks(box_side).map(band).collect::<String>()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn rows_read_back(
        grid in any_puzzle(),
        blank in "[.0_*xX?-]",
        between in "| |,|;|\t|, |\\|",
        end in "\n|\r\n|\r|  \n|\n\n| # a remark\n",
        title in "|Week 3\n|# 1234\n|\u{feff}",
    ) {
        let text = title + &written(&grid, &blank, &between).join(&end);
        prop_assert_eq!(read(&text).puzzles, [grid]);
    }

    #[test]
    fn tables_read_back(grid in any_puzzle(), blank in "|-1|None", between in ",|;|\t") {
        prop_assert_eq!(read(&written(&grid, &blank, &between).join("\n")).puzzles, [grid]);
    }

    #[test]
    fn frames_read_back(grid in any_puzzle(), blank in "[ .0-]", has_small_boxes: bool) {
        let box_side = if has_small_boxes { 1 } else { grid.side().isqrt() };
        prop_assert_eq!(read(&framed(&grid, &blank, box_side)).puzzles, [grid]);
    }

    #[test]
    fn a_collection_reads_alike_whole_and_by_lines(
        all in prop::collection::vec(any_puzzle(), 1..6),
        blank in "[.0_?-]",
        form in "([0-9a-f]{1,8} )?@( [0-9]\\.[0-9]| # week 3| hard)?|([0-9]{1,3},)?@,(\"a, b\"|2\\.5|[1-4]{16})",
        heading in "|puzzle\n|# 3 puzzles\n",
    ) {
        let line = |grid| form.replace('@', &written(grid, &blank, "").concat()) + "\n";
        let text = heading + &all.iter().map(line).collect::<String>();
        let read_line = reader_of(&text).read_line.unwrap();
        let by_lines: Vec<_> = text.lines().filter_map(|line| read_line(line).unwrap()).collect();
        prop_assert_eq!(&by_lines, &all);
        prop_assert_eq!(read(&text).puzzles, all);
    }

    #[test]
    fn no_text_upsets_a_reader(text in "([0-4.,;\t\n\\[\\] |#xué\"/+E-]|[0-4.]{15,17}|easy){0,40}") {
        for reader in readers() {
            (reader.fit)(text.as_str().into());
            if let Ok(contents) = (reader.read)(text.as_str().into()) {
                prop_assert!(!contents.puzzles.is_empty());
            }
        }
    }
}
