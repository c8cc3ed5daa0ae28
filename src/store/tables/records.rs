//! Each player's best ranked win on each preset's leaderboard. It follows from `games`, and changes with it.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "records")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: i64,
    /// Such as `30x16x99 plain`, `30x16x99 no_guess` or `30x16x99 hard`.
    pub leaderboard: String,
    pub player: String,
    pub milliseconds: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
