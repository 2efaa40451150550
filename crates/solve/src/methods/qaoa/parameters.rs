//! QAOA's own parameters.

use crate::alternatives;
use crate::parameter::{Declaration, Form, Parameter, Place};
use crate::refusal::Refusal;
use crate::task::Task;
use crate::usage::Usage;

const MAX_LAYERS: usize = 10;
const ANGLES: Form = Form::Numbers { range: [-1000.0, 1000.0] };

alternatives! {
    Mixer {
        Standard = 0, "standard", "Standard";
        NoOverlap = 1, "no-overlap", "No overlaps";
    }
}

pub static LAYERS: Parameter<u32> = Parameter::new(Declaration {
    id: 20,
    key: "layers",
    label: "Layers",
    help: "QAOA layers, unless angles are given",
    form: Form::Whole { range: [1.0, MAX_LAYERS as f64], default: Some(3) },
    stops: &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0],
    place: Place::Main,
    is_compared: true,
    ..Declaration::USUAL
});

pub static GAMMAS: Parameter<Vec<f64>> = Parameter::new(Declaration {
    id: 21,
    key: "gammas",
    label: "Angles γ, with commas",
    help: "QAOA's cost angles, one a layer [default: optimised]",
    form: ANGLES,
    is_tied_to_puzzle: |_| true,
    ..Declaration::USUAL
});

pub static BETAS: Parameter<Vec<f64>> = Parameter::new(Declaration {
    id: 22,
    key: "betas",
    label: "Angles β, with commas",
    help: "QAOA's mixer angles, one a layer [default: optimised]",
    form: ANGLES,
    is_tied_to_puzzle: |_| true,
    ..Declaration::USUAL
});

pub static MIXER: Parameter<Mixer> = Parameter::new(Declaration {
    id: 23,
    key: "mixer",
    label: "Mixer",
    help: "QAOA's mixer",
    form: Mixer::form(Some(Mixer::Standard)),
    place: Place::Main,
    ..Declaration::USUAL
});

pub(super) const USAGES: &[Usage] = &[
    Usage::of(&LAYERS).when(|task| task.get(&GAMMAS).is_empty() && task.get(&BETAS).is_empty()),
    Usage::of(&MIXER)
        .when(has_choice_of_mixer)
        .offering(|task, id| id == Mixer::Standard as u16 || task.problem.overlaps().is_some()),
    Usage::of(&GAMMAS),
    Usage::of(&BETAS),
];

/// Nothing overlaps in a model file, but there `no-overlap` is kept for its start from all zeros.
fn has_choice_of_mixer(task: &Task) -> bool {
    let is_model = task.rules().objective.is_some() && task.rules().rules.is_empty();
    task.problem.overlaps().is_some() || is_model
}

/// γ and β of each layer in turn; none if they are to be optimised.
pub(super) fn given_angles(task: &Task) -> Result<Vec<f64>, Refusal> {
    let gammas = task.get(&GAMMAS);
    let betas = task.get(&BETAS);
    if gammas.len() != betas.len() || gammas.len() > MAX_LAYERS {
        let limit = MAX_LAYERS;
        return Err(Refusal::UnpairedAngles { gammas: gammas.len(), betas: betas.len(), limit });
    }
    Ok(gammas.into_iter().zip(betas).flat_map(|(gamma, beta)| [gamma, beta]).collect())
}
