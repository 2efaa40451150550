//! A LaTeX document that draws the circuit with quantikz.
//!
//! Cells are divided by `\&`, since a plain `&` fails in a beamer frame and in a macro's argument.

use std::fmt::{self, Display};

use super::writing::comments;
use crate::{Gate, Op, Program};

/// A piece of wire with nothing on it.
const WIRE: &str = r"\qw";

pub struct Quantikz {
    notes: Vec<String>,
    names: Vec<String>,
    /// From left to right, each with a cell for every wire.
    columns: Vec<Vec<String>>,
}

/// The size of a drawing that is past the limits of [`Quantikz`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLargeToDraw {
    pub wires: usize,
    pub columns: usize,
}

impl Quantikz {
    /// TeX has no length above 16,384 pt, and columns with rotations among them average 50 pt.
    pub const MAX_COLUMNS: usize = 250;
    /// Wires times columns. pdflatex runs out of memory at about 2,600.
    pub const MAX_CELLS: usize = 2000;

    /// The setup, one iteration in a frame that says how often it runs, and the measurement.
    pub fn of(program: &Program) -> Result<Self, TooLargeToDraw> {
        let wires = program.wires.len();
        let setup = packed(&program.setup);
        let body = packed(&program.body);
        let width = setup.len() + body.len() + 1;
        if width > Self::MAX_COLUMNS || width * wires > Self::MAX_CELLS {
            return Err(TooLargeToDraw { wires, columns: width });
        }
        let drawn = |gates: &Vec<&Gate>| column(gates, wires);
        let mut columns: Vec<_> = setup.iter().chain(&body).map(drawn).collect();
        if let Some(corner) = columns.get_mut(setup.len()).and_then(|first| first.first_mut()) {
            *corner += &frame(wires, body.len(), program.repeats);
        }
        let end = |wire| if wire < program.measured { r"\meter{}" } else { WIRE }.into();
        columns.push((0..wires).map(end).collect());
        let names = program.wires.iter().map(|name| escaped(name)).collect();
        Ok(Self { notes: program.notes.clone(), names, columns })
    }
}

impl Display for Quantikz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |(wire, name): (usize, &String)| {
            let mut row = format!(r"\lstick{{{name} $\ket{{0}}$}}");
            row.extend(self.columns.iter().map(|cells| format!(r" \& {}", cells[wire])));
            row
        };
        let rows: Vec<String> = self.names.iter().enumerate().map(row).collect();
        write!(
            f,
            include_str!("quantikz.tex.in"),
            notes = comments("%", &self.notes),
            rows = rows.join(" \\\\\n"),
        )
    }
}

/// A layer of like gates shares a column, and a controlled gate has its own. Tighter packing would
/// slide the diffuser under the oracle, and make two gates on neighbouring wires look like one.
fn packed(gates: &[Gate]) -> Vec<Vec<&Gate>> {
    let mut columns: Vec<Vec<&Gate>> = Vec::new();
    for gate in gates {
        let fits_beside = |other: &&Gate| {
            let are_plain = gate.controls.is_empty() && other.controls.is_empty();
            are_plain
                && gate.op.spelling().0 == other.op.spelling().0
                && gate.target != other.target
        };
        match columns.last_mut().filter(|column| column.iter().all(fits_beside)) {
            Some(column) => column.push(gate),
            None => columns.push(vec![gate]),
        }
    }
    columns
}

fn column(gates: &[&Gate], wires: usize) -> Vec<String> {
    let mut cells = vec![WIRE.to_owned(); wires];
    for gate in gates {
        cells[gate.target] = target(gate);
        for control in &gate.controls {
            let command = if control.value { "ctrl" } else { "octrl" };
            cells[control.qubit] = format!(r"\{command}{{{}}}", link(gate, control.qubit));
        }
    }
    cells
}

/// How far down a control's line goes. It ends on the gate's next qubit towards the target, since a
/// longer one would strike through the open controls on its way.
fn link(gate: &Gate, control: usize) -> isize {
    let offset = |qubit: usize| qubit as isize - control as isize;
    let direction = offset(gate.target).signum();
    let on_the_way = gate.qubits().map(offset).filter(|offset| offset.signum() == direction);
    on_the_way.min_by_key(|offset| offset.abs()).unwrap_or(0)
}

fn target(gate: &Gate) -> String {
    let label = match gate.op {
        Op::X if !gate.controls.is_empty() => return r"\targ{}".into(),
        Op::X => "X".into(),
        Op::Z => "Z".into(),
        Op::H => "H".into(),
        Op::Phase(angle) => format!("P({})", rounded(angle)),
        Op::Rx(angle) => format!("R_x({})", rounded(angle)),
        Op::Ry(angle) => format!("R_y({})", rounded(angle)),
        Op::Rz(angle) => format!("R_z({})", rounded(angle)),
    };
    format!(r"\gate{{{label}}}")
}

/// To three digits, so that no angle makes its column very wide.
fn rounded(angle: f64) -> String {
    let scientific = format!("{angle:.2e}");
    match angle.abs() {
        0.0 => "0".into(),
        1e-3..1e5 => scientific.parse().unwrap_or(angle).to_string(),
        _ => scientific.replace('e', r"\cdot10^{") + "}",
    }
}

fn frame(wires: usize, steps: usize, repeats: u32) -> String {
    let style = "style={dashed, rounded corners, inner xsep=0pt}";
    format!(r"\gategroup[wires={wires}, steps={steps}, {style}]{{$\times {repeats}$}}")
}

/// Text that pdflatex sets as it reads, with no further package and in any font encoding.
fn escaped(text: &str) -> String {
    let spelled = |character: char| match character {
        '≠' => r"$\neq$".into(),
        '=' | '<' | '>' => format!("${character}$"),
        // Two hyphens would join into a dash.
        '-' => "-{}".into(),
        ' ' | '.' | ',' | ':' | '(' | ')' | '+' | '/' => character.into(),
        _ if character.is_ascii_alphanumeric() || is_accented(character) => character.into(),
        // Only the typewriter font has every ASCII sign in its place.
        '!'..='~' => format!(r"\texttt{{\symbol{{{}}}}}", u32::from(character)),
        _ => format!(r"\texttt{{[U+{:04X}]}}", u32::from(character)),
    };
    text.chars().map(spelled).collect::<Vec<String>>().concat()
}

/// The letters of Latin-1 that TeX's first fonts can make.
fn is_accented(character: char) -> bool {
    matches!(character, 'À'..='ÿ') && !"Ð×Þð÷þ".contains(character)
}
