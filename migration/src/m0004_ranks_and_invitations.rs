//! Adds what ranks, moderation and invitations need, and lets boards and games be hidden before their rows go.
//!
//! No row of an existing table is rewritten. Each new column has a default that suits the rows of release 0.3. So the
//! new columns of `games` come after its position, which SQLite reads through to reach them. That is at most 250 KB.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;
use sea_orm_migration::sea_orm::DbBackend;

#[derive(DeriveMigrationName)]
pub struct Migration;

/// What release 0.3 allowed in every game.
const EARLIER_MOVE_LIMIT: i32 = 1_000_000;

const IS_A_RANKED_WIN: &str = "status = 'won' AND player IS NOT NULL AND hints = 0 AND milliseconds > 0 \
    AND seed IS NULL AND NOT is_struck_off AND NOT is_late";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        add_columns(manager).await?;
        create_indexes(manager).await?;
        create_records(manager).await?;
        create_game_stats(manager).await?;
        if manager.get_database_backend() == DbBackend::Sqlite {
            count_erasures(manager).await?;
        }
        Ok(())
    }
}

async fn add_columns(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    let flag = |name: &'static str| boolean(name).default(false).to_owned();
    let columns = [
        ("boards", timestamp_with_time_zone_null("closed_at")),
        ("boards", text_null("invitation")),
        ("boards", big_integer("games_left").default(0).to_owned()),
        ("boards", flag("is_deleted")),
        ("games", big_integer("revision").default(0).to_owned()),
        ("games", integer("move_limit").default(EARLIER_MOVE_LIMIT).to_owned()),
        ("games", big_integer("running_milliseconds").default(0).to_owned()),
        ("games", text_null("seed")),
        ("games", boolean("allow_hints").default(true).to_owned()),
        ("games", flag("is_invited")),
        ("games", flag("is_struck_off")),
        ("games", flag("is_late")),
        ("games", flag("is_deleted")),
        ("games", text_null("idempotency_key")),
        ("games", blob_null("request_hash")),
    ];
    for (table, column) in columns {
        manager.alter_table(Table::alter().table(table).add_column(column).to_owned()).await?;
    }
    Ok(())
}

/// `games_ended` has every column that a player's statistics read, so that those never visit the table.
async fn create_indexes(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    let indexes = format!(
        "DROP INDEX games_by_time;
        CREATE INDEX games_ranked ON games (board_id, milliseconds, id) WHERE board_id IS NOT NULL AND {IS_A_RANKED_WIN};
        CREATE INDEX games_ended ON games (
            player, ended_at, id, board_id, width, height, mines, no_guess, difficulty,
            status, hints, milliseconds, seed, is_struck_off, is_late, is_invited
        ) WHERE player IS NOT NULL AND ended_at IS NOT NULL;
        CREATE UNIQUE INDEX games_by_key ON games (idempotency_key) WHERE idempotency_key IS NOT NULL AND NOT is_invited;
        CREATE INDEX games_deleted ON games (id) WHERE is_deleted;
        CREATE INDEX boards_deleted ON boards (id) WHERE is_deleted"
    );
    manager.get_connection().execute_unprepared(&indexes).await.map(drop)
}

/// A record is a player's best ranked win on a preset's leaderboard.
async fn create_records(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    let records = Table::create()
        .table("records")
        .col(big_integer("game_id").primary_key())
        .col(text("leaderboard"))
        .col(text("player"))
        .col(big_integer("milliseconds"))
        .to_owned();
    manager.create_table(records).await?;
    let fill = format!(
        "INSERT INTO records (game_id, leaderboard, player, milliseconds)
        SELECT id, leaderboard, player, milliseconds FROM (
            SELECT *, row_number() OVER (PARTITION BY leaderboard, player ORDER BY milliseconds, id) AS place FROM (
                SELECT id, player, milliseconds, width || 'x' || height || 'x' || mines || ' '
                    || coalesce(difficulty, CASE WHEN no_guess THEN 'no_guess' ELSE 'plain' END) AS leaderboard
                FROM games
                WHERE board_id IS NULL AND {IS_A_RANKED_WIN}
                    AND (width, height, mines) IN (VALUES (9, 9, 10), (16, 16, 40), (30, 16, 99))
            ) AS wins
        ) AS places WHERE place = 1;
        CREATE UNIQUE INDEX records_one_for_each_player ON records (leaderboard, player);
        CREATE INDEX records_by_time ON records (leaderboard, milliseconds, game_id)"
    );
    manager.get_connection().execute_unprepared(&fill).await.map(drop)
}

