//! The course of a hardware run: choose a machine, embed, quote, then submit until solved or capped.

use qpuzzle_anneal::chip::Embedding;
use qpuzzle_anneal::files::MAX_COUPLERS;
use qpuzzle_anneal::split::{Origin, Splitter, SubProblem};
use qpuzzle_anneal::{Rng, Sample};
use qpuzzle_dwave::{
    Client, Journal, LABEL_PREFIX, Port, Price, Solver, Submission, Ticket, Tracker, hybrid, qp,
};
use qpuzzle_puzzle::exact::quick_proof;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::allowance::{Allowance, Quote, reads};
use super::ledger::{Ledger, Scribe};
use super::outcome::finding_of;
use crate::finding::Finding;
use crate::method::Machine;
use crate::model::Model;
use crate::refusal::Refusal;
use crate::report::receipt::{JobRecord, OpenJob, Receipt};
use crate::sampling::{chain_strength, chains_for, is_split, splitter};
use crate::task::Task;

/// Sub-problems sent in one request.
const BATCH: usize = 10;
/// Rounds in a row that need no chip, after which the splitter has nothing left to ask.
const MAX_IDLE_ROUNDS: u32 = 200;
const GRAPH_CHANGED: &str =
    "The chip’s working graph changed during the run. A new run will embed on the new one.";

/// All that a paid run needs besides its task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mandate {
    pub allowance: Allowance,
    /// The most QPU time that the user was told, if that was before the machine named its price.
    pub agreed_seconds: Option<f64>,
    /// Where the jobs go, if that is one of D-Wave's regions.
    pub region: Option<String>,
    /// It must be fresh, since it labels the jobs.
    pub nonce: u64,
}

impl Mandate {
    /// What the labels of its jobs begin with.
    pub fn name(&self) -> String {
        format!("{LABEL_PREFIX}{:016x}", self.nonce)
    }
}

struct PaidRun {
    port: Port,
    remote: Solver,
    task: Task,
    mandate: Mandate,
    ledger: Ledger,
}

/// Once a job may have been paid for, a failure ends in a finding whose receipt names it.
pub async fn solve(
    port: Port,
    machine: Machine,
    task: Task,
    mandate: Mandate,
    scribe: Scribe,
) -> Result<Finding, Refusal> {
    mandate.allowance.check()?;
    if let Some(proof) = quick_proof(&*task.problem) {
        return Ok(Finding::disproved(proof));
    }
    let model = Model::of(&task)?;
    let client = Client::new(port.clone());
    let name = choose(&client, machine, &mandate.allowance).await?;
    let remote = client.solver(&name).await?;
    let receipt = Receipt {
        solver: name,
        name: mandate.name(),
        region: mandate.region.clone(),
        is_unfinished: true,
        ..Receipt::default()
    };
    let mut run =
        PaidRun { port, remote, task, mandate, ledger: Ledger { model, receipt, scribe } };
    let result = match machine {
        Machine::Hybrid => run.on_hybrid().await,
        Machine::Qpu => run.on_qpu().await,
    };
    let PaidRun { port, task, mut ledger, .. } = run;
    match result {
        Ok(()) | Err(Refusal::Stopped) => {}
        // A shell takes an error to mean that nothing was paid for.
        Err(refusal) if !ledger.receipt.has_jobs() => return Err(refusal),
        Err(Refusal::Service(failure)) => ledger.receipt.failure = Some(failure),
        Err(_) => {}
    }
    ledger.receipt.is_unfinished = false;
    let kept = store(&port, &mut ledger).await;
    ledger.receipt.failure = ledger.receipt.failure.or(kept.err());
    Ok(finding_of(ledger.receipt, &task, &ledger.model))
}

/// Fetches the answers that a receipt lacks. It submits nothing.
pub async fn recover(
    port: Port,
    task: Task,
    receipt: Receipt,
    scribe: Scribe,
) -> Result<Finding, Refusal> {
    let mut ledger = Ledger { model: Model::of(&task)?, receipt, scribe };
    ledger.receipt.fetch_failure = Tracker::new(port.clone(), &mut ledger).recover().await.err();
    let kept = store(&port, &mut ledger).await;
    ledger.receipt.fetch_failure = ledger.receipt.fetch_failure.or(kept.err());
    Ok(finding_of(ledger.receipt, &task, &ledger.model))
}

