//! Judges a circuit as an oracle: finds its form, and then its first fault.

use std::f64::consts::PI;

use qpuzzle_circuit::qasm::Circuit;
use qpuzzle_circuit::{Control, Mask, Move, Op};

use super::goal::Goal;
use super::hints;
use super::judgement::{Counterexample, Fault, Form, Hint, Judgement, Marks, Target, Verdict};
use super::subject::Subject;
use super::survey::{Leftover, Misfits, Reference, Sighting, Survey, is_near};
use crate::unchecked::{Unchecked, Wiped};

/// In a wrong oracle whose signs are real, −1 is taken for the mark, as its author would expect,
/// unless that makes more than this many times the errors of taking +1.
const TRUST_IN_REAL_SIGNS: usize = 3;

pub(super) fn judge(goal: &Goal, circuit: &Circuit) -> Result<Judgement, Unchecked> {
    for qubit in 0..goal.qubits() {
        let input = 1 << (goal.qubits() - 1 - qubit);
        refuse_reset(circuit, [qubit], Wiped::Input(input))?;
    }
    let judgement = of_gates(goal, circuit)?;
    refuse_reset(circuit, judgement.flag(), Wiped::Flag)?;
    Ok(judgement)
}

/// A reset is not simulated, so it may stand only on qubits that are known to start at 0.
pub(crate) fn refuse_reset(
    circuit: &Circuit,
    qubits: impl IntoIterator<Item = usize>,
    wiped: Wiped,
) -> Result<(), Unchecked> {
    let refusal = |qubit: usize| {
        let place = *circuit.resets.get(&qubit)?;
        Some(Unchecked::Reset { place, qubit: circuit.qubits[qubit].clone(), wiped })
    };
    qubits.into_iter().find_map(refusal).map_or(Ok(()), Err)
}

fn of_gates(goal: &Goal, circuit: &Circuit) -> Result<Judgement, Unchecked> {
    let lowered = circuit.lowered();
    let wires = circuit.qubits.len();
    let moves = Move::joined(&lowered.gates, wires);
    let subject = Subject { moves: &moves, wires, search_qubits: goal.qubits() };
    // The flag is usually the last qubit, and then one survey does for both forms.
    let last = (goal.qubits()..wires).last();
    let survey = Survey::of(subject, goal.bounds(), last, None)?;
    if let Some(change) = survey.change {
        return Ok(no_oracle(goal, change.with_raised(None)));
    }
    let signed = signed_inputs(goal, &survey, lowered.phase);
    let is_scratch = |control: &Control| control.qubit >= goal.qubits();
    let reads_scratch = lowered.gates.iter().flat_map(|gate| &gate.controls).any(is_scratch);
    match flag(goal, &survey, &signed, reads_scratch) {
        None => Ok(as_phase(goal, &survey, signed)),
        Some(flag) if Some(flag) == last => as_bit_flip(goal, subject, &survey, flag),
        Some(flag) => {
            let survey = Survey::of(subject, goal.bounds(), Some(flag), None)?;
            as_bit_flip(goal, subject, &survey, flag)
        }
    }
}

impl Sighting {
    fn with_raised(self, raised: Option<usize>) -> Counterexample {
        Counterexample { input: self.input, raised, fault: self.fault }
    }
}

fn no_oracle(goal: &Goal, change: Counterexample) -> Judgement {
    Judgement {
        verdict: Verdict::NotAnOracle,
        form: None,
        target: goal.best().clone(),
        counterexample: Some(change),
        marks: None,
        chance: None,
        hints: Vec::new(),
    }
}

