//! A small program against each documented item. Later releases must compile and pass it as it is.

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::Arc;

use qpuzzle_core::{
    Answer, Error, Format, Job, Opened, Outcome, Plan, Progress, Puzzle, Run, Status, Step,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

const SUDOKU: &str = "..34\n3412\n2143\n4321";
const TILING: &str = "board: 2x3\npieces: O4, I2\npin I2: r1c1 r2c1";
const SPINS: &str = include_str!("../../../tests/formats/release-1/puzzles/spins.json");

fn run_with(solver: &str, text: &str) -> Run {
    let mut run = Run::new(text.parse().unwrap());
    run.set("solver", solver).unwrap();
    run
}

fn answer_by(solver: &str, text: &str) -> Answer {
    run_with(solver, text).solve().unwrap().answer.unwrap()
}

#[track_caller]
fn assert_survives_json<T: Debug + PartialEq + Serialize + DeserializeOwned>(value: T) {
    let text = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value);
}

#[test]
fn types_keep_their_traits() {
    fn is_shared<T: Send + Sync + Unpin + 'static>() {}
    fn is_value<T: Clone + Debug + PartialEq + Send + Sync + Unpin + 'static>() {}
    fn is_plain<T: Copy + Eq>() {}
    fn is_error<T: std::error::Error + Display>() {}
    fn is_parsed<T: FromStr<Err = Error>>() {}
    fn is_cloned<T: Clone>() {}
    fn is_debugged<T: Debug>() {}

    is_value::<Answer>();
    is_value::<Error>();
    is_value::<Format>();
    is_value::<Opened>();
    is_value::<Outcome>();
    is_value::<Progress>();
    is_value::<Puzzle>();
    is_value::<Run>();
    is_value::<Status>();
    is_plain::<Format>();
    is_plain::<Status>();
    is_error::<Error>();
    is_parsed::<Puzzle>();
    is_shared::<Plan>();
    is_cloned::<Plan>();
    is_shared::<Step>();
    is_debugged::<Step>();
}

#[test]
fn functions_keep_their_signatures() {
    let _: fn(Puzzle) -> Run = Run::new;
    let _: fn(&str) -> Option<Run> = Run::preset;
    let _: fn(&mut Run, &str, &str) -> Result<(), Error> = Run::set;
    let _: fn(&Run) -> Result<Outcome, Error> = Run::solve;
    let _: fn(&Run, Format) -> Result<String, Error> = Run::export;
    let _: fn(&Run) -> Result<String, Error> = Run::to_link;
    let _: fn(&str) -> Result<Opened, Error> = Run::from_link;
    let _: fn(&str) -> bool = Run::is_link;
    let _: fn(&str) -> Result<Vec<Puzzle>, Error> = Puzzle::parse_all;
    let _: fn(&Puzzle, &Answer) -> bool = Puzzle::accepts;
    let _: fn(&Puzzle) -> String = Puzzle::to_text;
    let _: fn(&Run) -> Result<Plan, Error> = Plan::new;
    let _: fn(&Plan, u64) -> Result<Job, Error> = Plan::start;
    let _: fn(&mut Job) -> Result<Step, Error> = Job::advance;
    let _: fn(Job) -> Result<Outcome, Error> = Job::finish;
    let _: fn(Job) -> Outcome = Job::give_up;
    let _: fn(&Outcome) -> String = Outcome::verdict;
    let _: fn(Status) -> &'static str = Status::label;
    let _: fn(Status) -> &'static str = Status::key;
}

#[test]
fn values_survive_serde() {
    for text in [SUDOKU, TILING, SPINS] {
        let run = run_with("tabu", text);
        let outcome = run.solve().unwrap();
        assert_survives_json(run.puzzle.clone());
        assert_survives_json(run);
        assert_survives_json(outcome.answer.clone());
        assert_survives_json(outcome);
    }
    assert_survives_json(Status::NotFound);
    assert_survives_json(Format::BqmJson);
    assert_survives_json(Progress::default());
    assert_survives_json("123".parse::<Puzzle>().unwrap_err());
}

