//! Parlor among the programs that it is deployed with: nginx, PgBouncer, PostgreSQL's own settings,
//! Prometheus and libxml2. They must be installed, and `PARLOR_TEST_POSTGRES_URL` must be set.

#![expect(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "test helpers fail by panicking")]

#[path = "../api/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the API tests use the rest")]
mod harness;
mod locks;

use std::fs::Permissions;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use url::Url;

use crate::harness::{Database, Server, command, eventually, last_words};

fn board() -> Value {
    json!({"name": "Test", "email": "ada@example.com", "preset": "beginner"})
}

fn name_of(database: &Database) -> String {
    database.value("SELECT current_database()::text")
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// One that a program which gives up root's rights can read.
fn open_folder() -> TempDir {
    let folder = TempDir::new_in("/tmp").unwrap();
    std::fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
    folder
}

#[track_caller]
fn shell(folder: &TempDir, script: &str) {
    let output = Command::new("sh").args(["-ec", script]).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
}

/// A program that listens on a port until this is dropped.
struct Daemon(Child);

impl Daemon {
    fn start(command: &mut Command, port: u16) -> Self {
        let daemon = Self(command.stderr(Stdio::null()).spawn().unwrap());
        eventually("it listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        daemon
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Uses the `location` block of the manual, as it stands there.
fn nginx(folder: &TempDir, port: u16, parlor: &str) -> Daemon {
    let manual = include_str!("../../docs/operating.md");
    let block = manual.split("```nginx").nth(1).unwrap().split("```").next().unwrap().replace("127.0.0.1:8080", parlor);
    let paths =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let settings = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
         http {{ access_log off; {paths} server {{ listen 127.0.0.1:{port}; {block} }} }}"
    );
    std::fs::write(folder.path().join("nginx.conf"), settings).unwrap();
    Daemon::start(
        Command::new("/usr/sbin/nginx").args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path()),
        port,
    )
}

#[test]
fn behind_nginx_under_a_prefix_the_pages_load_and_may_write() {
    let folder = open_folder();
    let port = free_port();
    let origin = format!("http://games.test:{port}");
    let mut server = Server::with(&[("PARLOR_PUBLIC_URL", &format!("{origin}/parlor")), ("PARLOR_NO_AUTH", "true")]);
    let _nginx = nginx(&folder, port, &server.address);
    server.address = format!("127.0.0.1:{port}");

    for page in ["/parlor/", "/parlor/docs", "/parlor/docs/"] {
        let html = server.get(page).ok().text();
        let links: Vec<&str> = html
            .split(['"'])
            .collect::<Vec<_>>()
            .windows(2)
            .filter_map(|pair| (pair[0].ends_with("href=") || pair[0].ends_with("src=")).then_some(pair[1]))
            .collect();
        assert!(links.len() >= 4);
        for link in links {
            server.get(Url::parse(&origin).unwrap().join(page).unwrap().join(link).unwrap().path()).ok();
        }
    }
    let created = server.send("POST", "/parlor/boards", &[("origin", &origin)], board().to_string()).ok();
    assert_eq!(server.get(created.header("location")).text(), created.text());
    let large_file = "o$".repeat(1_000_000);
    server.post_file("/parlor/life/step?generations=0", large_file).ok();
}

/// Gives the URL of the database through it. `more` are further settings.
fn pgbouncer(folder: &TempDir, database: &Database, more: &str) -> (Daemon, String) {
    let url = Url::parse(&database.url).unwrap();
    let port = free_port();
    let password = url.password().map(|password| format!("password={password}")).unwrap_or_default();
    let target =
        format!("host={} port={} user={} {password}", url.host().unwrap(), url.port().unwrap_or(5432), url.username());
    let settings = format!(
        "[databases]\n* = {target}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n{more}\n"
    );
    std::fs::write(folder.path().join("pgbouncer.ini"), settings).unwrap();
    (start_pgbouncer(folder, port), format!("postgres://{}@localhost:{port}{}", url.username(), url.path()))
}

fn start_pgbouncer(folder: &TempDir, port: u16) -> Daemon {
    let mut command = Command::new("/usr/sbin/pgbouncer");
    if std::fs::metadata(folder).unwrap().uid() == 0 {
        command.args(["--user", "nobody"]);
    }
    Daemon::start(command.arg("pgbouncer.ini").current_dir(folder), port)
}

#[test]
fn through_pgbouncer_in_either_mode_nothing_collides_or_leaks() {
    for mode in ["pool_mode = session", "pool_mode = transaction\ndefault_pool_size = 2"] {
        let folder = open_folder();
        let database = Database::postgres("");
        let (_pgbouncer, url) = pgbouncer(&folder, &database, mode);
        let server = Server::spawn(&mut command(&url));
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    for _ in 0..10 {
                        server.get(server.post("/boards", &board()).ok().header("location")).ok();
                        server.get("/boards?email=ada@example.com").ok();
                    }
                });
            }
        });
        for _ in 0..4 {
            shell(&folder, &format!("test $(psql -Atc 'SHOW statement_timeout' {url}) = 0"));
        }
    }
}

