use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let boards = Table::create()
            .table("boards")
            .col(big_integer("id").auto_increment().primary_key())
            .col(text("name"))
            .col(text("email"))
            .col(text("email_key"))
            .col(integer("width"))
            .col(integer("height"))
            .col(integer("mines"))
            .col(text_null("seed"))
            .col(integer_null("start_x"))
            .col(integer_null("start_y"))
            .col(boolean("no_guess"))
            .col(integer("three_bv"))
            .col(integer("openings"))
            .col(integer("islands"))
            .col(timestamp_with_time_zone("created_at"))
            .col(text_null("idempotency_key").unique_key())
            .col(blob_null("request_hash"))
            // Last, so that SQLite reads the other columns without walking through it.
            .col(blob("mine_positions"))
            .to_owned();
        manager.create_table(boards).await?;
        let by_email = Index::create().name("boards_by_email").table("boards").col("email_key").col("id").to_owned();
        manager.create_index(by_email).await
    }

    async fn down(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager.drop_table(Table::drop().table("boards").to_owned()).await
    }
}
