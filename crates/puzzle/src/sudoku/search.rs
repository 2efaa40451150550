//! Classical backtracking that can pause between guesses.

use super::Sudoku;
use crate::{Literal, Search, Searcher};

/// A guess looks at every blank, so it counts as several steps of a budget.
const STEPS_PER_GUESS: u64 = 10;
/// A search that has found nothing after this many guesses gets a sceptic.
const GUESSES_BEFORE_DOUBT: u64 = 1000;
/// The sceptic's guesses take longer, so it makes one for this many plain ones.
const GUESSES_PER_DOUBT: u64 = 8;
/// A search that has found nothing after this many guesses takes the sceptic's solution.
const GUESSES_BEFORE_YIELDING: u64 = 100_000;

/// Fills the blank with the fewest options first, and backs up at a dead end.
///
/// On a grid with few clues, that can spend billions of guesses where there is no solution. So a
/// long search takes turns with a *sceptic*: a second search, which also checks that each row, column
/// and box has room for its digits. Its proof that there is no solution ends the search at once. Its
/// solution is used only if the plain search is lost, so other grids keep their solutions' order.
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
    doubt: Doubt,
}

#[derive(Clone, Debug)]
enum Doubt {
    NotYet,
    Sceptic(Box<Backtracking>),
    /// The sceptic stands on a solution.
    Answered(Box<Backtracking>),
    /// A solution has been given.
    Settled,
    /// This search is itself the sceptic.
    Own,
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
            doubt: Doubt::NotYet,
        };
        (0..side * side).for_each(|cell| search.toggle(cell));
        search
    }

    /// Goes on to the next solution, pausing once `guesses` reaches `limit`.
    pub fn next_grid(&mut self, limit: u64) -> Search<Sudoku> {
        while self.guesses < limit {
            if std::mem::take(&mut self.descend) {
                let Some(choice) = self.next_choice() else {
                    self.doubt = Doubt::Settled;
                    return Search::Found(self.grid.clone());
                };
                self.trail.push(choice);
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
                self.consult_sceptic();
            }
        }
        Search::Paused
    }

    fn toggle(&mut self, cell: usize) {
        let bit = (1 << self.grid.cells[cell]) & !1;
        self.units[cell].iter().for_each(|&unit| self.used[unit] ^= bit);
    }

    fn consult_sceptic(&mut self) {
        match &mut self.doubt {
            Doubt::NotYet if self.guesses == GUESSES_BEFORE_DOUBT => {
                let clues = self.grid.with(self.blanks.iter().map(|&cell| (cell, 0)));
                let sceptic = Self { doubt: Doubt::Own, ..Self::new(&clues) };
                self.doubt = Doubt::Sceptic(Box::new(sceptic));
            }
            Doubt::Sceptic(sceptic) if self.guesses.is_multiple_of(GUESSES_PER_DOUBT) => {
                match sceptic.next_grid(sceptic.guesses + 1) {
                    Search::Paused => {}
                    Search::Found(_) => self.doubt = Doubt::Answered(sceptic.clone()),
                    Search::Exhausted => {
                        self.guesses += sceptic.guesses;
                        self.trail.clear();
                        self.descend = false;
                    }
                }
            }
            // No solution has been given, so going on from the sceptic's place repeats none.
            Doubt::Answered(sceptic) if self.guesses >= GUESSES_BEFORE_YIELDING => {
                let guesses = self.guesses + sceptic.guesses;
                *self = Self { guesses, descend: true, ..Self::clone(sceptic) };
            }
            _ => {}
        }
    }

    /// A bit for each digit that a cell may take.
    fn options(&self, cell: usize) -> u16 {
        let all = (1 << (self.grid.side + 1)) - 2;
        self.units[cell].iter().fold(all, |left, &unit| left & !self.used[unit])
    }

    fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(|&cell| self.grid.cells[cell] == 0)
    }

    /// The blank to fill next, and the digits to try in it.
    fn next_choice(&self) -> Option<(usize, u16)> {
        let fewest = |&(_, options): &(usize, u16)| options.count_ones();
        let choices = self.open_cells().map(|cell| (cell, self.options(cell)));
        let tightest = choices.min_by_key(fewest)?;
        if !matches!(self.doubt, Doubt::Own) || fewest(&tightest) <= 1 {
            return Some(tightest);
        }
        self.narrowed_choices().into_iter().min_by_key(fewest)
    }

    /// Each blank with those digits that leave room for all the others in each of its units.
    fn narrowed_choices(&self) -> Vec<(usize, u16)> {
        let mut options: Vec<u16> = (0..self.units.len()).map(|cell| self.options(cell)).collect();
        for unit in 0..self.used.len() {
            let in_unit = |&cell: &usize| self.units[cell].contains(&unit);
            let cells: Vec<usize> = self.open_cells().filter(in_unit).collect();
            let mut in_cells: Vec<u16> = cells.iter().map(|&cell| options[cell]).collect();
            narrow(&mut in_cells);
            cells.iter().zip(in_cells).for_each(|(&cell, left)| options[cell] = left);
        }
        self.open_cells().map(|cell| (cell, options[cell])).collect()
    }
}

/// Applies Hall's theorem to the options of one unit's blanks: k blanks that have only k digits
/// among them use those up, and with fewer digits they cannot be filled at all.
fn narrow(options: &mut [u16]) {
    // For each set of blanks, as a bit mask, the digits that any of them may take.
    let mut unions = vec![0_u16; 1 << options.len()];
    for set in 1..unions.len() {
        let digits = unions[set & (set - 1)] | options[set.trailing_zeros() as usize];
        unions[set] = digits;
        if digits.count_ones() < set.count_ones() {
            return options.fill(0);
        }
        if digits.count_ones() == set.count_ones() {
            let others = options.iter_mut().enumerate().filter(|(blank, _)| set >> blank & 1 == 0);
            others.for_each(|(_, left)| *left &= !digits);
        }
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
