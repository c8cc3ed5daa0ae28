//! Decides how far the server is verified, and by which authorities, as libpq would.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use sea_orm::sqlx::postgres::{PgConnectOptions, PgSslMode};

use super::url::PostgresUrl;
use crate::store::error::SetupError;

/// The file of the authorities that the system trusts. `main` looks it up, and then hides it from the driver.
pub static SYSTEM_AUTHORITIES: LazyLock<Option<PathBuf>> = LazyLock::new(|| openssl_probe::probe().cert_file);

enum Authorities {
    Unnamed,
    System,
    File(PathBuf),
}

pub fn secured_options(url: &PostgresUrl) -> Result<PgConnectOptions, SetupError> {
    let asked = asked_mode(url)?;
    let needs_binding = needs_channel_binding(url)?;
    let options = url.options()?;
    let is_on_a_socket = options.get_socket().is_some() || options.get_host().starts_with('/');
    if needs_binding && (is_on_a_socket || matches!(asked, Some(PgSslMode::Disable))) {
        return Err(SetupError::Incomplete {
            setting: "channel_binding=require",
            need: "TLS; set sslmode=verify-full",
        });
    }
    // libpq never uses TLS on a socket, whatever is asked.
    if is_on_a_socket {
        return Ok(options.ssl_mode(PgSslMode::Disable));
    }

    let authorities = authorities(url);
    let mode = match (asked, &authorities) {
        // The driver cannot bind a channel. Checking the server's name keeps out the same man in the middle.
        _ if needs_binding => PgSslMode::VerifyFull,
        (None | Some(PgSslMode::VerifyFull), Authorities::System) => PgSslMode::VerifyFull,
        // Anyone can have a certificate from a public authority, so only the host's name makes it a proof.
        (Some(_), Authorities::System) => {
            return Err(SetupError::Incomplete { setting: "sslrootcert=system", need: "sslmode=verify-full" });
        }
        (Some(PgSslMode::VerifyCa), Authorities::Unnamed) => {
            return Err(SetupError::Incomplete {
                setting: "sslmode=verify-ca",
                need: "sslrootcert; or use verify-full",
            });
        }
        (Some(PgSslMode::Require), Authorities::File(_)) => PgSslMode::VerifyCa,
        (asked, _) => asked.unwrap_or_default(),
    };
    if !matches!(mode, PgSslMode::VerifyCa | PgSslMode::VerifyFull) {
        return Ok(options.ssl_mode(mode));
    }
    if in_libpq_folder("root.crl").is_some() {
        return Err(SetupError::Unsupported {
            setting: "~/.postgresql/root.crl",
            remedy: "run Parlor as a user who has none",
        });
    }
    let file = match authorities {
        Authorities::File(file) => Some(file).filter(|file| file.exists()),
        Authorities::System | Authorities::Unnamed => SYSTEM_AUTHORITIES.clone(),
    };
    let no_file = SetupError::Incomplete { setting: "sslrootcert", need: "to name a file of authorities that exists" };
    Ok(options.ssl_mode(mode).ssl_root_cert(file.ok_or(no_file)?))
}

fn asked_mode(url: &PostgresUrl) -> Result<Option<PgSslMode>, SetupError> {
    if let Some(name) = url.setting(&["sslmode", "ssl-mode"], "PGSSLMODE") {
        return name.parse().map(Some).map_err(|_| SetupError::UnknownSslMode);
    }
    let switch = url.setting(&["ssl", "requiressl"], "PGREQUIRESSL");
    Ok(matches!(switch.as_deref(), Some("true" | "1")).then_some(PgSslMode::Require))
}

fn needs_channel_binding(url: &PostgresUrl) -> Result<bool, SetupError> {
    match url.setting(&["channel_binding"], "PGCHANNELBINDING").as_deref() {
        None | Some("disable" | "prefer") => Ok(false),
        Some("require") => Ok(true),
        Some(_) => Err(SetupError::Incomplete { setting: "channel_binding", need: "to be disable, prefer or require" }),
    }
}

fn authorities(url: &PostgresUrl) -> Authorities {
    match url.setting(&["sslrootcert", "ssl-root-cert", "ssl-ca"], "PGSSLROOTCERT") {
        Some(name) if name == "system" => Authorities::System,
        Some(name) => Authorities::File(name.into()),
        None => in_libpq_folder("root.crt").map_or(Authorities::Unnamed, Authorities::File),
    }
}

fn in_libpq_folder(name: &str) -> Option<PathBuf> {
    let file = Path::new(&env::var_os("HOME")?).join(".postgresql").join(name);
    file.exists().then_some(file)
}
