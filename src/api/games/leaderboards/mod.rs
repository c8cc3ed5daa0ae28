//! The leaderboards: of a board, of a preset, and the one that a game competes on.

mod board;
mod game;
mod page;
mod preset;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(board::read_leaderboard)
        .service(preset::read_preset_leaderboard)
        .service(game::read_game_leaderboard);
}
