//! The store beside `sqlite3` and `pgbench`, and stored games. Each rate is with 32 callers.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Database, Server, command};
use crate::measure::{medians, milliseconds, output, table, wrk};
use crate::sweeper::cell_of;

const BOARD: &str = r#"{"name": "Bench", "email": "ada@example.com", "preset": "expert"}"#;

/// A row about as large as an expert board's.
const PEER_TABLE: &str = "CREATE TABLE peer (id integer PRIMARY KEY, email text, mines text)";
const PEER_VALUES: &str = "'ada@example.com', 'expert'";

const GAMES: u64 = 512;

pub fn server_on(database: &Database) -> Server {
    Server::spawn(command(&database.url).env("RUST_LOG", "warn"))
}

fn boards_stored(server: &Server) -> f64 {
    wrk(&format!("http://{}/boards", server.address), &format!("wrk.method = 'POST'\nwrk.body = '{BOARD}'"))
}

/// Each request sets or clears a flag in the next of many expert games.
fn moves_made(server: &Server) -> f64 {
    let script = format!(
        r#"count = 0
        function request()
            count = count + 1
            local action = math.floor(count / {GAMES}) % 2 == 0 and "flag" or "unflag"
            return wrk.format("POST", "/games/" .. count % {GAMES} + 1 .. "/moves", {{}}, '{{"moves": [{{"action": "' .. action .. '", "cell": [0, 0]}}]}}')
        end"#
    );
    wrk(&format!("http://{}", server.address), &script)
}

fn start_games(server: &Server) {
    for game in 1..=GAMES {
        server.post("/games", &json!({"preset": "expert"})).ok();
        server.post(&format!("/games/{game}/moves"), &json!({"moves": [{"action": "open", "cell": [15, 8]}]})).ok();
    }
}

fn sqlite3_commits() -> f64 {
    const ROWS: usize = 2000;
    let folder = TempDir::new().unwrap();
    let inserts = format!("INSERT INTO peer VALUES (NULL, {PEER_VALUES});\n").repeat(ROWS);
    let script = format!("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; {PEER_TABLE};\n{inserts}");
    std::fs::write(folder.path().join("script"), script).unwrap();
    let run = || {
        assert!(
            Command::new("sqlite3")
                .args(["peer.db", ".read script"])
                .current_dir(&folder)
                .output()
                .unwrap()
                .status
                .success()
        )
    };
    ROWS as f64 * 1000.0 / milliseconds(run)
}

fn pgbench(database: &Database, statement: &str) -> f64 {
    let script = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&script, statement).unwrap();
    let report = output("pgbench", &["-n", "-c32", "-j1", "-T2", "-f", script.path().to_str().unwrap(), &database.url]);
    report.lines().find_map(|line| line.strip_prefix("tps = ")).unwrap().split(' ').next().unwrap().parse().unwrap()
}

fn compare(work: &str, parlor: f64, other: &str, peer: f64) {
    println!("| {work} | {parlor:.0} | {other}: {peer:.0} | {:.2} |", parlor / peer);
}

pub fn rates() {
    table(&["A second", "Parlor", "Compared with", "Ratio"]);
    let database = Database::sqlite();
    let server = server_on(&database);
    start_games(&server);
    let [boards, peer, moves] = medians(3, [&|| boards_stored(&server), &sqlite3_commits, &|| moves_made(&server)]);
    compare("Expert boards stored on SQLite", boards, "sqlite3, a commit a row", peer);
    compare("Moves in expert games on SQLite", moves, "boards stored", boards);
    if std::env::var_os("PARLOR_TEST_POSTGRES_URL").is_none() {
        return println!("\nSet PARLOR_TEST_POSTGRES_URL to measure PostgreSQL too.");
    }

    let database = Database::postgres("");
    let server = server_on(&database);
    start_games(&server);
    database.execute(&PEER_TABLE.replace("integer", "bigserial"));
    let insert = || pgbench(&database, &format!("INSERT INTO peer VALUES (DEFAULT, {PEER_VALUES})"));
    let [boards, peer, moves] = medians(3, [&|| boards_stored(&server), &insert, &|| moves_made(&server)]);
    compare("Expert boards stored on PostgreSQL", boards, "pgbench, one INSERT", peer);
    compare("Moves in expert games on PostgreSQL", moves, "boards stored", boards);
    let any_board = "function request() return wrk.format('GET', '/boards/' .. math.random(1000)) end";
    let read = || wrk(&format!("http://{}", server.address), any_board);
    let select = || pgbench(&database, "\\set id random(1, 1000)\nSELECT * FROM peer WHERE id = :id;\n");
    let [reads, peer] = medians(3, [&read, &select]);
    compare("Expert boards read on PostgreSQL", reads, "pgbench, one SELECT", peer);
}

