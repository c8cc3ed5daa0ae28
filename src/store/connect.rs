//! Opens either kind of database.

use sea_orm::{DbErr, sqlx};

use super::error::{Failure, Outage, driver_outage, outage_of};
use super::pools::{Pools, Purpose};
use super::{migrate, postgres, sqlite};

/// Connects, and migrates if anything is pending. The error is one line, and never shows a password.
pub async fn open(url: &str, connections: u32, purpose: Purpose) -> Result<Pools, String> {
    let opened = async {
        let pools = match url.split_once(':') {
            Some(("sqlite", _)) => sqlite::open(url, connections, purpose).await?,
            Some(("postgres" | "postgresql", _)) => postgres::open(url, connections, purpose).await?,
            _ => return Err("a database's URL must start with sqlite:// or postgres://".into()),
        };
        migrate::bring_up_to_date(&pools.writer, purpose).await?;
        Ok(pools)
    };
    opened.await.map_err(|cause| format!("cannot open the database{}: {}", location(url), explain(&cause)))
}

/// In one line, naming a full disk or a read-only database as that.
pub fn explain(failure: &Failure) -> String {
    let of_the_driver = || driver_outage(failure.downcast_ref::<sqlx::Error>()?);
    let meaning = match failure.downcast_ref::<DbErr>().and_then(outage_of).or_else(of_the_driver) {
        Some(Outage::DiskFull) => "its disk is full, or failing: ",
        Some(Outage::ReadOnly) => "it is read-only: ",
        Some(Outage::Away) | None => "",
    };
    format!("{meaning}{failure}").replace('\n', " ")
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
