//! The commands that do one thing and end.

use std::error::Error;
use std::io::{IsTerminal, Read, Write, stderr, stdout};
use std::net::TcpStream;
use std::time::Duration;

use crate::config::Settings;
use crate::signals::stop_signal;
use crate::{app, store};

pub fn print_document(settings: &Settings) -> Result<(), Box<dyn Error>> {
    let document = app::document(settings)?;
    Ok(writeln!(stdout(), "{document:#}")?)
}

pub async fn migrate(settings: &Settings) -> Result<(), Box<dyn Error>> {
    unless_stopped(store::migrate(&settings.database_url)).await?;
    _ = writeln!(stdout(), "The database is up to date.");
    Ok(())
}

pub async fn copy(settings: &Settings, to: &str) -> Result<(), Box<dyn Error>> {
    let shows_progress = stderr().is_terminal();
    let show = |table: &str, rows: u64| {
        if shows_progress {
            _ = write!(stderr(), "\r{table:<12}{rows:>12} rows");
        }
    };
    let copied = unless_stopped(store::copy(&settings.database_url, to, show)).await;
    if shows_progress {
        _ = writeln!(stderr());
    }
    let copied = copied?;
    _ = writeln!(stdout(), "Boards copied: {}. Games copied: {}.", copied.boards, copied.games);
    Ok(())
}

/// For work that is done in one transaction, and so is undone when it is dropped.
async fn unless_stopped<T>(work: impl Future<Output = Result<T, impl Error + 'static>>) -> Result<T, Box<dyn Error>> {
    let stop = stop_signal()?;
    tokio::select! {
        outcome = work => Ok(outcome?),
        () = stop => Err("stopped by a signal before it had finished".into()),
    }
}

/// The container's image has no curl to do this with.
pub fn check_readiness(settings: &Settings) -> Result<(), Box<dyn Error>> {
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
        Ok(()) => Err(format!("not ready: {}", String::from_utf8_lossy(&status_line)).into()),
        Err(error) => Err(format!("no answer from {host}:{}: {error}", settings.port).into()),
    }
}
