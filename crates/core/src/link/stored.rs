//! A setting as a link stores it.

use qpuzzle_solve::parameter::Value;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSetting {
    /// The parameter's.
    pub id: u16,
    pub value: Value,
}
