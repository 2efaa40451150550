use qpuzzle_puzzle::marked::Marked;
use qpuzzle_puzzle::{Kind, Problem};

fn is_marked(text: &str) -> bool {
    (Marked::TEXT.unwrap().fit)(text.into()) == qpuzzle_puzzle::Fit::Sure
}

fn read(text: &str) -> Result<String, String> {
    assert!(is_marked(text), "{text}");
    (Marked::TEXT.unwrap().read)(text.into())
        .map(|all| all.puzzles[0].to_text())
        .map_err(|error| error.to_string())
}

#[test]
fn strings_are_read_as_people_write_them() {
    for text in [
        "MARKED :101,110,101",
        "\u{feff}title: Two of eight\r\n// a comment\r\nmarked: 101 110 # both\r\n",
        "Two of eight\nmarked:\n101\n110",
        "marked: 101\nmarked: 110",
        "marked: ['101', '110']",
        "marked: |101⟩; |110>",
        "marked: 0b101, 0b110",
        "\"marked: 101\",110,,",
        "marked：１０１\t１１０",
    ] {
        assert_eq!(read(text).as_deref(), Ok("marked: 101, 110"), "{text}");
    }
    assert_eq!(read("marked: 0, 1").as_deref(), Ok("marked: 0, 1"));
}

#[test]
fn a_fault_is_named_with_its_line() {
    let too_many: Vec<String> = (0..1001).map(|number| format!("{number:010b}")).collect();
    for (text, start) in [
        ("marked:", "Line 1: no string is marked"),
        ("marked: 102", "Line 1: “102” is not a string of bits"),
        ("marked: 101\n\n11", "Line 3: “101” and “11” differ in length"),
        ("marked: 1 0 1", "Line 1: this could be the one string “101”"),
        ("marked: 101\nxyz", "Line 2: this is not part of the puzzle"),
        (&format!("marked: {}", "1".repeat(65)), "Line 1: this string has 65 bits; the limit"),
        (&format!("marked: {}", too_many.join(",")), "Line 1: the limit is 1000"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn a_sudoku_under_such_a_title_stays_a_sudoku() {
    for text in ["Marked: hard\n1000\n0010\n0000\n0000", "Marked: 1\n..34\n3412\n2143\n4321"] {
        assert!(!is_marked(text), "{text}");
    }
}

#[test]
fn the_longest_strings_survive_packing() {
    let list = format!("{}, {}", "0".repeat(64), "1".repeat(64));
    let marked = Marked::from_list(&list).unwrap();
    assert_eq!(Marked::unpack(marked.pack().unwrap()), Ok(marked));
}
