//! The course of a hardware run: choose a solver, embed, then submit until solved or capped.

use qpuzzle_anneal::Rng;
use qpuzzle_anneal::Sample;
use qpuzzle_anneal::chip::{Breaks, Embedded};
use qpuzzle_anneal::split::SubProblem;
use qpuzzle_dwave::{Client, Solver as Remote, Submission, hybrid, qp};
use serde_json::json;

use super::{Allowance, BATCH, JobRecord, Receipt};
use crate::qubo::{ChipLayout, Model, chains_for, splitter};
use crate::words::duration;
use crate::{Detail, Error, Outcome, Run, Solver, exact};

/// The most couplers to upload: a file of about 120 MB.
const MAX_HYBRID_COUPLERS: u64 = 5_000_000;
/// Rounds in a row that need no chip, after which the splitter has nothing left to ask.
const MAX_IDLE_ROUNDS: u32 = 200;

struct Errand {
    client: Client,
    remote: Remote,
    run: Run,
    model: Model,
    allowance: Allowance,
    receipt: Receipt,
}

pub(super) async fn solve(
    client: Client,
    run: Run,
    allowance: Allowance,
) -> Result<Outcome, Error> {
    run.check()?;
    allowance.check()?;
    if let Some(reason) = exact::quick_proof(&run.puzzle) {
        return Ok(Outcome::impossible(reason, Detail::None));
    }
    let is_hybrid = run.solver() == Solver::DwaveHybrid;
    let mut names = client.list_solvers().await.map_err(Error::new)?;
    names.retain(|listing| listing.topology.is_none() == is_hybrid);
    let names: Vec<String> = names.into_iter().map(|listing| listing.name).collect();
    let name =
        names.iter().find(|name| allowance.solver.as_ref().is_none_or(|wanted| wanted == *name));
    let name = name.ok_or_else(|| match names.as_slice() {
        [] => {
            Error::new("This token has no such solver online in this region. Try another region.")
        }
        _ => Error::new(format!("That solver is not online. Choose from {}.", names.join(", "))),
    })?;
    let remote = client.solver(name).await.map_err(Error::new)?;
    let receipt = Receipt { solver: name.clone(), ..Receipt::default() };
    let mut errand = Errand { client, remote, model: Model::new(&run), run, allowance, receipt };
    let result = if is_hybrid { errand.on_hybrid().await } else { errand.on_qpu().await };
    match result {
        Err(error) if errand.receipt.jobs.is_empty() && !errand.client.is_stopped() => {
            return Err(error);
        }
        Err(error) if error.to_string() != "Stopped." => {
            errand.receipt.failure = Some(error.to_string())
        }
        _ => {}
    }
    Ok(errand.receipt.outcome(&errand.run, &errand.model))
}

impl Errand {
    async fn on_hybrid(&mut self) -> Result<(), Error> {
        let qubo = self.model.qubo.clone();
        let seconds = self.remote.minimum_seconds(qubo.variables());
        let quota = self.remote.quota_for(seconds);
        if quota > self.allowance.max_qpu_seconds {
            return Err(over_cap(quota));
        }
        if qubo.coupler_count() > MAX_HYBRID_COUPLERS {
            return Err(Error::new(
                "The limit for an upload is 5,000,000 couplers. Nothing was submitted.",
            ));
        }
        if qubo.variables() == 0 {
            return Ok(());
        }
        let upload =
            self.client.upload(&hybrid::model_file(&qubo.expanded())).await.map_err(Error::new)?;
        let job = Submission {
            kind: "bqm",
            data: json!({ "format": "ref", "data": upload }),
            params: json!({ "time_limit": seconds }),
        };
        let finished = self.client.run(&self.remote, vec![job]).await;
        self.receipt.requests += 1;
        for (_, id, answer) in finished.answers {
            let samples = hybrid::decode(&answer, qubo.variables()).map_err(Error::new)?;
            let best = samples
                .ones
                .into_iter()
                .map(|ones| qubo.sample(ones))
                .min_by(|a, b| a.energy.total_cmp(&b.energy));
            self.receipt.best = best.unwrap_or_default().ones;
            let ones = self.receipt.best.clone();
            self.receipt.jobs.push(JobRecord {
                id,
                ones,
                qpu_seconds: samples.qpu_seconds,
                ..JobRecord::default()
            });
        }
        finished.failure.map_or(Ok(()), |failure| Err(Error::new(failure)))
    }

