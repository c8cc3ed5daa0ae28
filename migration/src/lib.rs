//! The database schema of Parlor. A released migration is never edited: add another.

mod m0001_boards;

use sea_orm_migration::prelude::*;

pub use sea_orm_migration::MigratorTrait;

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![Box::new(m0001_boards::Migration)]
    }
}
