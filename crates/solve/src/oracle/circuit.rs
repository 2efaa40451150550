//! The parts of an oracle, and how they are put together.

use qpuzzle_circuit::{Control, Gate, Op, diffuser};
use qpuzzle_puzzle::{Problem, Rule};
use serde::{Deserialize, Serialize};

use super::code::Code;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wire {
    /// A check's wire is named for what holds where it is 1, or for its place in a count.
    pub name: String,
    /// The squares of the puzzle that it is about, in reading order.
    pub cells: Vec<usize>,
}

/// One rule, as gates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub cells: Vec<usize>,
    /// The gates that work the rule out into scratch qubits.
    pub gates: Vec<Gate>,
    /// What those qubits hold if it is kept.
    pub kept_when: Vec<Control>,
}

impl Check {
    pub(super) fn of(rule: &Rule, gates: Vec<Gate>, kept_when: Vec<Control>) -> Self {
        Self { name: rule.name.clone(), cells: rule.cells.clone(), gates, kept_when }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Works out the check at this position.
    Check(usize),
    Kickback,
    Undo(usize),
    Diffuser,
    /// Duality's last H on its control, which stands where the diffuser would.
    Interference,
    /// The whole of an oracle that the user wrote.
    Own,
}

impl Role {
    pub fn is_in_oracle(self) -> bool {
        !matches!(self, Self::Diffuser | Self::Interference)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub role: Role,
    pub gates: Vec<Gate>,
}

/// One iteration as a circuit: search qubits, then scratch qubits. In ours the phase qubit is last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Oracle {
    pub code: Code,
    pub search_qubits: usize,
    pub wires: Vec<Wire>,
    /// The phase qubit, which starts in |−⟩ so that a NOT on it flips a sign.
    pub kickback_wire: Option<usize>,
    /// Every rule that can be broken, whether or not the blocks use it.
    pub checks: Vec<Check>,
    /// The oracle's blocks in order, and last the diffuser or the interference.
    pub blocks: Vec<Block>,
}

impl Oracle {
    /// The search wires alone. Checks are added to this, and then it is [`Self::assembled`].
    pub(super) fn over(problem: &dyn Problem, code: Code) -> Self {
        let mut wires = Vec::new();
        for (variable, register) in code.variables.iter().zip(&code.registers) {
            let name = problem.name_of(variable);
            let width = register.qubits.len();
            wires.extend((0..width).rev().map(|bit| Wire {
                name: if width == 1 { name.clone() } else { format!("{name} bit {bit}") },
                cells: variable.cells.clone(),
            }));
        }
        let (kickback_wire, checks, blocks) = Default::default();
        Self { code, search_qubits: wires.len(), wires, kickback_wire, checks, blocks }
    }

    pub(super) fn add_scratch(&mut self, name: &str, cells: &[usize]) -> usize {
        self.wires.push(Wire { name: name.into(), cells: cells.to_vec() });
        self.wires.len() - 1
    }

    /// Checks, phase kickback, uncomputation and diffuser, leaving out the check `skipped`.
    pub fn assembled(mut self, skipped: Option<usize>) -> Self {
        let phase = self.add_scratch("phase", &[]);
        self.kickback_wire = Some(phase);
        let used = || self.checks.iter().enumerate().filter(|(number, _)| Some(*number) != skipped);
        let checks = used()
            .map(|(number, check)| Block { role: Role::Check(number), gates: check.gates.clone() });
        let all_kept = used().flat_map(|(_, check)| check.kept_when.iter().copied());
        let kickback = Block { role: Role::Kickback, gates: vec![Op::X.on(phase).when(all_kept)] };
        let undos = used().rev().map(|(number, check)| Block {
            role: Role::Undo(number),
            gates: check.gates.iter().rev().cloned().collect(),
        });
        let diffuser = Block { role: Role::Diffuser, gates: diffuser(self.search_qubits) };
        self.blocks = checks.chain([kickback]).chain(undos).chain([diffuser]).collect();
        self
    }

    /// Makes this duality's circuit: the phase qubit becomes a control, on one of whose paths the
    /// signs are flipped, and an H on it replaces the diffuser.
    pub(crate) fn make_interfering(&mut self) {
        let control = self.wires.len() - 1;
        self.wires[control].name = "control".into();
        for block in &mut self.blocks {
            match block.role {
                Role::Kickback => block.gates.iter_mut().for_each(|gate| gate.op = Op::Z),
                Role::Diffuser => {
                    *block = Block { role: Role::Interference, gates: vec![Op::H.on(control)] };
                }
                Role::Check(_) | Role::Undo(_) | Role::Interference | Role::Own => {}
            }
        }
    }

    /// The uniform superposition, and the phase qubit in |−⟩.
    pub fn setup(&self) -> Vec<Gate> {
        let superposition = (0..self.search_qubits).map(|qubit| Op::H.on(qubit));
        let Some(phase) = self.kickback_wire else { return superposition.collect() };
        if self.blocks.last().is_some_and(|block| block.role == Role::Interference) {
            return superposition.chain([Op::H.on(phase)]).collect();
        }
        [Op::X.on(phase), Op::H.on(phase)].into_iter().chain(superposition).collect()
    }

    /// The gates of the oracle proper.
    pub fn marking(&self) -> Vec<Gate> {
        self.gates_of(Role::is_in_oracle)
    }

    pub fn diffuser(&self) -> Vec<Gate> {
        self.gates_of(|role| role == Role::Diffuser)
    }

    /// The oracle, then the diffuser or the interference.
    pub fn iteration(&self) -> Vec<Gate> {
        self.gates_of(|_| true)
    }

    fn gates_of(&self, is_wanted: fn(Role) -> bool) -> Vec<Gate> {
        let blocks = self.blocks.iter().filter(|block| is_wanted(block.role));
        blocks.flat_map(|block| block.gates.iter().cloned()).collect()
    }

    /// How bits map to the puzzle. Exported circuits carry this line, and so does the page.
    pub fn bit_order(&self, problem: &dyn Problem) -> String {
        format!("Bits run left to right from q0: {}.", problem.qubit_order(self.code.is_pruned()))
    }
}
