//! A finished drawing, and the ones that can be asked for by name.

use qpuzzle_core::dynamics::{LevelScan, Method};
use qpuzzle_core::{Detail, Error, Outcome, Run};

use crate::node::{Px, escaped};
use crate::{Node, Table, chip, circuit, dynamics, grover, picture, sampling};

/// The room that a figure is drawn in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet {
    /// Figures are laid out for their width, so their text keeps its size.
    pub width: f64,
    /// Tables can be long, so they are made only when wanted.
    pub with_table: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    pub title: String,
    pub size: [f64; 2],
    pub nodes: Vec<Node>,
    pub table: Table,
}

impl Sheet {
    pub(crate) fn figure(
        self,
        title: &str,
        size: [f64; 2],
        nodes: Vec<Node>,
        table: impl FnOnce() -> Table,
    ) -> Figure {
        Figure {
            title: title.into(),
            size,
            nodes,
            table: if self.with_table { table() } else { Table::default() },
        }
    }
}

impl Figure {
    /// A file that stands alone, in the light theme.
    pub fn to_svg(&self) -> String {
        let [width, height] = self.size.map(Px);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"figure paper\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n<title>{}</title>\n<style>{}</style>\n{}\n{}\n</svg>\n",
            escaped(&self.title),
            include_str!("../figure.css"),
            Node::rect("backdrop", [0.0; 2], self.size),
            Node::group("", self.nodes.clone()),
        )
    }
}

/// What an element stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    State(u64),
    Iterations(u64),
    Block(u64),
    Wire(u64),
    Chain(u64),
    /// A square of the QAOA landscape, in reading order.
    Angles(u64),
}

type MakePick = fn(u64) -> Pick;

impl Pick {
    pub const ATTRIBUTE: &str = "data-pick";
    const KINDS: [(&str, MakePick); 6] = [
        ("state", Self::State),
        ("iterations", Self::Iterations),
        ("block", Self::Block),
        ("wire", Self::Wire),
        ("chain", Self::Chain),
        ("angles", Self::Angles),
    ];

    pub fn parse(attribute: &str) -> Option<Self> {
        let (kind, number) = attribute.split_once(':')?;
        Some(Self::KINDS.iter().find(|(name, _)| *name == kind)?.1(number.parse().ok()?))
    }
}

impl Node {
    pub(crate) fn picks(self, pick: Pick) -> Self {
        let (Pick::State(n)
        | Pick::Iterations(n)
        | Pick::Block(n)
        | Pick::Wire(n)
        | Pick::Chain(n)
        | Pick::Angles(n)) = pick;
        let kind =
            Pick::KINDS.iter().find(|(_, make)| make(n) == pick).map_or("", |(name, _)| name);
        self.with(Pick::ATTRIBUTE, format!("{kind}:{n}"))
    }
}

/// A figure of a recorded run, at the run's step. With no name, its first.
pub fn named(name: Option<&str>, run: &Run, outcome: &Outcome) -> Result<Figure, Error> {
    type Draw<'a> = Box<dyn Fn() -> Result<Figure, Error> + 'a>;
    let (sheet, step, puzzle) = (
        Sheet { width: 720.0, with_table: true },
        run.settings.step.unwrap_or(u32::MAX),
        &run.puzzle,
    );
    let mut all: Vec<(&str, Draw)> = Vec::new();
    macro_rules! offer {
        ($($name:literal => $figure:expr),*) => {{ $(all.push(($name, Box::new(move || Ok($figure))));)* }};
    }
    match &outcome.detail {
        Detail::Grover(report) => {
            let step = step.min(report.last_step());
            let open: Vec<usize> = (0..report.oracle.blocks.len()).collect();
            offer!(
                "amplitudes" => grover::amplitudes(sheet, puzzle, report, step.into(), 0..report.states(), None),
                "counts" => grover::counts(sheet, puzzle, report),
                "plane" => grover::plane(sheet, report, step.into()),
                "success" => grover::success(sheet, report, step),
                "circuit" => circuit::draw(sheet, report, &open, &circuit::Focus::default())
            );
            if let Some(counting) = &report.counting {
                offer!("estimates" => grover::estimates(sheet, counting));
            }
        }
        Detail::Sampled(report) => {
            if let Some(replay) = &report.replay {
                let frame = (step as usize).min(replay.frames.len() - 1);
                offer!(
                    "board" => sampling::board(sheet, puzzle, replay, frame),
                    "energy" => sampling::energy(sheet, replay, frame)
                );
                if let Some(layout) = &replay.chip {
                    offer!("chip" => chip::draw(sheet, layout, replay, frame, None));
                }
            }
        }
        Detail::Dynamics(report) => {
            let moment = (step as usize).min(report.moments.len() - 1);
            offer!(
                "success" => dynamics::flow(sheet, report, moment),
                "states" => dynamics::likeliest(sheet, puzzle, report, moment),
                "counts" => dynamics::counts(sheet, puzzle, report),
                "board" => dynamics::shaded(sheet, puzzle, report, moment)
            );
            match &report.method {
                Method::Qaoa(qaoa) => {
                    offer!("landscape" => dynamics::landscape(sheet, qaoa), "path" => dynamics::descent(sheet, qaoa))
                }
                Method::Anneal { .. } => offer!("levels" => {
                dynamics::levels(sheet, &LevelScan::new(run)?.finish(), report.moments[moment].position)
                                }),
            }
        }
        Detail::None | Detail::Exact { .. } => {}
    }
    offer!("answer" => picture::figure(sheet, "Answer", puzzle, outcome.answer.as_ref(), &[]));
    let names: Vec<&str> = all.iter().map(|(name, _)| *name).collect();
    let chosen = all.iter().find(|(known, _)| name.is_none_or(|name| name == *known));
    chosen
        .ok_or_else(|| {
            Error::new(format!("This run has no such figure. Choose from {}.", names.join(", ")))
        })?
        .1()
}
