//! The database schema of Parlor. A released migration is never edited: add another.

mod m0001_boards;
mod m0002_grades_and_revisions;

use sea_orm_migration::prelude::*;

pub use sea_orm_migration::MigratorTrait;

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![Box::new(m0001_boards::Migration), Box::new(m0002_grades_and_revisions::Migration)]
    }
}
