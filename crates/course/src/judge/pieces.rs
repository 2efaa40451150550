//! Pieces laid on a board, as text and as an answer to judge.

use qpuzzle_core::puzzles::Tiling;
use qpuzzle_core::puzzles::text::shortened;
use qpuzzle_core::puzzles::tiling::{Cell, Placement, cell_name};
use qpuzzle_core::solve::model::tariff;
use qpuzzle_core::wording::numbers::{count, energy};
use qpuzzle_core::{Answer, Error, Puzzle, Run};

use super::Ruling;
use crate::facts::by_exact_search;
use crate::lesson::{Goal, Question, Slip, energy_in};

const MAX_PIECES: usize = 500;

/// A line for each piece that is not pinned, such as `I2 on r1c1 r1c2`.
pub fn spell(tiling: &Tiling, placed: &[Placement]) -> String {
    let laid = placed.iter().filter(|placement| !tiling.pins.contains(placement));
    laid.map(|placement| tiling.describe(placement) + "\n").collect()
}

/// The pins, and then the pieces that the text names. The error says which line is at fault.
pub fn read(tiling: &Tiling, text: &str) -> Result<Vec<Placement>, String> {
    let mut placed = tiling.pins.clone();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if placed.len() == MAX_PIECES {
            return Err(format!("An answer has a limit of {MAX_PIECES} pieces."));
        }
        placed.push(placement(tiling, line).ok_or_else(|| {
            format!(
                "“{}” is not a piece on this board. Write its name and its cells, as in \
                 “I2 on r1c1 r1c2”.",
                shortened(line, 40)
            )
        })?);
    }
    Ok(placed)
}

fn placement(tiling: &Tiling, line: &str) -> Option<Placement> {
    let (name, cells) = line.rsplit_once(" on ")?;
    let piece = tiling.pieces.iter().position(|it| it.name.eq_ignore_ascii_case(name.trim()))?;
    let cell =
        |name: &str| tiling.board.cells().find(|&it| cell_name(it).eq_ignore_ascii_case(name));
    let mut cells: Vec<Cell> = cells.split_whitespace().map(cell).collect::<Option<_>>()?;
    cells.sort();
    Some(Placement { piece, cells }).filter(|placement| tiling.allows(placement))
}

fn board_of(question: &Question) -> Result<(&Tiling, &Run), Error> {
    match question.prompt.staging.as_ref().map(|staging| &staging.run) {
        Some(run @ Run { puzzle: Puzzle::Tiling(tiling), .. }) => Ok((tiling, run)),
        _ => Err(Error::new("This question has no board.")),
    }
}

pub(super) fn some_tiling(question: &Question) -> Result<String, Error> {
    let (tiling, run) = board_of(question)?;
    match by_exact_search(&run.puzzle).solve()?.answer {
        Some(Answer::Pieces(placed)) => Ok(spell(tiling, &placed)),
        _ => Err(Error::new("No tiling of this board was found, so the question has no answer.")),
    }
}

pub(super) fn rule<'a>(
    question: &'a Question,
    goal: Goal,
    answer: &str,
) -> Result<Ruling<'a>, Error> {
    let (tiling, run) = board_of(question)?;
    let placed = match read(tiling, answer) {
        Ok(placed) if placed.len() > tiling.pins.len() => placed,
        Ok(_) => return Ok(Ruling::unreadable("Lay some pieces on the board first.")),
        Err(reason) => return Ok(Ruling::unreadable(reason)),
    };
    let price = tiling.bill(&placed, tariff(&run.settings)).energy();
    let has_energy = |wanted: f64| price.is_some_and(|price| (price - wanted).abs() < 1e-9);
    let is_this = |slip: &&Slip| energy_in(&slip.answer).is_some_and(has_energy);
    let slip = question.slips.iter().find(is_this);
    Ok(match (goal, price) {
        (Goal::Tiling, _) if tiling.is_solved_by(&placed) => Ruling::right(),
        (Goal::Energy(wanted), _) if has_energy(wanted) => Ruling::right(),
        (Goal::Energy(_), Some(price)) => {
            let reason =
                format!("Your pieces have energy {}. {}", energy(price), faults(tiling, &placed));
            Ruling::wrong(reason.trim_end(), slip)
        }
        (Goal::Energy(_), None) => {
            Ruling::wrong("The strong model has no variable for one of these pieces.", None)
        }
        (Goal::Tiling, _) => Ruling::wrong(faults(tiling, &placed), slip),
    })
}

fn faults(tiling: &Tiling, placed: &[Placement]) -> String {
    let cover = tiling.board.cover(placed);
    let covers = || tiling.board.cells().map(|cell| cover[tiling.board.index(cell)]);
    let mut faults = Vec::new();
    if let bare @ 1.. = covers().filter(|&cover| cover == 0).count() {
        faults.push(format!("They leave {} bare.", count(bare, "cell")));
    }
    if let doubled @ 1.. = covers().filter(|&cover| cover > 1).count() {
        faults.push(format!("They overlap on {}.", count(doubled, "cell")));
    }
    for (position, piece) in tiling.pieces.iter().enumerate() {
        let laid = placed.iter().filter(|placement| placement.piece == position).count();
        if laid != piece.copies as usize {
            faults.push(format!(
                "You laid {laid} of {}, and a tiling has {}.",
                piece.name, piece.copies
            ));
        }
    }
    faults.join(" ")
}
