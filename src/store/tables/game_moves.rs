//! The moves of each game, a row for each request that added some. Rows are only ever inserted.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "game_moves")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub game_id: i64,
    /// How many moves the game had before these.
    #[sea_orm(primary_key, auto_increment = false)]
    pub first_move: i32,
    pub milliseconds: i64,
    pub moves: Vec<u8>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