    async fn on_qpu(&mut self) -> Result<(), Error> {
        let (qubo, settings) = (self.model.qubo.clone(), self.run.settings.clone());
        let graph = self
            .remote
            .graph()
            .ok_or_else(|| Error::new("This chip’s graph is not Chimera, Pegasus or Zephyr."))?;
        let embedding = chains_for(&self.run, &self.model, &graph)?;
        self.receipt
            .set_layout(&ChipLayout { topology: graph.topology, chains: embedding.chains.clone() });
        if self.jobs_left() == 0 {
            return Err(over_cap(super::job_seconds(self.run.reads())));
        }
        let ranges = self.remote.ranges();
        let embed =
            |sub: SubProblem| (embedding.embed(&sub.model, settings.chain_strength, &ranges), sub);
        let Some(mut splitter) = splitter(&self.run, &self.model, Rng::new(settings.seed))? else {
            let whole = SubProblem::new(&qubo, Vec::new(), (0..qubo.variables() as u32).collect());
            let (answers, result) = self.sample(vec![embed(whole)]).await;
            self.receipt.best =
                answers.first().map(|(sub, sample)| sub.merged(sample)).unwrap_or_default();
            return result;
        };
        let mut idle_rounds = 0;
        while !splitter.is_done()
            && self.jobs_left() > 0
            && !self.client.is_stopped()
            && idle_rounds < MAX_IDLE_ROUNDS
        {
            let jobs_before = self.receipt.jobs.len();
            let batch =
                splitter.propose(BATCH.min(self.jobs_left())).into_iter().map(embed).collect();
            let (answers, result) = self.sample(batch).await;
            splitter.accept(&answers);
            self.receipt.best = splitter.best().ones;
            result?;
            idle_rounds = if self.receipt.jobs.len() == jobs_before { idle_rounds + 1 } else { 0 };
        }
        Ok(())
    }

    fn jobs_left(&self) -> usize {
        self.allowance.jobs_left(
            self.run.reads(),
            self.receipt.jobs.len(),
            self.receipt.qpu_seconds(),
        )
    }

    /// Sends a batch in one request. The answers that came are returned whatever else went wrong.
    async fn sample(
        &mut self,
        mut batch: Vec<(Embedded, SubProblem)>,
    ) -> (Vec<(SubProblem, Sample)>, Result<(), Error>) {
        // There is no need to pay for a sub-problem with nothing to choose, or for one twice.
        let empty = batch.extract_if(.., |(_, sub)| sub.variables.is_empty());
        let mut answers: Vec<_> = empty.map(|(_, sub)| (sub, Sample::default())).collect();
        tiny_sort::stable::sort_by(&mut batch, |a, b| a.1.variables.cmp(&b.1.variables));
        batch.dedup_by(|a, b| (&a.1.variables, &a.1.fixed) == (&b.1.variables, &b.1.fixed));
        let submission = |(embedded, _): &(Embedded, SubProblem)| {
            let data = qp::encode(&self.remote, &embedded.ising, &embedded.qubits)?;
            Ok::<_, String>(Submission {
                kind: "ising",
                data,
                params: json!({ "num_reads": self.run.reads() }),
            })
        };
        let jobs = match batch.iter().map(submission).collect::<Result<Vec<_>, _>>() {
            Ok(jobs) if !jobs.is_empty() => jobs,
            other => return (answers, other.map(drop).map_err(Error::new)),
        };
        let mut finished = self.client.run(&self.remote, jobs).await;
        self.receipt.requests += 1;
        // The order of arrival must not change the run.
        tiny_sort::stable::sort_by_key(&mut finished.answers, |(place, ..)| *place);
        for (place, id, answer) in finished.answers {
            let (embedded, sub) = &batch[place];
            match qp::decode(&answer, &embedded.qubits) {
                Err(failure) => drop(finished.failure.get_or_insert(failure)),
                Ok(reads) => {
                    let rows = reads.rows.iter().map(|(row, times)| (&row[..], *times));
                    let (sample, Breaks { chains, share }) =
                        embedded.best_of(rows).unwrap_or_default();
                    self.receipt.jobs.push(JobRecord {
                        id,
                        variables: sub.variables.clone(),
                        ones: sub.merged(&sample),
                        broken_chains: chains,
                        broken_share: share,
                        qpu_seconds: reads.qpu_seconds,
                    });
                    answers.push((sub.clone(), sample));
                }
            }
        }
        (answers, finished.failure.map_or(Ok(()), |failure| Err(Error::new(failure))))
    }
}

fn over_cap(seconds: f64) -> Error {
    Error::new(format!(
        "One job would take {} of QPU time, which is over the cap. Nothing was submitted.",
        duration(seconds)
    ))
}
