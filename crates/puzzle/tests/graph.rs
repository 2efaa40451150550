//! Graphs: their text and files, and their searches against formulas and brute force.

use proptest::collection::vec;
use proptest::prelude::*;
use qpuzzle_puzzle::exact::{Count, Counter, FULL_BUDGET};
use qpuzzle_puzzle::graph::Graph;
use qpuzzle_puzzle::{Contents, Fit, Kind, Missing, Problem, Sudoku, TextError};

fn fits(text: &str) -> Vec<(&'static str, Fit)> {
    let all = Graph::TEXT.iter().chain(Graph::FILES).map(|it| (it.name, (it.fit)(text.into())));
    all.filter(|(_, fit)| *fit != Fit::No).collect()
}

fn read_as(name: &str, text: &str) -> Result<Contents<Graph>, TextError> {
    let reader = Graph::TEXT.iter().chain(Graph::FILES).find(|reader| reader.name == name);
    (reader.unwrap().read)(text.into())
}

#[track_caller]
fn read(text: &str) -> Graph {
    let [(name, Fit::Sure)] = fits(text)[..] else { panic!("{text} fits {:?}", fits(text)) };
    let graph =
        read_as(name, text).unwrap_or_else(|error| panic!("{text}: {error}")).puzzles.remove(0);
    assert_eq!(Graph::from_text(&graph.to_text()).as_ref(), Ok(&graph));
    graph
}

fn count(graph: &Graph) -> Count {
    let count = Counter::new(graph, FULL_BUDGET).finish();
    assert!(count.finished);
    count
}

fn colourings(graph: &Graph, colours: u32) -> u64 {
    count(&graph.with_colours(colours).unwrap().unwrap()).solutions.try_into().unwrap()
}

fn names(graph: &Graph) -> Vec<&str> {
    graph.nodes().iter().map(|node| node.name.as_str()).collect()
}

#[test]
fn the_way_a_text_is_typed_or_saved_changes_nothing() {
    let clean = read("edges: C-A, A-B 2.5, B-C -1\ncolours: 3\ngiven: A = 1");
    assert_eq!(names(&clean), ["C", "A", "B"]);
    for text in [
        "\u{feff}title: edges\r\nGIVEN:A=1\r\nColors : 3 # three\r\nEdges:C-A,A-B 2.5,B-C −1\r\n",
        "A small map\nedges:\n  C - A\n  A – B  2.5\n  B--C: -1\ncolours: 3\ngiven: A = 1",
        "edges: C-A A-B 2.5 B-C -1; colours: 3; given: A = 1",
        "\"edges: C-A, A-B 2.5\",,\nedges: B-C -1, A-C,,\ncolours: 3,,\ngiven: A = 1,,",
    ] {
        assert_eq!(read(text), clean, "{text}");
    }
    assert_eq!(read("edges: 1-2 3-4 5 2-3\ncut: max"), read("edges: 1-2, 3-4 5, 2-3\ncut: max"));
}

#[test]
fn lone_nodes_and_places_are_kept() {
    let graph = read("nodes: Z, B\nedges: A-B\ncolours: 2\npenalty: 3\nat: A 0 100, Z 50 7");
    assert_eq!(names(&graph), ["Z", "B", "A"]);
    let places: Vec<_> = graph.nodes().iter().map(|node| node.place).collect();
    assert_eq!(places, [Some([50, 7]), None, Some([0, 100])]);
}

