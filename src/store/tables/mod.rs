//! SeaORM's entities, one for each table.

pub mod board_mines;
pub mod boards;
pub mod game_mines;
pub mod game_moves;
pub mod game_stats;
pub mod games;
pub mod records;