/// Makes the authorities `right` and `wrong`, and a certificate for localhost from the first.
const CERTIFICATES: &str = "new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
    $new -subj /CN=right -keyout right.key -out right.crt
    $new -subj /CN=wrong -keyout wrong.key -out wrong.crt
    $new -subj /CN=localhost -keyout server.key -out server.crt -CA right.crt -CAkey right.key \
        -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
    chmod 644 server.key";
const TLS_ONLY: &str =
    "client_tls_sslmode = require\nclient_tls_key_file = server.key\nclient_tls_cert_file = server.crt";

#[test]
fn a_server_is_verified_wherever_libpq_would_verify_it() {
    let folder = open_folder();
    shell(&folder, CERTIFICATES);
    let database = Database::postgres("");
    let (_pgbouncer, url) = pgbouncer(&folder, &database, TLS_ONLY);
    let by_address = url.replace("localhost", "127.0.0.1");
    // `right` is a public authority here: the system trusts it.
    let connects = |url: &str, query: &str| {
        let mut migrate = command(&format!("{url}?{query}"));
        migrate.envs([("SSL_CERT_FILE", "right.crt"), ("SSL_CERT_DIR", ".")]);
        migrate.arg("migrate").current_dir(&folder).output().unwrap().status.success()
    };
    for query in ["sslmode=verify-full", "sslrootcert=system", "sslmode=require&channel_binding=require"] {
        assert!(connects(&url, query), "{query}");
        assert!(!connects(&by_address, query), "{query}");
    }
    for query in ["sslmode=allow", "sslmode=require", "ssl=true", "sslmode=require&sslrootcert=right.crt"] {
        assert!(connects(&by_address, query), "{query}");
    }
    for query in [
        "sslmode=require&sslrootcert=wrong.crt",
        "sslmode=verify-ca&sslrootcert=wrong.crt",
        "sslmode=verify-full&sslrootcert=wrong.crt",
        "sslmode=verify-full&sslrootcert=missing.crt",
        "sslmode=verify-ca",
        "channel_binding=require&sslrootcert=wrong.crt",
    ] {
        assert!(!connects(&url, query), "{query}");
    }
}

#[test]
fn a_renewed_authority_is_trusted_without_a_restart() {
    let folder = open_folder();
    shell(&folder, CERTIFICATES);
    let database = Database::postgres("");
    let (old_pgbouncer, url) = pgbouncer(&folder, &database, TLS_ONLY);
    let server =
        Server::spawn(command(&format!("{url}?sslmode=verify-full&sslrootcert=right.crt")).current_dir(&folder));
    server.post("/boards", &board()).ok();

    drop(old_pgbouncer);
    shell(&folder, CERTIFICATES);
    let _pgbouncer = start_pgbouncer(&folder, Url::parse(&url).unwrap().port().unwrap());
    eventually("it connects again", || server.get("/boards/1").status == 200);
}

#[test]
fn a_certificate_that_only_libpq_accepts_is_refused_with_its_remedy() {
    let folder = open_folder();
    shell(
        &folder,
        "new='openssl req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost'
         $new -x509 -days 2 -keyout root.key -out root.crt
         $new -x509 -days 2 -keyout nameless.key -out nameless.crt -subj /CN=127.0.0.1 -CA root.crt -CAkey root.key \
             -addext basicConstraints=CA:FALSE
         chmod 644 *.key",
    );
    let database = Database::postgres("");
    for (name, remedy) in [("root", "CA:FALSE"), ("nameless", "as a subjectAltName")] {
        let tls = format!(
            "client_tls_sslmode = require\nclient_tls_key_file = {name}.key\nclient_tls_cert_file = {name}.crt"
        );
        let (_pgbouncer, url) = pgbouncer(&folder, &database, &tls);
        let url = format!("{}?sslmode=verify-full&sslrootcert=root.crt", url.replace("localhost", "127.0.0.1"));
        let words = String::from_utf8(command(&url).current_dir(&folder).output().unwrap().stderr).unwrap();
        assert!(words.contains(remedy), "{words}");
    }
}

#[test]
fn postgresql_is_reached_through_its_socket_with_a_user_and_no_host() {
    let database = Database::postgres("");
    let url = Url::parse(&database.url).unwrap();
    let folders: String = database.value("SHOW unix_socket_directories");
    let query =
        format!("host={}&port={}&sslmode=require", folders.split(',').next().unwrap(), url.port().unwrap_or(5432));
    let socket_url =
        format!("postgresql://{}:{}@{}?{query}", url.username(), url.password().unwrap_or("pw"), url.path());
    Server::spawn(&mut command(&socket_url)).post("/boards", &board()).ok();
}

#[test]
fn writes_come_back_after_a_read_only_spell() {
    let database = Database::postgres("");
    go_through_a_read_only_spell(&database, &database.url);
}

#[test]
fn writes_come_back_through_pgbouncer_too() {
    for mode in ["pool_mode = session", "pool_mode = transaction"] {
        let folder = open_folder();
        let database = Database::postgres("");
        let (_pgbouncer, url) = pgbouncer(&folder, &database, mode);
        go_through_a_read_only_spell(&database, &url);
    }
}

