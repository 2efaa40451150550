//! What the first release printed, and what each engine samples. See tests/formats/README.md.
//!
//! These tests run the command, so no change inside the crates needs a change of them.

mod command;
mod digest;
mod exports;
mod frozen;
mod grammar;
mod json;
mod samples;
