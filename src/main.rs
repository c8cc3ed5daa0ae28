//! Parlor: a JSON REST service for Minesweeper boards, the Game of Life and the shell game.

mod api;
mod app;
mod commands;
mod config;
mod engines;
mod jobs;
mod render;
mod server;
mod signals;
mod store;
mod telemetry;

use std::env;
use std::error::Error;
use std::ffi::c_long;
use std::io::{Write, stderr};
use std::process::ExitCode;
use std::sync::LazyLock;

use mimalloc::sys::{mi_option_arena_purge_immediate_size, mi_option_arena_purge_mult, mi_option_purge_delay};

use crate::config::{Command, Settings};

/// glibc keeps what a thread has freed for that thread alone, so large requests on several threads added up.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A small block is kept for a moment once it is freed, so that the next request need not get it from the system.
const KEPT_BLOCK_MILLISECONDS: c_long = 20;

/// A block of this size is given back at once. Keeping those of 1 MiB adds much to the memory that a crowd takes.
const LARGE_BLOCK_KIB: c_long = 512;

fn main() -> ExitCode {
    // The database driver trusts the authorities that these two variables name beside those of `sslrootcert`,
    // and has no option against that. So it is shown none, and is handed the system's only where they are wanted.
    LazyLock::force(&store::SYSTEM_AUTHORITIES);
    #[expect(unsafe_code, reason = "the driver's own authorities can be set only through the environment")]
    // SAFETY: no other thread exists yet, so nothing can read the environment while it changes.
    unsafe {
        env::set_var("SSL_CERT_FILE", "");
        env::remove_var("SSL_CERT_DIR");
    }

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
        Err(failure) => {
            _ = writeln!(stderr(), "parlor: {}", failure.to_string().replace('\n', " "));
            ExitCode::FAILURE
        }
    }
}

/// HTTP has workers of its own. This runtime has the database and the heavy work.
fn in_runtime(
    settings: &Settings,
    work: impl Future<Output = Result<(), Box<dyn Error>>>,
) -> Result<(), Box<dyn Error>> {
    // By default mimalloc keeps freed memory for four seconds, in which a large request can add up to twice its size.
    mimalloc::option_set(mi_option_purge_delay, KEPT_BLOCK_MILLISECONDS);
    mimalloc::option_set(mi_option_arena_purge_immediate_size, LARGE_BLOCK_KIB);
    mimalloc::option_set(mi_option_arena_purge_mult, 1);
    let _log = telemetry::start(&settings.log, settings.log_format)?;
    tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?.block_on(work)
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
