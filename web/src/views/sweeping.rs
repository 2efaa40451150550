//! Has workers do the extra runs behind a figure.

use std::hash::{Hash, Hasher};

use gloo::utils::window;
use qpuzzle_core::Run;
use qpuzzle_core::solve::FigureId;
use qpuzzle_core::sweep::{Part, Point, Sweep};
use qpuzzle_figures::registry::listing;
use yew::prelude::*;

use crate::lab::use_lab;
use crate::ui::Same;
use crate::worker::requests::PerformSweep;
use crate::worker::{Patience, Replies, use_requests};

const MAX_WORKERS: u32 = 6;

/// What a sweep has found so far, in the batches in which it came.
#[derive(Clone, Default, PartialEq)]
pub struct Points(Vec<Same<Vec<Point>>>);

impl Points {
    pub fn all(&self) -> Vec<&Point> {
        self.0.iter().flat_map(|batch| batch.iter()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|batch| batch.is_empty())
    }
}

impl Hash for Points {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|batch| batch.id().hash(hasher));
    }
}

/// When a sweep begins, if no button has asked for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    AtOnce,
    WhenAsked,
}

pub struct Sweeping {
    pub points: Points,
    pub replies: Replies<Vec<Point>>,
    pub was_asked: bool,
    /// Starts it, or starts it again, with no time limit.
    pub ask: Callback<MouseEvent>,
    /// The same for a run that the lab is about to show.
    pub ask_for: Callback<Run>,
}

#[derive(Default)]
struct Asked {
    basis: Option<Run>,
    /// Tells a sweep that is asked for again from the one that was stopped.
    times: u32,
}

/// Nothing is done unless the lab's method declares the figure.
#[hook]
pub fn use_sweep(figure: FigureId, start: Start) -> Sweeping {
    let lab = use_lab();
    let asked = use_state(Asked::default);
    let sweep = listing(figure).sweep.expect("the figure is of a sweep");
    let basis = use_memo((lab.run.clone(), sweep), |(run, sweep)| sweep.basis(run));
    let was_asked = asked.basis.as_ref() == Some(&*basis);
    let is_wanted = lab.setup.method.has_figure(figure) && (was_asked || start == Start::AtOnce);
    let requests = if is_wanted { dealt(sweep, &basis) } else { Vec::new() };
    let patience = if was_asked { Patience::Asked(asked.times) } else { Patience::Limited };
    let replies = use_requests(requests, patience);
    let ask_for = Callback::from(move |run| {
        asked.set(Asked { basis: Some(sweep.basis(&run)), times: asked.times + 1 });
    });
    Sweeping {
        points: Points(replies.shared().map(Same).collect()),
        replies,
        was_asked,
        ask: ask_for.reform(move |_| (*lab.run).clone()),
        ask_for,
    }
}

/// Deals a sweep out to as many workers as it and the device can keep busy.
fn dealt(sweep: Sweep, basis: &Run) -> Vec<PerformSweep> {
    let cores = window().navigator().hardware_concurrency() as u32;
    let of = if sweep.has_parts() { cores.clamp(1, MAX_WORKERS) } else { 1 };
    let request = |number| PerformSweep { sweep, run: basis.clone(), part: Part { number, of } };
    (0..of).map(request).collect()
}
