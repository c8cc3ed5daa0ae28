//! Gives any bytes to every reader of users' text. A panic, an overflow or a slow input is a finding.
//!
//! The readers are private to Parlor, so their source is compiled in here.

#![no_main]

#[path = "../../src/engines/mod.rs"]
#[expect(dead_code, reason = "little but the readers and the solver is called")]
mod engines;
#[path = "../../src/api/extract/gunzip.rs"]
mod gunzip;

use engines::budget::{Allowance, Budget};
use engines::grid::GridText;
use engines::life::any_rule::AnyRule;
use engines::life::area::DenseLimit;
use engines::life::setup::Setup;
use engines::life::states::rule::table::{self, RuleTable};
use engines::mines::solver::{Solution, SolveError};
use engines::{life, mines};
use gunzip::Unpacked;

/// Small, so that any input that takes long has got round the budget.
const ALLOWANCE: Allowance = Allowance { work: 2_000_000, engine_bytes: 16 << 20, response_bytes: 16 << 20 };

fn budget() -> Budget<'static> {
    Budget::new(ALLOWANCE, None)
}

/// Random bytes are seldom gzip, so they also get a gzip header, to reach the blocks behind it.
fn unpack(bytes: &[u8]) {
    const GZIP_HEADER: &[u8] = &[0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 3];
    const MOST_UNPACKED_BYTES: usize = 100_000;
    for body in [bytes, &[GZIP_HEADER, bytes].concat()] {
        let Ok(unpacked) = Unpacked::new(body, false, |_| false, MOST_UNPACKED_BYTES, &mut budget()) else { continue };
        assert!(!unpacked.was_packed() || unpacked.bytes.len() <= MOST_UNPACKED_BYTES);
    }
}

/// What is read is also run, since the engines trust that a tree is whole and that every state is the rule's.
fn read_life(sent: &GridText) {
    let text = &sent.text;
    let budget = &mut budget();
    let (pattern, file) = table::split_off(text);
    let Ok(table) = file.map(|file| RuleTable::read(file, text, budget)).transpose() else { return };
    let setup = Setup { table, ..Setup::default() };
    let Ok(file) = life::formats::read(&GridText { text: pattern.into(), ..*sent }, setup.callers_rule(), budget)
    else {
        return;
    };
    let Ok(mut universe) = setup.build(file.pattern, DenseLimit { cells: 1 << 16, side: 1 << 10 }, budget) else {
        return;
    };
    if universe.advance(3, budget).is_ok() {
        _ = universe.any_cells(budget);
    }
}

fn read_boards(text: &GridText) {
    _ = mines::formats::read(text, &mut budget());
    let Ok(stated) = mines::formats::position::read(text, &mut budget()) else { return };
    let a_sixth = stated.position.size().cells() / 6;
    for total in [stated.mines, Some(a_sixth)] {
        let Ok(solution) = Solution::of(&stated.position, total, &mut budget()) else { continue };
        if let Some((probabilities, total)) = solution.probabilities().zip(total) {
            assert!((probabilities.sum::<f64>() - total as f64).abs() < 1e-6);
        }
        let advice = solution.advice(&mut budget());
        assert!(!matches!(advice, Err(SolveError::Clash(_) | SolveError::WrongTotal { .. })));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    unpack(bytes);
    let text = &String::from_utf8_lossy(bytes);
    if let Ok(rule) = AnyRule::parse(text, None) {
        assert!(AnyRule::parse(&rule.to_string(), None).is_ok_and(|again| again.to_string() == rule.to_string()));
    }
    _ = life::rule::suffix::parse(text);
    _ = mines::formats::mbf::fits(bytes);
    _ = mines::formats::mbf::read(bytes, &mut budget());
    for is_array in [false, true] {
        let sent = GridText { text: text.clone(), is_array };
        read_life(&sent);
        read_boards(&sent);
    }
});
