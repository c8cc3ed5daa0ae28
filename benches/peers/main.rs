//! Parlor beside its peers, each ratio from one run. `benches/run` installs them and starts this.

#![expect(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a benchmark that cannot run should stop")]

mod boards;
mod budget;
#[path = "../../tests/api/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
mod harness;
mod life;
mod lifelib;
mod limits;
mod measure;
mod pictures;
mod ranks;
mod service;
mod solver;
mod states;
mod storage;
mod sweeper;

/// The bare actix server that Parlor is compared with runs in this process, and gets the same allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const GROUPS: &[(&str, fn())] = &[
    ("bounded", life::bounded),
    ("plane", life::plane),
    ("torus", lifelib::torus),
    ("lifelib", lifelib::run),
    ("soups", lifelib::soups),
    ("states", states::run),
    ("pictures", pictures::run),
    ("boards", boards::run),
    ("grades", boards::grades),
    ("solver", solver::positions),
    ("games", solver::games),
    ("service", service::throughput),
    ("storage", storage::rates),
    ("latencies", storage::latencies),
    ("ranks", ranks::run),
    ("crowd", service::crowd),
    ("limits", limits::worst_case_requests),
    ("scaling", limits::scaling),
    ("budget", budget::run),
];

fn main() {
    harness::document::IS_CHECKING.store(false, std::sync::atomic::Ordering::Relaxed);
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    println!("Vector instructions: {}", measure::vector_instructions());
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|group| group == name) {
            println!("\n## {name}\n");
            run();
        }
    }
}
