//! The parameters of a PostgreSQL URL. One that libpq would enforce is either honoured or refused.

use std::env;
use std::str::FromStr;

use sea_orm::sqlx::postgres::PgConnectOptions;
use url::{Url, form_urlencoded};

use crate::store::error::SetupError;

/// The parameters that the driver or Parlor acts on, or that change nothing.
const KNOWN: [&str; 25] = [
    "application_name",
    "channel_binding",
    "dbname",
    "host",
    "hostaddr",
    "options",
    "password",
    "port",
    "requiressl",
    "ssl",
    "ssl-ca",
    "ssl-cert",
    "ssl-key",
    "ssl-mode",
    "ssl-root-cert",
    "ssl_max_protocol_version",
    "sslcert",
    "sslcompression",
    "sslkey",
    "sslmode",
    "sslnegotiation",
    "sslpassword",
    "sslrootcert",
    "sslsni",
    "user",
];

/// A setting of libpq that the driver lacks. To ignore it could send the password to the wrong server.
struct Unsupported {
    parameter: &'static str,
    variable: &'static str,
    /// The values that ask for nothing.
    harmless: &'static [&'static str],
    remedy: &'static str,
}

const VERIFY_INSTEAD: &str = "remove it, and verify the server with sslmode=verify-full";
const TRUST_LESS_INSTEAD: &str = "remove it, and name in sslrootcert an authority that has revoked nothing";

const UNSUPPORTED: [Unsupported; 9] = [
    Unsupported {
        parameter: "gssencmode",
        variable: "PGGSSENCMODE",
        harmless: &["disable", "prefer"],
        remedy: VERIFY_INSTEAD,
    },
    Unsupported { parameter: "require_auth", variable: "PGREQUIREAUTH", harmless: &[], remedy: VERIFY_INSTEAD },
    Unsupported {
        parameter: "requirepeer",
        variable: "PGREQUIREPEER",
        harmless: &[],
        remedy: "remove it, and keep the socket in a folder that only the server may write",
    },
    Unsupported {
        parameter: "service",
        variable: "PGSERVICE",
        harmless: &[],
        remedy: "remove it, and write the service's host, port, user and database in DATABASE_URL",
    },
    Unsupported {
        parameter: "ssl_min_protocol_version",
        variable: "PGSSLMINPROTOCOLVERSION",
        harmless: &["TLSv1", "TLSv1.1", "TLSv1.2"],
        remedy: "remove it, and set ssl_min_protocol_version on the server",
    },
    Unsupported {
        parameter: "sslcertmode",
        variable: "PGSSLCERTMODE",
        harmless: &["allow"],
        remedy: "remove it, and give or leave out sslcert",
    },
    Unsupported { parameter: "sslcrl", variable: "PGSSLCRL", harmless: &[], remedy: TRUST_LESS_INSTEAD },
    Unsupported { parameter: "sslcrldir", variable: "PGSSLCRLDIR", harmless: &[], remedy: TRUST_LESS_INSTEAD },
    Unsupported {
        parameter: "target_session_attrs",
        variable: "PGTARGETSESSIONATTRS",
        harmless: &["any"],
        remedy: "remove it, and name a host that leads to the primary; Parlor reconnects while a server is read-only",
    },
];

pub struct PostgresUrl(Url);

impl PostgresUrl {
    pub fn parse(text: &str) -> Result<Self, SetupError> {
        if hosts_of(text).contains(',') {
            return Err(SetupError::SeveralHosts);
        }
        let mut url = Url::parse(&with_a_host(text))?;
        // To libpq a `+` is a plus, and to the driver a space.
        let query = url.query().map(|query| query.replace('+', "%2B"));
        url.set_query(query.as_deref());
        let url = Self(url);
        url.check_parameters()?;
        Ok(url)
    }

    pub fn options(&self) -> Result<PgConnectOptions, SetupError> {
        Ok(PgConnectOptions::from_str(self.0.as_str())?)
    }

    /// The last parameter that has one of these names, or else the variable.
    pub fn setting(&self, names: &[&str], variable: &str) -> Option<String> {
        let given = self.0.query_pairs().filter(|(name, _)| names.contains(&name.as_ref())).last();
        given.map(|(_, value)| value.into_owned()).or_else(|| env::var(variable).ok()).filter(|value| !value.is_empty())
    }

    fn check_parameters(&self) -> Result<(), SetupError> {
        for (parameter, variable) in [("host", "PGHOST"), ("hostaddr", "PGHOSTADDR"), ("port", "PGPORT")] {
            let is_overridden = self.0.has_host() && self.0.query_pairs().all(|(name, _)| name != parameter);
            if !is_overridden && self.setting(&[parameter], variable).is_some_and(|value| value.contains(',')) {
                return Err(SetupError::SeveralHosts);
            }
        }
        for Unsupported { parameter, variable, harmless, remedy } in UNSUPPORTED {
            if self.setting(&[parameter], variable).is_some_and(|value| !harmless.contains(&value.as_str())) {
                let is_in_url = self.0.query_pairs().any(|(name, _)| name == parameter);
                return Err(SetupError::Unsupported { setting: if is_in_url { parameter } else { variable }, remedy });
            }
        }
        for (name, _) in self.0.query_pairs().filter(|(name, _)| !is_known(name)) {
            // Where a password was not escaped, a part of it can pass for a parameter.
            let is_a_name = name.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte));
            let shown = if is_a_name { &name } else { "a name" };
            let lowercase = name.to_ascii_lowercase();
            if ["ssl", "tls", "binding"].iter().any(|part| lowercase.contains(part)) {
                return Err(SetupError::MisspeltParameter(shown.to_owned()));
            }
            tracing::warn!("{shown} in the database's URL is ignored");
        }
        Ok(())
    }
}

fn is_known(name: &str) -> bool {
    KNOWN.contains(&name) || name.starts_with("options[") || UNSUPPORTED.iter().any(|setting| setting.parameter == name)
}

/// What stands between the user and the database. libpq allows a list there, which the URL standard does not.
fn hosts_of(url: &str) -> &str {
    let authority = url.split_once("://").and_then(|(_, rest)| rest.split(['/', '?']).next()).unwrap_or_default();
    authority.rsplit('@').next().unwrap_or_default()
}

/// libpq allows a user with no host, as in `postgresql://ada@/parlor?host=/run/postgresql`. The URL standard does not.
fn with_a_host(url: &str) -> String {
    let default = PgConnectOptions::new_without_pgpass();
    let host = if url.contains("host=") { "localhost" } else { default.get_host() };
    let host: String = form_urlencoded::byte_serialize(host.as_bytes()).collect();
    match url.find('@') {
        Some(at) if url[at + 1..].starts_with(['/', ':', '?']) => format!("{}@{host}{}", &url[..at], &url[at + 1..]),
        _ => url.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;

    fn options(url: &str) -> PgConnectOptions {
        PostgresUrl::parse(url).unwrap().options().unwrap()
    }

    #[test]
    fn a_user_may_stand_before_no_host() {
        let options = options("postgresql://ada:a+b&c@:5433/parlor?host=/run/db");
        assert_eq!((options.get_username(), options.get_port(), options.get_database()), ("ada", 5433, Some("parlor")));
        assert_eq!(options.get_socket(), Some(&PathBuf::from("/run/db")));
        assert!(format!("{options:?}").contains("a+b&c"));
    }

    #[test]
    fn a_plus_in_the_query_is_a_plus() {
        assert!(format!("{:?}", options("postgres://db/parlor?password=a+b%20c")).contains("a+b c"));
    }
}