/// The text is made even if there is nothing to store, since that enters the run's time.
async fn store(port: &Port, ledger: &mut Ledger) -> Result<(), String> {
    let text = ledger.text()?;
    if ledger.receipt.has_jobs() { port.keep(text).await } else { Ok(()) }
}

/// The name of the solver that the user asked for, or else of the best on offer.
async fn choose(client: &Client, machine: Machine, wish: &Allowance) -> Result<String, Refusal> {
    let mut listings = client.list_solvers().await?;
    listings.retain(|listing| listing.topology.is_some() == (machine == Machine::Qpu));
    let online: Vec<String> = listings.into_iter().map(|listing| listing.name).collect();
    let is_wanted = |name: &&String| wish.solver.as_ref().is_none_or(|wanted| wanted == *name);
    online.iter().find(is_wanted).cloned().ok_or(Refusal::NoSuchMachine { online })
}

impl PaidRun {
    /// Tells the user the machine's own price, and refuses if not even one job fits.
    async fn quote(&mut self, machine: Machine, job_seconds: f64) -> Result<Quote, Refusal> {
        self.port
            .show_price(Price { machine: self.ledger.receipt.solver.clone(), job_seconds })
            .await;
        let quote = Quote::new(&self.mandate.allowance, machine, &self.task, Some(job_seconds));
        let quote = quote.within(self.mandate.agreed_seconds)?;
        self.ledger.receipt.quoted_seconds = Some(quote.seconds);
        Ok(quote)
    }

    async fn on_hybrid(&mut self) -> Result<(), Refusal> {
        let qubo = self.ledger.model.qubo.clone();
        if qubo.coupler_count() > MAX_COUPLERS {
            return Err(Refusal::UploadTooLarge { limit: MAX_COUPLERS });
        }
        if qubo.variables() == 0 {
            return Ok(());
        }
        let seconds = self.remote.minimum_seconds(qubo.variables());
        let rate = self.remote.hybrid_rate();
        self.ledger.receipt.hybrid_rate = Some(rate);
        self.quote(Machine::Hybrid, seconds / rate).await?;
        let file = hybrid::model_file(&self.ledger.model.with_offset().expanded());
        let upload = Client::new(self.port.clone()).upload(&file).await?;
        let ticket = self.ticket(0);
        let job = Submission {
            label: ticket.label.clone(),
            kind: "bqm",
            data: json!({ "format": "ref", "data": upload }),
            params: json!({ "time_limit": seconds }),
        };
        self.send(vec![OpenJob { ticket, ..OpenJob::default() }], vec![job]).await
    }

    async fn on_qpu(&mut self) -> Result<(), Refusal> {
        let graph = self.remote.graph().ok_or(Refusal::UnknownGraph)?;
        let embedding = chains_for(&self.task, &self.ledger.model, &graph)?;
        self.ledger.receipt.set_chip(graph.topology);
        self.ledger.receipt.chains = embedding.chains.clone();
        let qubits = embedding.chains.iter().map(Vec::len).sum();
        let job_seconds = self.remote.job_seconds(qubits, reads(&self.task));
        let quote = self.quote(Machine::Qpu, job_seconds).await?;

        if is_split(&self.task) {
            // An answer that is paid for is kept, even if it needed a repair.
            let may_end_on_repair = true;
            let rng = Rng::new(self.task.seed);
            let mut splitter = splitter(&self.task, &self.ledger.model, may_end_on_repair, rng)?;
            return self.split(&mut *splitter, &embedding, quote).await;
        }
        let qubo = &self.ledger.model.qubo;
        let whole = SubProblem::new(qubo, Vec::new(), (0..qubo.variables() as u32).collect());
        self.sample(&embedding, &[whole]).await
    }

    async fn split(
        &mut self,
        splitter: &mut dyn Splitter,
        embedding: &Embedding,
        quote: Quote,
    ) -> Result<(), Refusal> {
        let mut idle_rounds = 0;
        while !splitter.is_done() && !self.is_over() && idle_rounds < MAX_IDLE_ROUNDS {
            let room = quote.room(&self.ledger.receipt);
            if room == 0 {
                break;
            }
            let batch = distinct(splitter.propose(BATCH.min(room)));
            self.ledger.offer(splitter.best().ones, splitter.origin());
            let jobs_before = self.ledger.receipt.jobs.len();
            let sampled = self.sample(embedding, &batch).await;
            let records = &self.ledger.receipt.jobs[jobs_before..];
            idle_rounds = if records.is_empty() { idle_rounds + 1 } else { 0 };
            splitter.accept(&answers(batch, records));
            self.ledger.offer(splitter.best().ones, splitter.origin());
            sampled?;
        }
        Ok(())
    }