#[test]
fn a_sudoku_and_its_grid_can_be_read() {
    let puzzle: Puzzle = SUDOKU.parse().unwrap();
    let Puzzle::Sudoku(clues) = puzzle.clone() else { panic!("not a Sudoku") };
    assert_eq!(clues.side(), 4_usize);
    assert_eq!(clues.box_side(), Some(2));
    assert_eq!(clues.cells()[..4], [0_u8, 0, 3, 4]);
    assert_eq!(clues.blanks(), [0, 1]);
    assert_eq!(clues.candidates(0), [1]);
    assert_eq!(clues.cell_name(1), "r1c2");

    let Answer::Grid(grid) = answer_by("grover", SUDOKU) else { panic!("not a grid") };
    assert_eq!(grid.rows(), ["1234", "3412", "2143", "4321"]);
    assert_eq!(grid.to_line(), "1234341221434321");
    assert_eq!(clues.with([(0, 1), (1, 2)]), grid);
    assert!(clues.is_solved_by(&grid));
    assert!(puzzle.accepts(&Answer::Grid(grid)));
    assert!(!puzzle.accepts(&Answer::Grid(clues.clone())));
    assert_eq!(Puzzle::Sudoku(clues).to_text(), SUDOKU);
}

#[test]
fn a_tiling_and_its_pieces_can_be_read() {
    let puzzle: Puzzle = TILING.parse().unwrap();
    let Puzzle::Tiling(tiling) = puzzle.clone() else { panic!("not a tiling") };
    assert_eq!(tiling.board.rows(), 2_usize);
    assert_eq!(tiling.board.columns(), 3_usize);
    assert_eq!(tiling.board.cells().count(), 6);
    assert!(tiling.board.contains([1, 2]));
    assert!(tiling.flips && tiling.rotations);

    let Answer::Pieces(placed) = answer_by("exact", TILING) else { panic!("not pieces") };
    let cells: &Vec<[u8; 2]> = &placed[0].cells;
    assert_eq!(cells, &[[0, 1], [0, 2], [1, 1], [1, 2]]);
    let piece = &tiling.pieces[placed[0].piece];
    assert_eq!(piece.name, "O4");
    assert_eq!(piece.copies, 1_u32);
    assert_eq!(piece.shape.cells(), [[0, 0], [0, 1], [1, 0], [1, 1]]);
    assert_eq!(placed[1], tiling.pins[0]);
    assert!(placed.is_sorted());
    assert_eq!(tiling.describe(&placed[1]), "I2 on r1c1 r2c1");
    assert!(tiling.is_solved_by(&placed));
    assert!(!puzzle.accepts(&Answer::Pieces(placed[..1].to_vec())));
    assert!(puzzle.accepts(&Answer::Pieces(placed)));
    assert_eq!(Puzzle::Tiling(tiling).to_text().parse(), Ok(puzzle));
}

#[test]
fn a_tiling_that_was_changed_by_hand_is_checked() {
    let Ok(Puzzle::Tiling(mut tiling)) = TILING.parse() else { panic!("not a tiling") };
    tiling.pins[0].cells = vec![[0, 0], [1, 1]];
    let error = Error::from(tiling.check().unwrap_err());
    let refusal = Run::new(Puzzle::Tiling(tiling)).solve().unwrap_err();
    assert_eq!(refusal.to_string(), error.to_string());
}

#[test]
fn a_model_and_its_sample_can_be_read() {
    let Ok(Puzzle::Model(file)) = SPINS.parse() else { panic!("not a model") };
    assert!(file.spins);
    assert_eq!(file.labels.as_ref().unwrap(), &["\"a\"", "\"b\"", "\"c\""]);
    assert_eq!(file.terms.linear.len(), 3);

    let Answer::Ones(ones) = answer_by("tabu", SPINS) else { panic!("not ones") };
    assert_eq!(ones, [1_u32, 2]);
    assert_eq!(file.values(&ones), [-1_i8, 1, 1]);
    let puzzle = Puzzle::Model(Arc::clone(&file));
    assert!(puzzle.accepts(&Answer::Ones(ones)));
    assert_eq!(puzzle.to_text(), "");
}

