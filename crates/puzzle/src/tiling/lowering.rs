//! A tiling as rules, with a bit for each placement. It never sees a solution.

use super::{Cell, Placement, Pockets, Tiling, TilingSearcher, cell_name, obstacle, way_out};
use crate::{
    Choice, Condition, Literal, Neighbourhood, Overlaps, Penalty, Problem, Rule, Rules, Searcher,
    Stronger, Variable,
};

/// The bits that lay each piece, and those that cover each cell.
struct Bearings {
    of_piece: Vec<Vec<Literal>>,
    on_cell: Vec<Cover>,
}

struct Cover {
    cell: Cell,
    literals: Vec<Literal>,
}

impl Tiling {
    fn bearings(&self, variables: &[Variable]) -> Bearings {
        let free = self.free_board();
        let mut of_piece = vec![Vec::new(); self.pieces.len()];
        let covered: usize = variables.iter().map(|variable| variable.cells.len()).sum();
        // An inner cell has about twice the mean.
        let room = 2 * covered / free.open.len();
        let empty = |cell| Cover { cell, literals: Vec::with_capacity(room) };
        let mut on_cell: Vec<Cover> = free.squares().map(empty).collect();
        for (position, variable) in variables.iter().enumerate() {
            of_piece[variable.tag].push(Literal::set(position));
            for &cell in &variable.cells {
                on_cell[cell].literals.push(Literal::set(position));
            }
        }
        on_cell.retain(|cover| free.contains(cover.cell));
        Bearings { of_piece, on_cell }
    }

    /// The rule that a piece is laid as often as it has copies left.
    fn piece_rule(&self, piece: usize, literals: Vec<Literal>, counted: String) -> Rule {
        let exactly = self.copies_left()[piece];
        Rule {
            name: format!("{exactly} of {}", self.pieces[piece].name),
            cells: Vec::new(),
            condition: Condition::Count { literals, exactly, counted },
            penalty: Penalty::A,
        }
    }

    /// The paper's rules: each piece is used up, and each cell is covered once.
    fn exact_cover(&self, variables: Vec<Variable>) -> Rules {
        let Bearings { of_piece, on_cell } = self.bearings(&variables);
        let pieces = of_piece.into_iter().enumerate().map(|(piece, literals)| {
            self.piece_rule(piece, literals, format!("piece {}", self.pieces[piece].name))
        });
        let cells = on_cell.into_iter().map(|Cover { cell, literals }| {
            let counted = format!("cell {}", cell_name(cell));
            Rule {
                name: format!("{counted} is covered once"),
                cells: vec![self.board.index(cell)],
                condition: Condition::Count { literals, exactly: 1, counted },
                penalty: Penalty::B,
            }
        });
        Rules { variables, rules: pieces.chain(cells).collect(), objective: None }
    }
}

impl Problem for Tiling {
    fn rules(&self) -> Rules {
        self.exact_cover(self.variables())
    }

    /// The pieces' area is the board's. So if every count is right and every cell is covered an
    /// odd number of times, each is covered once, and one parity qubit a cell is enough.
    fn oracle_rules(&self) -> Option<Rules> {
        let variables = self.variables();
        let Bearings { of_piece, on_cell } = self.bearings(&variables);
        let mut rules: Vec<Rule> = Vec::new();
        for Cover { cell, literals } in on_cell {
            let condition = Condition::Odd(literals);
            let square = self.board.index(cell);
            // Cells that the same placements cover share one rule.
            match rules.iter_mut().find(|rule| rule.condition == condition) {
                Some(shared) => shared.cells.push(square),
                None => rules.push(Rule {
                    name: format!("{} has an odd cover", cell_name(cell)),
                    cells: vec![square],
                    condition,
                    penalty: Penalty::B,
                }),
            }
        }
        let copies_left = self.copies_left();
        for (piece, literals) in of_piece.into_iter().enumerate() {
            if copies_left[piece] > 0 {
                rules.push(self.piece_rule(piece, literals, self.pieces[piece].name.clone()));
            }
        }
        Some(Rules { variables, rules, objective: None })
    }

    fn is_solution(&self, filling: &[Choice]) -> bool {
        self.is_solved_by(&self.laid(filling))
    }

    fn name_of(&self, variable: &Variable) -> String {
        self.describe(&self.placement_of(variable))
    }

    fn to_text(&self) -> String {
        Self::to_text(self)
    }

    fn qubit_order(&self, _is_pruned: bool) -> &'static str {
        "one for each placement, 1 if it is laid"
    }

    fn energy_formula(&self) -> &'static str {
        "H = A · Σ pieces (copies − Σ q)² + B · Σ cells (1 − Σ q)²"
    }

    fn solution_noun(&self) -> &'static str {
        "tiling"
    }

    fn stronger(&self) -> Option<&dyn Stronger> {
        Some(self)
    }

    fn neighbourhood(&self) -> Option<&dyn Neighbourhood> {
        Some(self)
    }

    fn overlaps(&self) -> Option<&dyn Overlaps> {
        Some(self)
    }

    fn obstacle(&self) -> Option<String> {
        obstacle(self, &self.placements())
    }

    fn way_out(&self) -> Option<String> {
        way_out(self)
    }

    fn own_searcher(&self) -> Option<Box<dyn Searcher>> {
        Some(Box::new(TilingSearcher::new(self)))
    }
}

impl Stronger for Tiling {
    /// Drops each placement that seals off a pocket of the wrong size, and forbids such pairs.
    fn stronger_rules(&self) -> Rules {
        let pockets = Pockets::new(self, self.free_board(), &self.copies_left());
        let mut placements = self.placements();
        placements.retain(|placement| !pockets.sealed_by(&[placement]));
        let variable = |placement: &Placement| {
            self.variable_of(placement.piece, placement.cells.iter().copied())
        };
        let mut lowered = self.exact_cover(placements.iter().map(variable).collect());
        let both = |(first, second)| [first, second].map(|variable| Literal { variable, value: 1 });
        let pairs = pockets.sealing_pairs(&placements).into_iter().map(both).collect();
        lowered.rules.push(Rule {
            name: "no two pieces seal off a region that cannot be filled".into(),
            cells: Vec::new(),
            condition: Condition::Apart(pairs),
            // Heavier penalties wall the search in: at 2B, pentominoes take half as long again.
            penalty: Penalty::B,
        });
        lowered
    }
}

impl Overlaps for Tiling {
    fn overlap(&self, first: &Choice, second: &Choice) -> bool {
        first.variable.cells.iter().any(|cell| second.variable.cells.contains(cell))
    }
}
