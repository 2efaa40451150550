//! Files as people have them, through the command: formats, hints, `--pick` and long collections.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

/// Each has one solution, whose first row is `1234` or `4321`.
const FIRST: &str = "..34341221434321\n";
const SECOND: &str = "..21214334121234\n";
const IMPOSSIBLE: &str = "11..............\n";
/// So many lines of 4x4s are past the limit on a text that is held.
const MANY: usize = 70_000;

struct Finished {
    exit: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Finished {
    fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn object(&self) -> Value {
        self.objects().pop().unwrap_or_else(|| panic!("{}", self.stderr))
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        assert_eq!((self.exit, self.stdout.as_str()), (Some(2), ""), "{}", self.stderr);
        assert!(self.stderr.contains(words), "{}", self.stderr);
    }
}

fn inputs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/inputs")
}

/// Spaces divide the arguments. It gets no token, so it cannot reach D-Wave.
fn start(line: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qpuzzle"));
    command.args(line.split_whitespace()).current_dir(inputs()).env_remove("DWAVE_API_TOKEN");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn run(line: &str, input: impl Into<Vec<u8>>) -> Finished {
    let mut child = start(line);
    let mut stdin = child.stdin.take().unwrap();
    let input = input.into();
    // The command may stop reading early.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    Finished {
        exit: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[test]
fn each_sample_file_gives_its_known_result() {
    let cases: Vec<Value> =
        serde_json::from_slice(&std::fs::read(inputs().join("expected.json")).unwrap()).unwrap();
    let mut differences = Vec::new();
    for case in cases {
        let file = case["file"].as_str().unwrap();
        let finished = run(&format!("{} {file} --json", case["command"].as_str().unwrap()), "");
        let mut printed = finished.objects().pop().unwrap_or_default();
        printed["notice"] = json!(!finished.stderr.is_empty());
        for (key, expected) in case["expect"].as_object().unwrap() {
            let found = &printed[key];
            let is_same_number = expected.is_number() && found.as_f64() == expected.as_f64();
            if !(found == expected || is_same_number) || !printed["read_as"].is_string() {
                differences
                    .push(format!("{file}: {key} is {found}, not {expected}. {}", finished.stderr));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn a_result_says_how_its_text_was_read() {
    let link = run("link 2x2", "").stdout;
    for (puzzle, name) in
        [("2x2", "preset"), (&link, "link"), ("....", "sudoku"), ("qubo.coo", "coo")]
    {
        for verb in ["solve", "count"] {
            assert_eq!(run(&format!("{verb} {puzzle} --json"), "").object()["read_as"], name);
            assert!(
                run(&format!("{verb} {puzzle} --read-as {name}"), "").stdout.contains("Read as")
            );
        }
    }
}

#[test]
fn a_question_names_the_flags_that_answer_it() {
    run("solve more/pairs.sparse", "").assert_refused("--read-as biqmac or --read-as mqlib");
    run("count more/triangle.col", "").assert_refused("--colours K");
    // The triangle has 3! colourings, and the lone node any of 3 colours.
    assert_eq!(run("count more/triangle.col --colors 3 --json", "").object()["solutions"], 18);
}

#[test]
fn hints_change_the_puzzle_of_a_link() {
    let link = run("link more/triangle.col --colours 3", "").stdout;
    assert_eq!(
        run(&format!("count {link} --colours 4 --json"), "").object()["solutions"],
        4 * 3 * 2 * 4
    );
    let cut = run(&format!("solve {link} --read-as maxcut --solver exact --json"), "").object();
    assert_eq!(cut["cut"].as_f64(), Some(2.0));
}

#[test]
fn a_hint_with_no_effect_is_named() {
    let finished = run("solve 2x2 --maximise --colours 3 --pick 2 --json", "");
    assert_eq!(finished.object()["ignored"], json!(["colours", "maximise", "pick"]));
    assert!(finished.stderr.contains("--maximise has no effect"));
    run("solve 2x2 --read-as tiling", "").assert_refused("taken for a tiling");
}

#[test]
fn pick_all_prints_a_line_for_each_and_exits_with_the_worst() {
    let solve =
        |text: &[&str]| run("solve - --pick all --solver exact --json --shots 5", text.concat());
    assert_eq!(solve(&[FIRST, SECOND]).exit, Some(0));
    let finished = solve(&[FIRST, IMPOSSIBLE, SECOND]);
    assert_eq!((finished.exit, finished.stderr.matches("--shots").count()), (Some(1), 1));

    let finished = solve(&[FIRST, FIRST, "..3434122143432\n", SECOND]);
    let objects = finished.objects();
    assert_eq!((finished.exit, objects.len()), (Some(2), 4));
    assert!(objects[2]["error"].as_str().unwrap().starts_with("Line 3"));
    assert_eq!((&objects[3]["problem"], &objects[3]["grid"][0]), (&json!(4), &json!("4321")));
}

#[test]
fn pick_all_neither_spends_quota_nor_writes_over_a_file() {
    let two = [FIRST, SECOND].concat();
    run("solve - --pick all --solver DWAVE", &*two).assert_refused("one puzzle at a time");
    run("solve - --pick all --csv unwritten.csv", &*two).assert_refused("--csv");
    run("export - --pick all --format qubo", &*two).assert_refused("solve and count");
    run("solve - --pick all --shots 0", &*two).assert_refused("from 1");
}

#[test]
fn a_long_collection_is_picked_from_in_any_encoding() {
    let text = format!("# Set 1\n{}{SECOND}", FIRST.repeat(MANY));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.replace('\n', "\r").into_bytes(), windows.into_bytes(), utf16] {
        let solved = run(&format!("solve - --pick {} --json", MANY + 1), bytes).object();
        assert_eq!(solved["grid"][0], "4321");
    }
    run("solve -", &*text).assert_refused("--pick");
    run("solve - --pick 80000", &*text).assert_refused("70,001 puzzles");
    run("solve - --pick 80000", text + &"1".repeat(70_000)).assert_refused("line 70003 is longer");
}

#[test]
fn an_endless_collection_ends_quietly_with_its_reader() {
    let mut child = start("count - --pick all --json");
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || while stdin.write_all(FIRST.repeat(1000).as_bytes()).is_ok() {});
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.contains("\"solutions\":1"), "{first}");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
