//! The least of D-Wave's Solver API: a small chip and a hybrid solver, both a tabu search.
//!
//! It checks nothing. The stand-in in `tests/stand_in` does, with D-Wave's own code.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use qpuzzle_core::anneal::chip::{Graph, Topology};
use qpuzzle_core::anneal::sampler::{Goal, Sampler, Tabu};
use qpuzzle_core::anneal::{Ising, Qubo, Rng, Terms};
use qpuzzle_core::hardware::{Reply, Request};
use serde_json::{Value, json};

#[derive(Default)]
pub struct Service {
    upload: Vec<u8>,
}

impl Service {
    pub fn reply(&mut self, request: &Request) -> Reply {
        let body = match request.path.split(['/', '?']).collect::<Vec<_>>()[..] {
            ["solvers", "remote", "", _] => json!([solver("qpu"), solver("hybrid")]),
            ["solvers", "remote", name] => solver(name),
            ["bqm", .., "part", _] => {
                self.upload.extend(&request.body);
                Value::Null
            }
            ["bqm", ..] => json!({ "id": "upload" }),
            ["problems", ""] => {
                let jobs: Vec<Value> = serde_json::from_slice(&request.body).unwrap();
                jobs.iter().map(|job| self.complete(job)).collect()
            }
            _ => panic!("the fake service has no {}", request.path),
        };
        let body = body.to_string().into();
        Reply::Http { status: 200, content_type: String::new(), retry_after: None, body }
    }

    /// The id is a hash of all that was sent, so a change in that shows in the receipt.
    fn complete(&self, job: &Value) -> Value {
        let mut hasher = DefaultHasher::new();
        job.hash(&mut hasher);
        self.upload.hash(&mut hasher);
        let answer = if job["type"] == "bqm" { on_hybrid(&self.upload) } else { on_chip(job) };
        json!({ "id": hasher.finish().to_string(), "status": "COMPLETED", "answer": answer })
    }
}

fn chip() -> Graph {
    Topology::Zephyr { size: 2, shore: 4 }.perfect()
}

fn solver(category: &str) -> Value {
    let properties = json!({
        "category": category,
        "supported_problem_types": ["ising", "bqm"],
        "topology": { "type": "zephyr", "shape": [2, 4] },
        "qubits": chip().qubits,
        "couplers": chip().couplers,
    });
    json!({ "identity": { "name": category }, "status": "ONLINE", "properties": properties })
}

/// Each variable's value in the lowest state that is found.
fn lowest(qubo: Qubo) -> Vec<u8> {
    let variables = 0..qubo.variables() as u32;
    let mut tabu =
        Tabu::new(Goal { model: Arc::new(qubo), target: None, steps: 5000 }, Rng::new(1));
    tabu.advance(u64::MAX);
    let ones = tabu.best().ones;
    variables.map(|variable| ones.contains(&variable).into()).collect()
}

fn on_chip(job: &Value) -> Value {
    let floats = |field: &str| -> Vec<f64> {
        let bytes = STANDARD.decode(job["data"][field].as_str().unwrap()).unwrap();
        bytes.as_chunks().0.iter().map(|&chunk| f64::from_le_bytes(chunk)).collect()
    };
    let biased = chip().qubits.into_iter().zip(floats("lin"));
    let (active, h): (Vec<u32>, Vec<f64>) = biased.filter(|(_, bias)| !bias.is_nan()).unzip();
    let place = |qubit| Some(active.binary_search(&qubit).ok()? as u32);
    let pairs = chip().couplers.into_iter().filter_map(|(a, b)| place(a).zip(place(b)));
    let j = pairs.zip(floats("quad")).map(|((a, b), weight)| (a, b, weight)).collect();
    let read = lowest(Ising { constant: 0.0, h, j }.to_qubo());
    let byte = |bits: &[u8]| (0..).zip(bits).map(|(place, bit)| bit << (7 - place)).sum();
    let names: Vec<u8> = active.iter().flat_map(|qubit| qubit.to_le_bytes()).collect();
    json!({
        "format": "qp",
        "active_variables": STANDARD.encode(names),
        "energies": STANDARD.encode([0; 8]),
        "solutions": STANDARD.encode(read.chunks(8).map(byte).collect::<Vec<u8>>()),
    })
}

/// After its header and constant, the file has an index and a weight for each variable, and then
/// for each neighbour of each. A variable's index says where its neighbours start.
fn on_hybrid(file: &[u8]) -> Value {
    let word = |bytes: &[u8]| u32::from_le_bytes(*bytes.first_chunk().unwrap());
    let weight = |entry: &[u8; 12]| f64::from_le_bytes(*entry.last_chunk().unwrap());
    let (header, rest) = file[14..].split_at(word(&file[10..]) as usize);
    let header: Value = serde_json::from_slice(header).unwrap();
    let size = header["shape"][0].as_u64().unwrap() as usize;
    let (variables, neighbours) = rest[8..].as_chunks().0.split_at(size);
    let owner = |place| variables.partition_point(|entry| word(entry) <= place) as u32 - 1;
    let half = |(place, entry): (u32, &[u8; 12])| (owner(place), word(entry), weight(entry) / 2.0);
    let linear = variables.iter().map(weight).collect();
    let pairs = (0..).zip(neighbours).map(half).collect();
    let sample = lowest(Qubo::new(Terms { linear, pairs, ..Terms::default() }));
    json!({ "data": {
        "variable_labels": (0..size).collect::<Value>(),
        "sample_packed": false,
        "sample_data": { "data": [sample] },
    } })
}
