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
    let requests = sweep.map(|sweep| dealt(sweep, &lab.run)).unwrap_or_default();
    let replies = use_study(requests, start);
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
