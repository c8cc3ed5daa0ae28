//! The database schema of Parlor. A released migration is never edited: add another.

mod m0001_boards;
mod m0002_grades_and_revisions;
mod m0003_games;
mod m0004_ranks_and_invitations;

use sea_orm_migration::prelude::*;
use sea_orm_migration::sea_orm::EntityTrait;
use sea_orm_migration::seaql_migrations;

pub use sea_orm_migration::MigratorTrait;

pub struct Migrator;

#[async_trait::async_trait]
impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(m0001_boards::Migration),
            Box::new(m0002_grades_and_revisions::Migration),
            Box::new(m0003_games::Migration),
            Box::new(m0004_ranks_and_invitations::Migration),
        ]
    }

    /// Other programs may record their migrations in the same table, so only Parlor's are listed.
    async fn get_migration_models<C: ConnectionTrait>(db: &C) -> Result<Vec<seaql_migrations::Model>, DbErr> {
        let mut recorded = seaql_migrations::Entity::find().all(db).await?;
        recorded.retain(|migration| is_numbered(&migration.version));
        Ok(recorded)
    }
}

/// Parlor's migrations have four digits, as in `m0001_boards`. SeaORM's usual names have a date.
fn is_numbered(name: &str) -> bool {
    let number = name.strip_prefix('m').and_then(|rest| rest.split_once('_'));
    number.is_some_and(|(digits, _)| digits.len() == 4 && digits.bytes().all(|digit| digit.is_ascii_digit()))
}
