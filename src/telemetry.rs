//! The log.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write, stdout};
use std::time::Duration;

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

use crate::config::LogFormat;

/// The database crates would log statements, which hold emails. The operator can still name them.
const QUIET_CRATES: &str = "sqlx=off,sea_orm=off,sea_orm_migration=warn,actix_server=warn,actix_http=off,actix_web=off";

/// A word that is no level, such as `warning`, is taken for a module's name. All others would be silent.
const FLOOR: &str = "warn";

const BATCH_BYTES: usize = 64 << 10;
const PAUSE_BETWEEN_BATCHES: Duration = Duration::from_millis(5);

/// Makes the log's thread pause when it has caught up. Else each request would wake it, which takes a system call.
struct Batches(BufWriter<Stdout>);

impl Write for Batches {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()?;
        std::thread::sleep(PAUSE_BETWEEN_BATCHES);
        Ok(())
    }
}

/// Lines are written by a thread of their own, which is flushed when the guard is dropped.
pub fn start(filter: &str, format: LogFormat) -> Result<WorkerGuard, String> {
    let filter = EnvFilter::try_new(format!("{FLOOR},{QUIET_CRATES},{filter}"))
        .map_err(|error| format!("RUST_LOG is not a filter: {error}"))?;
    let output = Batches(BufWriter::with_capacity(BATCH_BYTES, stdout()));
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(32_768).finish(output);
    let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(writer).with_target(false);
    match format {
        LogFormat::Text => log.with_ansi(stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none()).init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
    Ok(guard)
}

/// Says where the server is, whatever the log's level.
pub fn announce(address: &str, format: LogFormat) {
    let message = format!("Parlor is listening on {address}; the API is described at {address}/docs");
    let line = match format {
        LogFormat::Text => message,
        LogFormat::Json => serde_json::json!({"level": "INFO", "message": message, "address": address}).to_string(),
    };
    _ = stdout().write_all((line + "\n").as_bytes());
}
