//! What an exact search took, beside trying every answer.

use qpuzzle_core::Puzzle;
use qpuzzle_core::wording::numbers::{grouped, power_of_ten};

use crate::figure::{Figure, Sheet};
use crate::node::Node;
use crate::plot::{Axis, Plot};
use crate::table::{Table, row};

fn tick(exponent: f64) -> String {
    if exponent < 6.0 { power_of_ten(exponent) } else { format!("1e{exponent:.0}") }
}

/// `moves` is not known until the search has run.
pub(crate) fn draw(sheet: Sheet, puzzle: &Puzzle, moves: Option<u64>) -> Figure {
    let variables = puzzle.problem().rules().variables;
    let digits_of = |values: usize| libm::log10(values as f64);
    let answers: f64 = variables.iter().map(|it| digits_of(it.domain.values().len())).sum();
    let searched = moves.map(|moves| libm::log10(moves.max(1) as f64));
    let top = 1.15 * answers.max(searched.unwrap_or(0.0)).max(1.0);

    let names = ["Possible answers", "Steps of backtracking"];
    let x = Axis::bare("", [0.0, 2.0]).ticked([0.5, 1.5].into_iter().zip(names.map(String::from)));
    let y = Axis::whole("Number, in powers of ten", [0.0, top]).relabelled(&tick);
    let mut plot = Plot::new(sheet, x, y, &[]);
    let mut add = |class: &str, place: f64, height: f64, number: String| {
        plot.add(plot.bar(class, [place, place + 1.0], height, 96.0));
        plot.add(Node::text("strong", [plot.x(place + 0.5), plot.y(height) - 11.0], number));
    };
    add("bar plain", 0.0, answers, power_of_ten(answers));
    if let Some((moves, height)) = moves.zip(searched) {
        add("bar accent", 1.0, height, grouped(moves));
    }
    plot.finish("Backtracking beside brute force", || {
        let taken = moves.map(|moves| row![names[1], moves]);
        let rows =
            [row![names[0], power_of_ten(answers).replace(',', "")]].into_iter().chain(taken);
        Table::new(&["what", "number"], rows)
    })
}
