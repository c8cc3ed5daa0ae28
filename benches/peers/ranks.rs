//! Leaderboards and statistics among a million games of 100,000 players.

use serde_json::json;

use crate::harness::{Database, Server};
use crate::measure::table;
use crate::storage::{server_on, time_of};

const GAMES: u32 = 1_000_000;
const PLAYERS: u32 = 100_000;

/// Adds ended expert games straight to the tables. Each player's first is won, and 10,000 scattered ones are `keen`'s.
fn fill(database: &Database, server: &Server) {
    server.post("/games", &json!({"preset": "expert"})).ok();
    server.send("POST", "/games/1/resign", &[], "").ok();
    let kept = "token, width, height, mines, no_guess, flags, moves_played, hints, created_at, ended_at, surface";
    let player = format!("CASE WHEN n > {PLAYERS} AND n % 90 = 0 THEN 'keen' ELSE 'player ' || (n % {PLAYERS}) END");
    let status = format!("CASE WHEN n <= {PLAYERS} OR n % 7 < 3 THEN 'won' ELSE 'lost' END");
    let changed = [("player", &player[..]), ("status", &status), ("milliseconds", "40000 + n * 7919 % 1000003")];
    database.multiply("games", "id = 1", GAMES, kept, &changed);
    database.execute(
        "INSERT INTO records SELECT id, '30x16x99 plain', player, milliseconds FROM (
            SELECT id, player, milliseconds, row_number() OVER (PARTITION BY player ORDER BY milliseconds, id) AS place
            FROM games WHERE status = 'won'
        ) AS wins WHERE place = 1;
        INSERT INTO game_stats SELECT game_id, 150 FROM records",
    );
    // PostgreSQL does this by itself as a table grows.
    if database.is_postgres() {
        database.execute("VACUUM ANALYZE");
    }
}

fn times(database: &Database) -> [f64; 4] {
    let server = server_on(database);
    fill(database, &server);
    let leaderboard = "/leaderboard?preset=expert";
    let mut late_page = leaderboard.to_owned();
    let mut page = server.get(&format!("{leaderboard}&limit=100")).json();
    while let Some(cursor) = page["next_cursor"].as_str() {
        if page["items"][0]["rank"].as_u64() < Some(u64::from(PLAYERS) - 1000) {
            late_page = format!("{leaderboard}&cursor={cursor}");
        }
        page = server.get(&format!("{leaderboard}&limit=100&cursor={cursor}")).json();
    }
    let last = page["items"].as_array().unwrap().last().unwrap();
    let own = format!("{leaderboard}&player={}", last["player"].as_str().unwrap().replace(' ', "+"));
    assert_eq!(server.get(&own).json()["own"]["rank"], PLAYERS + 1);
    let statistics = "/games/statistics?player=keen";
    assert_eq!(server.get(statistics).json()["items"][0]["played"], 10_000);
    [leaderboard, &late_page, &own, statistics].map(|path| time_of(&server, path))
}

pub fn run() {
    let on_sqlite = times(&Database::sqlite());
    let on_postgres = std::env::var_os("PARLOR_TEST_POSTGRES_URL").map(|_| times(&Database::postgres("")));
    table(&["Among a million games of 100,000 players", "SQLite", "PostgreSQL"]);
    let requests = [
        "The first page of a preset's leaderboard",
        "A page near its end",
        "`own` for the player in last place",
        "The statistics of a player with 10,000 games",
    ];
    for (index, request) in requests.into_iter().enumerate() {
        let postgres = on_postgres.map_or("not measured".to_owned(), |times| format!("{:.1} ms", times[index]));
        println!("| {request} | {:.1} ms | {postgres} |", on_sqlite[index]);
    }
}
