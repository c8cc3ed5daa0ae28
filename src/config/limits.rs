//! What requests may cost, each and together.

use std::num::NonZeroUsize;

use clap::{Args, value_parser};

use crate::engines::budget::Allowance;
use crate::engines::life::area::DenseLimit;

#[derive(Clone, Copy, Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The largest body, once unpacked
    #[arg(long = "max-body-bytes", env = "PARLOR_MAX_BODY_BYTES", default_value_t = 32 << 20, value_name = "N")]
    pub body_bytes: usize,

    /// The most cells in a torus, a box, or a response that shows every cell
    #[arg(long = "max-grid-cells", env = "PARLOR_MAX_GRID_CELLS", default_value_t = 8192 * 8192, value_parser = value_parser!(u64).range(1..1 << 40), value_name = "N")]
    grid_cells: u64,

    /// The longest side of such a grid
    #[arg(long = "max-grid-side", env = "PARLOR_MAX_GRID_SIDE", default_value_t = 65_536, value_parser = value_parser!(u64).range(1..1 << 31), value_name = "N")]
    grid_side: u64,

    /// The most frames in a history or a GIF
    #[arg(long = "max-frames", env = "PARLOR_MAX_FRAMES", default_value_t = 100_001, value_name = "N")]
    pub frames: u64,

    /// The most pixels in a picture; a GIF may have four times as many in all
    #[arg(long = "max-pixels", env = "PARLOR_MAX_PIXELS", default_value_t = 8192 * 8192, value_parser = value_parser!(u64).range(1..1 << 40), value_name = "N")]
    pub pixels: u64,

    /// The most swaps in a shell game
    #[arg(long = "max-swaps", env = "PARLOR_MAX_SWAPS", default_value_t = 1_000_000, value_name = "N")]
    pub swaps: usize,

    /// The most cup positions in a trace
    #[arg(long = "max-trace-positions", env = "PARLOR_MAX_TRACE_POSITIONS", default_value_t = 5_000_000, value_parser = value_parser!(u64).range(..1 << 40), value_name = "N")]
    pub trace_positions: u64,

    /// The most work for one request, in units of about a nanosecond
    #[arg(long = "max-work", env = "PARLOR_MAX_WORK", default_value_t = 3_500_000_000, value_name = "N")]
    work: u64,

    /// The most memory for one request's engine; the whole request may take half as much again
    #[arg(long = "max-engine-bytes", env = "PARLOR_MAX_ENGINE_BYTES", default_value_t = 192 << 20, value_parser = value_parser!(u64).range(..1 << 37), value_name = "N")]
    engine_bytes: u64,

    /// The largest response
    #[arg(long = "max-answer-bytes", env = "PARLOR_MAX_ANSWER_BYTES", default_value_t = 160 << 20, value_name = "N")]
    response_bytes: u64,

    /// The most memory for all requests together
    #[arg(long = "max-bytes-in-flight", env = "PARLOR_MAX_BYTES_IN_FLIGHT", default_value_t = 640 << 20, value_name = "N")]
    pub memory_in_flight: u64,

    /// How many heavy requests run at once [default: one a core]
    #[arg(long, env = "PARLOR_HEAVY_THREADS", value_parser = value_parser!(u16).range(1..), value_name = "N")]
    heavy_threads: Option<u16>,

    /// How many more may wait for their turn
    #[arg(long, env = "PARLOR_HEAVY_QUEUE", default_value_t = 32, value_name = "N")]
    pub heavy_queue: u16,

    /// How many short requests of each length may wait for their turn
    #[arg(long, env = "PARLOR_SHORT_QUEUE", default_value_t = 1024, value_name = "N")]
    pub short_queue: u16,
}

impl Limits {
    pub fn allowance(&self) -> Allowance {
        Allowance { work: self.work, engine_bytes: self.engine_bytes, response_bytes: self.response_bytes }
    }

    pub fn dense(&self) -> DenseLimit {
        DenseLimit { cells: self.grid_cells, side: self.grid_side }
    }

    pub fn heavy_threads(&self) -> usize {
        self.heavy_threads
            .map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }
}
