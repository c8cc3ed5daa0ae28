//! Reads a PostgreSQL URL as libpq does, and says wherever the driver is less strict.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use sea_orm::sqlx::postgres::{PgConnectOptions, PgSslMode};

use crate::store::error::Failure;

const MODE_KEYS: [&str; 2] = ["sslmode", "ssl-mode"];
const MODES: &str = "disable, allow, prefer, require, verify-ca and verify-full";
const ROOT_KEYS: [&str; 3] = ["sslrootcert", "ssl-root-cert", "ssl-ca"];

/// The other parameters that the driver acts on.
const DRIVER_KEYS: [&str; 12] = [
    "sslcert",
    "ssl-cert",
    "sslkey",
    "ssl-key",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];

/// libpq's protections that the driver lacks: the parameter, its variable, and the values that ask for nothing.
const LACKING_PROTECTIONS: [(&str, &str, &[&str]); 7] = [
    ("channel_binding", "PGCHANNELBINDING", &["disable", "prefer"]),
    ("gssencmode", "PGGSSENCMODE", &["disable", "prefer"]),
    ("require_auth", "PGREQUIREAUTH", &[]),
    ("requirepeer", "PGREQUIREPEER", &[]),
    ("sslcrl", "PGSSLCRL", &[]),
    ("sslcrldir", "PGSSLCRLDIR", &[]),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
];

/// libpq's other parameters with `ssl` in their names. Any further such name is a typing mistake.
const OTHER_TLS_KEYS: [&str; 6] =
    ["sslcompression", "sslpassword", "sslsni", "sslcertmode", "sslnegotiation", "ssl_max_protocol_version"];

/// Where systems keep the authorities that they trust.
const SYSTEM_ROOTS: [&str; 3] =
    ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];

/// Also gives the warnings to log. `variable` reads the environment.
pub fn parse(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<(PgConnectOptions, Vec<String>), Failure> {
    let url = with_a_parsable_host(url);
    let parameters: Vec<(String, String)> = url::Url::parse(&url)?.query_pairs().into_owned().collect();
    let setting = |keys: &[&str], name: &str| {
        let given = parameters.iter().rfind(|(key, _)| keys.contains(&key.as_str()));
        given.map(|(_, value)| value.clone()).or_else(|| variable(name)).filter(|value| !value.is_empty())
    };

    let mut warnings = Vec::new();
    for (key, _) in &parameters {
        warnings.extend(check_key(key)?);
    }
    for (key, name, harmless) in LACKING_PROTECTIONS {
        if setting(&[key], name).is_some_and(|value| !harmless.contains(&value.as_str())) {
            warnings.push(format!("{key} is not enforced on the database's connections; rely on sslmode=verify-full"));
        }
    }

    let wants_tls =
        setting(&["ssl", "requiressl"], "PGREQUIRESSL").is_some_and(|value| value == "true" || value == "1");
    let mode = match setting(&MODE_KEYS, "PGSSLMODE") {
        Some(name) => Some(name.parse().map_err(|_| format!("sslmode must be one of {MODES}"))?),
        None => wants_tls.then_some(PgSslMode::Require),
    };
    let options = PgConnectOptions::from_str(&url)?;
    // libpq never uses TLS on a socket, whatever is asked.
    if options.get_socket().is_some() {
        return Ok((options.ssl_mode(PgSslMode::Disable), warnings));
    }
    let root = setting(&ROOT_KEYS, "PGSSLROOTCERT");
    if root.as_deref() == Some("system") {
        return Ok((trusting_the_system(options, mode, variable("SSL_CERT_FILE"))?, warnings));
    }
    let in_home = variable("HOME").map(|home| Path::new(&home).join(".postgresql/root.crt"));
    let root = root.map(PathBuf::from).or(in_home.filter(|file| file.exists()));
    Ok((trusting(options, mode.unwrap_or_default(), root, &mut warnings)?, warnings))
}

/// libpq allows a user with no host, as in `postgresql://ada:secret@/parlor?host=/run/postgresql`.
/// The URL standard does not, so the user, the password and the port become parameters.
fn with_a_parsable_host(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.to_owned() };
    let (authority, path_and_query) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    let Some((login, port)) = authority.rsplit_once('@').filter(|(_, host)| host.is_empty() || host.starts_with(':'))
    else {
        return url.to_owned();
    };
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let (path, query) = path_and_query.split_once('?').unwrap_or((path_and_query, ""));
    let mut moved = String::new();
    for (key, value) in [("user", user), ("password", password), ("port", port.trim_start_matches(':'))] {
        if !value.is_empty() {
            moved += &format!("{key}={}&", value.replace('&', "%26").replace('+', "%2B"));
        }
    }
    format!("{scheme}://{path}?{moved}{query}")
}

