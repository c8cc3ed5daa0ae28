//! Settings. Each is a flag and a variable; the flag wins.

use std::num::NonZeroUsize;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser};

use crate::games::budget::Allowance;
use crate::games::life::area::DenseLimit;

/// A JSON REST service for three games: Minesweeper boards, the Game of Life and the shell game.
///
/// With no command it serves, and its API is described at /docs.
#[derive(Parser)]
#[command(name = "parlor", version)]
pub struct Settings {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The address to listen on; 0.0.0.0 is every interface
    #[arg(long, env = "PARLOR_HOST", default_value = "127.0.0.1")]
    pub host: String,

    /// The port to listen on; PORT is read too, and 0 takes any free one
    #[arg(long, env = "PARLOR_PORT", default_value_t = 8080)]
    pub port: u16,

    /// sqlite://FILE, created if missing, or postgres://USER:PASSWORD@HOST/NAME
    #[arg(
        long,
        env = "DATABASE_URL",
        default_value = "sqlite://parlor.db",
        hide_env_values = true,
        value_name = "URL"
    )]
    pub database_url: String,

    /// The most connections to hold to the database
    #[arg(long, env = "PARLOR_DATABASE_CONNECTIONS", default_value_t = 8, value_parser = value_parser!(u32).range(1..1000), value_name = "N")]
    pub database_connections: u32,

    /// Comma-separated keys; if set, the games and /metrics need "Authorization: Bearer KEY"
    #[arg(long, env = "PARLOR_API_KEYS", value_delimiter = ',', value_parser = trimmed, hide_env_values = true, value_name = "KEYS")]
    pub api_keys: Vec<String>,

    /// Comma-separated origins whose pages may call the API, such as https://example.com, or *
    #[arg(long, env = "PARLOR_CORS_ORIGINS", value_delimiter = ',', value_parser = origin, value_name = "ORIGINS")]
    pub cors_origins: Vec<String>,

    /// What to log: info is a line a request, warn only trouble
    #[arg(long, env = "RUST_LOG", default_value = "info", value_name = "FILTER")]
    pub log: String,

    /// How to write the log
    #[arg(long, env = "PARLOR_LOG_FORMAT", default_value = "text", ignore_case = true, value_name = "FORMAT")]
    pub log_format: LogFormat,

    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, Subcommand)]
pub enum Command {
    /// Print the OpenAPI document
    Openapi,
    /// Ask the server at --host and --port whether it is ready, for a container's health check
    Healthcheck,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The largest body, once unpacked
    #[arg(long = "max-body-bytes", env = "PARLOR_MAX_BODY_BYTES", default_value_t = 32 << 20, value_name = "N")]
    pub body_bytes: usize,

    /// The most cells in a torus, a box, or an answer that shows every cell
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
    #[arg(long = "max-work", env = "PARLOR_MAX_WORK", default_value_t = 3_000_000_000, value_name = "N")]
    work: u64,

    /// The most memory for one request's engine; its lists of cells may take as much again
    #[arg(long = "max-engine-bytes", env = "PARLOR_MAX_ENGINE_BYTES", default_value_t = 192 << 20, value_parser = value_parser!(u64).range(..1 << 37), value_name = "N")]
    engine_bytes: u64,

    /// The largest answer
    #[arg(long = "max-answer-bytes", env = "PARLOR_MAX_ANSWER_BYTES", default_value_t = 160 << 20, value_name = "N")]
    answer_bytes: u64,

    /// The most memory for all requests together
    #[arg(long = "max-bytes-in-flight", env = "PARLOR_MAX_BYTES_IN_FLIGHT", default_value_t = 640 << 20, value_name = "N")]
    pub memory_in_flight: u64,

    /// How many heavy requests run at once [default: one a core]
    #[arg(long, env = "PARLOR_HEAVY_THREADS", value_parser = value_parser!(u16).range(1..), value_name = "N")]
    heavy_threads: Option<u16>,

    /// How many more may wait for their turn
    #[arg(long = "heavy-queue", env = "PARLOR_HEAVY_QUEUE", default_value_t = 32, value_name = "N")]
    pub queue: u16,
}

impl Limits {
    pub fn allowance(&self) -> Allowance {
        Allowance { work: self.work, engine_bytes: self.engine_bytes, answer_bytes: self.answer_bytes }
    }

    pub fn dense(&self) -> DenseLimit {
        DenseLimit { cells: self.grid_cells, side: self.grid_side }
    }

    pub fn heavy_threads(&self) -> usize {
        self.heavy_threads
            .map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }
}

impl Settings {
    /// Without the brackets that an IPv6 address may be given in.
    pub fn bare_host(&self) -> &str {
        self.host.trim_matches(['[', ']'])
    }

    /// Ends the process on `--help` or on a setting that cannot be read.
    pub fn from_process() -> Self {
        // Compose files pass a variable that is not set as an empty one.
        let is_set = |name: &std::ffi::OsStr| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_empty = |name: &std::ffi::OsStr| std::env::var_os(name).is_some() && !is_set(name);
        let mut command = Self::command().mut_args(|arg| match arg.get_env() {
            Some(name) if name == "PARLOR_PORT" && !is_set(name) && is_set("PORT".as_ref()) => arg.env("PORT"),
            Some(name) if is_empty(name) => arg.env(None),
            _ => arg,
        });
        let mut settings = Self::from_arg_matches(&command.get_matches_mut()).unwrap_or_else(|error| error.exit());
        let meant_to_lock = !settings.api_keys.is_empty();
        settings.api_keys.retain(|key| !key.is_empty());
        settings.cors_origins.retain(|origin| !origin.is_empty());
        if meant_to_lock && settings.api_keys.is_empty() {
            command.error(clap::error::ErrorKind::InvalidValue, "PARLOR_API_KEYS is set, but holds no key").exit();
        }
        settings
    }
}

fn trimmed(text: &str) -> Result<String, std::convert::Infallible> {
    Ok(text.trim().to_owned())
}

/// Spells an origin as browsers do, so that it can be compared exactly.
fn origin(text: &str) -> Result<String, &'static str> {
    const EXPECTED: &str = "an origin is a scheme and a host, such as https://example.com";
    let text = text.trim();
    if text.is_empty() || text == "*" {
        return Ok(text.to_owned());
    }
    let url = url::Url::parse(text).ok().filter(|url| url.has_host() && url.path().len() <= 1).ok_or(EXPECTED)?;
    Ok(format!("{}://{}", url.scheme(), url.authority()))
}
