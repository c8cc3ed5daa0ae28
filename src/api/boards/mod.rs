//! Minesweeper boards.

mod board;
mod change;
mod create;
mod delete;
mod idempotency;
mod invite;
mod layout;
mod list;
pub(super) mod moves;
mod owner;
mod play;
mod preview;
mod read;
pub(super) mod solution;
mod solve;
pub(super) mod source;
pub(super) mod spec;
pub(super) mod stored;
mod summary;
mod uninvite;
pub(super) mod viewport;

use utoipa_actix_web::service_config::ServiceConfig;

pub use self::layout::LayoutFormat;

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(create::create_board)
        .service(preview::preview_board)
        .service(solve::solve_position)
        .service(list::list_boards)
        .service(list::list_recent_boards)
        .service(layout::read_board_layout)
        .service(play::play_board)
        .service(read::read_board)
        .service(summary::read_board_summary)
        .service(change::change_board)
        .service(delete::delete_board)
        .service(invite::create_invitation)
        .service(uninvite::delete_invitation);
}
