//! Prints the largest clique of a working graph that is given as JSON, and the seconds it took.

use std::error::Error;
use std::time::Instant;

use qpuzzle_anneal::chip::{Graph, Topology, embed_clique, largest_clique};

#[derive(serde::Deserialize)]
struct Chip {
    family: String,
    shape: Vec<u32>,
    qubits: Vec<u32>,
    couplers: Vec<(u32, u32)>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let chip: Chip = serde_json::from_reader(std::io::stdin().lock())?;
    let topology = Topology::named(&chip.family, &chip.shape).ok_or("unknown topology")?;
    let (graph, start) = (Graph::new(topology, chip.qubits, chip.couplers), Instant::now());
    let size = largest_clique(&graph);
    let seconds = start.elapsed().as_secs_f64();
    let chains = embed_clique(&graph, size).ok_or("no embedding")?.chains;
    println!("{}", serde_json::json!({ "chains": chains, "seconds": seconds }));
    Ok(())
}
