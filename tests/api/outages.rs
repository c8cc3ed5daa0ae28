//! While the database fails, boards answer 503 and the other games go on. No restart is needed.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};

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

/// Stands between Parlor and PostgreSQL. It holds its open connections, or `None` while it is cut.
type Wire = Arc<Mutex<Option<Vec<TcpStream>>>>;

fn behind_a_wire(database: &Database) -> (Server, Wire) {
    let (mut url, listener) = (url::Url::parse(&database.url).unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let postgres = url.socket_addrs(|| Some(5432)).unwrap();
    url.set_ip_host(listener.local_addr().unwrap().ip()).unwrap();
    url.set_port(Some(listener.local_addr().unwrap().port())).unwrap();
    let wire = Arc::new(Mutex::new(Some(Vec::new())));
    let shared = wire.clone();
    std::thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let mut open = shared.lock().unwrap();
            let Some(open) = open.as_mut() else { continue };
            let far = TcpStream::connect(&postgres[..]).unwrap();
            for (from, to) in [(&near, &far), (&far, &near)] {
                let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                std::thread::spawn(move || std::io::copy(&mut from, &mut to));
            }
            open.extend([near, far]);
        }
    });
    (Server::spawn(&mut command(url.as_str())), wire)
}

#[test]
fn a_database_that_goes_away_and_comes_back() {
    let database = Database::fresh();
    let (server, wire) =
        if database.is_postgres() { behind_a_wire(&database) } else { (Server::on(&database), Wire::default()) };
    let board = server.post("/boards", &beginner()).ok();
    match wire.lock().unwrap().take() {
        Some(open) => open.iter().for_each(|stream| _ = stream.shutdown(Shutdown::Both)),
        // A file cannot be unplugged, so its table is hidden instead.
        None => database.execute("ALTER TABLE boards RENAME TO hidden"),
    }
    assert_only_boards_fail(&server, &server.post("/boards", &beginner()));
    server.get("/readyz").problem(503, "database_unavailable");

    *wire.lock().unwrap() = Some(Vec::new());
    if !database.is_postgres() {
        database.execute("ALTER TABLE hidden RENAME TO boards");
    }
    eventually("it is ready again", || server.get("/readyz").status == 200);
    assert_eq!(server.get("/boards/1").text(), board.text());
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
    assert_only_boards_fail(&server, &server.post("/boards", &huge));
    server.post("/boards", &beginner()).ok();
    assert_eq!(server.get("/boards").json()["items"].as_array().unwrap().len(), 1);
}
