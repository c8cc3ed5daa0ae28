//! What SQLite's files show to someone who can reach the disk.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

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

#[test]
fn a_deleted_or_replaced_owner_is_erased_from_them() {
    const BOARDS: u32 = 600;
    let database = Database::sqlite();
    let server = Server::on(&database);
    for id in 1..=BOARDS {
        // Scattered addresses of many lengths make SQLite move them from page to page.
        let mark = if id % 3 == 0 { "kept" } else { "erased" };
        let user = format!("{:x}{}{mark}", id.wrapping_mul(2_654_435_761), "x".repeat(id as usize % 90));
        server.post("/boards", &with(beginner(), json!({"name": user, "email": format!("{user}@example.com")}))).ok();
    }
    assert!(holds(&database, "erased"));
    for id in (1..=BOARDS).filter(|id| id % 3 != 0) {
        let method = if id % 3 == 1 { "DELETE" } else { "PATCH" };
        server.send(method, &format!("/boards/{id}"), &[], r#"{"name": "New", "email": "new@example.com"}"#).ok();
    }
    eventually("the old owners are gone", || !holds(&database, "erased"));
    assert!(holds(&database, "kept"));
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
