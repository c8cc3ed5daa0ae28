//! Opens either kind of database.

use thiserror::Error;

use super::error::SetupError;
use super::pools::{Pools, Purpose};
use super::{postgres, sqlite};

#[derive(Debug, Error)]
#[error("cannot open the database{location}: {cause}")]
pub struct OpenError {
    location: String,
    cause: SetupError,
}

impl OpenError {
    pub(super) fn new(url: &str, cause: SetupError) -> Self {
        Self { location: location(url), cause }
    }
}

pub async fn open(url: &str, connections: u32, purpose: Purpose) -> Result<Pools, OpenError> {
    let opened = match url.split_once(':') {
        Some(("sqlite", _)) => sqlite::open(url, connections, purpose).await,
        Some(("postgres" | "postgresql", _)) => postgres::open(url, connections, purpose).await,
        _ => Err(SetupError::UnknownScheme),
    };
    opened.map_err(|cause| OpenError::new(url, cause))
}

/// The part of a URL that cannot be a secret, even if the password was not escaped.
fn location(url: &str) -> String {
    let (before_query, query) = url.split_once('?').unwrap_or((url, ""));
    let place = match before_query.rsplit_once('@') {
        _ if query.contains('@') => None,
        Some((_, host)) => Some(host),
        None => before_query.strip_prefix("sqlite://"),
    };
    place.filter(|place| !place.is_empty()).map(|place| format!(" at {place}")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::location;

    #[test]
    fn no_spelling_of_a_password_is_shown() {
        assert_eq!(location("postgres://ada:se@cr/et@db:5432/parlor?sslmode=require"), " at db:5432/parlor");
        assert_eq!(location("sqlite://data/parlor.db"), " at data/parlor.db");
        for url in ["postgres://ada:se?cret@db/x", "postgres://db/x?password=se@cret", "postgres://ada:secret"] {
            assert_eq!(location(url), "");
        }
    }
}
