//! Runs the commands of the README and the manual, and compares what they print with what the pages show.

#![expect(clippy::unwrap_used, reason = "test helpers fail by panicking")]

#[path = "api/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the API tests use the rest")]
mod harness;

use std::path::Path;
use std::process::Command;

use harness::Server;
use serde_json::Value;

const ADDRESS: &str = "localhost:8080";
const END_OF_OUTPUT: &str = "<end of output>";

/// These differ from run to run, so only their types are compared.
const CHANGING: [&str; 9] = [
    "created_at",
    "started_at",
    "ended_at",
    "closed_at",
    "milliseconds",
    "best_milliseconds",
    "three_bv_per_second",
    "token",
    "request_id",
];

struct Block<'a> {
    language: &'a str,
    text: &'a str,
}

/// Each block of commands that calls Parlor, and the block after it if that shows its output.
fn examples(page: &str) -> Vec<(&str, Option<Block<'_>>)> {
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let mut blocks = fenced.map(|(language, text)| Block { language, text }).peekable();
    let mut examples = Vec::new();
    while let Some(block) = blocks.next() {
        if block.language == "sh" && block.text.contains(ADDRESS) {
            examples.push((block.text, blocks.next_if(|next| ["json", "text"].contains(&next.language))));
        }
    }
    examples
}

fn masked(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(masked).collect(),
        Value::Object(fields) => {
            let mask = |(name, value): (String, Value)| match value {
                Value::String(_) if CHANGING.contains(&name.as_str()) => (name, "".into()),
                Value::Number(_) if CHANGING.contains(&name.as_str()) => (name, 0.into()),
                other => (name, masked(other)),
            };
            fields.into_iter().map(mask).collect()
        }
        other => other,
    }
}

/// Runs a page's commands in one shell, on a new server. Returns how many outputs were compared.
fn check_page(path: &Path) -> usize {
    let page = std::fs::read_to_string(path).unwrap();
    let key = page.split_once("`PARLOR_API_KEYS=").and_then(|(_, rest)| rest.split('`').next());
    let server = Server::with(&[("PARLOR_API_KEYS", key.unwrap_or_default())]);
    let examples = examples(&page);
    let commands: Vec<&str> = examples.iter().map(|&(commands, _)| commands).collect();
    let script = commands.join(&format!("echo -n '{END_OF_OUTPUT}'\n")).replace(ADDRESS, &server.address);

    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("bash");
    let run =
        shell.args(["-e", "-o", "pipefail", "-c", &script]).env("no_proxy", "*").current_dir(&folder).output().unwrap();
    assert!(run.status.success(), "{}: {}", path.display(), String::from_utf8_lossy(&run.stderr));
    for file in std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        let is_a_problem = String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains("about:blank");
        assert!(!is_a_problem, "{}: an error was saved as {}", path.display(), file.display());
    }

    let printed = String::from_utf8(run.stdout).unwrap();
    let json = |text: &str| masked(serde_json::from_str(text).unwrap());
    for ((commands, shown), output) in examples.iter().zip(printed.split(END_OF_OUTPUT)) {
        match shown {
            Some(Block { language: "json", text }) => assert_eq!(json(output), json(text), "{commands}"),
            Some(Block { text, .. }) => assert_eq!(output, *text, "{commands}"),
            None => assert_eq!(output, "", "{commands}"),
        }
    }
    examples.iter().filter(|(_, shown)| shown.is_some()).count()
}

#[test]
fn the_readme_shows_real_responses() {
    assert!(check_page(Path::new("README.md")) >= 6);
}

#[test]
fn the_manual_shows_real_responses() {
    let files = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    assert!(pages.map(|page| check_page(&page)).sum::<usize>() >= 30);
}
