//! D-Wave's Solver API as a state machine without I/O.
//!
//! The protocol is written as ordinary `async` code. A [`Session`] polls it by hand, hands each
//! HTTP request to its caller, and resumes with the reply. The token never enters this crate.

mod client;
pub mod hybrid;
pub mod qp;
mod session;
mod solver;

pub use client::{Answered, Client, Finished, Halt, Submission};
pub use session::{Next, Port, Reply, Request, Session};
pub use solver::{Listing, Solver};

/// The regions that D-Wave runs; the first is its default.
pub const REGIONS: [&str; 3] = ["na-west-1", "na-east-1", "eu-central-1"];
pub const TOKEN_HEADER: &str = "x-auth-token";

pub fn endpoint_of(region: &str) -> String {
    format!("https://{region}.cloud.dwavesys.com/sapi/v2/")
}
