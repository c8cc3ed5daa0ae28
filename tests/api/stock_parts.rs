//! Each test shows why a stock part of actix or serde is not used. When one fails, Parlor's own part may be able to go.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, ThreadId};

use actix_web::dev::Decompress;
use actix_web::error::PayloadError;
use actix_web::http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, ContentEncoding};
use actix_web::middleware::{Compress, NormalizePath};
use actix_web::test::{TestRequest, call_and_read_body, call_service, init_service};
use actix_web::web::{self, Bytes, Json};
use actix_web::{App, FromRequest, HttpRequest, HttpResponse, HttpServer, get};
use futures_util::{FutureExt, StreamExt, stream};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

#[get("/path")]
async fn echo_path(request: HttpRequest) -> String {
    request.path().to_owned()
}

#[actix_web::test]
async fn the_json_extractor_parses_on_the_http_worker() {
    struct ParsedOn(ThreadId);

    impl<'de> Deserialize<'de> for ParsedOn {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Vec::<u64>::deserialize(deserializer).map(|_| Self(thread::current().id()))
        }
    }

    let (request, mut payload) = TestRequest::post().set_json(vec![0; 100_000]).to_http_parts();
    let parsed = Json::<ParsedOn>::from_request(&request, &mut payload).await.unwrap();
    assert_eq!(parsed.0.0, thread::current().id());
}

#[test]
fn serde_stops_at_the_first_error_and_names_a_rust_type() {
    #[derive(Debug, Deserialize)]
    #[expect(dead_code, reason = "it is never read successfully")]
    struct Size {
        width: u32,
        height: u32,
    }

    let message = serde_json::from_str::<Size>(r#"{"width": "wide", "height": "tall"}"#).unwrap_err().to_string();
    assert!(message.contains("wide") && message.contains("u32") && !message.contains("tall"), "{message}");
}

#[test]
fn a_flattened_field_cannot_stay_unparsed() {
    #[derive(Deserialize)]
    struct Start {
        grid: Box<RawValue>,
    }

    #[derive(Deserialize)]
    struct Step {
        #[serde(flatten)]
        start: Start,
    }

    let request = r#"{"grid": [[0]]}"#;
    assert_eq!(serde_json::from_str::<Start>(request).unwrap().grid.get(), "[[0]]");
    assert!(serde_json::from_str::<Step>(request).map(|step| step.start.grid).is_err());
}

#[actix_web::test]
async fn decompress_cannot_be_stopped_on_input_that_unpacks_to_nothing() {
    const CHUNKS: usize = 1000;
    let gzip_header = Bytes::from_static(&[0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
    let empty_blocks = Bytes::from([0, 0, 0, 0xff, 0xff].repeat(100));
    let taken = AtomicUsize::new(0);
    let chunks = stream::iter([gzip_header]).chain(stream::repeat(empty_blocks).take(CHUNKS)).chain(stream::pending());
    let body = chunks.inspect(|_| _ = taken.fetch_add(1, Ordering::Relaxed)).map(Ok::<_, PayloadError>);

    assert!(Decompress::new(body, ContentEncoding::Gzip).next().now_or_never().is_none());
    assert_eq!(taken.load(Ordering::Relaxed), 1 + CHUNKS, "one poll reads all that has arrived");
}

#[actix_web::test]
async fn compress_gzips_a_response_of_five_bytes() {
    let app = init_service(App::new().wrap(Compress::default()).service(echo_path)).await;
    let request = TestRequest::with_uri("/path").insert_header((ACCEPT_ENCODING, "gzip"));
    assert_eq!(call_service(&app, request.to_request()).await.headers().get(CONTENT_ENCODING).unwrap(), "gzip");
}

#[actix_web::test]
async fn normalize_path_hides_the_trailing_slash() {
    let app = init_service(App::new().wrap(NormalizePath::trim()).service(echo_path)).await;
    assert_eq!(call_and_read_body(&app, TestRequest::with_uri("/path/").to_request()).await, "/path");
}

#[actix_web::test]
async fn a_chunked_body_that_is_refused_is_read_to_its_end() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let refuse = async |_: web::Payload| HttpResponse::PayloadTooLarge().finish();
    let app = move || App::new().service(echo_path).route("/upload", web::post().to(refuse));
    let server = HttpServer::new(app).workers(1).disable_signals();
    actix_web::rt::spawn(server.listen(listener).unwrap().run());

    let statuses = web::block(move || {
        let mut connection = TcpStream::connect(address).unwrap();
        let lines = BufReader::new(connection.try_clone().unwrap()).lines().map_while(Result::ok);
        let mut statuses = lines.filter(|line| line.starts_with("HTTP/"));
        connection.write_all(b"POST /upload HTTP/1.1\r\nHost: test\r\nTransfer-Encoding: chunked\r\n\r\n").unwrap();
        let refusal = statuses.next();
        connection.write_all(&b"1\r\na\r\n".repeat(100_000)).unwrap();
        connection.write_all(b"0\r\n\r\nGET /path HTTP/1.1\r\nHost: test\r\n\r\n").unwrap();
        [refusal, statuses.next()].map(Option::unwrap_or_default)
    });
    assert_eq!(statuses.await.unwrap(), ["HTTP/1.1 413 Payload Too Large", "HTTP/1.1 200 OK"]);
}
