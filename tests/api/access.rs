//! Keys, CORS and the guard against foreign pages.

use crate::beginner;
use crate::harness::{Database, Server, command, last_words};

#[test]
fn with_keys_set_the_games_and_metrics_need_one() {
    let server = Server::with(&[("PARLOR_API_KEYS", "first, second")]);
    let status = |value: &str| server.send("GET", "/boards", &[("authorization", value)], "").status;
    assert_eq!(["Bearer first", "bearer  second"].map(status), [200; 2]);
    assert_eq!(
        ["Bearer firs", "Bearer firstt", "Bearer ", "first", "Basic first", "Bearer first, second"].map(status),
        [401; 6]
    );
    for (method, path) in [("GET", "/boards"), ("GET", "/boards/1/layout"), ("POST", "/life/step"), ("GET", "/metrics")]
    {
        let reply = server.send(method, path, &[], "");
        reply.problem(401, "unauthorized");
        assert_eq!(reply.header("www-authenticate"), "Bearer");
    }
    for path in
        ["/", "/docs", "/docs/", "/docs/swagger-ui.css", "/assets/app.js", "/openapi.json", "/healthz", "/readyz"]
    {
        server.get(path).ok();
    }
}

#[test]
fn no_spelling_of_a_path_gets_round_the_key() {
    let server = Server::with(&[("PARLOR_API_KEYS", "key")]);
    for path in [
        "/boards/",
        "//boards",
        "/%62oards",
        "/%62oards/",
        "/%6detrics",
        "/%2562oards",
        "/BOARDS",
        "/./boards",
        "/boards;a",
        "/docs/../boards",
        "/docs/..%2fboards",
        "/assets/%2e%2e/boards",
        "/boards%2frecent",
        "/boards?/healthz",
    ] {
        assert!([401, 404].contains(&server.get(path).status), "{path}");
    }
}

#[test]
fn listed_origins_may_call_and_read_the_headers_they_need() {
    let server = Server::with(&[
        ("PARLOR_CORS_ORIGINS", "https://a.example, HTTPS://B.example:443/"),
        ("PARLOR_API_KEYS", "key"),
    ]);
    let preflight = |origin| {
        let asked = [("access-control-request-method", "POST"), ("access-control-request-headers", "idempotency-key")];
        server.send("OPTIONS", "/boards", &[("origin", origin), asked[0], asked[1]], "")
    };
    let allowed = preflight("https://b.example").ok();
    assert_eq!(allowed.header("access-control-allow-origin"), "https://b.example");
    assert!(allowed.header("access-control-allow-headers").contains("idempotency-key"));
    let refused = preflight("https://a.example.evil.example");
    refused.problem(403, "forbidden_origin");
    assert_eq!(refused.header("access-control-allow-origin"), "");

    for (key, status) in [("Bearer key", 201), ("Bearer wrong", 401)] {
        let reply = server.send(
            "POST",
            "/boards",
            &[("origin", "https://a.example"), ("authorization", key)],
            beginner().to_string(),
        );
        assert_eq!((reply.status, reply.header("access-control-allow-origin")), (status, "https://a.example"));
        assert!(reply.header("vary").contains("Origin"));
        let exposed = reply.header("access-control-expose-headers");
        assert!(["location", "etag", "retry-after", "x-request-id"].iter().all(|name| exposed.contains(name)));
    }
}

#[test]
fn a_foreign_page_cannot_change_boards() {
    let server = Server::start();
    let from = |origin: &str, method, path| server.send(method, path, &[("origin", origin)], beginner().to_string());
    from(&format!("http://{}", server.address), "POST", "/boards").ok();
    for origin in ["https://evil.example", "null", "http://127.0.0.1:1"] {
        for (method, path) in [("POST", "/boards"), ("POST", "/%62oards/"), ("DELETE", "/boards/1")] {
            from(origin, method, path).problem(403, "forbidden_origin");
        }
    }
    assert_eq!(from("https://evil.example", "POST", "/boards/preview").ok().header("access-control-allow-origin"), "");
    assert_eq!(server.get("/boards").json()["items"].as_array().unwrap().len(), 1);
}

