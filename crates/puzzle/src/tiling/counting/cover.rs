//! A puzzle in the form that frontiers need: spots in a row, and moves that cover some of them.
//!
//! A spot is a cell, and a move lays a piece. For the tilings that a symmetry keeps, a spot is a
//! cell with all its images, and a move lays a piece with all its images.
//!
//! A frontier is some words of bits. The first are its *window*, with a bit for each spot from the
//! first free one on, set if that spot is covered. The rest are its *stock* of copies left to lay.

use super::Survey;
use crate::tiling::search::covering_order;
use crate::tiling::symmetry::Symmetry;

const WORD_BITS: usize = u64::BITS as usize;

pub(super) struct Cover {
    pub window_words: usize,
    /// The frontier before any move.
    pub start: Vec<u64>,
    /// For each spot, the moves that cover no earlier one.
    pub choices: Vec<Vec<Choice>>,
    /// For each spot and for the end, the bits of the pieces that no move from there on can lay.
    pub overdue: Vec<Vec<u64>>,
}

/// The moves of one piece at one spot.
pub(super) struct Choice {
    pub field: Field,
    pub moves: Vec<Move>,
}

/// Where a frontier holds the copies of one piece.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Field {
    pub word: usize,
    pub mask: u64,
}

pub(super) struct Move {
    pub window: Box<[u64]>,
    /// The copies that it lays, in the place of their field.
    pub taken: u64,
    /// How many moves it stands for.
    pub weight: u64,
}

/// A move before it is packed into bits.
struct Draft {
    /// In order.
    spots: Vec<usize>,
    piece: usize,
    copies: u64,
    weight: u64,
}

impl Cover {
    /// For all tilings.
    ///
    /// Placements that are images of each other lie in equally many tilings. So a piece with one
    /// copy is laid only in the earliest of them, which stands for the rest.
    pub fn of_all(survey: &Survey) -> Self {
        let Survey { tiling, placements, symmetries } = survey;
        let spots = Spots::new(survey, |square| square);
        let draft = |placement| spots.draft(survey, &[placement]);
        let copies = tiling.copies_left();
        let singles = (0..copies.len()).filter(|&piece| copies[piece] == 1);
        let anchor =
            singles.min_by_key(|&piece| placements.iter().filter(|it| it.piece == piece).count());
        let weighted = |placement: usize| {
            if anchor != Some(placements[placement].piece) {
                return Some(draft(placement));
            }
            let images = symmetries.all().iter().map(|symmetry| symmetry.placements[placement]);
            let alike = distinct(images.filter(|&image| anchor == Some(placements[image].piece)));
            let earliest = alike.iter().min_by_key(|&&image| draft(image).spots);
            let weight = alike.len() as u64;
            (earliest == Some(&placement)).then(|| Draft { weight, ..draft(placement) })
        };
        let drafts: Vec<Draft> = (0..placements.len()).filter_map(weighted).collect();
        Self::pack(spots.count, &drafts, &copies)
    }

    /// For the tilings that a symmetry leaves as they are.
    pub fn kept_by(symmetry: &Symmetry, survey: &Survey) -> Self {
        let spots = Spots::new(survey, |square| symmetry.squares[square]);
        // Pieces that turn into each other are laid equally often, so they can share one stock.
        let first_alike = |piece| orbit(piece, |piece| symmetry.pieces[piece])[0];
        let mut copies = vec![0; symmetry.pieces.len()];
        for (piece, left) in survey.tiling.copies_left().into_iter().enumerate() {
            copies[first_alike(piece)] += left;
        }
        let with_images = |placement: usize| {
            let images = orbit(placement, |placement| symmetry.placements[placement]);
            let cells = || images.iter().flat_map(|&image| &survey.placements[image].cells);
            let has_overlap = distinct(cells()).len() < cells().count();
            (images[0] == placement && !has_overlap).then(|| {
                let draft = spots.draft(survey, &images);
                Draft { piece: first_alike(draft.piece), ..draft }
            })
        };
        let drafts: Vec<Draft> = (0..survey.placements.len()).filter_map(with_images).collect();
        Self::pack(spots.count, &drafts, &copies)
    }

