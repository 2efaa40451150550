//! A picture of the puzzle claims no more than the run found.

use qpuzzle_core::{Plan, Run};
use qpuzzle_figures::registry::export;
use qpuzzle_figures::{Figure, Node, Portrait, Scene, Selection};

fn board(mut run: Run, settings: &[(&str, &str)]) -> Figure {
    for (key, value) in settings {
        run.set(key, value).unwrap();
    }
    let job = Plan::new(&run).unwrap().start_recorded(run.seed());
    export(Some("board"), &run, &job.unwrap().finish().unwrap()).unwrap().figure
}

#[test]
fn a_repaired_answer_is_not_titled_with_the_energy_of_its_sample() {
    let title = |more: &[(&str, &str)]| {
        let weak_chains =
            [("solver", "virtual-qpu"), ("chain-strength", "0.05"), ("reads", "1"), ("seed", "33")];
        board(Run::preset("4x4-4").unwrap(), &[&weak_chains, more].concat()).title
    };
    assert_eq!(title(&[]), "After a classical repair");
    assert!(title(&[("step", "0")]).starts_with("Energy"));
}

#[test]
fn the_chance_of_one_bit_is_drawn_with_the_other_bits_unknown() {
    let run = Run::new("marked: 101".parse().unwrap());
    let svg = board(run, &[("solver", "adiabatic")]).to_svg("");
    // Each character of a picture is a text of its own.
    let texts = svg.split("</text>").filter_map(|before| before.rsplit('>').next());
    let written: String = texts.collect();
    for string in ["101", "1??", "?1?", "??1"] {
        assert!(written.contains(string), "no {string} in {written}");
    }
}

#[test]
fn a_digits_area_is_its_likelihood() {
    fn sizes(node: &Node, found: &mut Vec<f64>) {
        let attribute = |name| node.attributes.iter().find(|(known, _)| *known == name);
        if attribute("opacity").is_some() {
            found.push(attribute("font-size").unwrap().1.parse().unwrap());
        }
        node.children.iter().for_each(|child| sizes(child, found));
    }
    let run = Run::preset("4x4-2").unwrap();
    let outcome = run.solve().unwrap();
    let scene = Scene {
        run: &run,
        outcome: Some(&outcome),
        position: 2.0,
        hides_future: true,
        selection: &Selection::default(),
        points: &[],
    };
    let mut found = Vec::new();
    sizes(&Portrait::of(&scene).draw(&run.puzzle, 1000.0), &mut found);
    // After one iteration the solution has 121/256, and each other filling 9/256.
    let [right, wrong] = [121.0 + 3.0 * 9.0, 4.0 * 9.0];
    let expected = [right, wrong, wrong, wrong, wrong, right, wrong, wrong];
    assert_eq!(found.len(), expected.len());
    for (size, share) in found.iter().zip(expected) {
        assert!(((size / found[0]).powi(2) - share / right).abs() < 1e-3, "{found:?}");
    }
}
