//! What a pattern becomes.

pub mod apgcode;
pub mod census;
pub mod cycle;
pub mod figures;
pub mod names;
mod quick_run;
pub mod search;
mod shape;
mod window;