    /// qbsolv would discard a solution that the chip returns, and go on spending.
    fn is_over(&self) -> bool {
        let Ledger { model, receipt, .. } = &self.ledger;
        self.port.is_stopped() || model.is_at_floor(model.qubo.energy(&receipt.best))
    }

    /// Sends a batch in one request. There is no need to pay for a sub-problem with nothing to choose.
    async fn sample(&mut self, embedding: &Embedding, batch: &[SubProblem]) -> Result<(), Refusal> {
        let mut open = Vec::new();
        let mut jobs = Vec::new();
        for sub in batch.iter().filter(|sub| !sub.variables.is_empty()) {
            let strength = chain_strength(&self.task);
            let embedded = embedding.embed(&sub.model, strength, &self.remote.ranges());
            let data = qp::encode(&self.remote, &embedded.ising, &embedded.readout.qubits);
            let ticket = self.ticket(jobs.len());
            jobs.push(Submission {
                label: ticket.label.clone(),
                kind: "ising",
                data: data.map_err(Refusal::Service)?,
                params: json!({ "num_reads": reads(&self.task) }),
            });
            open.push(OpenJob {
                ticket,
                variables: sub.variables.clone(),
                fixed: sub.fixed.clone(),
            });
        }
        if jobs.is_empty() {
            return Ok(());
        }
        self.send(open, jobs).await
    }

    /// For a job of the batch that is about to be sent.
    fn ticket(&self, place: usize) -> Ticket {
        let batch = self.ledger.receipt.requests + 1;
        Ticket::new(&format!("{}-{batch}", self.mandate.name()), place)
    }

    async fn send(&mut self, open: Vec<OpenJob>, jobs: Vec<Submission>) -> Result<(), Refusal> {
        let receipt = &mut self.ledger.receipt;
        let jobs_before = receipt.jobs.len();
        let best_before = receipt.best.clone();
        let origin_before = receipt.origin;
        let labels: Vec<String> = jobs.iter().map(|job| job.label.clone()).collect();
        receipt.open.extend(open);
        receipt.requests += 1;
        let tracker = Tracker::new(self.port.clone(), &mut self.ledger);
        let tracked = tracker.run(&self.remote, jobs).await;

        // The order of arrival must not change the run, so the answers are entered again as sent.
        let mut records = self.ledger.receipt.jobs.split_off(jobs_before);
        tiny_sort::stable::sort_by_key(&mut records, |job| {
            labels.iter().position(|it| *it == job.label)
        });
        self.ledger.receipt.best = best_before;
        self.ledger.receipt.origin = origin_before;
        records.iter().for_each(|record| self.ledger.offer(record.ones.clone(), Origin::Sampler));
        let has_answers = !records.is_empty();
        self.ledger.receipt.jobs.extend(records);

        let Err(failure) = tracked else { return Ok(()) };
        let was_turned_away = !has_answers && self.ledger.receipt.open.is_empty();
        let client = Client::new(self.port.clone());
        if was_turned_away && client.graph_has_changed(&self.remote).await {
            return Err(Refusal::Service(GRAPH_CHANGED.into()));
        }
        Err(Refusal::Service(failure))
    }
}

/// There is no need to pay for one sub-problem twice.
fn distinct(mut batch: Vec<SubProblem>) -> Vec<SubProblem> {
    tiny_sort::stable::sort_by(&mut batch, |a, b| a.variables.cmp(&b.variables));
    batch.dedup_by(|a, b| a.variables == b.variables && a.fixed == b.fixed);
    batch
}

/// Each sub-problem that was answered or had nothing to choose, with its sample.
fn answers(batch: Vec<SubProblem>, records: &[JobRecord]) -> Vec<(SubProblem, Sample)> {
    let answer = |sub: SubProblem| {
        let is_its = |job: &&JobRecord| job.variables == sub.variables && job.fixed() == sub.fixed;
        let sample = match sub.variables.is_empty() {
            true => Sample::default(),
            false => sub.share_of(&records.iter().find(is_its)?.ones),
        };
        Some((sub, sample))
    };
    batch.into_iter().filter_map(answer).collect()
}
