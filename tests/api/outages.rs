//! While the database fails, the routes that need it respond with 503 and the others go on. No restart is needed.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32};

use sea_orm::{ConnectionTrait, TransactionTrait};
use serde_json::json;

use crate::harness::{Database, Reply, Server, command, eventually};
use crate::{GLIDER, beginner, owned};

#[track_caller]
fn assert_only_boards_fail(server: &Server, reply: &Reply) {
    let problem = reply.problem(503, "database_unavailable").to_string().to_lowercase();
    assert!(!problem.contains("sql") && reply.header("retry-after").parse::<u32>().is_ok());
    server.get("/healthz").ok();
    server.post_file("/life/step", GLIDER).ok();
    server.post("/shells/find", &json!({"start": 0, "swaps": []})).ok();
    server.post("/boards/preview", &beginner()).ok();
}

/// Stands between Parlor and PostgreSQL.
#[derive(Default)]
struct Wire {
    is_refusing: AtomicBool,
    /// Raising it silences the connections made before, as a failover does.
    era: AtomicU32,
}

impl Wire {
    fn carry(self: Arc<Self>, mut from: TcpStream, mut to: TcpStream) {
        let (era, mut buffer) = (self.era.load(SeqCst), [0; 4096]);
        std::thread::spawn(move || {
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                if self.era.load(SeqCst) == era {
                    _ = to.write_all(&buffer[..length]);
                }
            }
        });
    }
}

fn behind(wire: Arc<Wire>, database: &Database) -> Server {
    let (mut url, listener) = (url::Url::parse(&database.url).unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let postgres = url.socket_addrs(|| Some(5432)).unwrap();
    url.set_ip_host(listener.local_addr().unwrap().ip()).unwrap();
    url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
    std::thread::spawn(move || {
        for near in listener.incoming().flatten().filter(|_| !wire.is_refusing.load(SeqCst)) {
            let far = TcpStream::connect(&postgres[..]).unwrap();
            wire.clone().carry(near.try_clone().unwrap(), far.try_clone().unwrap());
            wire.clone().carry(far, near);
        }
    });
    // With one connection, a single hung one is enough to show whether the pool recovers.
    Server::spawn(command(url.as_str()).env("PARLOR_DATABASE_CONNECTIONS", "1"))
}

/// Cuts the wire while a query is in flight, and gives that request's reply.
fn cut_in_a_query(wire: &Wire, server: &Server, database: &Database) -> Reply {
    const WAITING: &str =
        "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()";
    database.connected(async |db| {
        let blocker = db.begin().await.unwrap();
        blocker.execute_unprepared("LOCK TABLE boards").await.unwrap();
        let reply = std::thread::scope(|scope| {
            let caller = scope.spawn(|| server.get("/boards/1"));
            scope.spawn(|| {
                eventually("the query waits", || database.value::<i64>(WAITING) > 0);
                wire.is_refusing.store(true, SeqCst);
                wire.era.fetch_add(1, SeqCst);
            });
            caller.join().unwrap()
        });
        blocker.rollback().await.map(|()| reply).unwrap()
    })
}

#[test]
fn a_database_that_goes_away_and_comes_back() {
    let database = Database::fresh();
    let wire = Arc::<Wire>::default();
    let server = if database.is_postgres() { behind(wire.clone(), &database) } else { Server::on(&database) };
    let board = server.post("/boards", &beginner()).ok();
    if database.is_postgres() {
        assert_only_boards_fail(&server, &cut_in_a_query(&wire, &server, &database));
        server.get("/readyz").problem(503, "database_unavailable");
        wire.is_refusing.store(false, SeqCst);
    } else {
        // A file cannot be unplugged, so its folder is moved before the first reader opens it.
        let folder = database.sqlite_file().parent().unwrap().to_owned();
        let elsewhere = folder.with_extension("away");
        std::fs::rename(&folder, &elsewhere).unwrap();
        assert_only_boards_fail(&server, &server.get("/boards/1"));
        server.get("/readyz").problem(503, "database_unavailable");
        std::fs::rename(&elsewhere, &folder).unwrap();
    }
    eventually("it is ready again", || server.get("/readyz").status == 200);
    assert_eq!(server.get("/boards/1").text(), board.text());
}

#[test]
fn a_missing_table_is_an_internal_error_whose_cause_is_logged() {
    let database = Database::fresh();
    let server = Server::on(&database);
    database.execute("ALTER TABLE boards RENAME TO hidden");
    for reply in [server.get("/boards/1"), server.post("/boards", &beginner())] {
        reply.problem(500, "internal");
        let explains = |line: &str| line.contains(reply.header("x-request-id")) && line.contains("cause=");
        eventually("the cause is logged", || server.log().lines().any(explains));
    }
    server.get("/readyz").problem(503, "database_unavailable");
}

#[test]
fn a_database_that_stops_answering() {
    let database = Database::fresh();
    let server = Server::on(&database);
    database.connected(async |db| {
        let blocker = db.begin().await.unwrap();
        blocker
            .execute_unprepared(if database.is_postgres() { "LOCK TABLE boards" } else { "DELETE FROM boards" })
            .await
            .unwrap();
        assert_only_boards_fail(&server, &server.post("/boards", &beginner()));
        blocker.rollback().await.unwrap();
    });
    server.post("/boards", &beginner()).ok();
    assert_eq!(database.value::<i64>("SELECT count(*) FROM boards"), 1);
}

#[test]
fn a_write_that_finds_no_space() {
    let database = Database::fresh();
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -f 1000 && exec \"$0\"", env!("CARGO_BIN_EXE_parlor")]);
    let server = Server::spawn(limited.env_clear().envs([("DATABASE_URL", &database.url[..]), ("PARLOR_PORT", "0")]));
    if database.is_postgres() {
        database.execute(
            "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
             CREATE CONSTRAINT TRIGGER no_space AFTER INSERT ON boards INITIALLY DEFERRED
             FOR EACH ROW WHEN (NEW.mines > 100) EXECUTE FUNCTION no_space()",
        );
    }
    let huge = owned(json!({"width": 1000, "height": 1000, "mines": 400_000}));
    assert_only_boards_fail(&server, server.post("/boards", &huge).mentions("disk is full"));
    server.post("/boards", &beginner()).ok();
    assert_eq!(server.get("/boards").json()["items"].as_array().unwrap().len(), 1);
}
