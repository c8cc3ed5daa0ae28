//! Minesweeper boards.

mod answer;
mod create;
mod list;
mod owner;
mod read;
mod request;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn register(routes: &mut ServiceConfig) {
    routes.service(create::create_board).service(create::preview_board);
    routes.service(list::list_boards).service(list::list_recent_boards);
    routes.service(read::read_board_layout).service(read::read_board).service(read::delete_board);
}
