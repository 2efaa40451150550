//! The course of a hardware run: choose a machine, embed, then submit until solved or capped.

use qpuzzle_anneal::chip::{Breaks, Embedded};
use qpuzzle_anneal::files::MAX_COUPLERS;
use qpuzzle_anneal::split::SubProblem;
use qpuzzle_anneal::{Rng, Sample};
use qpuzzle_dwave::{Answered, Client, Solver, Submission, hybrid, qp};
use qpuzzle_puzzle::exact::quick_proof;
use serde_json::json;

use super::allowance::{Allowance, BATCH, job_seconds, reads};
use super::outcome::finding_of;
use crate::finding::Finding;
use crate::method::Machine;
use crate::model::Model;
use crate::refusal::Refusal;
use crate::report::receipt::{JobRecord, Receipt};
use crate::sampling::{CHAIN_STRENGTH, chains_for, splitter};
use crate::task::Task;

/// Rounds in a row that need no chip, after which the splitter has nothing left to ask.
const MAX_IDLE_ROUNDS: u32 = 200;
const NO_SAMPLE: &str = "D-Wave’s answer held no sample.";

struct Errand {
    client: Client,
    remote: Solver,
    task: Task,
    model: Model,
    allowance: Allowance,
    receipt: Receipt,
}

/// A sub-problem, spread over the chip.
struct Posed {
    sub: SubProblem,
    embedded: Embedded,
}

/// What came of a batch. The answers that came are kept whatever else went wrong.
struct Replies {
    answers: Vec<(SubProblem, Sample)>,
    failure: Option<String>,
}

/// Once a job has been paid for, a failure ends in a finding whose receipt names it.
pub async fn solve(
    client: Client,
    machine: Machine,
    task: Task,
    allowance: Allowance,
) -> Result<Finding, Refusal> {
    allowance.check()?;
    if let Some(proof) = quick_proof(&*task.problem) {
        return Ok(Finding::disproved(proof));
    }
    let model = Model::of(&task)?;
    let name = choose(&client, machine, &allowance).await?;
    let remote = client.solver(&name).await?;
    let receipt = Receipt { solver: name, ..Receipt::default() };
    let mut errand = Errand { client, remote, task, model, allowance, receipt };
    let result = match machine {
        Machine::Hybrid => errand.on_hybrid().await,
        Machine::Qpu => errand.on_qpu().await,
    };
    let is_kept = !errand.receipt.jobs.is_empty() || errand.client.is_stopped();
    match result {
        Ok(()) | Err(Refusal::Stopped) => {}
        Err(Refusal::Service(failure)) if is_kept => errand.receipt.failure = Some(failure),
        Err(refusal) => return Err(refusal),
    }
    Ok(finding_of(errand.receipt, &errand.task, &errand.model))
}

/// The name of the solver that the user asked for, or else of the best on offer.
async fn choose(client: &Client, machine: Machine, wish: &Allowance) -> Result<String, Refusal> {
    let mut listings = client.list_solvers().await?;
    listings.retain(|listing| listing.topology.is_some() == (machine == Machine::Qpu));
    let online: Vec<String> = listings.into_iter().map(|listing| listing.name).collect();
    let is_wanted = |name: &&String| wish.solver.as_ref().is_none_or(|wanted| wanted == *name);
    online.iter().find(is_wanted).cloned().ok_or(Refusal::NoSuchMachine { online })
}

fn unless_failed(failure: Option<String>) -> Result<(), Refusal> {
    failure.map_or(Ok(()), |failure| Err(Refusal::Service(failure)))
}

impl Errand {
    async fn on_hybrid(&mut self) -> Result<(), Refusal> {
        let qubo = self.model.qubo.clone();
        let seconds = self.remote.minimum_seconds(qubo.variables());
        let quota = self.remote.quota_for(seconds);
        if quota > self.allowance.max_qpu_seconds {
            return Err(Refusal::OverCap { seconds: quota });
        }
        if qubo.coupler_count() > MAX_COUPLERS {
            return Err(Refusal::UploadTooLarge { limit: MAX_COUPLERS });
        }
        if qubo.variables() == 0 {
            return Ok(());
        }
        let file = hybrid::model_file(&self.model.with_offset().expanded());
        let job = Submission {
            kind: "bqm",
            data: json!({ "format": "ref", "data": self.client.upload(&file).await? }),
            params: json!({ "time_limit": seconds }),
        };
        let finished = self.client.run(&self.remote, vec![job]).await;
        self.receipt.requests += 1;
        for Answered { id, answer, .. } in finished.answers {
            let decoded = hybrid::decode(&answer, qubo.variables()).map_err(Refusal::Service)?;
            let samples = decoded.ones.into_iter().map(|ones| qubo.sample(ones));
            let best = samples.min_by(|a, b| a.energy.total_cmp(&b.energy));
            let ones = best.ok_or_else(|| Refusal::Service(NO_SAMPLE.into()))?.ones;
            self.receipt.best = ones.clone();
            let qpu_seconds = decoded.qpu_seconds;
            self.receipt.jobs.push(JobRecord { id, ones, qpu_seconds, ..JobRecord::default() });
        }
        unless_failed(finished.failure)
    }

