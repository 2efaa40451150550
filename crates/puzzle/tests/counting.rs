//! Counting tilings by frontiers, against formulas, published numbers and the plain search.

use proptest::prelude::*;
use qpuzzle_puzzle::exact::{BigUint, Census, Count, FULL_BUDGET, Shortage};
use qpuzzle_puzzle::tiling::counting::{FrontierCensus, ListingCensus, Survey};
use qpuzzle_puzzle::tiling::{Board, Cell, ExactSearch, Piece, Shape};
use qpuzzle_puzzle::{Kind, Search, Tiling};

fn tiling(text: &str) -> Tiling {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn dominoes(rows: usize, columns: usize) -> Tiling {
    tiling(&format!("board: {rows}x{columns}\npieces: I2 x{}", rows * columns / 2))
}

fn finish(mut census: impl Census) -> Count {
    while !census.count().finished && census.fraction() < 1.0 {
        census.advance();
    }
    census.count()
}

fn by_frontiers(puzzle: &Tiling) -> Count {
    let count = finish(FrontierCensus::new(Survey::of(puzzle), FULL_BUDGET));
    assert!(count.finished);
    count
}

fn both_numbers(text: &str) -> [u64; 2] {
    let count = by_frontiers(&tiling(text));
    [count.solutions, count.up_to_symmetry.unwrap()].map(|number| number.try_into().unwrap())
}

#[test]
fn counts_match_the_published_ones() {
    assert_eq!(by_frontiers(&dominoes(8, 8)).solutions, 12_988_816_u64.into());
    assert_eq!(by_frontiers(&dominoes(10, 10)).solutions, 258_584_046_368_u64.into());
    assert_eq!(both_numbers("board: 5x8\npieces: tetrominoes x2"), [3106, 783]);
    assert_eq!(both_numbers("board: 3x20\npieces: pentominoes"), [8, 2]);
    assert_eq!(both_numbers("board: 6x10\npieces: pentominoes"), [9356, 2339]);
    // Dana Scott's board, with a hole of four cells in the middle.
    let full = "########\n".repeat(3);
    let scott = format!("{full}###..###\n###..###\n{full}pieces: pentominoes");
    assert_eq!(both_numbers(&scott), [520, 65]);
}

/// Kasteleyn's product, in the whole numbers modulo a prime. There 2·cos(πj/(side + 1)) is
/// z^j + z^-j, for a z whose order is 2·(side + 1).
fn kasteleyn(rows: u32, columns: u32, prime: u32) -> BigUint {
    let modulus = BigUint::from(prime);
    let squared_cosines = |side: u32| -> Vec<BigUint> {
        let order = 2 * (side + 1);
        let power = |base: &BigUint, exponent: u32| base.modpow(&exponent.into(), &modulus);
        let has_the_order = |z: &BigUint| (1..order).all(|k| power(z, k) != 1_u8.into());
        let mut roots = (2..prime).map(|base| power(&base.into(), (prime - 1) / order));
        let z = roots.find(has_the_order).unwrap();
        (1..=side / 2).map(|j| (power(&z, j) + power(&z, order - j)).pow(2)).collect()
    };
    let across = squared_cosines(columns);
    let factors = |down: BigUint| across.iter().map(|other| &down + other).product::<BigUint>();
    squared_cosines(rows).into_iter().map(factors).product::<BigUint>() % &modulus
}

#[test]
fn a_count_past_128_bits_keeps_to_kasteleyns_formula() {
    let counted = by_frontiers(&dominoes(10, 64)).solutions;
    assert!(counted.bits() > 128);
    let is_prime = |number: &u32| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
    // Together they have more bits than the count.
    let primes = (1_000_000..).map(|multiple| multiple * 2 * 11 * 65 + 1).filter(is_prime).take(10);
    for prime in primes {
        assert_eq!(&counted % prime, kasteleyn(10, 64, prime), "modulo {prime}");
    }
}

#[test]
fn a_frontier_may_be_many_words_long() {
    let bars = format!("board: 24x24\npiece Bar x24: {}", "#".repeat(24));
    assert_eq!(both_numbers(&bars), [2, 1]);
    // The pinned squares fill a word of the stock, and leave a 2x63 strip with Fibonacci's count.
    let pinned = |column| format!("piece Dot{column} x1: #\npin Dot{column}: r1c{column}\n");
    let dots: String = (1..=63).map(pinned).collect();
    assert_eq!(
        both_numbers(&format!("board: 3x63\n{dots}pieces: I2 x63")),
        [10_610_209_857_723; 2]
    );
}

#[test]
fn pieces_that_mirror_into_each_other_are_counted_up_to_symmetry() {
    // Each half of the board is a 2x4 of two L4, or of two J4, and a mirror swaps the two.
    let halves = "####.####\n####.####\npieces: L4 x2, J4 x2\nflips: no";
    assert_eq!(both_numbers(halves), [2, 1]);
}

#[test]
fn a_count_that_outgrows_its_memory_says_so_and_has_a_lower_bound() {
    let count = tiling("board: 20x20\npieces: tetrominoes x20").counter(5_000_000).finish();
    assert_eq!(
        (count.finished, count.shortage),
        (false, Shortage::Memory { cap_bytes: 10_000_000 })
    );

    let count = dominoes(40, 40).counter(1_000_000).finish();
    assert!(!count.finished && count.has_solutions());
}

#[test]
fn an_unfinished_count_has_a_class_for_every_eight_tilings() {
    let count = tiling("board: 10x12\npieces: pentominoes x2").counter(20_000_000).finish();
    assert!(!count.finished && count.has_solutions());
    assert!(count.up_to_symmetry.unwrap() * 8_u32 >= count.solutions);
}

#[test]
fn one_slice_lists_only_some_of_many_solutions() {
    let mut listing = ListingCensus::new(Survey::of(&dominoes(40, 40)), FULL_BUDGET);
    listing.advance();
    assert!(listing.fraction() < 0.001);
}

/// The cell's images under those of a square's turns and mirrorings that `kind` picks.
fn images([row, column]: Cell, [rows, columns]: [u8; 2], kind: u8) -> Vec<Cell> {
    let [far_row, far_column] = [rows - 1 - row, columns - 1 - column];
    match kind {
        0 => vec![[far_row, column]],
        1 => vec![[far_row, far_column]],
        2 if rows == columns => vec![[column, row]],
        3 if rows == columns => vec![[column, far_row], [far_row, far_column], [far_column, row]],
        4 => vec![[far_row, column], [row, far_column], [far_row, far_column]],
        _ => Vec::new(),
    }
}

const SHAPES: [&str; 9] =
    ["##", "#/#", "##/#.", "###", "###/#..", "###/..#", "##./.##", ".##/##.", "##/##"];

fn shape_of(drawing: &str) -> Shape {
    tiling(&format!("board: 4x4\npiece Drawn x1: {drawing}")).pieces.remove(0).shape
}

prop_compose! {
    /// Holes are often symmetric, shapes may repeat or mirror each other, and single squares fill
    /// what the other pieces leave.
    fn puzzles()(
        size in prop_oneof![[1..5_u8, 2..6_u8], Just([4, 4]), Just([3, 3])],
        hole in prop::option::of([0..5_u8, 0..5_u8]),
        kind in 0..6_u8,
        picks in prop::collection::vec((0..SHAPES.len(), 1..4_u32, any::<bool>()), 1..4),
        [flips, rotations] in any::<[bool; 2]>(),
        pins in prop::collection::vec(any::<prop::sample::Index>(), 0..2),
    ) -> Tiling {
        let hole = hole.map(|[row, column]| [row % size[0], column % size[1]]);
        let holes = hole.map(|it| [vec![it], images(it, size, kind)].concat()).unwrap_or_default();
        let is_open = |cell| !holes.contains(&cell);
        let board = Board::new(size[0].into(), size[1].into(), is_open).unwrap();
        let mut left = board.cells().count() as u32;
        let mut pieces = Vec::new();
        let mut add = |drawing: &str, wanted: u32| {
            let shape = shape_of(drawing);
            let copies = wanted.min(left / shape.cells().len() as u32);
            left -= copies * shape.cells().len() as u32;
            let name = format!("Piece{}", pieces.len());
            pieces.extend((copies > 0).then_some(Piece { name, shape, copies }));
        };
        for (shape, copies, has_partner) in picks {
            add(SHAPES[shape], copies);
            if has_partner {
                add(SHAPES[(shape ^ 1) % SHAPES.len()], copies);
            }
        }
        add("#", u32::MAX);
        let mut puzzle = Tiling { board, pieces, flips, rotations, pins: Vec::new() };
        let placements = puzzle.placements();
        if let Search::Found(laid) = ExactSearch::new(&puzzle, &placements).next_before(10_000)
            && !laid.is_empty()
        {
            puzzle.pins = pins.iter().map(|pin| placements[*pin.get(&laid)].clone()).collect();
        }
        puzzle
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn frontiers_agree_with_the_listing(puzzle in puzzles()) {
        prop_assume!(puzzle.check().is_ok());
        let listed = finish(ListingCensus::new(Survey::of(&puzzle), FULL_BUDGET));
        prop_assert_eq!(by_frontiers(&puzzle), listed, "{}", puzzle.to_text());
    }
}