    fn pack(spots: usize, drafts: &[Draft], copies: &[u32]) -> Self {
        let reaches = drafts.iter().map(|it| it.spots[it.spots.len() - 1] - it.spots[0]);
        let window_words = reaches.max().unwrap_or(0) / WORD_BITS + 1;
        let fields = fields(copies, window_words);
        let words = fields.last().map_or(window_words, |last| last.word + 1);

        let mut choices: Vec<Vec<Choice>> = (0..spots).map(|_| Vec::new()).collect();
        // For each piece, the spot after its last move.
        let mut deadlines = vec![0; copies.len()];
        for draft in drafts.iter().filter(|draft| draft.copies <= copies[draft.piece].into()) {
            let first = draft.spots[0];
            let field = fields[draft.piece];
            let packed = draft.packed(window_words, field);
            match choices[first].iter_mut().find(|choice| choice.field == field) {
                Some(choice) => choice.moves.push(packed),
                None => choices[first].push(Choice { field, moves: vec![packed] }),
            }
            deadlines[draft.piece] = deadlines[draft.piece].max(first + 1);
        }

        let mut start = vec![0; words];
        let mut overdue = vec![vec![0; words]; spots + 1];
        for (piece, field) in fields.iter().enumerate() {
            start[field.word] |= field.holding(copies[piece].into());
            overdue[deadlines[piece]..].iter_mut().for_each(|bits| bits[field.word] |= field.mask);
        }
        Self { window_words, start, choices, overdue }
    }
}

impl Field {
    fn holding(self, copies: u64) -> u64 {
        copies << self.mask.trailing_zeros()
    }
}

/// A field for each piece, wide enough for its copies and within one word.
fn fields(copies: &[u32], first_word: usize) -> Vec<Field> {
    let mut word = first_word;
    let mut used = 0;
    let next_field = |copies: &u32| {
        let width = copies.max(&1).ilog2() + 1;
        if used + width > u64::BITS {
            word += 1;
            used = 0;
        }
        let mask = ((1 << width) - 1) << used;
        used += width;
        Field { word, mask }
    };
    copies.iter().map(next_field).collect()
}

impl Draft {
    fn packed(&self, window_words: usize, field: Field) -> Move {
        let mut window = vec![0; window_words];
        for bit in self.spots.iter().map(|spot| spot - self.spots[0]) {
            window[bit / WORD_BITS] |= 1 << (bit % WORD_BITS);
        }
        Move { window: window.into(), taken: field.holding(self.copies), weight: self.weight }
    }
}

/// The free cells, numbered in the order of covering. A cell's images share its number.
struct Spots {
    of_square: Vec<Option<usize>>,
    count: usize,
}

impl Spots {
    fn new(survey: &Survey, image_of: impl Fn(usize) -> usize) -> Self {
        let free = survey.tiling.free_board();
        let mut spots = Self { of_square: vec![None; free.rows() * free.columns()], count: 0 };
        for square in covering_order(&free).into_iter().map(|cell| free.index(cell)) {
            if spots.of_square[square].is_none() {
                for image in orbit(square, &image_of) {
                    spots.of_square[image] = Some(spots.count);
                }
                spots.count += 1;
            }
        }
        spots
    }

    /// The move that lays a placement and its images. They all cover the same spots.
    fn draft(&self, survey: &Survey, images: &[usize]) -> Draft {
        let placement = &survey.placements[images[0]];
        let squares = placement.cells.iter().map(|&cell| survey.tiling.board.index(cell));
        let spots = distinct(squares.filter_map(|square| self.of_square[square]));
        Draft { spots, piece: placement.piece, copies: images.len() as u64, weight: 1 }
    }
}

/// All that a permutation reaches from `first`, in order of size.
fn orbit(first: usize, image_of: impl Fn(usize) -> usize) -> Vec<usize> {
    let next = |&last: &usize| Some(image_of(last)).filter(|&image| image != first);
    distinct(std::iter::successors(Some(first), next))
}

/// In order, and without repeats.
fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    tiny_sort::stable::sort(&mut items);
    items.dedup();
    items
}
