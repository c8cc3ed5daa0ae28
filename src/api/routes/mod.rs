//! The routes. Each file has one route's declaration, its request, its answer and its handler.

mod boards;
pub mod drawing;
mod life;
mod ops;
mod pages;
mod shells;

use super::route::Route;

/// In the order of the OpenAPI document.
pub fn all() -> Vec<Route> {
    [shells::routes(), life::routes(), boards::routes(), ops::routes(), pages::routes()].into_iter().flatten().collect()
}
