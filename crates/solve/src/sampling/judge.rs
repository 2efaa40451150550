//! Has the problem's checker look at the lowest state of a run, and decides who gets the credit.

use qpuzzle_anneal::Sample;
use qpuzzle_anneal::split::Origin;
use qpuzzle_puzzle::Problem;

use crate::finding::{Finder, Finding, Presolve};
use crate::model::Model;
use crate::report::Detail;
use crate::report::receipt::Receipt;
use crate::report::sampling::{ChipLayout, Control, Frame, Lowest, Replay, SampleReport, Spent};

/// A run as it ended, with energies that still lack the model's offset.
pub(crate) struct Sampled {
    pub best: Sample,
    pub origin: Origin,
    pub steps: u64,
    pub step_name: &'static str,
    pub subproblems: Option<u64>,
    pub spent: Option<Spent>,
    pub control: Option<Control>,
    pub frames: Option<Vec<Frame>>,
    pub chip: Option<ChipLayout>,
    pub receipt: Option<Receipt>,
}

pub(crate) fn judge(problem: &dyn Problem, model: &Model, run: Sampled) -> Finding {
    let Sampled { best, origin, steps, subproblems, .. } = run;
    let variable_count = model.qubo.variables();
    let has_sampled = subproblems.unwrap_or(steps) > 0;
    let filling = model.legend.filling(&best.ones);
    // The state that a run starts from is a placeholder, unless it happens to keep every rule.
    let is_placeholder = origin == Origin::Start && !has_sampled && variable_count > 0;
    let is_solution = problem.is_solution(&filling) && !(is_placeholder && model.floor.is_none());

    let finder = match origin {
        _ if variable_count == 0 => Finder::Presolve(Presolve::NoChoice),
        Origin::Start | Origin::Repair if !is_solution && has_sampled => Finder::Method,
        // Reading the state has hidden its fault, as when a cell with two digits shows one.
        _ if is_solution && breaks_a_rule(model, &best) => Finder::Repair,
        Origin::Sampler => Finder::Method,
        Origin::Repair => Finder::Repair,
        Origin::Start => Finder::Presolve(Presolve::Start),
        Origin::WholeTabu => Finder::Presolve(Presolve::WholeTabu),
    };
    let solution = is_solution.then(|| filling.clone());
    let lowest = Lowest { filling, energy: model.reported(best.energy) };
    let replay = run.frames.map(|frames| Replay {
        legend: model.legend.clone(),
        frames: frames
            .into_iter()
            .map(|frame| frame.with_energies(|it| model.reported(it)))
            .collect(),
        chip: run.chip,
    });
    let has_state = is_solution || !is_placeholder;
    let report = SampleReport {
        variable_count,
        lowest: has_state.then_some(lowest),
        has_objective: model.floor.is_none(),
        steps,
        step_name: run.step_name.into(),
        subproblems,
        spent: run.spent,
        control: run.control,
        replay: replay.filter(|_| has_state),
        receipt: run.receipt,
    };
    Finding::new(solution, finder, Detail::Sampled(Box::new(report)))
}

fn breaks_a_rule(model: &Model, sample: &Sample) -> bool {
    let is_above = |energy: f64| model.target.is_some() && !model.is_at_floor(energy);
    is_above(sample.energy)
        && is_above(model.qubo.energy(&model.legend.with_right_helpers(&sample.ones)))
}
