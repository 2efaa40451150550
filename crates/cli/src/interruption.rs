//! Ctrl+C and `kill` during a batch. At any other time they end the program at once.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::Exit;

const SIGNALS: [(i32, Exit); 2] = [(SIGINT, Exit::Interrupted), (SIGTERM, Exit::Terminated)];

/// The number of the signal, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Whether a signal ends the program. Its first use installs the handlers.
static IS_FATAL: LazyLock<std::io::Result<Arc<AtomicBool>>> = LazyLock::new(|| {
    let is_fatal = Arc::new(AtomicBool::new(true));
    for (signal, _) in SIGNALS {
        flag::register_conditional_default(signal, is_fatal.clone())?;
        flag::register_usize(signal, CAUGHT.clone(), signal as usize)?;
    }
    Ok(is_fatal)
});

/// While `work` runs, a signal is only noted.
pub fn deferred<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let is_fatal =
        IS_FATAL.as_ref().map_err(|error| anyhow!("Could not listen for Ctrl+C: {error}"))?;
    is_fatal.store(false, Ordering::SeqCst);
    let result = work();
    is_fatal.store(true, Ordering::SeqCst);
    result
}

/// The exit status for the signal that was noted, if any was.
pub fn caught() -> Option<Exit> {
    let caught = CAUGHT.load(Ordering::SeqCst);
    SIGNALS.into_iter().find(|&(signal, _)| signal as usize == caught).map(|(_, exit)| exit)
}
