//! Typed parameters. Flags, help, controls and links are all derived from their declarations.
//!
//! A *parameter* is something that can be set, and a *setting* is a parameter with its value.

mod declaration;
mod settings;
mod typed;

pub use declaration::{Alternative, BadValue, Declaration, Form, Place, Setting, Value};
pub use settings::Settings;
pub use typed::{Parameter, Sort, Typed};
