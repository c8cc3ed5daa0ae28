//! Starting the server, and stopping it.

use std::any::Any;
use std::error::Error;
use std::io;
use std::net::{TcpListener, ToSocketAddrs};
use std::time::Duration;

use actix_web::HttpServer;

use crate::app::{AppState, app};
use crate::config::Settings;
use crate::signals::stop_signal;
use crate::store::Store;
use crate::telemetry;

/// Longer than a request's two waits for a turn and the most expensive request together.
const SHUTDOWN_SECONDS: u64 = 25;

pub async fn serve(settings: &Settings) -> Result<(), Box<dyn Error>> {
    let mut stop = stop_signal()?;
    let host = settings.bare_host();
    let port = settings.port;
    let cannot_listen = |error: io::Error| format!("cannot listen on {host}:{port}: {error}; see --host and --port");
    // A taken port is found before a database is created or migrated.
    TcpListener::bind((host, port)).map_err(cannot_listen)?;
    let is_loopback = (host, port).to_socket_addrs().map_err(cannot_listen)?.all(|address| address.ip().is_loopback());
    refuse_to_serve_strangers(settings, is_loopback)?;

    let store = tokio::select! {
        store = Store::open(&settings.database_url, settings.database_connections) => store?,
        () = &mut stop => return Ok(()),
    };
    let state = AppState::new(settings, store)?;
    let store = state.store.clone();
    let server = HttpServer::new(move || app(state.clone()))
        // So that a caller who disconnects drops the handler, which stops the work.
        .h1_allow_half_closed(false)
        .keep_alive(Duration::from_secs(settings.keep_alive_seconds.into()))
        .tcp_nodelay(true)
        .on_connect(|connection, _| hang_up_on_silence(connection))
        .shutdown_signal(stop)
        .shutdown_timeout(SHUTDOWN_SECONDS)
        .bind((host, port))
        .map_err(cannot_listen)?;

    if let Some(bound) = server.addrs().first() {
        telemetry::announce(&format!("http://{bound}"), settings.log_format);
    }
    let served = server.run().await;
    store.close().await;
    Ok(served.map_err(|error| format!("the server failed: {error}"))?)
}

/// With no keys, whoever can connect can read every email and delete every board.
fn refuse_to_serve_strangers(settings: &Settings, is_loopback: bool) -> Result<(), String> {
    if !settings.api_keys.is_empty() || settings.no_auth {
        return Ok(());
    }
    let exposure = match &settings.public_url {
        _ if !is_loopback && !settings.published_on_loopback => format!("listening on {}", settings.host),
        Some(url) if !url.is_local() => format!("serving {}", url.origin),
        _ => return Ok(()),
    };
    Err(format!(
        "{exposure} with no key would let anyone read and delete every board; set PARLOR_API_KEYS, \
         or set PARLOR_NO_AUTH=true if something else keeps strangers out"
    ))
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
