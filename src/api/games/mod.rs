//! Stored games of Minesweeper.

mod change;
mod create;
mod delete;
mod delete_many;
mod game;
mod hint;
mod join;
mod leaderboards;
mod list;
mod moves;
mod picture;
mod read;
mod resign;
mod review;
mod start;
mod statistics;
mod stored;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(create::create_game)
        .service(list::list_games)
        .service(delete_many::delete_games)
        .service(statistics::read_statistics)
        .service(moves::add_moves)
        .service(read::read_game)
        .service(resign::resign_game)
        .service(hint::take_hint)
        .service(review::review_game)
        .service(picture::read_game_picture)
        .service(change::change_game)
        .service(delete::delete_game)
        .service(join::join_board)
        .configure(leaderboards::routes);
}
