//! Carries a worker's requests to D-Wave through the proxy. The token goes nowhere else.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::future::TimeoutFuture;
use gloo::utils::window;
use js_sys::{Date, Uint8Array};
use qpuzzle_core::hardware::{self, Allowance, REGIONS, Reply, TOKEN_HEADER};
use qpuzzle_core::{Error, Outcome, Progress, Run};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortController, Headers, RequestInit, Response};
use yew::Callback;

use crate::seed::random_seed;
use crate::worker::pool::Task;
use crate::worker::{Message, Request};

/// Held in memory only: never in a link, a file or the browser's storage.
#[derive(Clone, PartialEq)]
pub struct Account {
    pub token: String,
    pub region: String,
    /// Empty for the server that the page came from.
    pub proxy: String,
    pub allowance: Allowance,
    pub has_proxy: Option<bool>,
}

impl Default for Account {
    fn default() -> Self {
        Self {
            token: String::new(),
            region: REGIONS[0].into(),
            proxy: String::new(),
            allowance: Allowance::default(),
            has_proxy: None,
        }
    }
}

struct Line {
    account: Account,
    /// The task keeps itself alive until it ends, so that a stopped run can still cancel its jobs.
    task: RefCell<Option<(Task, EventListener)>>,
    is_stopped: Cell<bool>,
    abort: Option<AbortController>,
}

/// A conversation with D-Wave. Dropping it stops it, cancels its jobs and silences its listener.
pub struct Call(Rc<Line>);

impl Drop for Call {
    fn drop(&mut self) {
        self.0.is_stopped.set(true);
        self.0.abort.as_ref().inspect(|abort| abort.abort());
    }
}

impl Account {
    fn address(&self, route: &str) -> String {
        match self.proxy.trim().trim_end_matches('/') {
            "" => format!("api/{route}"),
            proxy => format!("{proxy}/api/{route}"),
        }
    }

    pub async fn finds_proxy(&self) -> bool {
        matches!(fetch(&self.address("proxy"), &RequestInit::new()).await, Ok(Reply::Http { body, .. }) if body == b"qpuzzle")
    }

    pub fn list_solvers(&self, listener: Callback<Message>) -> Result<Call, Error> {
        self.call(&Request::ListSolvers, listener, Callback::noop())
    }

    /// `keep` gets any outcome that was paid for, even after the call is dropped.
    pub fn solve(
        &self,
        run: &Run,
        listener: Callback<Message>,
        keep: Callback<Outcome>,
    ) -> Result<Call, Error> {
        let nonce = random_seed() << 32 ^ Date::now() as u64;
        self.call(
            &Request::Hardware { run: run.clone(), allowance: self.allowance.clone(), nonce },
            listener,
            keep,
        )
    }

    fn call(
        &self,
        request: &Request,
        listener: Callback<Message>,
        keep: Callback<Outcome>,
    ) -> Result<Call, Error> {
        let token = self.token.trim();
        if self.has_proxy == Some(false) {
            return Err(Error::new(
                "There is no proxy to reach D-Wave through. Start one with “qpuzzle serve”, or use the virtual chip.",
            ));
        }
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::new(
                "Enter your D-Wave token as the Leap dashboard shows it, or use the virtual chip.",
            ));
        }
        let account = Self { token: token.into(), ..self.clone() };
        let line = Rc::new(Line {
            account,
            task: RefCell::new(None),
            is_stopped: Cell::new(false),
            abort: AbortController::new().ok(),
        });
        let (own, start, submits) = (line.clone(), Date::now(), Cell::new(0));
        let hear = Callback::from(move |mut message| {
            match &mut message {
                Message::Call(request) => {
                    submits.set(
                        submits.get()
                            + u32::from(
                                request.method == "POST" && request.path.starts_with("problems"),
                            ),
                    );
                    spawn_local(relay(own.clone(), request.clone()));
                    let mut progress = Progress::default();
                    progress.activity = format!(
                        "waiting for D-Wave, {} sent",
                        qpuzzle_core::words::count(submits.get(), "submission")
                    );
                    message = Message::Progress(progress);
                }
                Message::Outcome(outcome) => {
                    outcome.set_wall_seconds((Date::now() - start) / 1000.0);
                    if outcome.receipt().is_some_and(|receipt| {
                        !receipt.jobs.is_empty() || receipt.failure.is_some()
                    }) {
                        keep.emit((**outcome).clone());
                    }
                }
                Message::End(_) => drop(own.task.take()),
                _ => {}
            }
            if !own.is_stopped.get() {
                listener.emit(message);
            }
        });
        // Leaving now would abandon jobs that are being paid for, so the browser asks first.
        let options = EventListenerOptions::enable_prevent_default();
        let guard = EventListener::new_with_options(
            &window(),
            "beforeunload",
            options,
            web_sys::Event::prevent_default,
        );
        line.task.replace(Some((Task::start(request, hear), guard)));
        Ok(Call(line))
    }
}

async fn relay(line: Rc<Line>, request: hardware::Request) {
    let due = Date::now() + f64::from(request.delay_ms);
    while Date::now() < due && !(request.can_abandon && line.is_stopped.get()) {
        TimeoutFuture::new(25).await;
    }
    let reply = send(&line, &request)
        .await
        .unwrap_or_else(|_| Reply::Lost("the proxy did not answer".into()));
    if let Some((task, _)) = &*line.task.borrow() {
        task.send(&Request::Reply {
            reply: reply.without(&line.account.token),
            stop: line.is_stopped.get(),
        });
    }
}

async fn send(line: &Line, request: &hardware::Request) -> Result<Reply, JsValue> {
    let (headers, options) = (Headers::new()?, RequestInit::new());
    headers.set(TOKEN_HEADER, &line.account.token)?;
    request.headers.iter().try_for_each(|(name, value)| headers.set(name, value))?;
    options.set_method(&request.method);
    options.set_headers(&headers);
    options.set_redirect(web_sys::RequestRedirect::Error);
    options.set_signal(
        line.abort.as_ref().filter(|_| request.can_abandon).map(AbortController::signal).as_ref(),
    );
    if !request.body.is_empty() {
        options.set_body(&Uint8Array::from(&request.body[..]));
    }
    fetch(
        &line.account.address(&format!("dwave/{}/{}", line.account.region, request.path)),
        &options,
    )
    .await
}

async fn fetch(address: &str, options: &RequestInit) -> Result<Reply, JsValue> {
    let response: Response =
        JsFuture::from(window().fetch_with_str_and_init(address, options)).await?.unchecked_into();
    let header = |name| response.headers().get(name).ok().flatten().unwrap_or_default();
    let body = Uint8Array::new(&JsFuture::from(response.array_buffer()?).await?).to_vec();
    Ok(Reply::Http {
        status: response.status(),
        content_type: header("content-type"),
        retry_after: header("retry-after").parse().ok(),
        body,
    })
}
