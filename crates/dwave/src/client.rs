//! The conversation with the Solver API: list, upload, submit, poll and cancel.

use serde_json::{Value, json};

use crate::hybrid::{PART_BYTES, checksums};
use crate::{Listing, Port, Reply, Request, Solver};

const TRIES: u32 = 5;
const LONGEST_WAIT_SECONDS: u32 = 60;
/// Each poll waits up to this long on the server.
const POLL_SECONDS: u32 = 20;
const MAX_POLLS: u32 = 600;
const LIST_FILTER: &str = "none,%2Bidentity,%2Bstatus,%2Bproperties.category,\
    %2Bproperties.supported_problem_types,%2Bproperties.topology,%2Bproperties.version";

/// Why a conversation ended early.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The user asked for it.
    Stopped,
    /// With a sentence for the user, which often quotes the service.
    Failed(String),
}

impl From<String> for Halt {
    fn from(message: String) -> Self {
        Self::Failed(message)
    }
}

impl From<&str> for Halt {
    fn from(message: &str) -> Self {
        Self::Failed(message.into())
    }
}

pub struct Client {
    port: Port,
    /// Unique to this run, so that its jobs can be found again.
    label: String,
    submits: u32,
}

/// One job, less its solver and label.
pub struct Submission {
    pub kind: &'static str,
    pub data: Value,
    pub params: Value,
}

/// What came of a batch. Answers that were paid for are kept even if others failed.
#[derive(Debug, Default)]
pub struct Finished {
    pub answers: Vec<Answered>,
    pub failure: Option<String>,
}

#[derive(Debug)]
pub struct Answered {
    /// The job's place in the batch.
    pub place: usize,
    pub id: String,
    pub answer: Value,
}

/// A failed request, and whether the service may have acted on it all the same.
struct Failure {
    message: String,
    is_uncertain: bool,
    /// Seconds to wait before trying again, if that could help.
    retry_after: Option<u32>,
}

impl Client {
    pub fn new(port: Port, nonce: u64) -> Self {
        Self { port, label: format!("qpuzzle-{nonce:016x}"), submits: 0 }
    }

    pub fn is_stopped(&self) -> bool {
        self.port.is_stopped()
    }

    /// The solvers that can be used, the best of each kind first.
    pub async fn list_solvers(&self) -> Result<Vec<Listing>, Halt> {
        let list = self
            .get(&format!("solvers/remote/?filter={LIST_FILTER}"), "solver-definition-list")
            .await?;
        let entries = list.as_array().ok_or("D-Wave’s list of solvers could not be read.")?;
        // Other kinds of solver have other properties, and are of no use here.
        let mut solvers: Vec<Solver> =
            entries.iter().filter_map(|entry| serde_json::from_value(entry.clone()).ok()).collect();
        tiny_sort::stable::sort_by_key(&mut solvers, |solver| std::cmp::Reverse(solver.rank()));
        Ok(solvers.iter().filter_map(Solver::listing).collect())
    }

    pub async fn solver(&self, name: &str) -> Result<Solver, Halt> {
        let description =
            self.get(&format!("solvers/remote/{}", path_part(name)?), "solver-definition").await?;
        serde_json::from_value(description).map_err(|error| {
            format!("D-Wave’s description of {name} could not be read: {error}.").into()
        })
    }

    /// Uploads a model file and returns its id.
    pub async fn upload(&self, file: &[u8]) -> Result<String, Halt> {
        let started =
            self.retried(post("bqm/multipart", None, &json!({ "size": file.len() }))).await?;
        let id = id_of(&started)?;
        let (digests, checksum) = checksums(file, PART_BYTES);
        for ((number, part), digest) in (1..).zip(file.chunks(PART_BYTES)).zip(digests) {
            let mut put = request("PUT", &format!("bqm/multipart/{id}/part/{number}"), None);
            put.headers.extend([
                header("content-type", "application/octet-stream"),
                header("content-md5", &digest),
            ]);
            self.retried(Request { body: part.into(), ..put }).await?;
        }
        self.retried(post(
            &format!("bqm/multipart/{id}/combine"),
            None,
            &json!({ "checksum": checksum }),
        ))
        .await?;
        Ok(id)
    }

    /// Submits jobs in one request and waits for them. On Stop or failure, cancels the rest.
    pub async fn run(&mut self, solver: &Solver, jobs: Vec<Submission>) -> Finished {
        let mut finished = Finished::default();
        let mut pending = Vec::new();
        let waited = self.submit_and_wait(solver, jobs, &mut finished, &mut pending).await;
        if let Err(Halt::Failed(message)) = waited {
            finished.failure.get_or_insert(message);
        }
        if !pending.is_empty() {
            let ids: Vec<&String> = pending.iter().map(|(_, id)| id).collect();
            let cancel = Request {
                method: "DELETE".into(),
                can_abandon: false,
                ..post("problems/", Some("problems"), &json!(ids))
            };
            // A job that is running or finished cannot be cancelled, and that is no fault.
            if let Err(failure) = self.once(cancel).await {
                let earlier = finished.failure.unwrap_or_default();
                let advice = "Pending jobs could not be cancelled; see the Leap dashboard.";
                finished.failure = Some(format!("{earlier} {advice} {failure}").trim().into());
            }
        }
        if finished.failure.is_some()
            && finished.answers.is_empty()
            && self.graph_has_changed(solver).await
        {
            let changed = "The chip’s working graph changed during the run. \
                           Solve again to embed on the new one.";
            finished.failure = Some(changed.into());
        }
        finished
    }

