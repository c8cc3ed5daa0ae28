//! Adds games and their moves, and gives the lists of mines a table of their own.
//!
//! SQLite reads through a large value to reach the columns after it. So such a value is always the last of its row.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        move_mines(manager).await?;
        for counter in ["games_played", "games_won"] {
            manager
                .alter_table(Table::alter().table("boards").add_column(big_integer(counter).default(0)).to_owned())
                .await?;
        }
        create_games(manager).await?;
        manager.create_table(mine_lists("game_mines", "game_id", "games")).await?;
        let moves = Table::create()
            .table("game_moves")
            .col(big_integer("game_id"))
            .col(integer("first_move"))
            .col(big_integer("milliseconds"))
            .col(blob("moves"))
            .primary_key(Index::create().col("game_id").col("first_move"))
            .foreign_key(&mut belongs_to("game_id", "games"))
            .to_owned();
        manager.create_table(moves).await
    }
}

fn belongs_to(column: &'static str, table: &'static str) -> ForeignKeyCreateStatement {
    ForeignKey::create().from_col(column).to(table, "id").on_delete(ForeignKeyAction::Cascade).to_owned()
}

fn mine_lists(name: &'static str, owner_column: &'static str, owners: &'static str) -> TableCreateStatement {
    Table::create()
        .table(name)
        .col(big_integer(owner_column).primary_key())
        .col(blob("mine_positions"))
        .foreign_key(&mut belongs_to(owner_column, owners))
        .to_owned()
}

async fn move_mines(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    manager.create_table(mine_lists("board_mines", "board_id", "boards")).await?;
    let copy = "INSERT INTO board_mines (board_id, mine_positions) SELECT id, mine_positions FROM boards";
    manager.get_connection().execute_unprepared(copy).await?;
    manager.alter_table(Table::alter().table("boards").drop_column("mine_positions").to_owned()).await
}

async fn create_games(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    let games = Table::create()
        .table("games")
        .col(big_integer("id").auto_increment().primary_key())
        .col(big_integer_null("board_id"))
        .col(text_null("player"))
        .col(text("token"))
        .col(integer("width"))
        .col(integer("height"))
        .col(integer("mines"))
        .col(integer_null("start_x"))
        .col(integer_null("start_y"))
        .col(boolean("no_guess"))
        .col(text_null("difficulty"))
        .col(text("status"))
        .col(integer("flags"))
        .col(integer("moves_played"))
        .col(big_integer("hints"))
        .col(timestamp_with_time_zone("created_at"))
        .col(timestamp_with_time_zone_null("started_at"))
        .col(timestamp_with_time_zone_null("ended_at"))
        .col(big_integer("milliseconds"))
        .col(blob("surface"))
        .foreign_key(&mut belongs_to("board_id", "boards"))
        .to_owned();
    manager.create_table(games).await?;
    let indexes = "CREATE UNIQUE INDEX games_one_for_each_player ON games (board_id, player);
        CREATE INDEX games_by_board ON games (board_id, id);
        CREATE INDEX games_by_player ON games (player, id);
        CREATE INDEX games_by_time ON games (board_id, milliseconds, id)
            WHERE status = 'won' AND hints = 0 AND player IS NOT NULL";
    manager.get_connection().execute_unprepared(indexes).await.map(drop)
}
