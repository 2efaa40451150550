//! The command line's grammar.

use std::path::PathBuf;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use qpuzzle_core::Format;
use qpuzzle_core::experiment::MAX_RUNS;
use qpuzzle_core::hardware::{Allowance, REGIONS};
use qpuzzle_core::input::{self, Hints};
use qpuzzle_core::solve::oracle::ENCODING;
use qpuzzle_course::homework::HomeworkSheet;

use crate::changes::{Changes, keys_of};

/// Where `qpuzzle serve` puts the page, unless it is told otherwise.
pub const LOCAL_PAGE: &str = "http://127.0.0.1:8080/";

const EXAMPLES: &str = "\
Examples:
  qpuzzle solve ..343.1221.343..                 Grover's search on a 4x4 Sudoku
  qpuzzle solve 5x8 --runs 100 --split qbsolv    the tiling paper's experiment
  qpuzzle solve tiny-8 --anneal-time 5 --json    a quantum anneal, simulated exactly
  qpuzzle count board.txt                        every tiling, by exact search
  qpuzzle check 2x2 *.qasm --csv marks.csv       mark a class's oracles
  qpuzzle export 2x2 --format qasm3              the circuit, for other tools
  qpuzzle link 6x10 --base https://example.edu/qpuzzle/
  qpuzzle course check lessons                   run every step of your own lessons
  qpuzzle serve                                  the page, at http://127.0.0.1:8080

Exit status: 0 solved or correct; 1 not found, impossible or not correct; 2 bad input or a failed
service; 130 or 143 interrupted.";

/// Solve puzzles with quantum algorithms, and see what is quantum about it.
#[derive(Parser)]
#[command(name = "qpuzzle", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Solve a puzzle
    Solve(Solve),
    /// Count a puzzle's solutions by exact search
    Count {
        #[command(flatten)]
        source: PuzzleArgument,
        #[command(flatten)]
        limit: TimeLimit,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Check oracles or whole searches, written in OpenQASM, against a puzzle
    Check(Check),
    /// Print a circuit, a QUBO, a figure or a figure's data
    Export {
        #[command(flatten)]
        source: PuzzleArgument,
        #[arg(long, value_parser = formats())]
        format: String,
        /// With svg or csv: amplitudes, counts, circuit, energy and so on; a wrong name lists them
        #[arg(long)]
        figure: Option<String>,
        #[command(flatten)]
        settings: Changes,
    },
    /// Print a link that opens a run in the page
    Link {
        #[command(flatten)]
        source: PuzzleArgument,
        /// The page's address
        #[arg(long, value_name = "URL", default_value = LOCAL_PAGE)]
        base: String,
        #[command(flatten)]
        settings: Changes,
    },
    /// Serve the page and the D-Wave proxy
    Serve(Serve),
    /// Work on a folder of lessons
    #[command(subcommand)]
    Course(Course),
    /// Give each student on a class list a link to their own homework
    Assign(Assign),
    /// Mark the homework that students have handed in
    Mark(Mark),
    /// Print a new puzzle: a Sudoku with one solution, or a board that has a tiling
    Generate {
        #[arg(value_parser = ["2x2", "4x4", "9x9", "tiling"])]
        kind: String,
        /// A Sudoku's blanks [default: half its cells]
        #[arg(long)]
        blanks: Option<usize>,
        /// A tiling's tetrominoes
        #[arg(long, default_value_t = 6)]
        pieces: usize,
        /// The same seed gives the same puzzle [default: random]
        #[arg(long)]
        seed: Option<u64>,
    },
    /// Compare every solver that fits on one puzzle
    Compare {
        #[command(flatten)]
        source: PuzzleArgument,
        #[command(flatten)]
        limit: TimeLimit,
        #[command(flatten)]
        settings: Changes,
    },
    /// List the named puzzles
    Presets,
    /// List the past runs on D-Wave that were kept without --save
    Runs,
    /// List the D-Wave solvers that your token can use
    Solvers {
        #[command(flatten)]
        region: DwaveRegion,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum Course {
    /// Run every step, and name each stale number and bad setting by file and line
    Check {
        /// A folder of lessons in Markdown, or one lesson
        folder: PathBuf,
        /// Give up on a lesson after this long
        #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds, allow_hyphen_values = true)]
        time_limit: f64,
    },
}

#[derive(Args)]
pub struct Assign {
    /// The class list: a CSV file with a column of ids, or one id on each line
    pub roster: PathBuf,
    /// The homework to set
    #[arg(long, value_name = "NAME", value_parser = sheets())]
    pub sheet: HomeworkSheet,
    /// Any words. With a student's id, they decide the student's variant
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    pub secret: String,
    /// The folder for links.csv and the key
    #[arg(long, value_name = "FOLDER")]
    pub out: PathBuf,
    /// The address at which the students reach the page
    #[arg(long, value_name = "URL", default_value = LOCAL_PAGE)]
    pub base: String,
    /// The heading of the ids' column, or its number from 1 [default: found from the headings]
    #[arg(long, value_name = "NAME")]
    pub id_column: Option<String>,
}

#[derive(Args)]
pub struct Mark {
    /// The folder that `qpuzzle assign` wrote
    pub folder: PathBuf,
    /// The students' files, or folders that hold them
    #[arg(value_name = "HAND-IN", required = true)]
    pub hand_ins: Vec<PathBuf>,
    /// Write the marks and reasons to this file [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
}

fn sheets() -> impl TypedValueParser<Value = HomeworkSheet> {
    PossibleValuesParser::new(HomeworkSheet::ALL.map(HomeworkSheet::name)).try_map(|name| {
        HomeworkSheet::ALL
            .into_iter()
            .find(|sheet| sheet.name() == name)
            .ok_or("there is no such sheet")
    })
}

#[derive(Args)]
pub struct TimeLimit {
    /// Stop after this long, and print what there is by then
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_hyphen_values = true)]
    pub time_limit: Option<f64>,
}

