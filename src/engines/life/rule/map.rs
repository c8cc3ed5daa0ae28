//! `MAP` rules: the table of next states, in base64.

use std::fmt;

use base64::Engine;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;

use super::neighbours::{Arrangements, Neighbourhood, Neighbours};
use super::{Rule, Spelling};

pub const PREFIX: &str = "MAP";

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

// The nine cells as bits: the neighbours, and the cell itself above them.
const C: u16 = 1 << 8;
const NW: u16 = 1 << 7;
const N: u16 = 1 << 6;
const NE: u16 = 1 << 5;
const W: u16 = 1 << 4;
const E: u16 = 1 << 3;
const SW: u16 = 1 << 2;
const S: u16 = 1 << 1;
const SE: u16 = 1;

/// The cells that make an index into the table, highest bit first.
fn index_cells(neighbourhood: Neighbourhood) -> &'static [u16] {
    match neighbourhood {
        Neighbourhood::Moore => &[NW, N, NE, W, C, E, SW, S, SE],
        Neighbourhood::Hexagonal => &[S, SE, W, C, E, NW, N],
        Neighbourhood::VonNeumann => &[N, W, C, E, S],
    }
}

fn table_bytes(neighbourhood: Neighbourhood) -> usize {
    (1 << index_cells(neighbourhood).len()) / 8
}

/// Each state of the nine cells, with the byte and the bit that hold its next state.
fn entries(neighbourhood: Neighbourhood) -> impl Iterator<Item = (bool, Neighbours, usize, u8)> {
    let order = index_cells(neighbourhood);
    (0..2 * C).map(move |cells| {
        let index = order.iter().fold(0, |index, cell| index * 2 + usize::from(cells & cell != 0));
        (cells & C != 0, cells as Neighbours, index / 8, 0x80 >> (index % 8))
    })
}

pub fn has_prefix(text: &str) -> bool {
    text.get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX))
}

/// `text` has no spaces.
pub fn parse(text: &str) -> Option<Rule> {
    let symbols = text.get(PREFIX.len()..).filter(|_| has_prefix(text))?;
    let symbols = symbols.strip_suffix("==").unwrap_or(symbols);
    let table = BASE64.decode(symbols).ok()?;
    let neighbourhood = Neighbourhood::ALL.into_iter().find(|&one| table_bytes(one) == table.len())?;
    let mut birth = Arrangements::NONE;
    let mut survival = Arrangements::NONE;
    for (alive, neighbours, byte, bit) in entries(neighbourhood) {
        if table[byte] & bit != 0 {
            let arrangements = if alive { &mut survival } else { &mut birth };
            arrangements.insert(neighbours);
        }
    }
    let last_character = symbols.bytes().last()?;
    Some(Rule::new(birth, survival, Spelling::Map { neighbourhood, last_character }))
}

/// In Generations, Golly orders a hexagonal table NW N W C E S SE. This turns a rule that was read in one order into
/// the rule that the same text means in the other. Every other rule stays as it is.
pub fn in_other_hexagonal_order(rule: Rule) -> Rule {
    if !matches!(rule.spelling, Spelling::Map { neighbourhood: Neighbourhood::Hexagonal, .. }) {
        return rule;
    }
    let exchanged = |neighbours: Neighbours| {
        let moves = [(NW, S), (S, NW), (N, SE), (SE, N), (W, W), (E, E)].into_iter();
        moves.filter(|&(from, _)| u16::from(neighbours) & from != 0).map(|(_, to)| to as Neighbours).sum()
    };
    let [birth, survival] = [false, true].map(|alive| {
        let mut arrangements = Arrangements::NONE;
        (0..=Neighbours::MAX)
            .filter(|&around| rule.next(alive, exchanged(around)))
            .for_each(|around| arrangements.insert(around));
        arrangements
    });
    Rule::new(birth, survival, rule.spelling)
}

pub fn write(rule: &Rule, neighbourhood: Neighbourhood, last_character: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut table = vec![0; table_bytes(neighbourhood)];
    for (alive, neighbours, byte, bit) in entries(neighbourhood) {
        if rule.next(alive, neighbours) {
            table[byte] |= bit;
        }
    }
    let mut symbols = BASE64.encode(table);
    symbols.pop();
    write!(f, "{PREFIX}{symbols}{}", char::from(last_character))
}
