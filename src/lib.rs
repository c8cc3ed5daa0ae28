//! Parlor: a JSON REST service for Minesweeper boards, the Game of Life and the shell game.
//!
//! Its stable interfaces are the HTTP API and the command line. [`run`] is the whole program.

mod allocator;
mod api;
mod commands;
mod config;
mod games;
mod render;
mod server;
mod signals;
mod store;
mod telemetry;

use std::io::{Write, stderr};
use std::process::ExitCode;

use crate::config::{Command, Settings};

/// Does what the process's arguments and environment ask for.
pub fn run() -> ExitCode {
    let settings = Settings::from_process();
    let outcome = match &settings.command {
        None => in_runtime(&settings, server::serve(&settings)),
        Some(Command::Migrate) => in_runtime(&settings, commands::migrate(&settings)),
        Some(Command::Copy { to }) => in_runtime(&settings, commands::copy(&settings, to)),
        Some(Command::Healthcheck) => commands::check_readiness(&settings),
        Some(Command::Openapi) => commands::print_document(&settings),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            _ = writeln!(stderr(), "parlor: {reason}");
            ExitCode::FAILURE
        }
    }
}

/// HTTP has workers of its own. This runtime has the database and the heavy work.
fn in_runtime(settings: &Settings, work: impl Future<Output = Result<(), String>>) -> Result<(), String> {
    allocator::return_freed_memory();
    let _log = telemetry::start(&settings.log, settings.log_format)?;
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    runtime.map_err(|error| error.to_string())?.block_on(work)
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
