//! Has workers do the extra runs behind a figure.

use gloo::utils::window;
use qpuzzle_core::Run;
use qpuzzle_core::sweep::{Part, Sweep};
use yew::prelude::*;

use crate::lab::use_lab;
use crate::stage::Points;
use crate::ui::Same;
use crate::worker::requests::PerformSweep;
use crate::worker::{Control, Start, use_study};

const MAX_WORKERS: u32 = 6;

pub struct Sweeping {
    pub points: Points,
    pub control: Control,
}

#[hook]
pub fn use_sweep(sweep: Option<Sweep>, start: Start) -> Sweeping {
    let lab = use_lab();
    // A sweep's basis settles the run's settings, which is too much to do in each frame of a scrub.
    let requests = use_memo((sweep, lab.run.clone()), |(sweep, run)| {
        sweep.map(|sweep| dealt(sweep, run)).unwrap_or_default()
    });
    let replies = use_study(requests.to_vec(), start);
    Sweeping { points: Points(replies.shared().map(Same).collect()), control: replies.control }
}

/// Deals a sweep out to as many workers as it and the device can keep busy.
pub fn dealt(sweep: Sweep, run: &Run) -> Vec<PerformSweep> {
    let basis = sweep.basis(run);
    let cores = window().navigator().hardware_concurrency() as u32;
    let of = if sweep.has_parts() { cores.clamp(1, MAX_WORKERS) } else { 1 };
    let request = |number| PerformSweep { sweep, run: basis.clone(), part: Part { number, of } };
    (0..of).map(request).collect()
}