/// Gives a warning for a parameter that is ignored, and refuses one that may have been meant to protect.
fn check_key(key: &str) -> Result<Option<String>, Failure> {
    let is_handled =
        [&MODE_KEYS[..], &ROOT_KEYS, &DRIVER_KEYS, &["ssl", "requiressl"]].iter().any(|keys| keys.contains(&key))
            || key.starts_with("options[")
            || LACKING_PROTECTIONS.iter().any(|&(known, ..)| known == key);
    if is_handled {
        return Ok(None);
    }
    // Where a password was not escaped, a part of it can pass for a parameter.
    let is_a_name = key.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte));
    let shown = if is_a_name { key } else { "a name" };
    let lowercase = key.to_ascii_lowercase();
    if (lowercase.contains("ssl") || lowercase.contains("tls")) && !OTHER_TLS_KEYS.contains(&key) {
        return Err(format!("{shown} in its URL is not a parameter; TLS is set by sslmode and sslrootcert").into());
    }
    Ok(Some(format!("{shown} in the database's URL is ignored")))
}

/// Anyone can have a certificate from a public authority, so only the host's name makes it a proof.
fn trusting_the_system(
    options: PgConnectOptions,
    mode: Option<PgSslMode>,
    named_file: Option<String>,
) -> Result<PgConnectOptions, Failure> {
    if !matches!(mode, None | Some(PgSslMode::VerifyFull)) {
        return Err("sslrootcert=system needs sslmode=verify-full".into());
    }
    let options = options.ssl_mode(PgSslMode::VerifyFull);
    let file = named_file
        .map(PathBuf::from)
        .or_else(|| SYSTEM_ROOTS.map(PathBuf::from).into_iter().find(|file| file.exists()));
    Ok(match file {
        Some(file) => options.ssl_root_cert(file),
        None => options.ssl_root_cert_from_pem(Vec::new()),
    })
}

fn trusting(
    options: PgConnectOptions,
    mode: PgSslMode,
    root: Option<PathBuf>,
    warnings: &mut Vec<String>,
) -> Result<PgConnectOptions, Failure> {
    // As in libpq, a root certificate makes `require` verify the server.
    let mode = if matches!(mode, PgSslMode::Require) && root.is_some() { PgSslMode::VerifyCa } else { mode };
    match mode {
        PgSslMode::VerifyCa => warnings.push(
            "the database's certificate is also accepted from any public authority, whatever its name; \
             use sslmode=verify-full"
                .into(),
        ),
        PgSslMode::VerifyFull if root.is_some() => {
            warnings
                .push("the database's certificate is also accepted from public authorities, beside sslrootcert".into());
        }
        _ => {}
    }
    let verifies = matches!(mode, PgSslMode::VerifyCa | PgSslMode::VerifyFull);
    match root {
        Some(file) if verifies && !file.exists() => Err("the file that sslrootcert names does not exist".into()),
        Some(file) => Ok(options.ssl_mode(mode).ssl_root_cert(file)),
        None => Ok(options.ssl_mode(mode)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(query: &str) -> Result<(String, String), String> {
        let parsed = parse(&format!("postgres://ada@db/parlor?{query}"), |_| None);
        let (options, warnings) = parsed.map_err(|error| error.to_string())?;
        Ok((format!("{:?}", options.get_ssl_mode()), warnings.join("\n")))
    }

    #[test]
    fn tls_is_as_strict_as_in_libpq_or_else_warned_of() {
        for (query, mode, warning) in [
            ("sslmode=require&sslrootcert=/dev/null", "VerifyCa", "public authority"),
            ("sslmode=verify-full&sslrootcert=/dev/null", "VerifyFull", "public authorities"),
            ("sslmode=require&channel_binding=require", "Require", "channel_binding is not enforced"),
            ("connect_timeout=10", "Prefer", "connect_timeout in the database's URL is ignored"),
        ] {
            let (found_mode, warnings) = read(query).unwrap();
            assert!(found_mode == mode && warnings.contains(warning), "{query}: {found_mode}, {warnings}");
        }
        assert_eq!(read("sslrootcert=system"), Ok(("VerifyFull".into(), String::new())));
        assert_eq!(read("ssl=true&channel_binding=prefer"), Ok(("Require".into(), String::new())));
    }

    #[test]
    fn a_misspelt_protection_is_refused() {
        for query in
            ["ssl_mode=verify-full", "SSLMODE=require", "tls=1", "sslmode=verify", "sslrootcert=system&sslmode=require"]
        {
            assert!(read(query).is_err(), "{query}");
        }
        assert!(read("sslmode=verify_full").unwrap_err().starts_with("sslmode must be"));
        assert!(read("sslmode=require&sslrootcert=missing.crt").unwrap_err().contains("sslrootcert"));
        assert!(parse("postgres://db/x", |name| (name == "PGSSLMODE").then(|| "verify_full".into())).is_err());
    }

    #[test]
    fn a_user_may_stand_before_no_host() {
        let (options, _) = parse("postgresql://ada:a+b&c@:5433/parlor?host=/run/db", |_| None).unwrap();
        assert_eq!((options.get_username(), options.get_port(), options.get_database()), ("ada", 5433, Some("parlor")));
        assert_eq!(options.get_socket(), Some(&PathBuf::from("/run/db")));
        assert!(format!("{options:?}").contains("a+b&c"));
    }
}
