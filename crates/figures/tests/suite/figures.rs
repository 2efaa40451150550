//! Every kind has a drawing, and every figure that a method declares can be drawn.

use qpuzzle_core::Puzzle;
use qpuzzle_core::solve::methods;
use qpuzzle_figures::kinds::drawing_of;
use qpuzzle_figures::registry::{self, Exported};
use qpuzzle_figures::{Scene, Selection, Sheet};

use super::cases::{Pair, examples, pairs, pairs_of, taken};
use super::saved::assert_stands_alone;
use super::splits::split_forms;
use super::variations::varied;

const PHONE: Sheet = Sheet { width: 320.0, height: 260.0, with_table: true };

fn assert_sound(Exported { figure, caption }: &Exported, place: &str) {
    assert!(!caption.is_empty(), "{place} has no caption");
    assert!(!figure.title.is_empty(), "{place} has no title");
    assert!(!figure.nodes.is_empty(), "{place} is blank");
    assert!(!figure.to_svg(caption).contains("NaN"), "{place} has a NaN");
    let columns = figure.table.columns.len();
    assert!(columns > 0, "{place} has no table");
    assert!(figure.table.rows.iter().all(|row| row.len() == columns), "{place} has a ragged table");
}

#[test]
fn every_kind_has_a_drawing() {
    for puzzle in examples() {
        let drawing = drawing_of(&puzzle).unwrap_or_else(|| panic!("none for {puzzle:?}"));
        assert!(drawing.shape().iter().all(|&side| side > 0.0), "{puzzle:?}");
        let words = drawing.vocabulary();
        let all = [&drawing.task(), words.state, words.likely, words.filled, words.priced];
        assert!(all.iter().all(|text| !text.is_empty()), "{puzzle:?}");
    }
}

#[test]
fn no_method_has_two_figures_of_one_name() {
    for method in methods::ALL {
        let names: Vec<&str> = registry::of_method(method).map(|listing| listing.name).collect();
        for (place, name) in names.iter().enumerate() {
            assert!(!names[..place].contains(name), "{} has {name} twice", method.key);
        }
    }
}

#[test]
fn every_declared_figure_is_exported_for_some_kind() {
    // A sampler stops at a solution, but spends its whole budget on an objective.
    let mut quickest_first = examples();
    quickest_first.sort_by_key(|puzzle: &Puzzle| puzzle.problem().rules().objective.is_some());
    for method in methods::ALL {
        let pairs = varied(taken(pairs_of(method, &quickest_first)));
        for listing in registry::of_method(method) {
            let place = format!("the figure {} of {}", listing.name, method.key);
            let with_data = |pair: &Pair| {
                let exported =
                    registry::export(Some(listing.name), &pair.run, &pair.attempt().ok()?);
                exported.ok().filter(|exported| !exported.figure.table.rows.is_empty())
            };
            let exported = pairs.iter().find_map(with_data);
            let exported = exported.unwrap_or_else(|| panic!("{place} is never drawn"));
            assert_sound(&exported, &place);
            assert_stands_alone(&exported.figure, &place);
        }
    }
}

#[test]
fn each_pair_draws_soundly_all_along_its_timeline() {
    for pair in [taken(pairs(&examples())), split_forms()].concat() {
        let outcome = pair.outcome();
        assert!(registry::export(None, &pair.run, &outcome).is_ok(), "{pair}");
        let end = f64::from(outcome.last_step());
        for position in [0.0, 0.5, end / 2.0, end, end + 1.0] {
            let scene = Scene {
                run: &pair.run,
                outcome: Some(&outcome),
                position,
                hides_future: position < end,
                selection: &Selection::default(),
                points: &[],
            };
            // A sweep's figure is drawn here as the page first draws it, with no points.
            for listing in registry::of_method(pair.method) {
                let Some(figure) = listing.draw(PHONE, &scene) else { continue };
                let exported = Exported { figure, caption: listing.caption(&scene).sentence };
                assert_sound(&exported, &format!("{} at {position} of {pair}", listing.name));
            }
        }
    }
}
