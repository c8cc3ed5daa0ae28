//! Larger than Life: births and survivals by the number of live cells within a range.

use std::fmt;
use std::ops::RangeInclusive;

use crate::engines::life::rule::{LargerError, MOST_RANGE, MOST_STATES, RuleError};
use crate::engines::text::Excerpt;

/// Ascending, with gaps between them.
pub type Counts = Vec<RangeInclusive<u32>>;

/// The neighbourhoods that Golly has and Parlor does not, by the sign after `N`.
const OTHER_NEIGHBOURHOODS: [(char, &str); 15] = [
    ('+', "cross"),
    ('X', "saltire"),
    ('*', "star"),
    ('#', "hash"),
    ('2', "Euclidean"),
    ('B', "checkerboard"),
    ('D', "aligned checkerboard"),
    ('H', "hexagonal"),
    ('3', "tripod"),
    ('A', "asterisk"),
    ('L', "triangular"),
    ('G', "Gaussian"),
    ('@', "custom"),
    ('W', "weighted"),
    ('F', "far"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Square,
    Diamond,
    Circle,
}

impl Shape {
    fn letter(self) -> char {
        match self {
            Self::Square => 'M',
            Self::Diamond => 'N',
            Self::Circle => 'C',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    Mcell { counts_itself: bool },
    Hrot,
}

#[derive(Debug, PartialEq, Eq)]
pub struct LargerThanLife {
    pub range: usize,
    pub states: usize,
    pub shape: Shape,
    pub birth: Counts,
    survival: Counts,
    notation: Notation,
}

impl LargerThanLife {
    /// How far the neighbourhood reaches up and down, in each of its columns from west to east.
    pub fn column_reaches(&self) -> impl Iterator<Item = usize> {
        let range = self.range;
        (0..=2 * range).map(move |column| column.abs_diff(range)).map(move |distance| match self.shape {
            Shape::Square => range,
            Shape::Diamond => range - distance,
            Shape::Circle => (range * range + range - distance * distance).isqrt(),
        })
    }

    /// The cells of the neighbourhood, with the cell itself.
    pub fn cells(&self) -> u32 {
        self.column_reaches().map(|reach| 2 * reach as u32 + 1).sum()
    }

    /// The counts at which a cell survives, with the cell itself counted.
    pub fn survival_with_itself(&self) -> Counts {
        let more = u32::from(!self.counts_itself());
        self.survival.iter().map(|counts| counts.start() + more..=counts.end() + more).collect()
    }

    fn counts_itself(&self) -> bool {
        self.notation == Notation::Mcell { counts_itself: true }
    }
}

/// `text` has no spaces. It is `None` if the text is in none of this family's notations.
pub fn parse(text: &str) -> Result<Option<LargerThanLife>, RuleError> {
    let plain = text.to_ascii_uppercase();
    let parts: Vec<&str> = plain.split(',').collect();
    let rule = match parts[..] {
        [range, birth_from, birth_to, survival_from, survival_to] if parts.iter().all(|part| is_number(part)) => {
            from_parts(&[
                &format!("R{range}"),
                "C0",
                "M1",
                &format!("S{survival_from}..{survival_to}"),
                &format!("B{birth_from}..{birth_to}"),
            ])
        }
        [range, _, ..] if range.strip_prefix('R').is_some_and(is_number) => from_parts(&parts),
        _ => return Ok(None),
    };
    match rule {
        Ok(rule) if rule.states > MOST_STATES => Err(RuleError::StatesOutOfRange(Excerpt::of(text))),
        Ok(rule) => Ok(Some(rule)),
        Err(error) => Err(RuleError::LargerThanLife(Excerpt::of(text), error)),
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number too large to hold is over every limit anyway.
fn number(text: &str) -> Result<u32, LargerError> {
    if is_number(text) { Ok(text.parse().unwrap_or(u32::MAX)) } else { Err(LargerError::Notation) }
}

fn from_parts(parts: &[&str]) -> Result<LargerThanLife, LargerError> {
    let (shape, parts) = match parts {
        [before @ .., last] if last.starts_with('N') => (read_shape(&last[1..])?, before),
        _ => (Shape::Square, parts),
    };
    let [range, states, rest @ ..] = parts else { return Err(LargerError::Notation) };
    let range = number(&range[1..])? as usize;
    let states = number(states.strip_prefix('C').ok_or(LargerError::Notation)?)?.max(2) as usize;
    if !(1..=MOST_RANGE).contains(&range) {
        return Err(LargerError::Range);
    }
    let (notation, lists) = match rest {
        [middle @ ("M0" | "M1"), lists @ ..] => (Notation::Mcell { counts_itself: *middle == "M1" }, lists),
        lists => (Notation::Hrot, lists),
    };
    let first_birth = lists.iter().position(|part| part.starts_with('B')).ok_or(LargerError::Notation)?;
    let survival = read_counts('S', &lists[..first_birth])?;
    let birth = read_counts('B', &lists[first_birth..])?;
    if notation != Notation::Hrot && (survival.len() != 1 || birth.len() != 1) {
        return Err(LargerError::Notation);
    }
    let rule = LargerThanLife { range, states, shape, birth, survival, notation };
    let most = rule.cells() - u32::from(!rule.counts_itself());
    if rule.birth.iter().chain(&rule.survival).any(|counts| *counts.end() > most) {
        return Err(LargerError::CountTooHigh(most));
    }
    Ok(rule)
}

fn read_shape(signs: &str) -> Result<Shape, LargerError> {
    let shapes = [Shape::Square, Shape::Diamond, Shape::Circle];
    shapes.into_iter().find(|shape| signs.chars().eq([shape.letter()])).ok_or_else(|| {
        let other = OTHER_NEIGHBOURHOODS.iter().find(|&&(sign, _)| signs.starts_with(sign));
        other.map_or(LargerError::Notation, |&(_, name)| LargerError::OtherNeighbourhood(name))
    })
}

/// Reads a list such as `S0`, `7-12`, `27`, in any order.
fn read_counts(letter: char, parts: &[&str]) -> Result<Counts, LargerError> {
    let first = parts.first().and_then(|first| first.strip_prefix(letter)).ok_or(LargerError::Notation)?;
    let mut listed = Vec::new();
    for part in [first].iter().chain(&parts[1..]).filter(|part| !part.is_empty()) {
        let (from, to) = part.split_once("..").or(part.split_once('-')).unwrap_or((part, part));
        listed.push((number(from)?, number(to)?));
    }
    listed.sort_unstable();
    let mut counts = Counts::new();
    for (from, to) in listed {
        match counts.last_mut() {
            _ if from > to => return Err(LargerError::Backwards),
            Some(last) if from <= last.end().saturating_add(1) => *last = *last.start()..=to.max(*last.end()),
            _ => counts.push(from..=to),
        }
    }
    Ok(counts)
}

impl fmt::Display for LargerThanLife {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, states, shape, notation, .. } = *self;
        let spell = |counts: &RangeInclusive<u32>| match (notation, counts.start(), counts.end()) {
            (Notation::Mcell { .. }, from, to) => format!("{from}..{to}"),
            (Notation::Hrot, from, to) if from == to => from.to_string(),
            (Notation::Hrot, from, to) => format!("{from}-{to}"),
        };
        let [survival, birth] =
            [&self.survival, &self.birth].map(|list| list.iter().map(spell).collect::<Vec<_>>().join(","));
        let letter = shape.letter();
        match notation {
            Notation::Mcell { counts_itself } => {
                let states = if states == 2 { 0 } else { states };
                write!(f, "R{range},C{states},M{},S{survival},B{birth},N{letter}", u8::from(counts_itself))
            }
            Notation::Hrot if shape == Shape::Square => write!(f, "R{range},C{states},S{survival},B{birth}"),
            Notation::Hrot => write!(f, "R{range},C{states},S{survival},B{birth},N{letter}"),
        }
    }
}
