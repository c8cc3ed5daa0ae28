//! Settings. Each is a flag and a variable; the flag wins.

mod limits;

use std::env;
use std::ffi::OsStr;

use clap::builder::BoolishValueParser;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser};
use url::{Host, Url};

pub use self::limits::Limits;

/// A JSON REST service for three games: Minesweeper boards, the Game of Life and the shell game.
///
/// With no command it serves, and its API is described at /docs.
#[derive(Clone, Parser)]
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

    /// Where callers reach Parlor through a proxy, such as https://games.example/parlor
    #[arg(long, env = "PARLOR_PUBLIC_URL", value_parser = public_url, value_name = "URL")]
    pub public_url: Option<PublicUrl>,

    /// How long an idle connection stays open; keep it above your load balancer's idle time
    #[arg(long, env = "PARLOR_KEEP_ALIVE_SECONDS", default_value_t = 75, value_name = "N")]
    pub keep_alive_seconds: u16,

    /// sqlite://FILE, created if missing, or postgres://USER:PASSWORD@HOST/NAME
    #[arg(
        long,
        env = "DATABASE_URL",
        default_value = "sqlite://parlor.db",
        hide_env_values = true,
        global = true,
        value_name = "URL"
    )]
    pub database_url: String,

    /// The most connections to hold to the database
    #[arg(long, env = "PARLOR_DATABASE_CONNECTIONS", default_value_t = 8, value_parser = value_parser!(u32).range(1..1000), value_name = "N")]
    pub database_connections: u32,

    /// Comma-separated keys; if set, the games and /metrics need "Authorization: Bearer KEY"
    #[arg(long, env = "PARLOR_API_KEYS", value_delimiter = ',', value_parser = trimmed, hide_env_values = true, value_name = "KEYS")]
    pub api_keys: Vec<String>,

    /// Serve with no keys beyond loopback too, where something else keeps strangers out
    #[arg(long, env = "PARLOR_NO_AUTH", value_parser = BoolishValueParser::new())]
    pub no_auth: bool,

    /// Say that a container's port is published on loopback alone, so that --host needs no keys; a public URL still does
    #[arg(long, env = "PARLOR_PUBLISHED_ON_LOOPBACK", value_parser = BoolishValueParser::new())]
    pub published_on_loopback: bool,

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

#[derive(Clone, Subcommand)]
pub enum Command {
    /// Print the OpenAPI document
    Openapi,
    /// Ask the server at --host and --port whether it is ready, for a container's health check
    Healthcheck,
    /// Bring the database's schema up to date, and do nothing else
    Migrate,
    /// Copy every board and game to an empty database of either kind, all or nothing
    Copy {
        /// The other database, written like --database-url
        #[arg(long, value_name = "URL")]
        to: String,
    },
}

#[derive(Clone)]
pub struct PublicUrl {
    pub origin: String,
    pub host: Host,
    /// Empty, or with a slash before it and none after.
    pub path: String,
}

impl PublicUrl {
    /// Whether only this machine can reach it.
    pub fn is_local(&self) -> bool {
        match &self.host {
            Host::Domain(name) => name == "localhost" || name.ends_with(".localhost"),
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

impl Settings {
    /// Without the brackets that an IPv6 address may be given in.
    pub fn bare_host(&self) -> &str {
        self.host.trim_matches(['[', ']'])
    }

    /// What goes before a path that is sent to a caller.
    pub fn path_prefix(&self) -> &str {
        self.public_url.as_ref().map_or("", |url| &url.path)
    }

    /// Ends the process on `--help` or on a setting that cannot be read.
    pub fn from_process() -> Self {
        let mut command = Self::command().mut_args(choose_variable);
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

/// Compose files pass a variable that is not set as an empty one. Beside a Service named `parlor`,
/// Kubernetes sets `PARLOR_PORT` to that Service's address.
fn is_meaningless(name: &OsStr) -> bool {
    let is_a_link = |value: &str| ["tcp://", "udp://", "sctp://"].iter().any(|scheme| value.starts_with(scheme));
    env::var_os(name)
        .is_some_and(|value| value.is_empty() || (name == "PARLOR_PORT" && value.to_str().is_some_and(is_a_link)))
}

fn choose_variable(arg: Arg) -> Arg {
    let is_set = |name: &OsStr| env::var_os(name).is_some() && !is_meaningless(name);
    match arg.get_env() {
        Some(name) if name == "PARLOR_PORT" && !is_set(name) && is_set("PORT".as_ref()) => arg.env("PORT"),
        Some(name) if is_meaningless(name) => arg.env(None),
        _ => arg,
    }
}

fn trimmed(text: &str) -> Result<String, std::convert::Infallible> {
    Ok(text.trim().to_owned())
}

/// Spells an origin as browsers do, so that it can be compared exactly.
fn origin_of(url: &Url) -> String {
    format!("{}://{}", url.scheme(), url.authority())
}

fn origin(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    if text.is_empty() || text == "*" {
        return Ok(text.to_owned());
    }
    match Url::parse(text) {
        Ok(url) if url.has_host() && url.path().len() <= 1 => Ok(origin_of(&url)),
        _ => Err("an origin is a scheme and a host, such as https://example.com"),
    }
}

fn public_url(text: &str) -> Result<PublicUrl, &'static str> {
    const EXPECTED: &str = "write a scheme, a host and any path, such as https://games.example/parlor";
    let url = Url::parse(text.trim()).map_err(|_| EXPECTED)?;
    let has_more = url.query().is_some() || url.fragment().is_some() || url.authority().contains('@');
    if has_more || !["http", "https"].contains(&url.scheme()) {
        return Err(EXPECTED);
    }
    let host = url.host().ok_or(EXPECTED)?.to_owned();
    Ok(PublicUrl { origin: origin_of(&url), host, path: url.path().trim_end_matches('/').to_owned() })
}