/// The inputs that count as marked by their sign. A sign that all inputs share is free, so either
/// side may be meant. `common_phase` is the part of that sign which the survey has not seen.
fn signed_inputs(goal: &Goal, survey: &Survey, common_phase: f64) -> Mask {
    let angle = survey.reference.angle + common_phase;
    let sides = match is_near(angle, PI) {
        true => [&survey.same, &survey.opposite],
        false => [&survey.opposite, &survey.same],
    };
    if let Some(right) = sides.into_iter().find(|side| goal.accepts(side)) {
        return right.clone();
    }
    if survey.opposite.is_none() {
        return survey.opposite.clone();
    }
    if let Some(explained) = sides.into_iter().find(|side| hints::of_marks(goal, side).is_some()) {
        return explained.clone();
    }
    let [negative, positive] = sides;
    let errors = |side: &Mask| goal.target_of(side).inputs.unlike(side).count();
    let are_signs_real = is_near(2.0 * angle, 0.0);
    let allowance = if are_signs_real { TRUST_IN_REAL_SIGNS } else { 1 };
    let is_positive_meant = errors(negative) > allowance * errors(positive);
    if is_positive_meant { positive.clone() } else { negative.clone() }
}

/// The qubit that marks, if the circuit is better read as a bit-flip oracle.
fn flag(goal: &Goal, survey: &Survey, signed: &Mask, reads_scratch: bool) -> Option<usize> {
    let has_signs = !survey.opposite.is_none() || survey.stray.is_some();
    if has_signs && survey.stray.is_none() && goal.accepts(signed) {
        return None;
    }
    // A flag of the solutions comes first, then one of their complement, then the nearest miss.
    let rank = |it: &&Leftover| {
        let Misfits { of_solutions, of_complement } = it.misfits;
        (of_solutions > 0, of_complement > 0, of_solutions)
    };
    let fittest = survey.leftovers.iter().rev().min_by_key(rank)?;
    // With no solution to mark, a flag that stays 0 is right, whatever else is left set.
    if goal.best().inputs.is_none() && survey.reading.zeros.inverted().is_none() {
        return survey.watched;
    }
    let Misfits { of_solutions, of_complement } = fittest.misfits;
    // Several results that no gate has yet combined are the first half of an oracle of either form.
    let is_half_built = survey.leftovers.len() > 1 && !reads_scratch && of_complement > 0;
    (of_solutions == 0 || !(has_signs || is_half_built)).then_some(fittest.qubit)
}

fn as_phase(goal: &Goal, survey: &Survey, marked: Mask) -> Judgement {
    let target = goal.target_of(&marked);
    let leftover = survey.leftovers.first();
    let fault =
        survey.stray.or_else(|| wrong_mark(&marked, &target)).or(leftover.map(|it| it.first));
    let mut dirty = survey.dirty.clone();
    if survey.watched.is_some() {
        dirty.add(&survey.reading.zeros.inverted());
    }
    let marks = Marks {
        marked,
        unclear: survey.same.unlike(&survey.opposite).inverted(),
        dirty,
        is_pure: survey.stray.is_none() && leftover.is_none(),
    };
    concluded(goal, Form::Phase, target, marks, fault.map(|it| it.with_raised(None)), leftover)
}

fn as_bit_flip(
    goal: &Goal,
    subject: Subject,
    survey: &Survey,
    flag: usize,
) -> Result<Judgement, Unchecked> {
    let marked = survey.reading.ones.clone();
    let target = goal.target_of(&marked);
    let leftover = survey.leftovers.iter().find(|it| it.qubit != flag);
    let phase = common_phase(survey);
    let impurity = impurity(survey, flag, phase);
    let wrong = mixed_flag(survey).or_else(|| wrong_mark(&marked, &target));
    let mut fault = wrong.or(impurity).map(|it| it.with_raised(None));
    // Until its marks are right, it is only a guess that this qubit is a flag and may start at 1.
    let is_flag_sure = fault.is_none_or(|it| it.fault.verdict() == Verdict::DirtyScratch);
    let mut is_pure = impurity.is_none();
    if is_flag_sure || is_pure {
        let raised = with_flag_set(goal, subject, survey, flag, phase)?;
        is_pure &= raised.is_none();
        let raised = raised.filter(|_| is_flag_sure).map(|it| it.with_raised(Some(flag)));
        fault = fault.into_iter().chain(raised).min_by_key(|it| it.fault.verdict());
    }
    if let Some(change) = fault.filter(|it| it.fault.verdict() == Verdict::NotAnOracle) {
        return Ok(no_oracle(goal, change));
    }
    let in_phase = if survey.same.has(phase.input) { &survey.same } else { &survey.opposite };
    let unclear = in_phase.and(&marked.unlike(&survey.reading.zeros)).inverted();
    let marks = Marks { marked, unclear, dirty: survey.dirty.clone(), is_pure };
    Ok(concluded(goal, Form::BitFlip { flag }, target, marks, fault, leftover))
}

