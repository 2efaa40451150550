//! What the user has said about their D-Wave account.

use std::rc::Rc;

use qpuzzle_core::hardware::{Allowance, REGIONS};
use yew::Reducible;

use crate::failure::Failure;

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

pub enum AccountChange {
    Token(String),
    Region(String),
    Proxy(String),
    Probed {
        proxy: String,
        is_there: bool,
    },
    /// By name, or the best on offer.
    Machine(Option<String>),
    Allowance(Allowance),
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

impl Account {
    /// The account with its token tidied, if a call could work.
    pub(super) fn checked(&self) -> Result<Self, Failure> {
        let token = self.token.trim();
        if self.has_proxy == Some(false) {
            Err(Failure::NoProxy)
        } else if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            Err(Failure::NoToken)
        } else {
            Ok(Self { token: token.into(), ..self.clone() })
        }
    }
}

impl Reducible for Account {
    type Action = AccountChange;

    fn reduce(self: Rc<Self>, change: AccountChange) -> Rc<Self> {
        let mut account = Rc::unwrap_or_clone(self);
        match change {
            AccountChange::Token(token) => account.token = token,
            AccountChange::Region(region) => {
                account.region = region;
                account.allowance.solver = None;
            }
            AccountChange::Proxy(proxy) => account.proxy = proxy,
            AccountChange::Probed { proxy, is_there } => {
                if proxy == account.proxy {
                    account.has_proxy = Some(is_there);
                }
            }
            AccountChange::Machine(name) => account.allowance.solver = name,
            AccountChange::Allowance(allowance) => account.allowance = allowance,
        }
        Rc::new(account)
    }
}