    async fn graph_has_changed(&self, solver: &Solver) -> bool {
        let describe = request(
            "GET",
            &format!("solvers/remote/{}?filter=none,%2Bidentity", solver.name()),
            Some("solver-definition"),
        );
        self.once(describe)
            .await
            .is_ok_and(|now| now["identity"].is_object() && now["identity"] != solver.identity)
    }

    async fn submit_and_wait(
        &mut self,
        solver: &Solver,
        jobs: Vec<Submission>,
        finished: &mut Finished,
        pending: &mut Vec<(usize, String)>,
    ) -> Result<(), Halt> {
        let mut statuses: Vec<(usize, Value)> =
            self.submit(solver, jobs).await?.into_iter().enumerate().collect();
        pending.extend(
            statuses.iter().filter_map(|(place, status)| Some((*place, id_of(status).ok()?))),
        );
        for poll in 0..MAX_POLLS {
            for (place, mut status) in statuses {
                if matches!(status["status"].as_str(), Some("PENDING" | "IN_PROGRESS"))
                    && id_of(&status).is_ok()
                {
                    continue;
                }
                pending.retain(|(waiting, _)| *waiting != place);
                match self.answer_of(&mut status).await {
                    Ok(answer) => {
                        finished.answers.push(Answered { place, id: id_of(&status)?, answer })
                    }
                    Err(Halt::Stopped) => {}
                    Err(Halt::Failed(message)) => drop(finished.failure.get_or_insert(message)),
                }
            }
            if pending.is_empty() {
                return Ok(());
            }
            let ids: Vec<&str> = pending.iter().map(|(_, id)| id.as_str()).collect();
            let path = format!("problems/?id={}&timeout={POLL_SECONDS}", ids.join(","));
            let delay_ms = (50 * poll).min(2000);
            let listed = self
                .retried(Request { delay_ms, ..request("GET", &path, Some("problems")) })
                .await?;
            let status_of =
                |id: &str| listed.as_array()?.iter().find(|status| status["id"] == id).cloned();
            statuses =
                pending.iter().filter_map(|(place, id)| Some((*place, status_of(id)?))).collect();
        }
        Err("D-Wave’s queue did not move for a long time, so the waiting jobs were cancelled."
            .into())
    }

    async fn answer_of(&self, status: &mut Value) -> Result<Value, Halt> {
        match status["status"].as_str() {
            Some("COMPLETED") if status["answer"].is_object() => Ok(status["answer"].take()),
            Some("COMPLETED") => {
                // It is paid for, so it is fetched even after Stop.
                let fetch =
                    request("GET", &format!("problems/{}/", id_of(status)?), Some("problem"));
                Ok(self
                    .retried(Request { can_abandon: false, ..fetch })
                    .await?
                    .get("answer")
                    .cloned()
                    .unwrap_or_default())
            }
            Some("CANCELLED") => Err("A job was cancelled at D-Wave.".into()),
            Some("FAILED") => {
                Err(format!("A job failed at D-Wave: {}", explanation(status)).into())
            }
            _ => Err(format!("D-Wave refused a job: {}", explanation(status)).into()),
        }
    }

    /// One status or error item for each job. There is no idempotency key, so a request that may
    /// have arrived is looked up by its labels and never sent again.
    async fn submit(&mut self, solver: &Solver, jobs: Vec<Submission>) -> Result<Vec<Value>, Halt> {
        if self.is_stopped() {
            return Err(Halt::Stopped);
        }
        self.submits += 1;
        let prefix = format!("{}-{}-", self.label, self.submits);
        let count = jobs.len();
        let body = jobs.into_iter().enumerate().map(|(place, job)| {
            let label = format!("{prefix}{place}");
            json!({
                "solver": solver.identity,
                "type": job.kind,
                "data": job.data,
                "params": job.params,
                "label": label,
            })
        });
        let submit =
            Request { can_abandon: false, ..post("problems/", Some("problems"), &body.collect()) };
        let doubt = match self.once(submit).await {
            Ok(Value::Array(statuses)) if statuses.len() == count => return Ok(statuses),
            Ok(_) => "D-Wave’s reply could not be read.".into(),
            Err(failure) if failure.is_uncertain => failure.message,
            Err(failure) => return Err(failure.message.into()),
        };
        let search = request("GET", &format!("problems/?label={prefix}"), Some("problems"));
        let listed = self
            .retried(Request { delay_ms: 1000, can_abandon: false, ..search })
            .await
            .unwrap_or_default();
        let found = |place: usize| {
            listed.as_array()?.iter().find(|s| s["label"] == format!("{prefix}{place}")).cloned()
        };
        if (0..count).all(|place| found(place).is_none()) {
            return Err(Halt::Failed(format!(
                "{doubt} The jobs may have arrived, so they were not sent again. \
                 Look for “{prefix}” on the Leap dashboard."
            )));
        }
        Ok((0..count)
            .map(|place| {
                found(place).unwrap_or_else(|| json!({ "error_msg": "it did not arrive." }))
            })
            .collect())
    }

