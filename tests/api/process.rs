//! The process: starting, stopping, the log and the metrics.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::harness::{Database, Server, command, eventually, last_words};
use crate::{assert_has, beginner};

#[test]
fn with_no_settings_it_keeps_boards_in_a_file_beside_it() {
    let folder = tempfile::TempDir::new().unwrap();
    let server = Server::spawn(command("").env("PARLOR_PORT", "").env("PORT", "0").current_dir(&folder));
    assert!(!server.address.ends_with(":8080") && server.log().contains("/docs"));
    server.post("/boards", &beginner()).ok();
    assert!(folder.path().join("parlor.db").exists());
}

#[test]
fn a_taken_port_or_a_missing_database_ends_it_with_one_line_and_no_password() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    assert!(last_words(command("sqlite::memory:").args(["--port", &port])).contains(&port));
    std::thread::spawn(move || taken.incoming().for_each(drop));
    for url in
        [&format!("postgres://ada:hunter2@127.0.0.1:{port}/x"), "mysql://ada:hunter2@db/x", "postgres://ada:hunter2"]
    {
        let words = last_words(&mut command(url));
        assert!(words.contains("cannot open the database") && !words.contains("hunter2"), "{words}");
    }
}

#[test]
fn help_names_the_variables_but_not_their_secrets() {
    let help = command("postgres://ada:hunter2@db/x").env("PARLOR_API_KEYS", "hunter2").arg("--help").output().unwrap();
    let help = String::from_utf8(help.stdout).unwrap();
    assert!(help.contains("DATABASE_URL") && help.contains("PARLOR_API_KEYS") && !help.contains("hunter2"));
    assert!(!command("sqlite::memory:").env("PARLOR_API_KEYS", " , ").output().unwrap().status.success());
}

#[test]
fn sigterm_and_sigint_finish_the_requests_in_flight() {
    for signal in ["TERM", "INT"] {
        let (mut server, mut response) = (Server::start(), String::new());
        let body = format!("{}{}", " ".repeat(500_000), beginner());
        let mut caller = server.begin_post("/boards", body.len(), &body[..500_000]);
        eventually("the request is in flight", || server.metric("parlor_memory_in_flight_bytes") > 0.0);
        server.signal(signal);
        eventually("it stops listening", || TcpStream::connect(&server.address).is_err());
        caller.write_all(&body.as_bytes()[500_000..]).unwrap();
        caller.read_to_string(&mut response).unwrap();
        assert!(response.starts_with("HTTP/1.1 201"), "{response}");
        assert!(server.wait().success());
        eventually("the log is flushed", || server.log().contains("status=201"));
    }
}

#[test]
fn the_log_has_a_line_a_request_with_its_ids_and_nothing_private() {
    let server = Server::with(&[("PARLOR_LOG_FORMAT", "json"), ("PARLOR_API_KEYS", "hunter2"), ("RUST_LOG", "trace")]);
    let (key, trace) = (("authorization", "Bearer hunter2"), "4bf92f3577b34da6a3ce929d0e0e4736");
    server.send("POST", "/boards", &[key], beginner().to_string()).ok();
    let forged = server.send("GET", "/ada@example.com", &[("x-request-id", "a\" status=200")], "");
    assert_eq!(forged.header("x-request-id").len(), 32);
    let headers = [key, ("x-request-id", "mine-1"), ("traceparent", &format!("00-{trace}-00f067aa0ba902b7-01"))];
    assert_eq!(server.send("GET", "/boards?email=ada@example.com", &headers, "").header("x-request-id"), "mine-1");

    eventually("the last request is logged", || server.log().contains("mine-1"));
    let log = server.log();
    assert!(!log.contains("hunter2") && !log.contains("example.com"), "{log}");
    let lines = log.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let requests: Vec<Value> = lines.filter(|line| line["message"] == "request").collect();
    assert_eq!(requests.len(), 3);
    assert_has(
        &requests[2],
        json!({"method": "GET", "route": "/boards", "status": 200, "request_id": "mine-1", "trace_id": trace}),
    );
}

