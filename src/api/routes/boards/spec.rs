//! The fields that say which board to make, and making it.

use super::answer::BoardMines;
use super::source::{SourceFields, cell_on};
use super::wording;
use crate::api::input::kinds::{AnySeed, Boolean};
use crate::api::input::{Deferred, RequestFields, flattened, optional, request};
use crate::api::problem::Problem;
use crate::api::schema;
use crate::games::budget::Budget;
use crate::games::mines::layout::Layout;
use crate::games::mines::minefield::Minefield;
use crate::games::mines::recipe::{Guessing, MineSource, Recipe};
use crate::games::mines::stats::Stats;
use crate::games::seed::Seed;
use crate::store::Facts;

pub const ADVICE: &str = "ask for a smaller board";

request! {
    pub struct BoardSpec<'a> {
        source: SourceFields<'a> = flattened(),
        /// For a random board. The same size, mines, `start` and seed give the same board in every
        /// release; with `no_guess`, within one release. Left out, one is drawn.
        seed: Option<Seed> = optional(AnySeed),
        /// The first click. A random board keeps it and its neighbours free; in a design it must be safe.
        start: Option<Deferred<'a>> = optional(schema::pair).deferred(),
        /// Deduction alone clears the board from `start`, by default the middle. On a design it is a check.
        no_guess: bool = optional(Boolean).default(false),
    }
}

impl<'a> BoardSpec<'a> {
    pub fn into_recipe(self, fields: &mut RequestFields<'a>, budget: &mut Budget) -> Result<Option<Recipe>, Problem> {
        let source = self.source.resolve(fields, budget)?;
        let size = source.as_ref().map_or(self.source.largest_size(), MineSource::size);
        let start = self.start.and_then(|start| start.read(&cell_on(size), fields));
        let Some(source) = source else { return Ok(None) };

        // A start that is at fault must not give way to the default one, which may have faults of its own.
        let is_start_at_fault = self.start.is_some() && start.is_none();
        let guessing = if self.no_guess && !is_start_at_fault { Guessing::Never } else { Guessing::Allowed };
        match Recipe::new(source, start, guessing, self.seed) {
            Ok(recipe) => Ok(Some(recipe)),
            Err(errors) => {
                errors.into_iter().for_each(|error| wording::note_recipe_error(error, fields));
                Ok(None)
            }
        }
    }
}

pub struct GeneratedBoard {
    pub facts: Facts,
    pub field: Minefield,
    /// Written before the board is stored, so that nothing can refuse the request afterwards.
    pub mines: BoardMines,
}

impl GeneratedBoard {
    /// `drawn` stands in for a seed that was left out.
    pub fn of(recipe: &Recipe, drawn: &Seed, budget: &mut Budget) -> Result<Self, Problem> {
        let field = recipe.make(drawn, budget)?;
        let layout = Layout::of(&field, budget)?;
        let facts = Facts {
            size: field.size(),
            mines: field.mines().len() as u32,
            seed: recipe.seed_or(drawn).map(|seed| seed.as_str().to_owned()),
            start: recipe.start,
            no_guess: recipe.guessing == Guessing::Never,
            stats: Stats::of(&layout, budget)?,
        };
        let mines = BoardMines::write(&field, &layout, budget)?;
        Ok(Self { facts, field, mines })
    }
}