pub fn time_of(server: &Server, path: &str) -> f64 {
    medians(51, [&|| milliseconds(|| server.get(path).ok())])[0]
}

pub fn latencies() {
    table(&["On SQLite", "Time", "Compared with", "Ratio"]);
    let row = |work: &str, time: f64, other: &str, peer: f64| {
        println!("| {work} | {time:.2} ms | {other}: {peer:.2} ms | {:.2} |", time / peer)
    };
    let [late, second] = email_pages();
    row("A late page of `?email=`, of 125,000 matches", late, "the second page", second);
    row("A leaderboard of 100,000 games", leaderboard(100_000), "one of 100", leaderboard(100));
    let [after_many, at_first] = [100_000, 1].map(large_move);
    row("A move on 1000x1000 after 100,000 moves", after_many, "after one", at_first);
    println!("\nThe review of a won expert game takes {:.1} ms.", review());
}

fn email_pages() -> [f64; 2] {
    use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
    let database = Database::sqlite();
    let server = server_on(&database);
    server.send("POST", "/boards", &[], BOARD).ok();
    let columns = "email, email_key, width, height, mines, no_guess, three_bv, openings, islands, created_at";
    database.multiply("boards", "id = 1", 124_999, columns, &[("name", "n")]);
    [100_i64, 124_981].map(|id| {
        time_of(
            &server,
            &format!("/boards?email=ada@example.com&cursor={}", BASE64_URL_SAFE_NO_PAD.encode(id.to_be_bytes())),
        )
    })
}

fn leaderboard(games: u32) -> f64 {
    let database = Database::sqlite();
    let server = server_on(&database);
    server
        .post("/boards", &json!({"name": "Bench", "email": "ada@example.com", "layout": ["*.."], "start": [2, 0]}))
        .ok();
    server.post("/games", &json!({"board_id": 1, "player": "ada"})).ok();
    let columns = "board_id, token, width, height, mines, no_guess, status, flags, moves_played, hints, created_at, ended_at, surface";
    database.multiply("games", "id = 1", games, columns, &[("player", "n"), ("milliseconds", "n * 7919 % 100003")]);
    time_of(&server, "/boards/1/leaderboard")
}

fn large_move(earlier_moves: usize) -> f64 {
    let database = Database::sqlite();
    let server = server_on(&database);
    server.post("/games", &json!({"width": 1000, "height": 1000, "mines": 200_000})).ok();
    let flags = (1..earlier_moves).map(|index| json!({"action": "flag", "cell": [index % 1000, index / 1000]}));
    let moves: Vec<Value> = [json!({"action": "open", "cell": [500, 500]})].into_iter().chain(flags).collect();
    moves.chunks(1000).for_each(|moves| drop(server.post("/games/1/moves", &json!({"moves": moves})).ok()));
    let next = json!({"moves": [{"action": "flag", "cell": [999, 999]}]});
    medians(21, [&|| milliseconds(|| server.post("/games/1/moves", &next).ok())])[0]
}

/// The mean over games that are won by opening each safe cell in reading order, and so have many guesses.
fn review() -> f64 {
    const BOARDS: u64 = 20;
    let server = Server::with(&[("RUST_LOG", "warn")]);
    let review_one = |id: u64| {
        let mines: Vec<_> = server.send("POST", "/boards", &[], BOARD).json()["mine_positions"]
            .as_array()
            .unwrap()
            .iter()
            .map(cell_of)
            .collect();
        let cells =
            (0..16).flat_map(|y| (0..30).map(move |x| json!([x, y]))).filter(|cell| !mines.contains(&cell_of(cell)));
        let moves: Vec<Value> = cells.map(|cell| json!({"action": "open", "cell": cell})).collect();
        server.post("/games", &json!({"board_id": id})).ok();
        assert_eq!(server.post(&format!("/games/{id}/moves"), &json!({"moves": moves})).json()["status"], "won");
        time_of(&server, &format!("/games/{id}/review"))
    };
    (1..=BOARDS).map(review_one).sum::<f64>() / BOARDS as f64
}