fn go_through_a_read_only_spell(database: &Database, url: &str) {
    let server = Server::spawn(&mut command(url));
    server.post("/boards", &board()).ok();
    let name = name_of(database);
    database.execute(&format!("ALTER DATABASE {name} SET default_transaction_read_only = on"));
    database.execute(&format!(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}' AND pid <> pg_backend_pid()"
    ));
    server.post("/boards", &board()).mentions("read-only").problem(503, "database_unavailable");
    server.get("/boards/1").ok();

    database.execute(&format!("BEGIN READ WRITE; ALTER DATABASE {name} RESET default_transaction_read_only; COMMIT"));
    eventually("writes work again", || server.post("/boards", &board()).status == 201);
}

#[test]
fn a_database_that_is_not_utf8_is_refused_by_name() {
    for encoding in ["LATIN1", "SQL_ASCII"] {
        let database = Database::postgres(&format!("ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"));
        assert!(last_words(&mut command(&database.url)).contains(&format!("{encoding}, not UTF-8")));
    }
}

#[test]
fn an_old_database_that_is_not_utf8_can_be_migrated_and_copied_to_one_that_is() {
    let old = Database::postgres("ENCODING 'LATIN1' TEMPLATE template0");
    let dump = include_str!("../api/dumps/0.1/postgres.sql");
    old.execute(&dump.replace(|letter: char| !letter.is_ascii(), "é"));
    for arguments in [&["migrate"][..], &["copy", "--to", &Database::postgres("").url]] {
        let output = command(&old.url).args(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn a_role_that_may_only_use_the_tables_serves_a_migrated_database() {
    let database = Database::postgres("");
    let role = format!("{}_user", name_of(&database));
    database.execute(&format!("CREATE ROLE {role} LOGIN PASSWORD 'pw'; REVOKE CREATE ON SCHEMA public FROM PUBLIC"));
    let mut url = Url::parse(&database.url).unwrap();
    url.set_username(&role).and(url.set_password(Some("pw"))).unwrap();
    assert!(last_words(&mut command(url.as_str())).contains("run parlor migrate"));

    assert!(command(&database.url).arg("migrate").output().unwrap().status.success());
    database.execute(&format!("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {role}"));
    Server::spawn(&mut command(url.as_str())).post("/boards", &board()).ok();
    database.execute(&format!("DROP OWNED BY {role}; DROP ROLE {role}"));
}

#[test]
fn first_starts_and_retries_may_race_at_any_isolation_level() {
    for level in ["repeatable read", "serializable"] {
        let database = Database::postgres("");
        database
            .execute(&format!("ALTER DATABASE {} SET default_transaction_isolation = '{level}'", name_of(&database)));
        std::thread::scope(|scope| {
            for _ in 0..5 {
                scope.spawn(|| {
                    Server::on(&database).send("POST", "/boards", &[("idempotency-key", "a")], board().to_string()).ok()
                });
            }
        });
        assert_eq!(database.value::<i64>("SELECT count(*) FROM boards"), 1);
    }
}

#[test]
fn an_old_email_is_found_by_its_index() {
    const BY_EMAIL_READS: &str = "SELECT idx_tup_read FROM pg_stat_user_indexes WHERE indexrelname = 'boards_by_email'";
    let database = Database::postgres("");
    assert!(command(&database.url).arg("migrate").output().unwrap().status.success());
    database.execute(
        "INSERT INTO boards (name, email, email_key, width, height, mines, no_guess, three_bv, openings, islands, created_at)
         SELECT 'a', email, email, 1, 1, 0, false, 1, 1, 0, now()
         FROM generate_series(1, 30000) AS n, LATERAL (SELECT CASE WHEN n <= 9000 THEN 'old@a.b' ELSE n || '@a.b' END) AS t(email);
         ANALYZE boards",
    );
    let server = Server::on(&database);
    assert_eq!(server.get("/boards?email=old@a.b").json()["items"][0]["id"], 9000);
    // A session reports what it has read when it ends.
    drop(server);
    eventually("the index is read", || database.value::<i64>(BY_EMAIL_READS) > 0);
    assert!(database.value::<i64>(BY_EMAIL_READS) < 100);
}

#[test]
fn prometheus_accepts_the_metrics_and_libxml2_a_large_svg() {
    let folder = open_folder();
    let server = Server::start();
    let soup = server.send("POST", "/life/random?width=1900&height=1900&format=rle", &[], "").ok();
    let svg = server.send("POST", "/life/export?format=svg", &[], soup.bytes).ok();
    assert!(svg.bytes.len() > 12_000_000);
    std::fs::write(folder.path().join("soup.svg"), svg.bytes).unwrap();
    std::fs::write(folder.path().join("metrics"), server.get("/metrics").ok().bytes).unwrap();
    shell(&folder, "xmllint --noout soup.svg; promtool check metrics <metrics; ! grep EOF metrics");
}
