//! A quantum sub-solver at work: the board, and beside it the qubits of the open patch.

use qpuzzle_core::solve::report::sampling::{Frame, Phase, SampleReport};
use qpuzzle_core::wording::numbers::{count, grouped};

use crate::figure::{Figure, Sheet};
use crate::lettering::{CHARACTER, shortened};
use crate::node::Node;
use crate::picture;
use crate::portrait::Portrait;
use crate::scene::Scene;
use crate::table::{Table, row};
use crate::tiles::{Grid, MARGIN, Patch};

/// A narrower sheet is on a phone, where the puzzle itself stands just above.
const NARROWEST_WITH_BOARD: f64 = 480.0;
const BOARD_SHARE: f64 = 0.58;
const LARGEST_UNIT: f64 = 96.0;
/// Round the board, for its outline and for the pieces that are lifted.
const BORDER: f64 = 14.0;
const LARGEST_TILE: [f64; 2] = [132.0, 128.0];
/// Under a tile's picture: a bar, and a line of text if there is room.
const BAR: f64 = 5.0;
const LINE: f64 = 18.0;
const LOWEST_WITH_TEXT: f64 = 48.0;

pub(crate) fn draw(sheet: Sheet, scene: &Scene) -> Option<Figure> {
    let report = scene.sampled()?;
    let frame = &scene.replay()?.frames[scene.place()];
    let layout = Layout::of(sheet, scene);
    let mut nodes = Vec::new();
    if let Some(Board { corner, unit }) = layout.board {
        nodes.push(Node::group("", [Portrait::of(scene).draw(scene.puzzle(), unit)]).at(corner));
    }
    let qubits = qubits_of(frame);
    let tally = if scene.has_ended() { tally_of(report) } else { Vec::new() };
    let side = match (qubits.is_empty(), tally.is_empty()) {
        (false, _) => tiles(scene, &qubits, layout.room)?,
        (true, false) => race(&tally, layout.room),
        (true, true) => Node::text(
            "label",
            layout.room.map(|it| it / 2.0),
            "The open patch’s qubits show here.",
        ),
    };
    nodes.push(Node::group("", [side]).at(layout.corner));
    let legend = &scene.replay()?.legend;
    let of_qubit = |qubit: &Qubit| {
        let name = legend.describe(scene.puzzle().problem(), qubit.bit as usize);
        match qubit.chance {
            Prospect::Chance(chance) => row![name, chance],
            other => row![name, other],
        }
    };
    Some(sheet.figure("The open patch and its qubits", sheet.size(), nodes, || {
        if tally.is_empty() {
            return Table::new(&["qubit", "chance of 1"], qubits.iter().map(of_qubit));
        }
        let of_runner = |it: &Runner| row![it.name, it.subproblems, it.is_solved];
        Table::new(&["sub-solver", "sub-problems", "solved"], tally.iter().map(of_runner))
    }))
}

struct Board {
    corner: [f64; 2],
    unit: f64,
}

/// Where the board is, and the room that it leaves.
struct Layout {
    board: Option<Board>,
    corner: [f64; 2],
    room: [f64; 2],
}

impl Layout {
    /// The board goes above or to the left, whichever lets it be larger.
    fn of(sheet: Sheet, scene: &Scene) -> Self {
        if sheet.width < NARROWEST_WITH_BOARD {
            return Self { board: None, corner: [0.0; 2], room: sheet.size() };
        }
        let share = |axis: usize| {
            let mut room = sheet.size();
            room[axis] *= BOARD_SHARE;
            room
        };
        let unit_in = |axis| {
            let room = share(axis).map(|side| side - 2.0 * BORDER);
            picture::unit_within(scene.puzzle(), room).min(LARGEST_UNIT)
        };
        let axis = usize::from(unit_in(1) > unit_in(0));
        let unit = unit_in(axis);
        let size = picture::size(scene.puzzle(), unit);
        let board = [0, 1].map(|each| (share(axis)[each] - size[each]) / 2.0);
        let mut corner = [0.0; 2];
        corner[axis] = share(axis)[axis];
        let room = [0, 1].map(|each| sheet.size()[each] - corner[each]);
        Self { board: Some(Board { corner: board, unit }), corner, room }
    }
}

struct Qubit {
    /// Its place in the whole model.
    bit: u32,
    chance: Prospect,
}

#[derive(Clone, Copy)]
enum Prospect {
    Unprepared,
    Chance(f64),
    Measured(bool),
}

impl std::fmt::Display for Prospect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unprepared => Ok(()),
            Self::Chance(chance) => write!(f, "{:.0}%", 100.0 * chance),
            Self::Measured(is_one) => write!(f, "{}", u8::from(*is_one)),
        }
    }
}