#[test]
fn with_no_keys_it_refuses_to_serve_strangers_unless_told_to() {
    for exposure in [("PARLOR_HOST", "0.0.0.0"), ("PARLOR_PUBLIC_URL", "https://games.example")] {
        let database = Database::sqlite();
        let words = last_words(command(&database.url).envs([exposure, ("PARLOR_NO_AUTH", "false")]));
        assert!(words.contains("PARLOR_API_KEYS") && words.contains("PARLOR_NO_AUTH"), "{words}");
        assert!(!database.sqlite_file().exists());
        for remedy in [("PARLOR_API_KEYS", "key"), ("PARLOR_NO_AUTH", "true"), ("PARLOR_NO_AUTH", "1")] {
            Server::with(&[exposure, remedy]).get("/healthz").ok();
        }
    }
    for local in ["http://localhost:8080", "http://games.localhost", "http://127.0.0.1/parlor", "http://[::1]"] {
        Server::with(&[("PARLOR_PUBLIC_URL", local)]).get("/boards").ok();
    }
}

#[test]
fn the_compose_file_needs_no_set_up_but_excuses_only_its_listening_address() {
    let service = include_str!("../../docker-compose.yml").split("depends_on").next().unwrap();
    let settings =
        service.lines().filter_map(|line| line.trim().split_once(": ")).filter(|(name, _)| name.starts_with("PARLOR_"));
    // A value is either plain, or `${NAME:-default}`.
    let defaults = settings.map(|(name, value)| (name, value.rsplit(":-").next().unwrap().trim_matches(['"', '}'])));
    let environment: Vec<_> = defaults.chain([("PARLOR_HOST", "0.0.0.0")]).collect();
    Server::with(&environment).get("/boards").ok();

    let public = ("PARLOR_PUBLIC_URL", "https://games.example/parlor");
    let words = last_words(command(&Database::sqlite().url).envs(environment).envs([public]));
    assert!(words.contains("games.example") && words.contains("PARLOR_API_KEYS"), "{words}");
}

#[test]
fn with_no_keys_a_name_that_a_stranger_could_own_is_refused() {
    let server = Server::with(&[("PARLOR_PUBLIC_URL", "https://games.example/parlor"), ("PARLOR_NO_AUTH", "true")]);
    let ask = |host, path| server.send("GET", path, &[("host", host)], "");
    for host in [
        "localhost:8080",
        "App.LocalHost",
        "[::1]:8080",
        "[::ffff:192.0.2.1]",
        "127.1",
        "192.0.2.1",
        "parlor:8080",
        "GAMES.example:443",
    ] {
        ask(host, "/boards").ok();
    }
    for host in ["other.example", "other.example.:80", "localhost.other.example", "127.0.0.1.other.example", "io."] {
        for path in ["/boards", "/", "/openapi.json", "/metrics", "/nothing"] {
            ask(host, path).mentions("PARLOR_PUBLIC_URL").problem(403, "forbidden_host");
        }
        ask(host, "/healthz").ok();
        ask(host, "/readyz").ok();
    }
    let behind_a_proxy = [("host", "127.0.0.1:8080"), ("origin", "https://games.example")];
    server.send("POST", "/boards", &behind_a_proxy, beginner().to_string()).ok();
}

#[test]
fn with_keys_any_name_is_parlors_own() {
    let headers = [("host", "other.test"), ("origin", "http://other.test"), ("authorization", "Bearer key")];
    Server::with(&[("PARLOR_API_KEYS", "key")]).send("POST", "/boards", &headers, beginner().to_string()).ok();
}

#[test]
fn the_public_url_goes_before_locations_and_into_the_document() {
    let server = Server::with(&[("PARLOR_PUBLIC_URL", "https://games.example/parlor/"), ("PARLOR_NO_AUTH", "true")]);
    assert_eq!(server.post("/boards", &beginner()).header("location"), "/parlor/boards/1");
    assert_eq!(server.get("/openapi.json").json()["servers"][0]["url"], "https://games.example/parlor");
}

#[test]
fn a_listed_origin_may_send_any_header() {
    let server = Server::with(&[("PARLOR_CORS_ORIGINS", "https://a.example")]);
    let headers = [
        ("origin", "https://a.example"),
        ("access-control-request-method", "DELETE"),
        ("access-control-request-headers", "baggage,cache-control"),
    ];
    let allowed = server.send("OPTIONS", "/boards/1", &headers, "").ok();
    assert!(allowed.header("access-control-allow-headers").ends_with("baggage,cache-control"));
    assert!(allowed.header("access-control-allow-methods").contains("DELETE"));
}
