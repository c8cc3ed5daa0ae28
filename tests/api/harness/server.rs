use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Database, Reply, document};

/// The binary, with none of the caller's settings.
pub fn command(database_url: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.env_clear().envs([("DATABASE_URL", database_url), ("PARLOR_PORT", "0")]);
    command
}

/// Waits for what another process is about to do. The deadline only ends a test that has failed.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// What a command that must fail says, which must be one line.
#[track_caller]
pub fn last_words(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let words = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!output.status.success() && words.lines().count() == 1, "{words}");
    words
}

fn new_agent() -> ureq::Agent {
    let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).allow_non_standard_methods(true);
    config.timeout_global(Some(Duration::from_secs(120))).build().into()
}

pub struct Server {
    pub address: String,
    process: Child,
    log: Arc<Mutex<String>>,
    agent: ureq::Agent,
    own_database: Option<Database>,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(settings: &[(&str, &str)]) -> Self {
        let database = Database::fresh();
        let mut server = Self::spawn(command(&database.url).envs(settings.iter().copied()));
        server.own_database = Some(database);
        server
    }

    pub fn on(database: &Database) -> Self {
        Self::spawn(&mut command(&database.url))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut log = String::new();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut first_lines = lines.by_ref().inspect(|line| log += &format!("{line}\n"));
        let greeting = first_lines.find(|line| line.contains("is listening on")).expect("the server did not start");
        let address = greeting.split("http://").nth(1).unwrap().split(';').next().unwrap().to_owned();
        let log = Arc::new(Mutex::new(log));
        let written = log.clone();
        std::thread::spawn(move || lines.for_each(|line| *written.lock().unwrap() += &(line + "\n")));
        Self { address, process, log, agent: new_agent(), own_database: None }
    }

    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Reply, ureq::Error> {
        let request = ureq::http::Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let (head, body) = self.agent.run(request.body(body)?)?.into_parts();
        let bytes = body.into_with_config().limit(u64::MAX).read_to_vec()?;
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, bytes })
    }

    pub fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: impl AsRef<[u8]>) -> Reply {
        self.try_send(method, path, headers, body.as_ref()).unwrap()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    /// Sends plain JSON. If it is accepted, it must fit the OpenAPI document, and so must its response.
    #[track_caller]
    pub fn send_json(&self, method: &str, path: &str, body: &Value) -> Reply {
        let reply = self.send(method, path, &[("content-type", "application/json")], body.to_string());
        document::check_exchange(method, path, body, &reply);
        reply
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.send_json("POST", path, body)
    }

    /// For a generous spelling, such as `"Torus"`, which the document does not promise.
    pub fn post_loosely(&self, path: &str, body: &Value) -> Reply {
        self.send("POST", path, &[("content-type", "application/json")], body.to_string())
    }

    pub fn post_file(&self, path: &str, file: impl AsRef<[u8]>) -> Reply {
        self.send("POST", path, &[("content-type", "text/plain")], file)
    }

    /// Sends a POST that claims `length` bytes, and leaves the connection to the caller.
    pub fn begin_post(&self, path: &str, length: usize, body: &str) -> TcpStream {
        self.begin(format!(
            "POST {path} HTTP/1.1\r\nHost: parlor\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    }

    /// Sends these bytes as they are, and leaves the connection to the caller.
    pub fn begin(&self, request: impl AsRef<[u8]>) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(request.as_ref()).unwrap();
        stream
    }

    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    pub fn metric(&self, name: &str) -> f64 {
        let text = self.get("/metrics").ok().text();
        let value = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok());
        value.unwrap_or_else(|| panic!("there is no metric {name}"))
    }

    /// The most resident memory that the process has had. Linux only.
    pub fn peak_mebibytes(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn signal(&self, name: &str) {
        assert!(Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.id())]).status().unwrap().success());
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.process.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
