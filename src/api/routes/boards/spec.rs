//! The fields that say which board to make, and making it.

use super::answer::BoardMines;
use super::source::{SourceFields, cell_on};
use super::wording;
use crate::api::choice::choice;
use crate::api::input::kinds::{AnySeed, Boolean, named};
use crate::api::input::{Deferred, RequestFields, flattened, optional, request};
use crate::api::problem::Problem;
use crate::games::budget::Budget;
use crate::games::mines::difficulty::Difficulty;
use crate::games::mines::layout::Layout;
use crate::games::mines::minefield::{Minefield, Size};
use crate::games::mines::spec::{BoardSpec, Guessing};
use crate::games::mines::stats::Stats;
use crate::games::seed::Seed;
use crate::store::Facts;

pub const ADVICE: &str = "ask for a smaller board";

choice!(
    Difficulty as "Difficulty",
    Fixed,
    "How many clues the hardest unavoidable step weighs together: `easy` 1, `medium` 2, `hard` 3, `evil` 4 or more. \
     A clue is an open number, or the count of mines.",
);

request! {
    pub struct SpecFields<'a> {
        source: SourceFields<'a> = flattened(),
        /// For a random board. The same size, mines, `start` and seed give the same board in every
        /// release; with `no_guess`, within one release. Left out, one is drawn. It gives the mines away.
        seed: Option<Seed> = optional(AnySeed).or_in_query(),
        /// The first click. A random board keeps it and its neighbours free; in a design it must be safe.
        start: Option<Deferred<'a>> = optional(cell_on(Size::LARGEST)).or_in_query().deferred(),
        /// Deduction alone clears the board from `start`, by default the middle. On a design it is a check.
        no_guess: Option<bool> = optional(Boolean).or_in_query(),
        /// A `no_guess` board of just this grade. On a design it is a check.
        difficulty: Option<Difficulty> = optional(named()).or_in_query(),
    }
}

impl<'a> SpecFields<'a> {
    pub fn into_recipe(
        self,
        fields: &mut RequestFields<'a>,
        budget: &mut Budget,
    ) -> Result<Option<BoardSpec>, Problem> {
        let given = self.source.resolve(fields, budget)?;
        let size = given.as_ref().map_or(self.source.largest_size(), |given| given.source.size());
        let start = self.start.and_then(|start| start.read(&cell_on(size), fields));
        let guessing = self.guessing(fields);
        let Some(given) = given else { return Ok(None) };

        if let Some([x, y]) = given.start.filter(|&own| start.is_some_and(|start| start != own)) {
            fields.fault("start", format!("contradicts the game id, which starts at [{x}, {y}]"));
        }
        // A start that is at fault must not give way to the default one, which may have faults of its own.
        let is_start_at_fault = self.start.is_some() && start.is_none();
        let guessing = if is_start_at_fault { Guessing::Allowed } else { guessing };
        match BoardSpec::new(given.source, start.or(given.start), guessing, self.seed) {
            Ok(recipe) => Ok(Some(recipe)),
            Err(errors) => {
                errors.into_iter().for_each(|error| wording::note_recipe_error(error, fields));
                Ok(None)
            }
        }
    }

    fn guessing(&self, fields: &mut RequestFields) -> Guessing {
        if self.difficulty.is_some() && self.no_guess == Some(false) {
            fields.fault("no_guess", "contradicts difficulty, which is only for boards that need no guess");
        }
        match self.difficulty {
            Some(difficulty) => Guessing::NeverAt(difficulty),
            None if self.no_guess == Some(true) => Guessing::Never,
            None => Guessing::Allowed,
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
    pub fn of(recipe: &BoardSpec, drawn: &Seed, budget: &mut Budget) -> Result<Self, Problem> {
        let seed = recipe.seed().unwrap_or(drawn);
        let (field, difficulty) = recipe.generate(seed, budget)?;
        let layout = Layout::of(&field, budget)?;
        let facts = Facts {
            size: field.size(),
            mines: field.mines().len() as u32,
            seed: recipe.source().design().is_none().then(|| seed.as_str().to_owned()),
            start: recipe.start(),
            no_guess: recipe.guessing() != Guessing::Allowed,
            difficulty,
            stats: Stats::of(&layout, budget)?,
        };
        let mines = BoardMines::write(&field, &layout, facts.seed.clone(), budget)?;
        Ok(Self { facts, field, mines })
    }
}
