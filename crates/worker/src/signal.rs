//! What a worker says while it carries out a request.

use qpuzzle_core::{Error, Progress, hardware};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Signal {
    Progress(Progress),
    /// For the page to send to D-Wave, with the token that only the page holds.
    Http(hardware::Request),
    /// The reply's bytes follow. So the code that carries signals is compiled once, not once for
    /// each type of reply.
    Reply,
    Done,
    Refused(Error),
}
