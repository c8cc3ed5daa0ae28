//! The signals that stop the program.
//!
//! They are caught before anything else is done. Process 1 of a container ignores a signal that
//! it does not catch, and actix itself would cut requests short on SIGINT.

use std::io;

/// Catches the signals from now on. The future ends when one has come.
pub fn stop_signal() -> Result<impl Future<Output = ()> + Unpin + Send, String> {
    listen().map(Box::pin).map_err(|error| format!("cannot listen for signals: {error}"))
}

#[cfg(unix)]
fn listen() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    // Once this is caught, a write past a file size limit fails instead of ending the process.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn listen() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