/// The 3BV of each game whose own mines are laid.
async fn create_game_stats(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    const ROWS_AT_ONCE: u64 = 32;
    let mut of_a_game =
        ForeignKey::create().from_col("game_id").to("games", "id").on_delete(ForeignKeyAction::Cascade).take();
    let stats = Table::create()
        .table("game_stats")
        .col(big_integer("game_id").primary_key())
        .col(integer("three_bv"))
        .foreign_key(&mut of_a_game)
        .to_owned();
    manager.create_table(stats).await?;

    let mut last_id = 0_i64;
    loop {
        let mut select = Query::select();
        select.columns(["game_id", "width", "height", "mine_positions"]).from("game_mines");
        select.inner_join("games", Expr::col("id").equals("game_id")).and_where(Expr::col("game_id").gt(last_id));
        // Without the same bound on both tables, PostgreSQL may walk the games from the first for each page.
        select.and_where(Expr::col("id").gt(last_id)).order_by("game_id", Order::Asc).limit(ROWS_AT_ONCE);
        let rows = manager.get_connection().query_all(&select).await?;
        if rows.is_empty() {
            return Ok(());
        }
        let mut insert = Query::insert().into_table("game_stats").columns(["game_id", "three_bv"]).take();
        for row in rows {
            let (id, width, height, mines): (i64, i32, i32, Vec<u8>) = row.try_get_many_by_index()?;
            insert.values_panic([id.into(), three_bv(width as usize, height as usize, &mines).into()]);
            last_id = id;
        }
        manager.get_connection().execute(&insert).await?;
    }
}

/// One click for each opening, and one for each safe cell that no opening reveals.
/// A mine is four bytes: its column and its row, each 16 bits big-endian.
fn three_bv(width: usize, height: usize, packed_mines: &[u8]) -> i32 {
    let around = |cell: usize| {
        let (x, y) = (cell % width, cell / width);
        let rows = y.saturating_sub(1)..(y + 2).min(height);
        rows.flat_map(move |row| (x.saturating_sub(1)..(x + 2).min(width)).map(move |column| row * width + column))
    };
    let mut is_zero = vec![true; width * height];
    let mut needs_click = vec![true; width * height];
    for &[a, b, c, d] in packed_mines.as_chunks().0 {
        let mine = usize::from(u16::from_be_bytes([c, d])) * width + usize::from(u16::from_be_bytes([a, b]));
        if let Some(needs_click) = needs_click.get_mut(mine) {
            *needs_click = false;
            around(mine).for_each(|near| is_zero[near] = false);
        }
    }
    let mut openings = 0;
    for first in 0..width * height {
        if !is_zero[first] || !needs_click[first] {
            continue;
        }
        openings += 1;
        let mut flood = vec![first];
        while let Some(zero) = flood.pop() {
            let opened = around(zero).filter(|&near| std::mem::take(&mut needs_click[near]));
            flood.extend(opened.filter(|&near| is_zero[near]));
        }
    }
    openings + needs_click.iter().filter(|&&needs_click| needs_click).count() as i32
}

/// Counts the names and emails of which the file may still have copies. Earlier releases may have left some.
async fn count_erasures(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    let count = "BEGIN UPDATE erasures SET pending = pending + 1; END";
    let sql = format!(
        "CREATE TABLE erasures (pending integer NOT NULL);
        INSERT INTO erasures SELECT count(*) FROM sqlite_sequence WHERE name IN ('boards', 'games') AND seq > 0;
        CREATE TRIGGER owner_replaced AFTER UPDATE OF name, email ON boards
            WHEN OLD.name <> NEW.name OR OLD.email <> NEW.email {count};
        CREATE TRIGGER player_replaced AFTER UPDATE OF player ON games
            WHEN OLD.player IS NOT NULL AND OLD.player IS NOT NEW.player {count};
        CREATE TRIGGER player_deleted AFTER DELETE ON games WHEN OLD.player IS NOT NULL {count}"
    );
    manager.get_connection().execute_unprepared(&sql).await.map(drop)
}
