//! The Game of Life.

mod analyze;
mod census;
mod export;
mod frames;
mod grid;
mod pattern;
mod population;
mod random;
mod rule_wording;
mod start;
mod step;
mod wording;

use crate::api::route::Route;

pub fn routes() -> Vec<Route> {
    vec![step::route(), export::route(), random::route(), analyze::route(), census::route(), population::route()]
}
