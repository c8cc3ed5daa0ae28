//! What SQLite's files show to someone who can reach the disk.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Mutex;

use serde_json::json;

use crate::harness::{Database, Server, command, eventually};
use crate::{beginner, with};

fn files(database: &Database) -> Vec<PathBuf> {
    fs::read_dir(database.sqlite_file().parent().unwrap()).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn modes(database: &Database) -> Vec<u32> {
    files(database).iter().map(|file| fs::metadata(file).unwrap().permissions().mode() & 0o777).collect()
}

fn holds(database: &Database, text: &str) -> bool {
    let has_it = |file| memchr::memmem::find(&fs::read(file).unwrap(), text.as_bytes()).is_some();
    files(database).into_iter().any(has_it)
}

#[test]
fn only_their_owner_can_read_them() {
    let [new, old, shared, copy] = [(); 4].map(|()| Database::sqlite());
    for (database, mode) in [(&old, 0o644), (&shared, 0o640)] {
        database.restore("0.2");
        fs::set_permissions(database.sqlite_file(), Permissions::from_mode(mode)).unwrap();
    }
    for (database, mode) in [(&new, 0o600), (&old, 0o600), (&shared, 0o640)] {
        let server = Server::on(database);
        server.post("/boards", &beginner()).ok();
        assert_eq!(modes(database), [mode; 3]);
    }
    assert!(command(&new.url).args(["copy", "--to", &copy.url]).output().unwrap().status.success());
    assert_eq!(modes(&copy), [0o600]);
}

/// Stores boards and games, and then deletes or renames those whose names have "erased" in them.
fn store_and_erase(server: &Server) {
    const BOARDS: u32 = 1500;
    // Scattered names of many lengths make SQLite move them from page to page.
    let name = |id: u32, kind: &str| {
        let mark = if id.is_multiple_of(2) { "kept" } else { "erased" };
        format!("{:x}{}{kind}{mark}", id.wrapping_mul(2_654_435_761), "x".repeat(id as usize % 90))
    };
    let in_parallel = |work: &(dyn Fn(u32) + Sync)| {
        std::thread::scope(|scope| {
            for first in 1..=8 {
                scope.spawn(move || (first..=BOARDS).step_by(8).for_each(work));
            }
        })
    };
    let erased = Mutex::new(Vec::new());
    in_parallel(&|id| {
        let owner = json!({"name": name(id, "board"), "email": format!("{}@example.com", name(id, "user"))});
        let board = server.send("POST", "/boards", &[], with(beginner(), owner).to_string()).ok();
        let game = json!({"preset": "beginner", "player": name(id, "player")});
        let game = server.send("POST", "/games", &[], game.to_string()).ok();
        if !id.is_multiple_of(2) {
            erased.lock().unwrap().push([board, game].map(|reply| reply.header("location").to_owned()));
        }
    });
    let erased = erased.into_inner().unwrap();
    in_parallel(&|index| {
        let Some([board, game]) = erased.get(index as usize - 1) else { return };
        let method = if index.is_multiple_of(3) { "PATCH" } else { "DELETE" };
        server.send(method, board, &[], r#"{"name": "New", "email": "new@example.com"}"#).ok();
        server.send(method, game, &[], r#"{"player": "New"}"#).ok();
    });
}

#[test]
fn a_deleted_or_replaced_name_is_erased_from_them_once_parlor_is_idle() {
    let database = Database::sqlite();
    let server = Server::on(&database);
    store_and_erase(&server);
    eventually("the old names are gone", || !holds(&database, "erased"));
    assert!(holds(&database, "kept"));
}

#[test]
fn such_a_name_is_gone_after_a_clean_stop_and_soon_after_the_start_that_follows_a_kill() {
    for signal in ["TERM", "KILL"] {
        let database = Database::sqlite();
        let mut server = Server::on(&database);
        store_and_erase(&server);
        server.signal(signal);
        server.wait();
        let _restarted = (signal == "KILL").then(|| Server::on(&database));
        eventually("the old names are gone", || !holds(&database, "erased"));
    }
}

#[test]
fn the_main_file_alone_is_a_backup_once_parlor_is_idle() {
    let [database, backup] = [(); 2].map(|()| Database::sqlite());
    let server = Server::on(&database);
    let board = server.post("/boards", &beginner()).ok();
    let log = database.sqlite_file().with_extension("db-wal");
    eventually("the log is empty", || fs::metadata(&log).unwrap().len() == 0);
    fs::copy(database.sqlite_file(), backup.sqlite_file()).unwrap();
    assert_eq!(Server::on(&backup).get("/boards/1").text(), board.text());
}
