//! The pictures of logic problems and graphs say what is true of an answer, and stay bounded.

use qpuzzle_core::{Answer, Puzzle, Run};
use qpuzzle_figures::kinds::drawing_of;
use qpuzzle_figures::kinds::graph::Canvas;
use qpuzzle_figures::{Scene, Selection, registry};

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

#[test]
fn a_long_list_of_rules_has_the_broken_ones_first() {
    let rules: Vec<String> = (0..1000).map(|bit| format!("rule: x{bit}")).collect();
    let puzzle = puzzle(&rules.join("\n"));
    let answer = Answer::Assignment((0..1000).map(|bit| bit % 400 != 399).collect());
    let drawing = drawing_of(&puzzle).unwrap();
    let ledger = drawing.ledger(Some(&answer), 3);
    let rows: Vec<String> =
        ledger.rows.iter().map(|it| format!("{} {}", it.text, it.word())).collect();
    assert_eq!(rows, ["x399 ✗ broken", "x799 ✗ broken", "x0 ✓ kept"]);
    assert_eq!(ledger.rest().unwrap(), "and 997 more");
    assert_eq!(drawing.summary(&answer).unwrap(), "2 rules broken");
}

#[test]
fn a_graphs_summary_gives_its_clashes_or_its_cut() {
    let summary = |goal: &str, values: [u8; 4]| {
        let puzzle = puzzle(&format!("edges: A-B 2, B-C 0.5, C-A, C-D\n{goal}"));
        drawing_of(&puzzle).unwrap().summary(&Answer::Nodes(values.into())).unwrap()
    };
    assert_eq!(summary("cut: max", [0, 1, 0, 0]), "cut 2.5");
    assert_eq!(summary("colours: 3", [1, 1, 2, 0]), "1 edge in a clash, 1 node without one colour");
}

#[test]
fn nodes_with_no_place_are_laid_out_apart() {
    for edges in
        ["A-B", "A-B, B-C, C-D, D-E", "A-B, A-C, A-D, A-E, A-F, A-G", "A-B, C-D, E-F, F-G, G-E"]
    {
        let Puzzle::Graph(graph) = puzzle(&format!("edges: {edges}\ncolours: 3")) else { panic!() };
        let Canvas { centres, radius, .. } = Canvas::new(&graph, 50.0);
        for (node, [x, y]) in centres.iter().enumerate() {
            let is_apart = |[u, v]: &[f64; 2]| libm::hypot(x - u, y - v) > 2.0 * radius;
            assert!(centres[..node].iter().all(is_apart), "{edges}: {centres:?}");
        }
    }
}

#[test]
fn a_graph_with_very_many_edges_has_a_picture_of_bounded_size() {
    let pairs =
        (0..300).flat_map(|first| (0..first).map(move |other| format!("n{first}-n{other}")));
    let puzzle = puzzle(&format!("edges: {}\ncut: max", pairs.collect::<Vec<_>>().join(", ")));
    let sides = Answer::Nodes((0..300).map(|node| (node % 2) as u8).collect());
    let picture = drawing_of(&puzzle).unwrap().draw(Some(&sides), 50.0).to_string();
    assert!(picture.len() < 100_000, "{}", picture.len());
}

#[test]
fn the_depth_caption_names_the_no_overlap_mixer_only_where_choices_can_overlap() {
    for (preset, can_overlap) in [("max-cut", false), ("tiny-3", true)] {
        let mut run = Run::preset(preset).unwrap();
        run.set("solver", "qaoa").unwrap();
        let selection = &Selection::default();
        let scene = Scene {
            run: &run,
            outcome: None,
            position: 0.0,
            hides_future: false,
            selection,
            points: &[],
        };
        let depth = registry::of_method(run.method()).find(|it| it.name == "depth").unwrap();
        assert_eq!(depth.caption(&scene).sentence.contains("no-overlap"), can_overlap, "{preset}");
    }
}
