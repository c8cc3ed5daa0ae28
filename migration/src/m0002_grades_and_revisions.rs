//! Adds the grade of a board, and the count of changes to its owner.

use sea_orm_migration::prelude::*;
use sea_orm_migration::schema::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for (name, column) in [("difficulty", text_null("difficulty")), ("revision", big_integer_null("revision"))] {
            // Release 0.2 applied this migration without recording it.
            if !manager.has_column("boards", name).await? {
                manager.alter_table(Table::alter().table("boards").add_column(column).to_owned()).await?;
            }
        }
        Ok(())
    }

    async fn down(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        for name in ["revision", "difficulty"] {
            manager.alter_table(Table::alter().table("boards").drop_column(name).to_owned()).await?;
        }
        Ok(())
    }
}
