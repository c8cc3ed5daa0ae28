//! What a pattern becomes.

pub mod cycle;
