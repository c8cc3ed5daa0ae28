//! The shell game.

mod find;

use crate::api::route::Route;

pub fn routes() -> Vec<Route> {
    vec![find::route()]
}
