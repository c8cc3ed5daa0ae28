//! Minesweeper boards.

mod answer;
mod create;
mod delete;
mod fingerprint;
mod layout;
mod list;
mod owner;
mod preview;
mod read;
mod recent;
mod source;
mod spec;
mod stored;
mod wording;

use crate::api::route::Route;

pub fn routes() -> Vec<Route> {
    vec![
        create::route(),
        preview::route(),
        list::route(),
        recent::route(),
        layout::route(),
        read::route(),
        delete::route(),
    ]
}