    async fn get(&self, path: &str, kind: &str) -> Result<Value, Halt> {
        self.retried(request("GET", path, Some(kind))).await
    }

    /// For requests that are safe to repeat.
    async fn retried(&self, mut request: Request) -> Result<Value, Halt> {
        let is_abandoned = |request: &Request| request.can_abandon && self.is_stopped();
        let mut attempt = 0;
        while !is_abandoned(&request) {
            attempt += 1;
            match self.once(request.clone()).await {
                Ok(value) => return Ok(value),
                Err(_) if is_abandoned(&request) => break,
                Err(Failure { retry_after: Some(seconds @ ..=LONGEST_WAIT_SECONDS), .. })
                    if attempt < TRIES =>
                {
                    request.delay_ms = (1000 * seconds).max(100 << attempt);
                }
                Err(failure) => return Err(failure.message.into()),
            }
        }
        Err(Halt::Stopped)
    }

    async fn once(&self, request: Request) -> Result<Value, Failure> {
        let passing = |message| Failure { message, is_uncertain: true, retry_after: Some(0) };
        let refusal = |message| Failure { message, is_uncertain: false, retry_after: None };
        let (status, content_type, retry_after, body) = match self.port.send(request).await {
            Reply::Http { status, content_type, retry_after, body } => {
                (status, content_type, retry_after, body)
            }
            Reply::Lost(cause) => {
                return Err(passing(format!("The connection to D-Wave failed ({cause}).")));
            }
        };
        let parsed = serde_json::from_slice::<Value>(&body);
        let said = || {
            parsed.as_ref().map_or_else(|_| shortened(&String::from_utf8_lossy(&body)), explanation)
        };
        let version =
            content_type.split_once("version=").map(|(_, version)| version.trim_start_matches('"'));
        Err(match status {
            200..300 if version.is_some_and(|version| !version.starts_with('3')) => Failure {
                retry_after: None,
                ..passing(
                    "D-Wave answered in a version of its API that qpuzzle does not know.".into(),
                )
            },
            200..300 if body.is_empty() => return Ok(Value::Null),
            200..300 => return parsed.map_err(|_| passing("D-Wave’s reply was cut short.".into())),
            401 => refusal(
                "D-Wave did not accept the token. Copy it again from the Leap dashboard.".into(),
            ),
            403 => refusal(format!("The request is not permitted: {}", said())),
            429 => Failure {
                retry_after: retry_after.or(Some(0)),
                ..refusal(
                    "D-Wave is getting too many requests. Wait a minute and try again.".into(),
                )
            },
            500.. => passing(format!("D-Wave’s service failed (HTTP {status}): {}", said())),
            _ => refusal(format!("D-Wave refused the request (HTTP {status}): {}", said())),
        })
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

fn header(name: &str, value: &str) -> (String, String) {
    (name.into(), value.into())
}

fn request(method: &str, path: &str, kind: Option<&str>) -> Request {
    let accept = kind.map(|kind| {
        header("accept", &format!("application/vnd.dwave.sapi.{kind}+json; version=3.0.0"))
    });
    let headers = accept.into_iter().collect();
    Request {
        method: method.into(),
        path: path.into(),
        headers,
        body: Vec::new(),
        delay_ms: 0,
        can_abandon: true,
    }
}

fn post(path: &str, kind: Option<&str>, body: &Value) -> Request {
    let mut request = request("POST", path, kind);
    request.headers.push(header("content-type", "application/json"));
    Request { body: body.to_string().into(), ..request }
}

/// A name or id from a reply goes into an address only if it cannot change that address.
fn path_part(text: &str) -> Result<&str, String> {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    if is_plain { Ok(text) } else { Err("D-Wave’s reply has no usable name or id.".into()) }
}

fn id_of(item: &Value) -> Result<String, String> {
    path_part(item["id"].as_str().unwrap_or_default()).map(String::from)
}

fn explanation(item: &Value) -> String {
    let item = item.get(0).unwrap_or(item);
    shortened(item["error_msg"].as_str().or(item["error_message"].as_str()).unwrap_or_default())
}

fn shortened(text: &str) -> String {
    let text: String = text.trim().chars().filter(|c| !c.is_control()).take(300).collect();
    if text.is_empty() {
        "no reason was given.".into()
    } else {
        format!("{}.", text.trim_end_matches('.'))
    }
}
