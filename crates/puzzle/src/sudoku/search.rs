//! Classical backtracking that can pause between guesses.

use super::Sudoku;
use crate::{Literal, Search, Searcher};

/// A guess looks at every blank, so it counts as several steps of a budget.
const STEPS_PER_GUESS: u64 = 10;

/// Fills the blank with the fewest options first, and backs up at a dead end.
#[derive(Clone, Debug)]
pub struct Backtracking {
    grid: Sudoku,
    blanks: Vec<usize>,
    /// For each cell, its places in `used`.
    units: Vec<Vec<usize>>,
    /// For each unit, a bit for each digit that it holds.
    used: Vec<u16>,
    /// The cells being tried, each with the digits still to try.
    trail: Vec<(usize, u16)>,
    descend: bool,
    guesses: u64,
}

impl Backtracking {
    pub fn new(puzzle: &Sudoku) -> Self {
        let side = puzzle.side;
        let units = (0..side * side)
            .map(|cell| puzzle.units_of(cell).map(|(unit, n)| unit as usize * side + n).collect())
            .collect();
        let mut search = Self {
            grid: puzzle.clone(),
            blanks: puzzle.blanks(),
            units,
            used: vec![0; 3 * side],
            trail: Vec::new(),
            descend: puzzle.clashes().is_empty(),
            guesses: 0,
        };
        (0..side * side).for_each(|cell| search.toggle(cell));
        search
    }

    /// Goes on to the next solution, pausing once `guesses` reaches `limit`.
    pub fn next_grid(&mut self, limit: u64) -> Search<Sudoku> {
        while self.guesses < limit {
            if std::mem::take(&mut self.descend) {
                match self.tightest_blank() {
                    Some(choice) => self.trail.push(choice),
                    None => return Search::Found(self.grid.clone()),
                }
            }
            let Some((cell, options)) = self.trail.pop() else {
                return Search::Exhausted;
            };
            self.toggle(cell);
            self.grid.cells[cell] = 0;
            if options != 0 {
                self.grid.cells[cell] = options.trailing_zeros() as u8;
                self.toggle(cell);
                self.trail.push((cell, options & (options - 1)));
                self.guesses += 1;
                self.descend = true;
            }
        }
        Search::Paused
    }

    fn toggle(&mut self, cell: usize) {
        let bit = (1 << self.grid.cells[cell]) & !1;
        self.units[cell].iter().for_each(|&unit| self.used[unit] ^= bit);
    }

    fn tightest_blank(&self) -> Option<(usize, u16)> {
        let all = (1 << (self.grid.side + 1)) - 2;
        (0..self.units.len())
            .filter(|&cell| self.grid.cells[cell] == 0)
            .map(|cell| (cell, self.units[cell].iter().fold(all, |left, &u| left & !self.used[u])))
            .min_by_key(|&(_, options): &(usize, u16)| options.count_ones())
    }
}

impl Searcher for Backtracking {
    fn next_before(&mut self, limit: u64) -> Search<Vec<Literal>> {
        self.next_grid(limit.div_ceil(STEPS_PER_GUESS)).map(|grid| {
            let blanks = self.blanks.iter().enumerate();
            blanks.map(|(variable, &cell)| Literal::new(variable, grid.cells[cell])).collect()
        })
    }

    fn moves(&self) -> u64 {
        self.guesses
    }

    fn steps(&self) -> u64 {
        self.guesses * STEPS_PER_GUESS
    }

    fn fork(&self) -> Box<dyn Searcher> {
        Box::new(self.clone())
    }
}
