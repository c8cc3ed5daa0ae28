//! Parlor: a JSON REST service for Minesweeper boards, the Game of Life and the shell game.
//!
//! Its stable interfaces are the HTTP API and the command line. [`run`] is the whole program.

mod allocator;
mod api;
mod config;
mod games;
mod render;
mod server;
mod store;
mod telemetry;

use std::io::{Write, stderr, stdout};
use std::process::ExitCode;

use crate::config::{Command, Settings};

/// Does what the process's arguments and environment ask for.
pub fn run() -> ExitCode {
    let settings = Settings::from_process();
    let outcome = match settings.command {
        None => {
            allocator::return_freed_memory();
            // HTTP has workers of its own. This runtime has the database and the heavy work.
            let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
            runtime.map_err(|error| error.to_string()).and_then(|runtime| runtime.block_on(server::serve(settings)))
        }
        Some(Command::Healthcheck) => server::check_readiness(&settings),
        Some(Command::Openapi) => print_document().map_err(|error| error.to_string()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            _ = writeln!(stderr(), "parlor: {reason}");
            ExitCode::FAILURE
        }
    }
}

fn print_document() -> std::io::Result<()> {
    stdout().write_all(api::openapi::document()?.as_bytes())
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
