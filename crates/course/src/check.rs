//! Runs every step of a lesson, and finds what its author should change.

use qpuzzle_core::settings::{STEP, VIEW, View};
use qpuzzle_core::wording::check::verdict_key;
use qpuzzle_core::{Error, Run};
use qpuzzle_figures::registry::views;

use crate::facts::Facts;
use crate::flaw::Flaw;
use crate::judge::{CIRCUIT_SLIPS, Grade, Judge};
use crate::lesson::{Ask, Lesson, Passage, Question, Quote, Slip, Staging, Step, energy_in};
use crate::prose::{Markup, Medium};
use crate::still::Still;
use crate::telling::Teller;

/// All the flaws of a lesson, in order of line.
pub fn check(lesson: &Lesson, facts: &Facts) -> Vec<Flaw> {
    let mut flaws = lesson.flaws.clone();
    (0..lesson.steps.len()).for_each(|step| flaws.extend(check_step(lesson, step, facts)));
    flaws.sort_by_key(|flaw| flaw.line);
    flaws.dedup();
    flaws
}

/// The flaws that show only when the step is run.
pub fn check_step(lesson: &Lesson, position: usize, facts: &Facts) -> Vec<Flaw> {
    let Some(step) = lesson.steps.get(position) else { return Vec::new() };
    // The first step also answers for what stands before it.
    let lines = if position == 0 { 0..step.lines.end } else { step.lines.clone() };
    let mut passages: Vec<&Passage> = vec![&step.text];
    passages.extend(step.question.iter().flat_map(|it| [&it.prompt, &it.answer]));
    let mut stagings: Vec<&Staging> =
        passages.iter().filter_map(|it| it.staging.as_deref()).collect();
    stagings.dedup_by_key(|staging| staging.line);
    let own_stagings = stagings.into_iter().filter(|staging| lines.contains(&staging.line));
    let mut flaws: Vec<Flaw> = own_stagings.flat_map(|it| check_staging(it, facts)).collect();
    let is_sound = !flaws.iter().chain(lesson.errors_in(step)).any(Flaw::is_error);
    // A number that fails because its run does not work would only repeat that.
    let is_worth_checking = |quote: &&Quote| is_sound || facts.of_quote(quote).is_ok();
    let quotes = lesson.quotes.iter().filter(|quote| lines.contains(&quote.line));
    flaws.extend(quotes.filter(is_worth_checking).filter_map(|quote| check_quote(quote, facts)));
    if let Some(question) = step.question.as_ref().filter(|_| is_sound) {
        let judge = Judge { lesson, question, facts };
        let found = check_question(judge, step, position);
        let is_new = |error: &Error| flaws.iter().all(|flaw| flaw.message != error.to_string());
        match found {
            Ok(found) => flaws.extend(found),
            Err(error) if is_new(&error) => flaws.push(Flaw::error(question.line, error)),
            Err(_) => {}
        }
    }
    flaws
}

fn check_quote(quote: &Quote, facts: &Facts) -> Option<Flaw> {
    let fact = match facts.of_quote(quote) {
        Ok(fact) => fact,
        Err(error) => return Some(Flaw::error(quote.line, error)),
    };
    let written = quote.written.as_ref().filter(|written| !fact.is_written_as(written))?;
    let name = quote.fact.as_ref()?;
    let message =
        format!("“{name}” is {}, not {written}. Change the number or the run.", fact.text);
    Some(Flaw::error(quote.line, message))
}

fn check_staging(staging: &Staging, facts: &Facts) -> Vec<Flaw> {
    let run = &staging.run;
    let line = staging.line + 1;
    let mut flaws = Vec::new();
    for ignored in run.ignored_among(&staging.given) {
        let advice = format!("“{}” has no effect on this run. Leave it out.", ignored.key);
        flaws.push(Flaw::warning(line, advice));
    }
    if staging.is_puzzle_only {
        return flaws;
    }
    flaws.extend(missing_view(run).map(|advice| Flaw::error(line, advice)));
    match (facts.outcome(run), run.get(&STEP)) {
        (Err(error), _) => flaws.push(Flaw::error(line, error)),
        (Ok(outcome), Some(step)) if step > outcome.last_step().max(1) => {
            let last = outcome.last_step();
            let advice = format!("This run ends at step {last}, so step={step} shows its end.");
            flaws.push(Flaw::warning(line, advice));
        }
        (Ok(_), _) => {}
    }
    flaws
}

fn missing_view(run: &Run) -> Option<String> {
    let views = views(run.method(), &run.settled());
    let view = run.get(&VIEW);
    let names: Vec<&str> = views.iter().map(|view| view.key()).collect();
    (view != View::Run && !views.contains(&view)).then(|| {
        format!("This run has no view “{}”. Choose from puzzle, {}.", view.key(), names.join(", "))
    })
}

