//! Turns a puzzle into a QUBO whose solutions, and nothing else, have energy 0.

use std::collections::BTreeMap;
use std::sync::Arc;

use qpuzzle_anneal::{Group, Qubo, Terms};
use qpuzzle_puzzle::tiling::{Placement, Pockets, cell_name};
use qpuzzle_puzzle::{Sudoku, Tiling};
use serde::{Deserialize, Serialize};

use crate::{Answer, ModelKind, Puzzle, Run, Settings};

/// What each variable of a model stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Variables {
    Placements(Tiling, Vec<Placement>),
    /// A cell and a digit.
    Digits(Sudoku, Vec<(usize, u8)>),
    Numbered(usize),
}

impl Variables {
    pub fn count(&self) -> usize {
        match self {
            Self::Placements(_, placements) => placements.len(),
            Self::Digits(_, digits) => digits.len(),
            Self::Numbered(count) => *count,
        }
    }

    /// The puzzle as filled by these variables.
    pub fn answer(&self, ones: &[u32]) -> Answer {
        let chosen = ones.iter().map(|&one| one as usize);
        match self {
            Self::Placements(tiling, all) => Answer::pieces(tiling, chosen.map(|i| all[i].clone())),
            Self::Digits(grid, all) => Answer::Grid(grid.with(chosen.map(|i| all[i]))),
            Self::Numbered(_) => Answer::Ones(ones.to_vec()),
        }
    }

    pub fn describe(&self, variable: usize) -> String {
        match self {
            Self::Placements(tiling, all) => tiling.describe(&all[variable]),
            Self::Digits(grid, all) => {
                format!("{} in {}", all[variable].1, grid.cell_name(all[variable].0))
            }
            Self::Numbered(_) => format!("variable {variable}"),
        }
    }
}

#[derive(Debug)]
pub struct Model {
    pub qubo: Arc<Qubo>,
    pub variables: Arc<Variables>,
    /// For each squared sum, what it counts.
    pub(super) group_names: Vec<String>,
    /// The placements that the strong model left out.
    pub(super) dropped: usize,
}

impl Model {
    pub fn new(run: &Run) -> Self {
        match &run.puzzle {
            Puzzle::Tiling(tiling) => of_tiling(tiling, &run.settings),
            Puzzle::Sudoku(grid) => of_sudoku(grid, &run.settings),
            Puzzle::Model(file) => Self::from_parts(
                file.terms.clone(),
                Variables::Numbered(file.terms.linear.len()),
                Vec::new(),
            ),
        }
    }

    fn from_parts(mut terms: Terms, variables: Variables, groups: Vec<(String, Group)>) -> Self {
        let group_names;
        (group_names, terms.groups) = groups.into_iter().unzip();
        terms.linear.resize(variables.count(), 0.0);
        Self {
            qubo: Arc::new(Qubo::new(terms)),
            variables: Arc::new(variables),
            group_names,
            dropped: 0,
        }
    }

    /// The lowest energy, where the model's making tells it.
    pub(crate) fn floor(&self) -> Option<f64> {
        (!matches!(*self.variables, Variables::Numbered(_))).then_some(0.0)
    }
}

/// The size of the paper's model, without building it.
pub(crate) fn variable_count(puzzle: &Puzzle) -> usize {
    match puzzle {
        Puzzle::Tiling(tiling) => tiling.placements().len(),
        Puzzle::Sudoku(grid) => open_digits(grid).len(),
        Puzzle::Model(file) => file.terms.linear.len(),
    }
}

fn of_tiling(tiling: &Tiling, settings: &Settings) -> Model {
    let (board, copies) = (tiling.free_board(), tiling.copies_left());
    let mut placements = tiling.placements();
    let (listed, mut terms) = (placements.len(), Terms::default());
    if settings.model == ModelKind::Strong {
        let pockets = Pockets::new(tiling, board.clone(), &copies);
        placements.retain(|placement| !pockets.sealed_by(&[placement]));
        // Heavier penalties wall the search in: at 2B, pentominoes take half as long again.
        let weight = settings.weight_b;
        terms.pairs =
            pockets.sealing_pairs(&placements).into_iter().map(|(i, j)| (i, j, weight)).collect();
    }
    let mut of_piece = vec![Vec::new(); copies.len()];
    let mut on_square = vec![Vec::new(); board.rows() * board.columns()];
    for (variable, placement) in (0..).zip(&placements) {
        of_piece[placement.piece].push(variable);
        placement.cells.iter().for_each(|&cell| on_square[board.index(cell)].push(variable));
    }
    let pieces =
        tiling.pieces.iter().zip(copies).zip(of_piece).map(|((piece, copies), members)| {
            (
                format!("piece {}", piece.name),
                Group { weight: settings.weight_a, target: copies as i32, members },
            )
        });
    let cells = board.squares().zip(on_square).filter(|(cell, _)| board.contains(*cell)).map(
        |(cell, members)| {
            (
                format!("cell {}", cell_name(cell)),
                Group { weight: settings.weight_b, target: 1, members },
            )
        },
    );
    let (groups, dropped) = (pieces.chain(cells).collect(), listed - placements.len());
    Model {
        dropped,
        ..Model::from_parts(terms, Variables::Placements(tiling.clone(), placements), groups)
    }
}

fn open_digits(grid: &Sudoku) -> Vec<(usize, u8)> {
    let of_cell = |cell| grid.candidates(cell).into_iter().map(move |digit| (cell, digit));
    grid.blanks().into_iter().flat_map(of_cell).collect()
}

/// A weighs one digit for each blank; B weighs each missing digit once in each row, column and box.
fn of_sudoku(grid: &Sudoku, settings: &Settings) -> Model {
    let digits = open_digits(grid);
    let names = |cell: usize, digit: u8| {
        grid.units_of(cell)
            .map(move |(unit, n)| format!("digit {digit} in {} {}", unit.name(), n + 1))
    };
    let mut groups = BTreeMap::new();
    let empty = |weight| Group { weight, target: 1, members: Vec::new() };
    for cell in grid.blanks() {
        groups.insert(format!("cell {}", grid.cell_name(cell)), empty(settings.weight_a));
    }
    for (variable, &(cell, digit)) in (0..).zip(&digits) {
        for name in names(cell, digit).chain([format!("cell {}", grid.cell_name(cell))]) {
            groups.entry(name).or_insert_with(|| empty(settings.weight_b)).members.push(variable);
        }
    }
    Model::from_parts(
        Terms::default(),
        Variables::Digits(grid.clone(), digits),
        groups.into_iter().collect(),
    )
}