    async fn on_qpu(&mut self) -> Result<(), Refusal> {
        let graph = self.remote.graph().ok_or(Refusal::UnknownGraph)?;
        let embedding = chains_for(&self.task, &self.model, &graph)?;
        self.receipt.set_chip(graph.topology);
        self.receipt.chains = embedding.chains.clone();
        if self.jobs_left() == 0 {
            return Err(Refusal::OverCap { seconds: job_seconds(reads(&self.task)) });
        }
        let ranges = self.remote.ranges();
        let strength = self.task.get(&CHAIN_STRENGTH);
        let pose = |sub: SubProblem| Posed {
            embedded: embedding.embed(&sub.model, strength, &ranges),
            sub,
        };

        let rng = Rng::new(self.task.seed);
        let Some(mut splitter) = splitter(&self.task, &self.model, rng)? else {
            let all = (0..self.model.qubo.variables() as u32).collect();
            let whole = SubProblem::new(&self.model.qubo, Vec::new(), all);
            let Replies { answers, failure } = self.sample(vec![pose(whole)]).await;
            if let Some((sub, sample)) = answers.first() {
                self.receipt.best = sub.merged(sample);
            }
            return unless_failed(failure);
        };
        let mut idle_rounds = 0;
        while !splitter.is_done()
            && self.jobs_left() > 0
            && !self.client.is_stopped()
            && idle_rounds < MAX_IDLE_ROUNDS
        {
            let jobs_before = self.receipt.jobs.len();
            let proposed = splitter.propose(BATCH.min(self.jobs_left()));
            let Replies { answers, failure } =
                self.sample(proposed.into_iter().map(pose).collect()).await;
            splitter.accept(&answers);
            self.receipt.best = splitter.best().ones;
            self.receipt.origin = Some(splitter.origin());
            unless_failed(failure)?;
            idle_rounds = if self.receipt.jobs.len() == jobs_before { idle_rounds + 1 } else { 0 };
        }
        Ok(())
    }

    fn jobs_left(&self) -> usize {
        let jobs = self.receipt.jobs.len();
        self.allowance.jobs_left(reads(&self.task), jobs, self.receipt.qpu_seconds())
    }

    /// Sends a batch in one request.
    async fn sample(&mut self, mut batch: Vec<Posed>) -> Replies {
        // There is no need to pay for a sub-problem with nothing to choose, or for one twice.
        let empty = batch.extract_if(.., |posed| posed.sub.variables.is_empty());
        let mut answers: Vec<_> = empty.map(|posed| (posed.sub, Sample::default())).collect();
        tiny_sort::stable::sort_by(&mut batch, |a, b| a.sub.variables.cmp(&b.sub.variables));
        batch.dedup_by(|a, b| a.sub.variables == b.sub.variables && a.sub.fixed == b.sub.fixed);
        let jobs: Result<Vec<_>, _> = batch.iter().map(|posed| self.submission(posed)).collect();
        let jobs = match jobs {
            Ok(jobs) if !jobs.is_empty() => jobs,
            other => return Replies { answers, failure: other.err() },
        };
        let mut finished = self.client.run(&self.remote, jobs).await;
        self.receipt.requests += 1;
        // The order of arrival must not change the run.
        tiny_sort::stable::sort_by_key(&mut finished.answers, |answered| answered.place);
        for answered in finished.answers {
            let posed = &batch[answered.place];
            match self.record(posed, answered) {
                Ok(sample) => answers.push((posed.sub.clone(), sample)),
                Err(failure) => drop(finished.failure.get_or_insert(failure)),
            }
        }
        Replies { answers, failure: finished.failure }
    }

    fn submission(&self, Posed { embedded, .. }: &Posed) -> Result<Submission, String> {
        Ok(Submission {
            kind: "ising",
            data: qp::encode(&self.remote, &embedded.ising, &embedded.qubits)?,
            params: json!({ "num_reads": reads(&self.task) }),
        })
    }

    /// Writes a job into the receipt, and returns its best read.
    fn record(&mut self, posed: &Posed, answered: Answered) -> Result<Sample, String> {
        let reads = qp::decode(&answered.answer, &posed.embedded.qubits)?;
        let rows = reads.rows.iter().map(|(row, times)| (&row[..], *times));
        let (sample, Breaks { chains, share }) = posed.embedded.best_of(rows).ok_or(NO_SAMPLE)?;
        self.receipt.jobs.push(JobRecord {
            id: answered.id,
            variables: posed.sub.variables.clone(),
            ones: posed.sub.merged(&sample),
            broken_chains: chains,
            broken_share: share,
            qpu_seconds: reads.qpu_seconds,
        });
        Ok(sample)
    }
}
