//! Carries a hardware session's requests to D-Wave and back.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use qpuzzle_core::hardware::{
    self, Allowance, Next, Reply, Request, Session, TOKEN_HEADER, endpoint_of,
};
use qpuzzle_core::wording::hardware::estimate;
use qpuzzle_core::{Error, Outcome, Run};
use qpuzzle_server::{checked_endpoint, http_client};
use reqwest::header::{CONTENT_TYPE, HeaderValue, RETRY_AFTER};
use reqwest::{Client, Url};
use secrecy::{ExposeSecret, SecretString};

use crate::arguments::{DwaveRegion, Solve};

const MAX_REPLY_BYTES: usize = 128 << 20;
const NO_TOKEN: &str = "Set DWAVE_API_TOKEN to the token from D-Wave's Leap dashboard, or use \
                        --solver virtual-qpu, which needs none.";

struct Connection {
    client: Client,
    endpoint: Url,
    token: SecretString,
}

pub fn list(region: &DwaveRegion) -> Result<String> {
    let listings = Connection::open(region)?.drive(hardware::list_solvers(), None)??;
    let kind = |listing: &hardware::Listing| {
        listing.topology.map_or("hybrid".into(), |topology| topology.name())
    };
    Ok(listings.iter().map(|listing| format!("{:<44}{}\n", listing.name, kind(listing))).collect())
}

pub fn solve(run: &Run, arguments: &Solve) -> Result<Outcome> {
    ensure!(
        arguments.runs == 1,
        "D-Wave takes one run at a time, so that the caps hold. Leave out --runs."
    );
    let options = &arguments.hardware;
    let allowance = Allowance {
        solver: options.dwave_solver.clone(),
        max_jobs: options.max_jobs,
        max_qpu_seconds: options.max_qpu_seconds,
    };
    allowance.check().map_err(Error::from)?;
    let connection = Connection::open(&options.region)?;
    if let Some(path) = &options.save {
        // Better to learn now than after paying.
        let file = std::fs::File::options().append(true).create(true).open(path);
        file.with_context(|| format!("Could not write {}", path.display()))?;
    }
    eprintln!("{}", estimate(&allowance, run.method(), &run.settled()));
    let nonce =
        getrandom::u64().map_err(|error| anyhow!("No random label could be drawn: {error}"))?;
    let start = Instant::now();
    let mut outcome = connection
        .drive(hardware::solve(run.clone(), allowance, nonce), arguments.time_limit)??;
    outcome.set_wall_seconds(start.elapsed().as_secs_f64());
    Ok(outcome)
}

impl Connection {
    fn open(region: &DwaveRegion) -> Result<Self> {
        let variable = |name: &str| {
            std::env::var(name)
                .ok()
                .map(|value| value.trim().to_owned())
                .filter(|value| !value.is_empty())
        };
        let token = variable("DWAVE_API_TOKEN").context(NO_TOKEN)?;
        ensure!(
            token.bytes().all(|byte| byte.is_ascii_graphic()),
            "DWAVE_API_TOKEN has a character that no token has. Copy it again."
        );
        let endpoint =
            variable("DWAVE_API_ENDPOINT").unwrap_or_else(|| endpoint_of(&region.dwave_region));
        let endpoint = checked_endpoint(&endpoint).map_err(|error| anyhow!(error))?;
        Ok(Self {
            client: http_client(Some(&endpoint)).map_err(|error| anyhow!(error))?,
            endpoint,
            token: token.into(),
        })
    }

    /// Ctrl+C and the time limit stop the session, which then cancels its jobs.
    #[tokio::main(flavor = "current_thread")]
    async fn drive<T>(&self, mut session: Session<T>, time_limit: Option<f64>) -> Result<T> {
        let deadline = tokio::time::sleep(Duration::from_secs_f64(time_limit.unwrap_or(1e8)));
        let mut stop = std::pin::pin!(async {
            tokio::select! { _ = tokio::signal::ctrl_c() => {}, () = deadline => {} }
        });
        let mut is_stopping = false;
        loop {
            let request =
                match session.resume().context("The conversation with D-Wave lost its place.")? {
                    Next::Done(result) => return Ok(result),
                    Next::Send(request) => request,
                };
            let mut exchange = std::pin::pin!(self.exchange(&request));
            let reply = tokio::select! {
                biased;
                () = &mut stop, if !is_stopping => {
                    is_stopping = true;
                    eprintln!("Stopping, and cancelling any pending jobs.");
                    session.stop();
                    if request.can_abandon { Reply::Lost("stopped".into()) } else { exchange.await }
                }
                reply = &mut exchange => reply,
            };
            session.supply(reply);
        }
    }

    async fn exchange(&self, request: &Request) -> Reply {
        tokio::time::sleep(Duration::from_millis(request.delay_ms.into())).await;
        self.send(request).await.unwrap_or_else(|error| Reply::Lost(error.root_cause().to_string()))
    }

    async fn send(&self, request: &Request) -> Result<Reply> {
        let mut token = HeaderValue::from_str(self.token.expose_secret())?;
        token.set_sensitive(true);
        let builder = self
            .client
            .request(request.method.parse()?, self.endpoint.join(&request.path)?)
            .header(TOKEN_HEADER, token);
        let builder = request
            .headers
            .iter()
            .fold(builder, |builder, (name, value)| builder.header(name, value));
        let mut response = builder.body(request.body.clone()).send().await?;
        let header = |name| {
            response
                .headers()
                .get(name)
                .and_then(|value| value.to_str().ok())
                .unwrap_or_default()
                .to_owned()
        };
        let content_type = header(CONTENT_TYPE);
        let retry_after = header(RETRY_AFTER).parse().ok();
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await? {
            ensure!(body.len() + chunk.len() <= MAX_REPLY_BYTES, "the reply is too large");
            body.extend(chunk);
        }
        Ok(Reply::Http { status: response.status().as_u16(), content_type, retry_after, body }
            .without(self.token.expose_secret()))
    }
}
