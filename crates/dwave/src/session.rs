//! Runs `async` protocol code by hand, one request at a time.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde::{Deserialize, Serialize};

/// An HTTP request for the caller to send, with the token added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub method: String,
    /// Relative to the endpoint, with its query.
    pub path: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// How long to wait before sending it.
    pub delay_ms: u32,
    /// Whether Stop may abandon it. A submit must be seen through, or its jobs could not be
    /// cancelled.
    pub can_abandon: bool,
}

impl Request {
    /// Whether it sends jobs, which are paid for.
    pub fn is_submission(&self) -> bool {
        self.method == "POST" && self.path.starts_with("problems")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Http {
        status: u16,
        content_type: String,
        retry_after: Option<u32>,
        body: Vec<u8>,
    },
    /// No whole reply came. The request may or may not have arrived.
    Lost(String),
}

#[derive(Default)]
struct Mailbox {
    request: RefCell<Option<Request>>,
    reply: RefCell<Option<Reply>>,
    stopped: Cell<bool>,
}

/// The protocol's end of a session.
#[derive(Clone, Default)]
pub struct Port(Rc<Mailbox>);

impl Port {
    pub(crate) async fn send(&self, request: Request) -> Reply {
        self.0.request.replace(Some(request));
        poll_fn(|_| self.0.reply.take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub fn is_stopped(&self) -> bool {
        self.0.stopped.get()
    }
}

#[derive(Debug)]
pub enum Next<T> {
    /// Send this, pass its reply to [`Session::supply`], and resume.
    Send(Request),
    Done(T),
}

pub struct Session<T> {
    port: Port,
    protocol: Option<Pin<Box<dyn Future<Output = T>>>>,
}

impl<T> Session<T> {
    pub fn new<F: Future<Output = T> + 'static>(protocol: impl FnOnce(Port) -> F) -> Self {
        let port = Port::default();
        Self { protocol: Some(Box::pin(protocol(port.clone()))), port }
    }

    /// Runs up to the next request or the end. `None` if a reply is owed, or the end is past.
    pub fn resume(&mut self) -> Option<Next<T>> {
        match self.protocol.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => self.port.0.request.take().map(Next::Send),
            Poll::Ready(result) => {
                self.protocol = None;
                Some(Next::Done(result))
            }
        }
    }

    pub fn supply(&mut self, reply: Reply) {
        self.port.0.reply.replace(Some(reply));
    }

    /// Asks the protocol to cancel its jobs and end. Keep resuming it until it has.
    pub fn stop(&mut self) {
        self.port.0.stopped.set(true);
    }
}

impl Reply {
    /// Blanks the token wherever the service has echoed it, so that no message can show it.
    pub fn without(mut self, token: &str) -> Self {
        // Something this short is no token, and would match inside ordinary data.
        if let Self::Http { body, .. } = &mut self
            && token.len() >= 8
        {
            *body = String::from_utf8_lossy(body).replace(token, "[token]").into_bytes();
        }
        self
    }
}
