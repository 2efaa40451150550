//! The oracle that a task asks for, faults included.

use qpuzzle_puzzle::Rules;

use crate::oracle::{Code, Oracle, Role, compile, paper};
use crate::refusal::Refusal;
use crate::report::grover::{Faults, Wiring};
use crate::task::Task;

pub(super) struct Wired {
    pub oracle: Oracle,
    /// The same oracle with its scratch properly uncomputed.
    pub clean: Oracle,
}

pub(super) fn wire(task: &Task, code: Code, faults: Faults) -> Result<Wired, Refusal> {
    let cheaper = task.problem.oracle_rules();
    let Rules { rules, .. } = cheaper.as_ref().unwrap_or_else(|| task.rules());
    let clean = match faults.wiring {
        Wiring::Compiled | Wiring::NoUncompute => {
            let checks = compile(&*task.problem, code, rules);
            if faults.skipped.is_some_and(|position| position >= checks.checks.len()) {
                return Err(Refusal::NoSuchRule { rules: checks.checks.len() });
            }
            checks.assembled(faults.skipped)
        }
        Wiring::Paper | Wiring::PaperRepaired => paper::repaired(&*task.problem, code, rules)
            .filter(|_| faults.skipped.is_none())
            .ok_or(Refusal::NotThePapersPuzzle)?,
        Wiring::Yours => return Err(Refusal::OwnOracleNeedsPlainSearch),
    };
    let oracle = match faults.wiring {
        Wiring::Compiled | Wiring::PaperRepaired | Wiring::Yours => clean.clone(),
        Wiring::Paper => paper::as_printed(&clean),
        Wiring::NoUncompute => {
            let mut dirty = clean.clone();
            dirty.blocks.retain(|block| !matches!(block.role, Role::Undo(_)));
            dirty
        }
    };
    Ok(Wired { oracle, clean })
}
