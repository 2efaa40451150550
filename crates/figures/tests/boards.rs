//! A picture of the puzzle claims no more than the run found.

use qpuzzle_core::{Plan, Run};
use qpuzzle_figures::Figure;
use qpuzzle_figures::registry::export;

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
