//! The shell game.

mod find;
mod random;

use crate::api::route::Route;

pub fn routes() -> Vec<Route> {
    vec![find::route(), random::route()]
}