#[test]
fn a_fault_is_named() {
    for (text, start) in [
        ("edges: A-B, C\ncolours: 3", "Line 1: “C” is not an edge"),
        ("edges: A-B-C\ncolours: 3", "Line 1: “A-B-C” is not an edge"),
        ("edges: New York-Boston\ncolours: 3", "Line 1: “New York-Boston” is not an edge"),
        ("edges: A-B 2,5\ncut: max", "Line 1: “5” is not an edge"),
        ("edges: A-A\ncolours: 3", "Line 1: this edge joins “A” to itself"),
        ("edges: A-B 2, B-A 3", "Line 1: this edge is listed before"),
        ("edges: A-B nan\ncut: max", "Line 1: a weight must be"),
        ("edges: A-B\ncolours: 0", "Line 2: write how many colours"),
        ("edges: A-B\ncut: min", "Line 2: write “cut: max”"),
        ("edges: A-B\ncolours: 2\ncut: max", "Line 3: what to find"),
        ("edges: A-B\ncolours: 2\nxyz", "Line 3: “xyz” is not part of the graph"),
        ("edges: A-B\ncolours: 2\ngiven: a = 1", "Line 3: there is no node “a”"),
        ("edges: A-B\ncolours: 2\ngiven: A = red", "Line 3: “A = red” is not a node with"),
        ("edges: A-B\ncolours: 2\ngiven: A = 3", "“A” is given colour 3"),
        ("edges: A-B\ncut: max\ngiven: A = 1", "A cut has no given colours"),
        ("colours: 3", "The graph has no node"),
    ] {
        let error = Graph::from_text(text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{text}: {error}");
    }
}

#[test]
fn a_dimacs_graph_keeps_a_node_with_no_edge_and_asks_for_its_colours() {
    for text in [
        "p edge 4 3\ne 1 2\ne 2 3\ne 3 1",
        "c both ways\r\np col 4 6\r\ne 1 2\r\ne 2 1\r\ne 2 3\r\ne 3 2\r\ne 3 1\r\ne 1 3\r\n",
    ] {
        let graph = read(text);
        assert_eq!(graph.lacks(), Some(Missing::Colours));
        assert_eq!(names(&graph), ["1", "2", "3", "4"]);
        assert_eq!([colourings(&graph, 3), colourings(&graph, 2)], [18, 0]);
        assert_eq!(count(&read_as("maxcut", text).unwrap().puzzles[0]).lowest_energy, Some(-2.0));
    }
}

#[test]
fn a_list_of_weighted_pairs_is_a_cut() {
    let graph = read("4 5 \r\n1 2 7\r\n2 3 -4\r\n3 4 2\r\n1 4 1\r\n1 3 3\r\n");
    assert_eq!(graph.cut(&[1, 0, 0, 1]), 12.0);
    let count = count(&graph);
    assert_eq!((count.lowest_energy, count.solutions), (Some(-12.0), 2_u8.into()));
    assert_eq!(names(&read("3 2\n0 1 1\n1 2 0.5")), ["0", "1", "2"]);
    for saved in
        ["% a note\nMy graph\n3 2\n1 2 1,5\n2 3 2,5", "3.0 2.0\n1.0 2.0 1.5 # one\n2;3;2.5"]
    {
        assert_eq!(read(saved).cut(&[0, 1, 0]), 4.0, "{saved}");
    }
    assert_eq!(read("3 2\n1 2\n2 3").cut(&[0, 1, 0]), 2.0);
}

/// A saved result holds its puzzle as text, so even a large file's text must read back.
#[test]
fn a_graph_of_several_megabytes_reads_back_from_its_text() {
    let pairs = (1..=600).flat_map(|from| (1..from).map(move |to| format!("\n{from} {to} -1")));
    assert!(read(&format!("600 179700{}", pairs.collect::<String>())).to_text().len() > 2_000_000);
}

#[test]
fn loops_and_repeats_earn_a_notice() {
    let repeated = read_as("maxcut", "2 2\n1 2 1\n2 1 2").unwrap();
    assert_eq!(repeated.puzzles[0].cut(&[0, 1]), 3.0);
    assert!(repeated.notices[0].contains("added up"));
    assert!(read_as("dimacs", "p edge 2 2\ne 1 1\ne 1 2").unwrap().notices[0].contains("itself"));
}

#[test]
fn a_damaged_file_is_refused() {
    for (name, text, start) in [
        ("maxcut", "3 3\n1 2 1\n2 3 1", "Line 1: this line promises 3 edges, but the file has 2"),
        ("maxcut", "3 2\n1 2 1\n2 4 1", "Line 3: there is no node 4"),
        ("maxcut", "3 2\n1 2 1\n2 3 one", "Line 3: expected a number, not “one”"),
        ("maxcut", "99999999 1\n1 2 1", "Line 1: a graph may have 30000 nodes"),
        ("dimacs", "p edge 3 5\ne 1 2", "Line 1: this line promises 5 edges"),
        ("dimacs", "p edge 3 1\ne 0 2", "Line 2: there is no node 0"),
        ("dimacs", "p edge 3", "Line 1: “p edge 3” should be"),
    ] {
        assert_eq!(fits(text)[0].0, name, "{text}");
        let error = read_as(name, text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn grids_and_qubos_are_not_taken_for_graphs() {
    for text in [
        "2 1\n1 2",
        "2 2\n1 1 -3\n1 2 4",
        "1 2 3 4\n3 4 1 2",
        "Edges: hard\n..34\n3412\n2143\n4321",
    ] {
        assert_eq!(fits(text), [], "{text}");
    }
}

/// A cycle of n nodes has (k − 1)ⁿ + (−1)ⁿ(k − 1) colourings.
#[test]
fn cycles_have_the_colourings_of_their_chromatic_polynomial() {
    for (nodes, colours) in [(5_u32, 2_i64), (5, 3), (6, 2), (9, 4), (4, 12)] {
        let edges: Vec<_> = (0..nodes).map(|it| format!("n{it}-n{}", (it + 1) % nodes)).collect();
        let expected = (colours - 1).pow(nodes) + (-1_i64).pow(nodes) * (colours - 1);
        let graph = read(&format!("edges: {}", edges.join(", ")));
        assert_eq!(colourings(&graph, colours as u32), expected as u64);
    }
}

#[test]
fn a_sudokus_graph_has_its_solutions() {
    let graph = |grid: &str| Graph::of_sudoku(&Sudoku::parse_all(grid).unwrap()[0]).unwrap();
    let empty = graph(&".".repeat(16));
    assert_eq!((empty.edges().len(), count(&empty).solutions), (56, 288_u32.into()));
    assert_eq!(count(&graph(".2.4.4.221434321")).solutions, 2_u8.into());
    assert_eq!(graph(&".".repeat(81)).edges().len(), 810);
}

#[test]
fn an_impossible_colouring_is_explained_where_that_is_easy() {
    let crowded = read("edges: E-A, A-B, B-C, C-A\ncolours: 2").way_out().unwrap();
    assert_eq!(crowded, "A, B and C are neighbours of one another, so they need 3 colours");
    assert_eq!(read("edges: A-B, B-C, C-D, D-E, E-A\ncolours: 2").way_out(), None);
    let clash = read("edges: A-B, B-C\ncolours: 2\ngiven: A = 1, B = 1").obstacle().unwrap();
    assert!(clash.starts_with("A and B are neighbours"));
}

const NODES: u32 = 7;

fn edges() -> impl Strategy<Value = Vec<(u32, u32, i64)>> {
    let edge = (0..NODES, 1..NODES, -5..=9_i64);
    vec(edge.prop_map(|(from, ahead, weight)| (from, (from + ahead) % NODES, weight)), 0..=14)
}

fn text_of(edges: &[(u32, u32, i64)]) -> String {
    let listed = edges.iter().map(|(from, to, weight)| format!("\nedges: {from}-{to} {weight}"));
    format!("nodes: 0 1 2 3 4 5 6{}", listed.collect::<String>())
}

proptest! {
    #[test]
    fn colourings_are_counted_as_by_brute_force(
        edges in edges(),
        colours in 1..=4_u32,
        given in proptest::collection::btree_map(0..NODES, 0..4_u32, 0..=3),
    ) {
        let lines = given.iter().map(|(node, it)| format!("\ngiven: {node} = {}", it % colours + 1));
        let edges: Vec<_> = edges.into_iter().map(|(from, to, _)| (from, to, 1)).collect();
        let graph = read(&format!("{}\ncolours: {colours}{}", text_of(&edges), lines.collect::<String>()));
        let is_proper = |&state: &u32| {
            let colour = |node: u32| state / colours.pow(node) % colours;
            edges.iter().all(|&(from, to, _)| colour(from) != colour(to))
                && given.iter().all(|(&node, it)| colour(node) == it % colours)
        };
        prop_assert_eq!(count(&graph).solutions, (0..colours.pow(NODES)).filter(is_proper).count().into());
    }

    #[test]
    fn the_heaviest_cuts_are_counted_as_by_brute_force(edges in edges()) {
        let cut = |state: u32| -> i64 {
            edges.iter().filter(|(from, to, _)| state >> from & 1 != state >> to & 1).map(|it| it.2).sum()
        };
        let heaviest = (0..1 << NODES).map(cut).max().unwrap();
        let count = count(&read(&format!("{}\ncut: max", text_of(&edges))));
        prop_assert_eq!(count.lowest_energy, Some(-heaviest as f64));
        prop_assert_eq!(count.solutions, (0..1 << NODES).filter(|&it| cut(it) == heaviest).count().into());
    }
}
