//! `--time-limit`, also for work that cannot pause, such as reading a file or building a model.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::interruption;

/// The time that late work gets to end by itself, with the best that it has.
const GRACE: Duration = Duration::from_millis(250);
/// A signal wakes no thread, so the waiting one looks this often.
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// As much as a main thread has, on which the limits on nesting were set.
const STACK_BYTES: usize = 8 << 20;

/// The threads of work that was given up.
static ABANDONED: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(seconds: Option<f64>) -> Self {
        Self(seconds.map(|seconds| Instant::now() + Duration::from_secs_f64(seconds)))
    }

    pub fn is_past(self) -> bool {
        self.0.is_some_and(|end| Instant::now() > end)
    }

    /// The result of some work, unless the time runs out first.
    pub fn limit<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Option<T>> {
        if self.0.is_some() { self.supervise(work) } else { Ok(Some(work())) }
    }

    /// The same, but an interruption ends the wait too. A thread cannot be stopped, so work that is
    /// given up goes on unseen until it ends or the program does.
    pub fn supervise<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let with_grace = Self(self.0.map(|end| end + GRACE));
        let (sender, receiver) = mpsc::channel();
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let worker = builder.spawn(move || drop(sender.send(work())))?;
        loop {
            match receiver.recv_timeout(LOOK_EVERY) {
                Ok(result) => return Ok(Some(result)),
                Err(RecvTimeoutError::Disconnected) => anyhow::bail!("The work broke off."),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if with_grace.is_past() || interruption::caught().is_some() {
                if let Ok(mut abandoned) = ABANDONED.lock() {
                    abandoned.push(worker);
                }
                return Ok(None);
            }
        }
    }
}

/// Keeps work that was given up from taking the next problem's time and memory.
pub fn wait_for_abandoned_work() {
    if let Ok(mut abandoned) = ABANDONED.lock() {
        abandoned.drain(..).for_each(|worker| drop(worker.join()));
    }
}
