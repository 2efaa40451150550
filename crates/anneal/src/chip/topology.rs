//! Chimera, Pegasus and Zephyr as one picture: qubits are line segments, coupled where they cross
//! and where they meet end to end.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topology {
    Chimera { rows: u32, columns: u32, shore: u32 },
    Pegasus { size: u32 },
    Zephyr { size: u32, shore: u32 },
}

/// Where a qubit lies. Qubits on one track follow each other end to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub qubit: u32,
    pub is_horizontal: bool,
    pub track: u32,
    /// The first of the crossing tracks that it spans, and one past the last.
    pub span: [u32; 2],
}

impl Topology {
    /// From the `type` and `shape` that a solver reports.
    pub fn named(name: &str, shape: &[u32]) -> Option<Self> {
        let topology = match (name, shape) {
            ("chimera", &[rows, columns, shore @ 1..=8]) => Self::Chimera { rows, columns, shore },
            ("pegasus", &[size @ 2..=u32::MAX]) => Self::Pegasus { size },
            ("zephyr", &[size, shore @ 1..=8]) => Self::Zephyr { size, shore },
            _ => return None,
        };
        shape.iter().all(|side| (1..=32).contains(side)).then_some(topology)
    }

    /// Such as `Zephyr Z12`.
    pub fn name(self) -> String {
        match self {
            Self::Chimera { rows, .. } => format!("Chimera C{rows}"),
            Self::Pegasus { size } => format!("Pegasus P{size}"),
            Self::Zephyr { size, .. } => format!("Zephyr Z{size}"),
        }
    }

    /// How many neighbouring tracks cross exactly the same qubits.
    pub(super) fn bundle(self) -> u32 {
        match self {
            Self::Chimera { shore, .. } => shore,
            Self::Pegasus { .. } => 2,
            Self::Zephyr { shore, .. } => 2 * shore,
        }
    }

    /// Every qubit of the perfect chip: by direction, then track, then place along it.
    pub fn segments(self) -> Vec<Segment> {
        let mut all = Vec::new();
        for u in 0..2 {
            let (tracks, length) = match self {
                Self::Chimera { rows, columns, shore } if u == 0 => (0..columns * shore, rows),
                Self::Chimera { rows, columns, shore } => (0..rows * shore, columns),
                Self::Pegasus { size } => (2..12 * size - 2, size - 1),
                Self::Zephyr { size, shore } => (0..(2 * size + 1) * 2 * shore, size),
            };
            all.extend(
                tracks.flat_map(|track| (0..length).map(move |z| self.segment(u, track, z))),
            );
        }
        all
    }

    fn segment(self, u: u32, track: u32, z: u32) -> Segment {
        let (qubit, start, length) = match self {
            Self::Chimera { columns, shore, .. } => {
                let [row, column] = if u == 0 { [z, track / shore] } else { [track / shore, z] };
                (((row * columns + column) * 2 + u) * shore + track % shore, z * shore, shore)
            }
            Self::Pegasus { size } => {
                let shift = [[2, 10, 6], [6, 2, 10]][u as usize][track as usize % 12 / 4];
                ((12 * size * u + track) * (size - 1) + z, 12 * z + shift, 12)
            }
            Self::Zephyr { size, shore } => {
                let qubit = (u * (2 * size + 1) * 2 * shore + track) * size + z;
                (qubit, (2 * z + track % 2) * 2 * shore, 4 * shore)
            }
        };
        Segment { qubit, is_horizontal: u == 1, track, span: [start, start + length] }
    }

    /// The pairs of qubits that cross, the vertical one first.
    pub(super) fn crossings(self) -> Vec<(u32, u32)> {
        let segments = self.segments();
        let (vertical, horizontal) =
            segments.split_at(segments.partition_point(|s| !s.is_horizontal));
        let mut pairs = Vec::new();
        for v in vertical {
            let [first, end] = v.span.map(|track| horizontal.partition_point(|h| h.track < track));
            let crossing =
                horizontal[first..end].iter().filter(|h| (h.span[0]..h.span[1]).contains(&v.track));
            pairs.extend(crossing.map(|h| (v.qubit, h.qubit)));
        }
        pairs
    }

    /// The chip with nothing dead.
    pub fn perfect(self) -> Graph {
        let segments = self.segments();
        let mut couplers = self.crossings();
        // Outside Chimera, tracks come in twos, coupled where they run side by side.
        let twin = u32::from(!matches!(self, Self::Chimera { .. }));
        for pair in segments.chunk_by(|a, b| {
            (a.is_horizontal, a.track >> twin) == (b.is_horizontal, b.track >> twin)
        }) {
            for (a, b) in pair.iter().flat_map(|a| pair.iter().map(move |b| (a, b))) {
                let end_to_end = a.track == b.track && a.span[1] == b.span[0];
                let side_by_side =
                    a.track < b.track && a.span[0] < b.span[1] && b.span[0] < a.span[1];
                couplers.extend((end_to_end || side_by_side).then_some((a.qubit, b.qubit)));
            }
        }
        Graph::new(self, segments.iter().map(|segment| segment.qubit), couplers)
    }
}

/// The qubits and couplers of a chip that work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    pub topology: Topology,
    pub qubits: BTreeSet<u32>,
    /// The lower qubit first.
    pub couplers: BTreeSet<(u32, u32)>,
}

impl Graph {
    pub fn new(
        topology: Topology,
        qubits: impl IntoIterator<Item = u32>,
        couplers: impl IntoIterator<Item = (u32, u32)>,
    ) -> Self {
        let mut graph = Self { topology, qubits: BTreeSet::new(), couplers: BTreeSet::new() };
        graph.qubits.extend(qubits);
        let working = couplers
            .into_iter()
            .filter(|(a, b)| graph.qubits.contains(a) && graph.qubits.contains(b));
        graph.couplers.extend(working.map(|(a, b)| (a.min(b), a.max(b))));
        graph
    }

    pub fn has_coupler(&self, a: u32, b: u32) -> bool {
        self.couplers.contains(&(a.min(b), a.max(b)))
    }
}