/// The phase that most inputs have.
fn common_phase(survey: &Survey) -> Reference {
    match survey.opposite.first().filter(|_| survey.opposite.count() > survey.same.count()) {
        Some(input) => Reference { input, angle: survey.reference.angle + PI },
        None => survey.reference,
    }
}

fn mixed_flag(survey: &Survey) -> Option<Sighting> {
    let input = survey.reading.zeros.unlike(&survey.reading.ones).inverted().first()?;
    Some(Sighting { input, fault: Fault::MixedFlag })
}

/// The first thing that a bit-flip oracle does besides flipping its flag.
fn impurity(survey: &Survey, flag: usize, common: Reference) -> Option<Sighting> {
    let is_reference_common = is_near(survey.reference.angle, common.angle);
    let negated = if is_reference_common { &survey.opposite } else { &survey.same };
    let stray_sign = negated.first().map(|input| Sighting {
        input,
        fault: Fault::StrayPhase { reference: common.input, angle: PI },
    });
    let leftover = survey.leftovers.iter().find(|it| it.qubit != flag).map(|it| it.first);
    mixed_flag(survey).or(survey.stray).or(stray_sign).or(leftover)
}

/// The first fault that shows only when the flag starts at 1.
fn with_flag_set(
    goal: &Goal,
    subject: Subject,
    lowered: &Survey,
    flag: usize,
    common: Reference,
) -> Result<Option<Sighting>, Unchecked> {
    let moves = [&[Move::from(&Op::X.on(flag))], subject.moves].concat();
    let raised =
        Survey::of(Subject { moves: &moves, ..subject }, goal.bounds(), Some(flag), Some(common))?;
    let unflipped = || {
        let input = raised.reading.zeros.unlike(&lowered.reading.ones).first()?;
        Some(Sighting { input, fault: Fault::WrongMark })
    };
    Ok(raised
        .change
        .or_else(|| mixed_flag(&raised).or_else(unflipped).or(impurity(&raised, flag, common))))
}

/// A marked input that breaks a rule says more than a solution that is missed, so it comes first.
fn wrong_mark(marked: &Mask, target: &Target) -> Option<Sighting> {
    let wrongly_marked = marked.without(&target.inputs).first();
    let input = wrongly_marked.or_else(|| target.inputs.without(marked).first())?;
    Some(Sighting { input, fault: Fault::WrongMark })
}

fn concluded(
    goal: &Goal,
    form: Form,
    target: Target,
    marks: Marks,
    counterexample: Option<Counterexample>,
    leftover: Option<&Leftover>,
) -> Judgement {
    let verdict = counterexample.map_or(Verdict::Correct, |it| it.fault.verdict());
    let mut hints = Vec::new();
    if marks.marked != target.inputs && marks.unclear.is_none() {
        let is_complement = form != Form::Phase && goal.accepts(&marks.marked.inverted());
        hints.extend(match marks.marked.is_none() {
            true => Some(Hint::MarksNothing),
            false if is_complement => Some(Hint::Complement),
            false => hints::of_marks(goal, &marks.marked),
        });
    }
    hints
        .extend(leftover.filter(|_| verdict == Verdict::Wrong).map(|it| Hint::AlsoDirty(it.qubit)));
    Judgement {
        verdict,
        form: Some(form),
        target,
        counterexample,
        marks: Some(marks),
        chance: None,
        hints,
    }
}
