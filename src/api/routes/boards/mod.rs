//! Minesweeper boards.

mod answer;
mod change;
mod create;
mod delete;
mod explanation;
mod idempotency;
mod layout;
mod list;
mod owner;
mod play;
mod preview;
mod read;
mod recent;
mod solve;
mod source;
mod spec;
mod stored;
mod wording;

use crate::api::route::Route;

pub fn routes() -> Vec<Route> {
    vec![
        create::route(),
        preview::route(),
        solve::route(),
        list::route(),
        recent::route(),
        layout::route(),
        play::route(),
        read::route(),
        change::route(),
        delete::route(),
    ]
}