#[test]
fn a_text_may_hold_several_puzzles() {
    let text = "..34341221434321\n..343.1221434321";
    let puzzles = Puzzle::parse_all(text).unwrap();
    assert_eq!(puzzles.len(), 2);
    assert_eq!(puzzles[0].to_text(), SUDOKU);
    assert!(text.parse::<Puzzle>().is_err());
}

#[test]
fn a_run_takes_another_puzzle_and_refuses_a_bad_setting() {
    let mut run = Run::preset("2x2").unwrap();
    run.puzzle = SUDOKU.parse().unwrap();
    assert_eq!(run, Run::new(SUDOKU.parse().unwrap()));
    assert_eq!(Run::preset("no such preset"), None);

    let error: Box<dyn std::error::Error + Send + Sync> = run.set("shots", "0").unwrap_err().into();
    assert!(error.to_string().contains("shots"));
    assert!(run.set("no-such-setting", "1").is_err());
}

#[test]
fn a_run_goes_into_a_link_and_back() {
    let run = run_with("exact", TILING);
    let link = run.to_link().unwrap();
    assert!(Run::is_link(&link));
    assert!(!Run::is_link(TILING));
    let Opened { run: opened, notice, .. } = Run::from_link(&link).unwrap();
    assert_eq!(opened, run);
    assert_eq!(notice, None::<String>);
    assert!(Run::from_link(&link[..link.len() - 1]).is_err());
}

#[test]
fn a_run_is_exported_in_each_format() {
    let run = Run::new(SUDOKU.parse().unwrap());
    let export = |format| run.export(format).unwrap();
    assert!(export(Format::Qasm2).starts_with("OPENQASM 2"));
    assert!(export(Format::Qasm3).starts_with("OPENQASM 3"));
    assert!(export(Format::Qiskit).contains("from qiskit"));
    assert!(export(Format::Qubo).contains("p qubo"));
    assert!(export(Format::BqmJson).contains("BinaryQuadraticModel"));
    assert!(export(Format::Ocean).contains("import dimod"));
}

#[test]
fn a_status_is_one_of_three() {
    for status in [Status::Solved, Status::NotFound, Status::Impossible] {
        let expected = match status {
            Status::Solved => ["Solved", "solved"],
            Status::NotFound => ["Not found", "not_found"],
            Status::Impossible => ["Impossible", "impossible"],
        };
        assert_eq!([status.label(), status.key()], expected);
    }
}

#[test]
fn an_outcome_gives_its_verdict() {
    let outcome = run_with("exact", "1..2").solve().unwrap();
    let Outcome { status, reason, answer, .. } = outcome.clone();
    assert_eq!(status, Status::Impossible);
    assert_eq!(answer, None::<Answer>);
    assert_eq!(outcome.verdict(), format!("Impossible: {reason}."));
}

#[test]
fn a_job_advances_to_the_outcome_of_its_seed() {
    let mut run = run_with("sa", "board: 5x8\npieces: tetrominoes x2");
    run.set("split", "region").unwrap();
    let plan = Plan::new(&run).unwrap();
    let mut job = plan.start(7).unwrap();
    let outcome: Box<Outcome> = loop {
        match job.advance().unwrap() {
            Step::Done(outcome) => break outcome,
            Step::Working(Progress { fraction, activity, .. }) => {
                assert!((0.0..=1.0_f64).contains(&fraction));
                assert_ne!(activity, String::new());
            }
            _ => {}
        }
    };
    assert_eq!(outcome.status, Status::Solved);

    let elsewhere = std::thread::spawn(move || plan.start(7)?.finish());
    assert_eq!(elsewhere.join().unwrap(), Ok(*outcome.clone()));
    run.set("seed", "7").unwrap();
    assert_eq!(run.solve().unwrap().answer, outcome.answer);
}

#[test]
fn a_job_can_be_given_up() {
    let plan = Plan::new(&Run::preset("5x8").unwrap()).unwrap();
    assert_eq!(plan.start(7).unwrap().give_up().status, Status::NotFound);
}
