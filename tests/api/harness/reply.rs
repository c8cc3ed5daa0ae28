use std::io::Write;

use serde_json::Value;
use ureq::http::HeaderMap;

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }

    /// Empty when there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert!((200..300).contains(&self.status), "{} {}", self.status, self.text());
        self
    }

    /// The body of a success.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_slice(&self.ok().bytes).unwrap()
    }

    /// Checks the shape that every error has.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, "application/problem+json"),
            "{:.300}",
            self.text()
        );
        let problem: Value = serde_json::from_slice(&self.bytes).unwrap();
        assert_eq!(
            (problem["code"].as_str(), problem["status"].as_u64()),
            (Some(code), Some(status.into())),
            "{problem}"
        );
        assert_eq!(problem["request_id"], self.header("x-request-id"));
        assert!(self.bytes.len() < 8000 && problem["title"].is_string() && problem["detail"].is_string(), "{problem}");
        problem
    }

    /// Checks the pointers or parameters that an `invalid_request` blames, in any order.
    #[track_caller]
    pub fn blames(&self, expected: &[&str]) -> &Self {
        let problem = self.problem(422, "invalid_request");
        let places = problem["errors"].as_array().unwrap().iter();
        let mut places: Vec<_> =
            places.map(|error| error["pointer"].as_str().or(error["parameter"].as_str()).unwrap()).collect();
        let mut expected = expected.to_vec();
        places.sort_unstable();
        expected.sort_unstable();
        assert_eq!(places, expected, "{problem}");
        self
    }

    #[track_caller]
    pub fn mentions(&self, words: &str) -> &Self {
        assert!(self.text().contains(words), "{words:?} is not in {:.600}", self.text());
        self
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
