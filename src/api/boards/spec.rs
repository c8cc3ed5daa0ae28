//! The fields that say which board to make, and making it.

use serde_json::value::RawValue;

use super::source::{DesignFields, SizeFields, cell_on};
use crate::api::error::ApiError;
use crate::api::extract::{Fields, Input, JsonOrFile};
use crate::api::seed::SeedValue;
use crate::api::values::{Choice, Flag, Numbers};
use crate::engines::budget::Budget;
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::formats::mbf;
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::Minefield;
use crate::engines::mines::spec::{BoardSpec, Guessing, SpecError};
use crate::engines::mines::stats::Stats;
use crate::engines::seed::Seed;
use crate::store::Facts;

pub const ADVICE: &str = "ask for a smaller board";

/// The fields that a request to create a board and one to preview it both have.
pub struct SpecFields<'a> {
    pub size: SizeFields,
    pub design: DesignFields<'a>,
    pub seed: Option<SeedValue>,
    pub start: Option<Numbers<2>>,
    pub no_guess: Option<Flag>,
    pub difficulty: Option<Choice<Difficulty>>,
    /// Only the response of a preview has `stats`.
    pub is_a_preview: bool,
}

pub fn unpack<'a>(body: &'a JsonOrFile, budget: &mut Budget) -> Result<Input<'a>, ApiError> {
    Ok(body.unpack_unless(mbf::fits, budget)?.never_suggesting(&["stats", "closed_at"]))
}

pub fn is_left_out(closed_at: &Option<&RawValue>, _: &()) -> garde::Result {
    closed_at.map_or(Ok(()), |_| Err(garde::Error::new("must be null, since a new board is open; close it with PATCH")))
}

impl SpecFields<'_> {
    pub fn into_spec(self, fields: &mut Fields, budget: &mut Budget) -> Result<BoardSpec, ApiError> {
        let source = self.design.source(&self.size, fields, budget)?;
        let size = source.as_ref().map_or(self.size.largest_size(fields), |(source, _)| source.size());
        let start = self.start.and_then(|start| cell_on(size, "start", start, fields));
        let guessing = guessing(self.no_guess, self.difficulty, fields);
        let (source, own_start) = fields.require(source)?;

        if let Some([x, y]) = own_start.filter(|&own| start.is_some_and(|start| start != own)) {
            fields.add("start", format_args!("contradicts the game id, which starts at [{x}, {y}]"));
        }
        // A start that is wrong must not give way to the default one, which may cause errors of its own.
        let guessing = if self.start.is_some() && start.is_none() { Guessing::Allowed } else { guessing };
        let seed = self.seed.and_then(SeedValue::get);
        let spec = BoardSpec::new(source, start.or(own_start), guessing, seed.clone());
        let spec = spec.map_err(|errors| note_errors(&errors, fields)).ok();
        let spec = fields.require(spec)?;
        let Some(seed) = seed.filter(|_| spec.source().design().is_some()) else { return Ok(spec) };
        // Only a preview's response has a seed beside its mines.
        if !self.is_a_preview {
            return Err(fields.fail(fields.error("seed", "is only for random boards; leave it out of a design")));
        }
        let random = spec.as_made_from(&seed, budget)?;
        random.ok_or_else(|| fields.fail(fields.error("seed", "does not give the mines of this design; leave it out")))
    }
}

pub fn guessing(no_guess: Option<Flag>, difficulty: Option<Choice<Difficulty>>, fields: &mut Fields) -> Guessing {
    let no_guess = no_guess.map(|Flag(no_guess)| no_guess);
    let difficulty = difficulty.and_then(Choice::get);
    if difficulty.is_some() && no_guess == Some(false) {
        fields.add("no_guess", "contradicts difficulty, which is only for boards that need no guess");
    }
    Guessing::new(no_guess == Some(true), difficulty)
}

fn note_errors(errors: &[SpecError], fields: &mut Fields) {
    for error in errors {
        let field = match error {
            SpecError::NoMines | SpecError::TooManyMines { .. } => "mines",
            SpecError::StartIsMine(_) => "start",
        };
        fields.add(field, error);
    }
}

pub struct GeneratedBoard {
    pub facts: Facts,
    pub field: Minefield,
    pub layout: Layout,
}

impl GeneratedBoard {
    /// `drawn` stands in for a seed that was left out.
    pub fn of(spec: &BoardSpec, drawn: &Seed, budget: &mut Budget) -> Result<Self, ApiError> {
        let seed = spec.seed().unwrap_or(drawn);
        let (field, difficulty) = spec.generate(seed, budget)?;
        let layout = Layout::of(&field, budget)?;
        let facts = Facts {
            size: field.size(),
            mines: field.mines().len() as u32,
            seed: spec.source().design().is_none().then(|| seed.to_string()),
            start: spec.start(),
            no_guess: spec.guessing() != Guessing::Allowed,
            difficulty,
            stats: Stats::of(&layout, budget)?,
        };
        Ok(Self { facts, field, layout })
    }
}