fn qubits_of(frame: &Frame) -> Vec<Qubit> {
    let Some(phase) = &frame.phase else { return Vec::new() };
    let qubit = |(place, &bit): (usize, &u32)| {
        let chance = match phase {
            Phase::Lifted => Prospect::Unprepared,
            Phase::Evolving(glimpse) => Prospect::Chance(glimpse.chances[place]),
            Phase::Measured(sample) => Prospect::Measured(sample.ones.contains(&bit)),
        };
        Qubit { bit, chance }
    };
    frame.state.window.iter().enumerate().map(qubit).collect()
}

/// Each qubit's placement, over a bar for its chance.
fn tiles(scene: &Scene, qubits: &[Qubit], room: [f64; 2]) -> Option<Node> {
    let legend = &scene.replay()?.legend;
    let bits: Vec<u32> = qubits.iter().map(|qubit| qubit.bit).collect();
    let patch = Patch::of(scene.puzzle(), &legend.filling(&bits));
    let grid = Grid::new(qubits.len(), LARGEST_TILE, room);
    let [width, height] = grid.tile.map(|side| side - 4.0 * MARGIN);
    let line = if height >= LOWEST_WITH_TEXT { LINE } else { 0.0 };
    let foot = height - line - BAR - 2.0 * MARGIN;
    let tile = |(number, &Qubit { bit, chance }): (usize, &Qubit)| {
        let (frame, filled) = match chance {
            Prospect::Unprepared | Prospect::Measured(false) => ("tile", 0.0),
            Prospect::Chance(chance) => ("tile", chance),
            Prospect::Measured(true) => ("tile on", 1.0),
        };
        let is_laid = !matches!(chance, Prospect::Measured(false));
        let content = match &patch {
            Some(patch) => patch.draw(legend.choice(bit as usize).as_ref(), [width, foot], is_laid),
            None => {
                let name = legend.describe(scene.puzzle().problem(), bit as usize);
                Node::text(
                    "",
                    [width / 2.0, foot / 2.0],
                    shortened(&name, (width / CHARACTER) as usize),
                )
            }
        };
        let track = width - 8.0;
        let mut nodes = vec![
            Node::rect(frame, [0.0; 2], [width, height]).with("rx", 5),
            content,
            Node::rect("patch", [4.0, foot], [track, BAR]),
            Node::rect("bar accent glides", [4.0, foot], [track * filled, BAR]),
        ];
        let text = Node::text("value", [width / 2.0, height - line / 2.0], chance);
        nodes.extend((line > 0.0).then_some(text));
        Node::group("", nodes).at(grid.corner(number).map(|at| at + 2.0 * MARGIN))
    };
    Some(Node::group("", qubits.iter().enumerate().map(tile)))
}

struct Runner {
    name: &'static str,
    subproblems: u64,
    is_solved: bool,
}

/// Nothing, unless the run has a control that looked for a solution too.
fn tally_of(report: &SampleReport) -> Vec<Runner> {
    let control = report.control.filter(|_| !report.has_objective);
    let Some((control, subproblems)) = control.zip(report.subproblems) else { return Vec::new() };
    let is_solved = report.lowest.as_ref().is_some_and(|lowest| lowest.energy == 0.0);
    let mean = control.subproblems_per_solution().map(|mean| mean.round() as u64);
    let guessing = if control.solutions > 1 { "Guessing, on average" } else { "Guessing" };
    vec![
        Runner { name: "Measuring the qubits", subproblems, is_solved },
        Runner {
            name: guessing,
            subproblems: mean.unwrap_or(control.subproblems),
            is_solved: mean.is_some(),
        },
    ]
}

/// The sub-problems that each took, as bars.
fn race(runners: &[Runner], [width, height]: [f64; 2]) -> Node {
    const ROW: f64 = 62.0;
    const THICKNESS: f64 = 22.0;
    let length = (width - 2.0 * BORDER).min(560.0);
    let most = runners.iter().map(|runner| runner.subproblems).max().unwrap_or(1).max(1);
    let bar = |(place, runner): (usize, &Runner)| {
        let top = place as f64 * ROW;
        let taken = match runner.is_solved {
            true => count(runner.subproblems, "patch"),
            false => format!("unsolved after {}", grouped(runner.subproblems)),
        };
        let class = if place == 0 { "bar accent" } else { "bar plain" };
        let filled = (length * runner.subproblems as f64 / most as f64).max(2.0);
        [
            Node::text("start value", [0.0, top + 10.0], format!("{}: {taken}", runner.name)),
            Node::rect(class, [0.0, top + 23.0], [filled, THICKNESS]).with("rx", 2),
        ]
    };
    let corner = [(width - length) / 2.0, ((height - ROW * runners.len() as f64) / 2.0).max(0.0)];
    Node::group("", runners.iter().enumerate().flat_map(bar)).at(corner)
}
