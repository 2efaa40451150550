//! The worker's side. It never yields while it works: the page stops it by ending it.

use std::cell::{Cell, RefCell};

use js_sys::{Date, Function, Uint8Array};
use qpuzzle_core::compare::Comparison;
use qpuzzle_core::dynamics::LevelScan;
use qpuzzle_core::experiment::Trial;
use qpuzzle_core::hardware::{self, Listing, Next, Session};
use qpuzzle_core::qubo::{ChainSweep, Model};
use qpuzzle_core::{Counter, Error, Job, Outcome, Plan, Progress, Run, Step, facts, generate};
use wasm_bindgen::{JsCast, JsValue};

use super::{Message, Request};

const PROGRESS_INTERVAL_MS: f64 = 100.0;
/// Enough to count every preset's tilings.
const COUNT_BUDGET: u64 = Counter::FULL_BUDGET / 6;

enum Conversation {
    Listing(Session<Result<Vec<Listing>, Error>>),
    Solving(Session<Result<Outcome, Error>>),
}

thread_local! {
    /// A session with D-Wave that is waiting for a reply.
    static CONVERSATION: RefCell<Option<Conversation>> = const { RefCell::new(None) };
    /// The last model, since the matrix asks about the same one many times.
    static MODEL: RefCell<Option<(Run, Model)>> = const { RefCell::new(None) };
}

struct Outbox {
    post: Function,
    last_progress: Cell<f64>,
}

impl Outbox {
    fn send(&self, message: &Message) {
        let bytes = postcard::to_allocvec(message).unwrap_or_default();
        let _ = self.post.call1(&JsValue::NULL, &Uint8Array::from(&bytes[..]));
    }

    fn is_due(&self) -> bool {
        let now = Date::now();
        let is_due = now - self.last_progress.get() >= PROGRESS_INTERVAL_MS;
        if is_due {
            self.last_progress.set(now);
        }
        is_due
    }

    fn progress(&self, progress: Progress) {
        if self.is_due() {
            self.send(&Message::Progress(progress));
        }
    }

    fn finish(&self, mut job: Job) -> Result<Outcome, Error> {
        loop {
            match job.advance()? {
                Step::Done(outcome) => return Ok(*outcome),
                Step::Working(progress) => self.progress(progress),
                _ => {}
            }
        }
    }
}

pub fn answer(request: &[u8], post: Function) {
    let outbox = Outbox { post, last_progress: Cell::new(Date::now()) };
    let result = postcard::from_bytes(request)
        .map_err(Error::new)
        .and_then(|request| perform(request, &outbox));
    if CONVERSATION.with_borrow(Option::is_none) {
        outbox.send(&Message::End(result.err()));
    }
}

fn perform(request: Request, outbox: &Outbox) -> Result<(), Error> {
    let send = |message| outbox.send(&message);
    match request {
        Request::Solve(runs) => {
            for run in runs {
                send(Message::Outcome(Box::new(
                    outbox.finish(Plan::new(&run)?.start_recorded(run.settings.seed)?)?,
                )));
            }
        }
        Request::Trials(batches) => trials(batches, outbox)?,
        Request::Count(puzzle) => {
            send(Message::Count(Counter::new(&puzzle, COUNT_BUDGET)?.finish()))
        }
        Request::Overview(run) => send(Message::Overview(with_model(run, Model::overview))),
        Request::Tile { run, corner, span, ising } => {
            send(Message::Tile(with_model(run, |model| model.tile(corner, span, ising))))
        }
        Request::Entry(run, at) => {
            with_model(run, |model| model.entry(at)).into_iter().map(Message::Entry).for_each(send)
        }
        Request::Export(run, format) => send(Message::Text(run.export(format)?)),
        Request::Levels(run) => send(Message::Levels(LevelScan::new(&run)?.finish())),
        Request::Compare(run) => Comparison::new(&run)?.map(Message::Row).for_each(send),
        Request::ChainSweep(run) => {
            let sweep = ChainSweep::new(&run)?;
            ChainSweep::STRENGTHS.iter().for_each(|&strength| {
                send(Message::ChainPoint(sweep.at(strength, run.settings.seed)))
            });
        }
        Request::Facts(questions) => {
            for (run, name) in questions {
                send(Message::Text(facts::of(&run, &name)?));
            }
        }
        Request::Generate { side: Some(side), size, seed } => {
            send(Message::Text(generate::sudoku(side, size, seed)?.to_text()))
        }
        Request::Generate { side: None, size, seed } => {
            send(Message::Text(generate::tiling(size, seed)?.to_text()))
        }
        Request::ListSolvers => {
            converse(Conversation::Listing(hardware::list_solvers()), None, outbox)?
        }
        Request::Hardware { run, allowance, nonce } => {
            converse(Conversation::Solving(hardware::solve(run, allowance, nonce)), None, outbox)?
        }
        Request::Reply { reply, stop } => {
            if let Some(conversation) = CONVERSATION.take() {
                converse(conversation, Some((reply, stop)), outbox)?;
            }
        }
    }
    Ok(())
}

fn with_model<T>(run: Run, look: impl FnOnce(&Model) -> T) -> T {
    let cached = MODEL.take().filter(|(known, _)| *known == run);
    let model = cached.map_or_else(|| Model::new(&run), |(_, model)| model);
    let seen = look(&model);
    MODEL.set(Some((run, model)));
    seen
}

fn trials(batches: Vec<(Run, Vec<u64>)>, outbox: &Outbox) -> Result<(), Error> {
    let clock =
        js_sys::global().unchecked_into::<web_sys::DedicatedWorkerGlobalScope>().performance();
    let seconds = || clock.as_ref().map_or_else(Date::now, web_sys::Performance::now) / 1000.0;
    let mut unsent = Vec::new();
    for (batch, (run, seeds)) in batches.into_iter().enumerate() {
        let plan = Plan::new(&run)?;
        for seed in seeds {
            let start = seconds();
            let mut job = plan.start(seed)?;
            job.skip_proof();
            let outcome = job.finish()?;
            unsent.push((batch, Trial::new(seed, seconds() - start, &outcome)));
            if outbox.is_due() {
                outbox.send(&Message::Trials(std::mem::take(&mut unsent)));
            }
        }
    }
    outbox.send(&Message::Trials(unsent));
    Ok(())
}

fn converse(
    mut conversation: Conversation,
    reply: Option<(hardware::Reply, bool)>,
    outbox: &Outbox,
) -> Result<(), Error> {
    fn turn<T>(
        session: &mut Session<Result<T, Error>>,
        reply: Option<(hardware::Reply, bool)>,
        wrap: fn(T) -> Message,
    ) -> Result<Message, Error> {
        if let Some((reply, stop)) = reply {
            session.supply(reply);
            stop.then(|| session.stop());
        }
        match session
            .resume()
            .ok_or_else(|| Error::new("The conversation with D-Wave lost its place."))?
        {
            Next::Send(request) => Ok(Message::Call(request)),
            Next::Done(result) => result.map(wrap),
        }
    }
    let message = match &mut conversation {
        Conversation::Listing(session) => turn(session, reply, Message::Listings),
        Conversation::Solving(session) => {
            turn(session, reply, |outcome| Message::Outcome(Box::new(outcome)))
        }
    }?;
    CONVERSATION.set(matches!(message, Message::Call(_)).then_some(conversation));
    outbox.send(&message);
    Ok(())
}
