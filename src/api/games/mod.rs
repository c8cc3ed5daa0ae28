//! Stored games of Minesweeper.

mod create;
mod delete;
mod game;
mod hint;
mod leaderboard;
mod list;
mod moves;
mod picture;
mod read;
mod review;
mod stored;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(create::create_game)
        .service(list::list_games)
        .service(read::read_game)
        .service(moves::add_moves)
        .service(hint::take_hint)
        .service(review::review_game)
        .service(picture::read_game_picture)
        .service(delete::delete_game)
        .service(leaderboard::read_leaderboard);
}
