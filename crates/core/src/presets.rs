//! Named puzzles to start from.

use qpuzzle_solve::amplify::ORACLE;
use qpuzzle_solve::methods;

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
            let is_split_form = |run: &Run| methods::is_split_form(run.method());
            let is_alike = |own: Run| {
                own.get(&ORACLE) == run.get(&ORACLE) && is_split_form(&own) == is_split_form(run)
            };
            !preset.run().is_ok_and(is_alike)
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
        "5x8-quantum" "5x8 tetrominoes, on 12 qubits" "board: 5x8\npieces: tetrominoes x2"
            "solver" = "adiabatic" "split" = "region" "sub-size" = "12";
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
    "Logic" {
        "3-sat" "3-SAT, eight clauses"
            "rule: a or b or c\nrule: not a or b or d\nrule: a or not b or not d\n\
             rule: not a or not c or d\nrule: not b or c or d\nrule: b or not c or not d\n\
             rule: not a or not b or not d\nrule: a or not c or d";
        "queens" "Four queens"
            "rule: exactly 1 of a1, a2, a3, a4\nrule: exactly 1 of b1, b2, b3, b4\n\
             rule: exactly 1 of c1, c2, c3, c4\nrule: exactly 1 of d1, d2, d3, d4\n\
             rule: at most 1 of a1, b1, c1, d1\nrule: at most 1 of a2, b2, c2, d2\n\
             rule: at most 1 of a3, b3, c3, d3\nrule: at most 1 of a4, b4, c4, d4\n\
             rule: at most 1 of a3, b4\nrule: at most 1 of a2, b3, c4\n\
             rule: at most 1 of a1, b2, c3, d4\nrule: at most 1 of b1, c2, d3\n\
             rule: at most 1 of c1, d2\nrule: at most 1 of a2, b1\n\
             rule: at most 1 of a3, b2, c1\nrule: at most 1 of a4, b3, c2, d1\n\
             rule: at most 1 of b4, c3, d2\nrule: at most 1 of c4, d3";
        "lights-out" "Lights Out, 3x3"
            "bits: a1 a2 a3 b1 b2 b3 c1 c2 c3\n\
             rule: a1 xor a2 xor b1\nrule: a1 xor a2 xor a3 xor b2\nrule: a2 xor a3 xor b3\n\
             rule: a1 xor b1 xor b2 xor c1\nrule: a2 xor b1 xor b2 xor b3 xor c2\n\
             rule: a3 xor b2 xor b3 xor c3\nrule: b1 xor c1 xor c2\n\
             rule: b2 xor c1 xor c2 xor c3\nrule: b3 xor c2 xor c3";
        "knapsack" "A knapsack of five things"
            "rule: 4tent + 3stove + 2rope + 2lamp + book <= 7\n\
             maximise: 8tent + 5stove + 4rope + 3lamp + 2book";
    }
    "Graphs" {
        "australia" "Colour the map of Australia"
            "nodes: WA, NT, SA, QLD, NSW, VIC, TAS\n\
             edges: WA-NT, WA-SA, NT-SA, NT-QLD, SA-QLD, SA-NSW, QLD-NSW, SA-VIC, NSW-VIC\n\
             colours: 3\n\
             at: WA 0 36, NT 38 0, SA 42 50, QLD 80 10, NSW 100 48, VIC 70 78, TAS 92 100";
        "triangle" "A triangle with a tail" "edges: A-B, B-C, C-A, C-D\ncolours: 3\ngiven: A = 1";
        "max-cut" "Max-Cut on six nodes"
            "edges: A-B, B-C 3, C-D, D-E 2, E-F, F-A 2, A-C 2, B-E, D-F 3\ncut: max"
            "solver" = "qaoa";
    }
    "Your own QUBO" {
        "qubo" "A QUBO of four bits"
            "minimise: -2a - 3b + c - d + 3a*b - 2b*c + 2c*d + a*d" "solver" = "adiabatic";
    }
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_presets_text_means_the_same_to_the_whole_registry() {
        for preset in PRESETS {
            assert_eq!(Ok(preset.run().unwrap().puzzle), preset.text.parse(), "{}", preset.name);
        }
    }
}