fn check_question(judge: Judge, step: &Step, position: usize) -> Result<Vec<Flaw>, Error> {
    let line = judge.question.line;
    let mut flaws = check_answers(judge)?;
    flaws.extend(judge.question.slips.iter().filter_map(|slip| check_slip(judge, slip).err()));
    flaws.extend(told_answer(judge, step));
    flaws.extend(doubt_about(judge)?.map(|advice| Flaw::warning(line, advice)));
    let teller = Teller { lesson: judge.lesson, facts: Some(judge.facts), medium: Medium::Screen };
    let Some(staged) = teller.card(position, false)?.staged else { return Ok(flaws) };
    match judge.question.ask {
        // These put the exercise itself on the stage.
        Ask::Pieces(_) | Ask::Rules { .. } | Ask::Penalty { .. } | Ask::Circuit { .. } => {}
        Ask::Prediction | Ask::Number(_) | Ask::Choice(_) | Ask::Bar { .. } => {
            flaws.extend(check_figure(judge.question, &Still::of(&staged, judge.facts)?, line));
        }
    }
    Ok(flaws)
}

fn check_figure(question: &Question, still: &Still, line: usize) -> Option<Flaw> {
    const TELLS: &str = "The question’s figure plots its answer, so the puzzle is shown in its \
                         place. Give the question an earlier step, or view=puzzle.";
    const NO_BAR: &str = "A bar question needs Grover’s amplitudes on the stage, at a step \
                          before the answer’s. Use view=amplitudes and step=.";
    match question.ask {
        Ask::Bar { is_marked, .. } if !still.has_bar(is_marked) => Some(Flaw::error(line, NO_BAR)),
        _ => still.would_tell.then(|| Flaw::warning(line, TELLS)),
    }
}

/// What may make a question's key other than its author thinks.
fn doubt_about(judge: Judge) -> Result<Option<String>, Error> {
    if let Ask::Choice(offers) = &judge.question.ask {
        let advice =
            "Several choices are ticked. A student picks just one, and any of them counts.";
        return Ok((offers.iter().filter(|it| it.is_right).count() > 1).then(|| advice.into()));
    }
    let wanted = judge.question.wanted().map(|wanted| &judge.lesson.quotes[wanted.quote]);
    let Some(quote @ Quote { fact: Some(name), written: None, .. }) = wanted else {
        return Ok(None);
    };
    let value = judge.facts.of_quote(quote)?.text;
    Ok(Some(format!("The answer is {value}. If you mean that, write “{name} = {value}”.")))
}

/// The model answer must pass, and the starter must not.
fn check_answers(judge: Judge) -> Result<Vec<Flaw>, Error> {
    let line = judge.question.line;
    let Some(model) = judge.model_answer()? else { return Ok(Vec::new()) };
    let mut flaws = Vec::new();
    let ruling = judge.rule(&model)?;
    if ruling.grade != Grade::Right {
        flaws.push(Flaw::error(line, format!("The model answer does not pass. {}", ruling.reason)));
    }
    if judge.rule(judge.question.starter())?.grade == Grade::Right {
        flaws.push(Flaw::error(line, "The starter already passes. Take something out of it."));
    }
    Ok(flaws)
}

fn check_slip(judge: Judge, slip: &Slip) -> Result<(), Flaw> {
    let require =
        |holds: bool, advice: &str| holds.then_some(()).ok_or(Flaw::error(slip.line, advice));
    let answer = match (&judge.question.ask, slip.quote) {
        (Ask::Circuit { .. }, _) => {
            let keys = CIRCUIT_SLIPS.map(verdict_key);
            let advice = format!("After “If”, name one of the verdicts {}.", keys.join(", "));
            return require(keys.contains(&slip.answer.as_str()), &advice);
        }
        (Ask::Pieces(_), _) => {
            let advice = "After “If”, name the board’s energy, as in “If energy 4”.";
            return require(energy_in(&slip.answer).is_some(), advice);
        }
        // A quote that cannot be worked out has been reported.
        (_, Some(quote)) => match judge.facts.of_quote(&judge.lesson.quotes[quote]) {
            Ok(fact) => fact.text,
            Err(_) => return Ok(()),
        },
        (_, None) => slip.answer.clone(),
    };
    let ruling = judge.rule(&answer).map_err(|error| Flaw::error(slip.line, error))?;
    require(ruling.grade != Grade::Unreadable, &ruling.reason)?;
    require(ruling.grade == Grade::Wrong, "This answer counts as right, so its reason never shows.")
}

/// The very fact that is asked for, quoted before the answer.
fn told_answer(judge: Judge, step: &Step) -> Option<Flaw> {
    let quotes = &judge.lesson.quotes;
    let wanted = &quotes[judge.question.wanted()?.quote];
    let run = |quote: &Quote| quote.staging.as_ref().map(|it| it.run.with([VIEW.unset()]));
    let passages = [&step.text, &judge.question.prompt].into_iter().chain(&judge.question.hints);
    let mut told = passages.flat_map(|it| &it.prose).flat_map(Markup::quotes).map(|it| &quotes[it]);
    let quote =
        told.find(|it| it.fact.is_some() && it.fact == wanted.fact && run(it) == run(wanted))?;
    Some(Flaw::warning(quote.line, "This number is the answer to the step’s question."))
}
