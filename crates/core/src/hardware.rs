//! Runs on D-Wave's machines. The shell sends each request of a [`Session`] and adds the token.

use qpuzzle_dwave::Client;
pub use qpuzzle_dwave::{
    Listing, Next, REGIONS, Reply, Request, Session, TOKEN_HEADER, endpoint_of,
};
pub use qpuzzle_solve::hardware::Allowance;
use qpuzzle_solve::{Engine, Refusal};

use crate::error::Error;
use crate::outcome::Outcome;
use crate::run::Run;

/// Lists the solvers that a token can use. It submits nothing.
pub fn list_solvers() -> Session<Result<Vec<Listing>, Error>> {
    Session::new(|port| async {
        Client::new(port, 0).list_solvers().await.map_err(|halt| Refusal::from(halt).into())
    })
}

/// Solves a run on D-Wave. `nonce` must be fresh: it labels the jobs.
///
/// Once a job has been paid for, a failure ends in an outcome whose receipt names it.
pub fn solve(run: Run, allowance: Allowance, nonce: u64) -> Session<Result<Outcome, Error>> {
    Session::new(move |port| async move {
        run.check()?;
        let method = run.method();
        let Engine::Remote(machine) = method.engine else {
            return Err(Error::new(format!("The solver {} does not run on D-Wave.", method.key)));
        };
        let client = Client::new(port, nonce);
        let finding =
            qpuzzle_solve::hardware::solve(client, machine, run.settled(), allowance).await?;
        Ok(Outcome::of(finding, &run, method.nature))
    })
}