#[test]
fn metrics_count_by_route_template() {
    let server = Server::start();
    for path in ["/boards/1", "/%62oards/2/", "/unheard-of"] {
        server.get(path).problem(404, "not_found");
    }
    assert_eq!(server.metric(r#"parlor_http_requests_total{status="404",method="GET",route="/boards/{id}"}"#), 2.0);
    assert_eq!(server.metric(r#"parlor_http_request_duration_seconds_count{method="GET",route="unmatched"}"#), 1.0);
    assert!(server.metric("parlor_db_pool_connections") >= 1.0);
}

#[test]
fn the_health_check_command_follows_readiness() {
    let database = Database::fresh();
    let server = Server::on(&database);
    let mut check = command("");
    check
        .env("PARLOR_HOST", "0.0.0.0")
        .env("PARLOR_PORT", server.address.rsplit(':').next().unwrap())
        .arg("healthcheck");
    assert!(check.status().unwrap().success());
    database.execute("ALTER TABLE boards RENAME TO hidden");
    assert!(last_words(&mut check).contains("503"));
}

#[test]
fn the_port_variable_that_kubernetes_sets_for_a_service_counts_as_unset() {
    let server = Server::with(&[("PARLOR_PORT", "tcp://10.96.0.7:8080"), ("PORT", "0")]);
    server.get("/healthz").ok();
}

#[test]
fn no_misspelt_level_silences_errors_and_their_lines_have_the_code() {
    for filter in ["warning", "parlor::store=debug", "info"] {
        let database = Database::fresh();
        let server = Server::spawn(command(&database.url).env("RUST_LOG", filter));
        database.execute("ALTER TABLE boards RENAME TO hidden");
        server.get("/boards").problem(500, "internal");
        let is_the_error = |line: &str| line.contains("ERROR") && line.contains("code=\"internal\"");
        eventually("the error is logged", || server.log().lines().any(is_the_error));
    }
    let server = Server::start();
    server.get("/boards/1").problem(404, "not_found");
    eventually("the request is logged with its code", || server.log().contains("status=404 code=\"not_found\""));
}

#[test]
fn a_database_that_cannot_keep_boards_is_refused_at_start_by_name() {
    assert!(last_words(&mut command("sqlite://")).contains("names no file"));
    let database = Database::sqlite();
    assert!(command(&database.url).arg("migrate").output().unwrap().status.success());
    assert!(last_words(&mut command(&format!("{}?mode=ro", database.url))).contains("it is read-only"));
}

#[test]
fn a_signal_stops_a_start_that_waits_for_its_database() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://ada@{}/parlor", silent.local_addr().unwrap());
    let mut parlor = command(&url).spawn().unwrap();
    let _connection = silent.accept().unwrap();
    std::process::Command::new("sh").args(["-c", &format!("kill {}", parlor.id())]).status().unwrap();
    // A process that the signal's default action ends has no code. As process 1 it would not have ended.
    assert_eq!(parlor.wait().unwrap().code(), Some(0));
}

#[test]
fn an_idle_connection_is_closed_after_the_time_that_is_set() {
    let server = Server::with(&[("PARLOR_KEEP_ALIVE_SECONDS", "1")]);
    let mut response = String::new();
    server.begin("GET /healthz HTTP/1.1\r\nHost: parlor\r\n\r\n").read_to_string(&mut response).unwrap();
    assert!(response.starts_with("HTTP/1.1 200") && !response.contains("connection: close"), "{response}");
}

#[test]
fn a_protection_that_cannot_be_honoured_is_refused_before_any_connection() {
    let postgres = TcpListener::bind("127.0.0.1:0").unwrap();
    postgres.set_nonblocking(true).unwrap();
    let url = format!("postgres://ada:hunter2@{}/parlor", postgres.local_addr().unwrap());
    for (query, named) in [
        ("require_auth=scram-sha-256", "require_auth"),
        ("gssencmode=require", "gssencmode"),
        ("requirepeer=postgres", "requirepeer"),
        ("sslcrl=revoked.pem", "sslcrl"),
        ("ssl_min_protocol_version=TLSv1.3", "ssl_min_protocol_version"),
        ("service=games", "service"),
        ("target_session_attrs=read-write", "target_session_attrs"),
        ("host=localhost,localhost", "several hosts"),
        ("channel_binding=require&sslmode=disable", "channel_binding"),
        ("channel_binding=required", "channel_binding"),
        ("sslrootcert=system&sslmode=require", "verify-full"),
        ("sslmode=verify_full", "sslmode must be"),
        ("ssl_mode=verify-full", "ssl_mode"),
        ("SSLMODE=require", "SSLMODE"),
    ] {
        let words = last_words(&mut command(&format!("{url}?{query}")));
        assert!(words.contains(named) && !words.contains("hunter2"), "{words}");
    }
    for variable in ["PGSERVICE", "PGREQUIREAUTH", "PGSSLCRL", "PGTARGETSESSIONATTRS"] {
        assert!(last_words(command(&url).env(variable, "games")).contains(variable));
    }
    let two_hosts = url.replace("/parlor", &format!(",{}/parlor", postgres.local_addr().unwrap()));
    assert!(last_words(&mut command(&two_hosts)).contains("several hosts"));
    assert!(postgres.accept().is_err());
}
