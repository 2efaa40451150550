//! Carries a worker's requests to D-Wave through the proxy. The token goes nowhere else.

mod account;
mod call;
mod proxy;

pub use account::{Account, AccountChange};
pub use call::Call;
pub use proxy::is_proxy_there;
