//! Starting the server, stopping it, and asking whether it is ready.

use std::any::Any;
use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use actix_web::HttpServer;

use crate::api::State;
use crate::api::router::Router;
use crate::config::Settings;
use crate::store::Store;
use crate::telemetry;

/// Longer than the longest wait in the queue and the dearest request together.
const SHUTDOWN_SECONDS: u64 = 25;

pub async fn serve(settings: Settings) -> Result<(), String> {
    let _log = telemetry::start(&settings.log, settings.log_format)?;
    let (host, port, log_format) = (settings.bare_host().to_owned(), settings.port, settings.log_format);
    let cannot_listen = |error: io::Error| format!("cannot listen on {host}:{port}: {error}; see --host and --port");
    // A taken port is found before a database is created or migrated.
    drop(TcpListener::bind((&*host, port)).map_err(cannot_listen)?);

    let is_open = settings.api_keys.is_empty();
    let store = Store::open(&settings.database_url, settings.database_connections).await?;
    let state = Arc::new(State::new(settings, store).map_err(|error| error.to_string())?);
    let stop = stop_signal().map_err(|error| format!("cannot listen for signals: {error}"))?;
    let router = Router::new(state.clone());
    let server = HttpServer::new(move || router.app())
        // So that a caller who disconnects drops the handler, which stops the work.
        .h1_allow_half_closed(false)
        .tcp_nodelay(true)
        .on_connect(|connection, _| hang_up_on_silence(connection))
        .shutdown_signal(stop)
        .shutdown_timeout(SHUTDOWN_SECONDS)
        .bind((&*host, port))
        .map_err(cannot_listen)?;

    let addresses = server.addrs();
    addresses.iter().take(1).for_each(|address| telemetry::announce(&format!("http://{address}"), log_format));
    if is_open && addresses.iter().any(|address| !address.ip().is_loopback()) {
        tracing::warn!(
            "listening beyond loopback with no API key, so anyone who can connect can read and delete boards; set PARLOR_API_KEYS"
        );
    }
    let served = server.run().await;
    state.store.close().await;
    served.map_err(|error| format!("the server failed: {error}"))
}

/// actix would keep a connection and its buffers for as long as the caller does not read.
#[cfg(target_os = "linux")]
fn hang_up_on_silence(connection: &dyn Any) {
    if let Some(stream) = connection.downcast_ref::<actix_web::rt::net::TcpStream>() {
        _ = socket2::SockRef::from(stream).set_tcp_user_timeout(Some(Duration::from_secs(30)));
    }
}

#[cfg(not(target_os = "linux"))]
fn hang_up_on_silence(_: &dyn Any) {}

/// actix itself would cut requests short on SIGINT.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // Once SIGXFSZ is caught, a write past a file size limit fails instead of ending the process.
    drop(signal(SignalKind::from_raw(25))?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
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