#[derive(Args, Clone)]
pub struct PuzzleArgument {
    /// A file, - for standard input, a preset's name, a link, a Sudoku on one line, or "marked: 101"
    pub puzzle: String,
    /// Which puzzle to take from a file of several, from 1; with solve and count, "all" takes each
    #[arg(long, value_name = "N|all", value_parser = pick)]
    pub pick: Option<Pick>,
    #[arg(long, value_name = "NAME", help = read_as_help())]
    pub read_as: Option<String>,
    /// Seek the highest value of the objective, not the lowest
    #[arg(long, alias = "maximize")]
    pub maximise: bool,
    /// Colour a graph with this many colours
    #[arg(long, alias = "colors", value_name = "K")]
    pub colours: Option<u32>,
}

impl PuzzleArgument {
    pub fn hints(&self) -> Hints {
        Hints { read_as: self.read_as.clone(), maximise: self.maximise, colours: self.colours }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    /// From 1.
    One(usize),
    All,
}

fn pick(text: &str) -> Result<Pick, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(Pick::All);
    }
    let number = text.parse().ok().filter(|&number| number > 0);
    number.map(Pick::One).ok_or("it must be a number from 1, or “all”")
}

fn read_as_help() -> String {
    let names: Vec<String> = input::formats().into_iter().map(|format| format.name).collect();
    format!("The text's format, where it does not say: {}", names.join(", "))
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub source: PuzzleArgument,
    /// Runs, with seeds counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_RUNS)))]
    pub runs: u32,
    /// Threads for several runs [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Stop after this long, counting the reading, the building and all runs
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_hyphen_values = true)]
    pub time_limit: Option<f64>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Also write one line for each run to this file
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Changes,
    #[command(flatten)]
    pub hardware: Hardware,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub source: PuzzleArgument,
    /// Files of OpenQASM 2 or 3, or - for standard input [default: the circuit in the link]
    #[arg(value_name = "CIRCUIT")]
    pub circuits: Vec<PathBuf>,
    /// How blanks become qubits [default: pruned on 9x9, else plain]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = keys_of(&ENCODING.declaration))]
    pub encoding: Option<String>,
    /// Judge each circuit as a whole search, even if it measures nothing
    #[arg(long)]
    pub whole: bool,
    /// The search qubits in order, such as 2,1,0 or var[1],var[2] or a register [default: the first]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = qubit_name)]
    pub search_qubits: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Also write one line for each circuit to this file
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
}

fn qubit_name(text: &str) -> Result<String, &'static str> {
    let name = text.trim();
    let is_in_name = |symbol: char| symbol.is_alphanumeric() || "_$[]".contains(symbol);
    match !name.is_empty() && name.chars().all(is_in_name) {
        true => Ok(name.into()),
        false => Err("list places from 0 or names such as q[3], with commas between"),
    }
}

#[derive(Args)]
#[command(next_help_heading = "D-Wave (the token comes from DWAVE_API_TOKEN or dwave.conf)")]
pub struct Hardware {
    /// The most jobs to submit
    #[arg(long, value_name = "N", default_value_t = Allowance::default().max_jobs)]
    pub max_jobs: u32,
    /// The most QPU time to spend
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(default_value_t = Allowance::default().max_qpu_seconds)]
    pub max_qpu_seconds: f64,
    /// A name from `qpuzzle solvers` [default: the best on offer]
    #[arg(long, value_name = "NAME")]
    pub dwave_solver: Option<String>,
    #[command(flatten)]
    pub region: DwaveRegion,
    /// Keep the run in this file, which `solve` and the page reopen [default: see `qpuzzle runs`]
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

#[derive(Args)]
pub struct DwaveRegion {
    /// D-Wave's region, unless DWAVE_API_ENDPOINT is set [default: as configured, else na-west-1]
    #[arg(long, value_parser = REGIONS)]
    pub dwave_region: Option<String>,
}

#[derive(Args)]
pub struct Serve {
    /// The address to listen on; 0.0.0.0 lets other devices in
    #[arg(long, default_value = "127.0.0.1")]
    pub host: String,
    /// The port; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    pub port: u16,
    /// Forward to this Solver API, not to D-Wave's regions
    #[arg(long, value_name = "URL")]
    pub dwave_endpoint: Option<String>,
    /// Let pages from this origin use the proxy; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    pub allow_origin: Vec<String>,
    /// Serve the built page from this folder
    #[arg(long, value_name = "FOLDER")]
    pub site: Option<PathBuf>,
    /// Also serve the lessons in this folder, as your own course
    #[arg(long, value_name = "FOLDER")]
    pub course: Option<PathBuf>,
}

fn formats() -> PossibleValuesParser {
    PossibleValuesParser::new(Format::ALL.map(|names| names.key).into_iter().chain(["svg", "csv"]))
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| *seconds > 0.0 && *seconds <= 1e6)
        .ok_or("it must be a number of seconds above 0, up to 1000000")
}
