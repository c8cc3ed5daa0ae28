//! The commands that do one thing and end.

use std::io::{IsTerminal, Read, Write, stderr, stdout};
use std::net::TcpStream;
use std::time::Duration;

use crate::config::Settings;
use crate::signals::stop_signal;
use crate::{api, store};

pub fn print_document(settings: &Settings) -> Result<(), String> {
    let document = api::openapi::document(settings.public_url.as_ref()).map_err(|error| error.to_string())?;
    stdout().write_all(document.as_bytes()).map_err(|error| error.to_string())
}

pub async fn migrate(settings: &Settings) -> Result<(), String> {
    let store = unless_stopped(store::Store::open(&settings.database_url, 1)).await?;
    store.close().await;
    _ = writeln!(stdout(), "The database is up to date.");
    Ok(())
}

pub async fn copy(settings: &Settings, to: &str) -> Result<(), String> {
    let shows_progress = stderr().is_terminal();
    let show = |copied: u64, total: u64| {
        if shows_progress {
            _ = write!(stderr(), "\r{copied} of {total} boards");
        }
    };
    let copied = unless_stopped(store::copy(&settings.database_url, to, show)).await;
    if shows_progress {
        _ = writeln!(stderr());
    }
    _ = writeln!(stdout(), "Boards copied: {}.", copied?);
    Ok(())
}

/// For work that is done in one transaction, and so is undone when it is dropped.
async fn unless_stopped<T>(work: impl Future<Output = Result<T, String>>) -> Result<T, String> {
    let stop = stop_signal()?;
    tokio::select! {
        outcome = work => outcome,
        () = stop => Err("stopped by a signal before it had finished".into()),
    }
}

/// The container's image has no curl to do this with.
pub fn check_readiness(settings: &Settings) -> Result<(), String> {
    let host = match settings.bare_host() {
        "0.0.0.0" => "127.0.0.1",
        "::" => "::1",
        host => host,
    };
    let mut status_line = [0; 12];
    let asked = TcpStream::connect((host, settings.port)).and_then(|mut server| {
        server.set_read_timeout(Some(Duration::from_secs(5)))?;
        server.write_all(b"GET /readyz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
        server.read_exact(&mut status_line)
    });
    match asked {
        Ok(()) if status_line.ends_with(b" 200") => Ok(()),
        Ok(()) => Err(format!("not ready: {}", String::from_utf8_lossy(&status_line))),
        Err(error) => Err(format!("no answer from {host}:{}: {error}", settings.port)),
    }
}
