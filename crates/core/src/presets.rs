//! Named puzzles to start from.

use qpuzzle_solve::amplify::ORACLE;

use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::run::Run;

#[derive(Clone, Copy, Debug)]
pub struct Preset {
    pub name: &'static str,
    pub group: &'static str,
    pub title: &'static str,
    text: &'static str,
    settings: &'static [(&'static str, &'static str)],
}

impl Preset {
    /// The preset of a run's puzzle. Texts are compared, since reading every preset is slow.
    pub fn of(run: &Run) -> Option<&'static Self> {
        let text = run.puzzle.to_text().replace('\n', "");
        let same = PRESETS.iter().filter(|preset| preset.text.replace('\n', "") == text);
        same.min_by_key(|preset| {
            !preset.run().is_ok_and(|own| own.get(&ORACLE) == run.get(&ORACLE))
        })
    }

    pub fn run(&self) -> Result<Run, Error> {
        let mut run = Run::new(Puzzle::from_own_text(self.text)?);
        self.settings.iter().try_for_each(|(key, value)| run.set(key, value))?;
        Ok(run)
    }
}

impl Run {
    /// The run that `qpuzzle presets` lists under this name.
    pub fn preset(name: &str) -> Option<Self> {
        PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))?.run().ok()
    }
}

macro_rules! presets {
    ($($group:literal {
        $($name:literal $title:literal $text:literal $($key:literal = $value:literal)*;)*
    })*) => {
        &[$($(Preset {
            name: $name,
            group: $group,
            title: $title,
            text: $text,
            settings: &[$(($key, $value)),*],
        },)*)*]
    };
}

pub const PRESETS: &[Preset] = presets! {
    "Small Sudoku" {
        "2x2" "2x2 Sudoku, empty" "....";
        "2x2-half" "2x2 Sudoku, half the states right" "122.";
        "2x2-none" "2x2 Sudoku, no solution" "1..2";
        "paper-circuit" "2x2, a published circuit" "...." "oracle" = "paper";
        "paper-circuit-repaired" "2x2, that circuit repaired" "...." "oracle" = "paper-repaired";
    }
    "4x4 Sudoku" {
        "4x4-2" "4x4 Sudoku, 2 blanks" "..34341221434321";
        "4x4-3" "4x4 Sudoku, 3 blanks" "..343.1221434321";
        "4x4-4" "4x4 Sudoku, two solutions" ".2.4.4.221434321";
        "4x4-6" "4x4 Sudoku, 6 blanks" "..343.1221.343..";
        "4x4-8" "4x4 Sudoku, 8 blanks" "..343.1.2..343..";
        "4x4-10" "4x4 Sudoku, 10 blanks" "1.3..4..2..3...1";
        "4x4-12" "4x4 Sudoku, 12 blanks" "1.....2..3.....4";
        "4x4-empty" "4x4 Sudoku, empty" "................";
    }
    "9x9 Sudoku" {
        "9x9-late" "9x9 Sudoku, nearly done"
            "..4.61.79.7195.2.6.8672..35645.82...8136.7452...43.61846..1972.5.7.4698.19.87.5..";
        "9x9" "9x9 Sudoku, newspaper size"
            "....39....391........4..83.6..8..92.5.2...7.4.93..1..8.67..8........347....71....";
    }
    "Tetrominoes" {
        "5x8" "5x8 tetrominoes" "board: 5x8\npieces: tetrominoes x2";
        "4x10" "4x10 tetrominoes" "board: 4x10\npieces: tetrominoes x2";
        "4x5" "4x5 tetrominoes, impossible" "board: 4x5\npieces: tetrominoes";
    }
    "Pentominoes" {
        "6x10" "6x10 pentominoes" "board: 6x10\npieces: pentominoes" "model" = "strong";
        "5x12" "5x12 pentominoes" "board: 5x12\npieces: pentominoes" "model" = "strong";
        "4x15" "4x15 pentominoes" "board: 4x15\npieces: pentominoes" "model" = "strong";
        "3x20" "3x20 pentominoes" "board: 3x20\npieces: pentominoes" "model" = "strong";
        "8x8" "8x8 pentominoes, with a hole"
            "########\n########\n########\n###..###\n###..###\n\
             ########\n########\n########\npieces: pentominoes"
            "model" = "strong";
    }
    "Tiny boards, for exact quantum dynamics" {
        "tiny-3" "Two squares, 3 qubits" "board: 2x4\npieces: O4 x2" "solver" = "adiabatic";
        "tiny-7" "Three dominoes, 7 qubits" "board: 2x3\npieces: I2 x3" "solver" = "adiabatic";
        "tiny-8" "Two Ls, 8 qubits" "board: 2x4\npieces: L4 x2" "solver" = "adiabatic";
        "tiny-9" "Square and domino, 9 qubits" "board: 2x3\npieces: O4, I2" "solver" = "adiabatic";
        "tiny-12" "A ring, 12 qubits"
            "###\n#.#\n###\npieces: I3 x2, O1 x2" "solver" = "adiabatic";
        "tiny-16" "Squares and bars, 16 qubits" "board: 2x7\npieces: O4 x2, I3 x2" "solver" = "adiabatic";
        "tiny-20" "Square and corners, 20 qubits" "board: 2x5\npieces: O4, L3 x2" "solver" = "adiabatic";
    }
    "Marked strings" {
        "marked-3" "One marked string of 8" "marked: 101";
        "marked-6" "Three marked strings of 64" "marked: 001101, 101010, 111000";
    }
};
