//! The fields that say where a run starts: the pattern, the rule and the model.

use super::frames::Frame;
use super::grid::{Grid, GridFormat, MACROCELL_NEEDS_PLANE};
use super::pattern::{self, GivenPattern};
use super::{rule_wording, wording};
use crate::api::MAX_INTEGER;
use crate::api::choice::choice;
use crate::api::input::kinds::{AnySeed, ListOf, Pair, Text, Whole, named};
use crate::api::input::{Deferred, RequestFields, ignored, optional, request};
use crate::api::json::JsonValue;
use crate::api::problem::{Place, Problem};
use crate::api::routes::drawing::Drawing;
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::life::area::{MAX_COORDINATE, Point};
use crate::games::life::edges::Model;
use crate::games::life::formats::TextFormat;
use crate::games::life::rule::{RuleError, notation, suffix};
use crate::games::life::setup::{DefaultModel, Setup};
use crate::games::life::universe::Universe;

const ANY_POINT: Pair<i64> = Pair([-MAX_COORDINATE..=MAX_COORDINATE, -MAX_COORDINATE..=MAX_COORDINATE]);
const SIDE: Whole<u64> = Whole(0..=MAX_INTEGER);

choice!(Model as "Model", Fixed, "On a `torus` the edges wrap. In a `box` all beyond them is dead. The `plane` has none.");

request! {
    pub struct StartFields<'a> {
        /// The pattern. Give either this or `live_cells`.
        grid: Option<Deferred<'a>> = optional(Grid::schema).deferred(),
        /// The live cells: on a grid of `width` by `height` or, without those, on the plane.
        live_cells: Option<Deferred<'a>> = optional(ListOf(ANY_POINT)).deferred(),
        /// By default the one that the rule's suffix names, or else `torus`. But with no size given,
        /// pattern files, `live_cells` and all that is analyzed lie on the `plane`.
        model: Option<Model> = optional(named()).or_in_query(),
        /// Any two-state rule on the 3x3 neighbourhood: `B36/S23`, `23/36`, `B2-a/S12`, `B2/S34H`, `B1/S1V`, `MAP…`
        /// or a name such as `HighLife`. The suffixes `:Tw,h` (torus) and `:Pw,h` (box) give the model and size.
        /// By default the file's, or else `B3/S23`.
        rule: Option<String> = optional(Text { longest: 1000 }).or_in_query(),
        /// With `height`, the size of the torus or box, in which the grid is centred. On the plane
        /// it may only repeat the grid's own size.
        width: Option<u64> = optional(SIDE).or_in_query(),
        /// See `width`.
        height: Option<u64> = optional(SIDE).or_in_query(),
        /// On the plane, where the grid's top left is. By default the file's position, or else `[0, 0]`.
        origin: Option<Point> = optional(ANY_POINT),
        /// It marks the request as such an answer.
        population: Option<Deferred<'a>> = ignored(u64::schema),
    }
    unused {
        seed = ignored(AnySeed),
        frames = ignored(ListOf(Frame::schema)),
    }
}

/// A valid start.
pub struct Start {
    pub universe: Universe,
    /// The pattern's own format, or the nearest that suits the model.
    pub format: GridFormat,
}

impl<'a> StartFields<'a> {
    pub fn is_an_answer(&self) -> bool {
        self.population.is_some()
    }

    /// Call once the other fields are checked: the universe is built only if nothing is at fault.
    pub fn build(
        self,
        default_model: DefaultModel,
        fields: &mut RequestFields<'a>,
        limits: &Limits,
        budget: &mut Budget,
    ) -> Result<Start, Problem> {
        for (side, other) in [("width", "height"), ("height", "width")] {
            if fields.has(other) && !fields.has(side) {
                fields.fault(side, format!("is required with {other}"));
            }
        }
        let size = self.width.zip(self.height).map(Into::into);
        let mut setup = Setup { model: self.model, size, origin: self.origin, default_model, ..Setup::default() };
        if let Some(rule) = &self.rule
            && let Err(error) = read_rule(&with_its_pluses(rule, fields), &mut setup)
        {
            rule_wording::note_rule_error(&error, "rule", None, fields)?;
        }
        let field = if self.live_cells.is_some() { "live_cells" } else { "grid" };
        let given = self.read_pattern(&setup, fields, budget)?;
        let GivenPattern { pattern, format } = fields.finish(given)?;

        let context = wording::SetupContext { setup, field, format, limit: limits.dense() };
        let universe = setup.build(pattern, limits.dense(), budget).map_err(|error| context.problem(error, fields))?;
        let format = if format.suits(&universe) { format } else { GridFormat::Text(TextFormat::Rle) };
        Ok(Start { universe, format })
    }

    fn read_pattern(&self, setup: &Setup, fields: &mut RequestFields<'a>, budget: &mut Budget) -> pattern::Reading {
        match (fields.file, self.grid, self.live_cells) {
            (Some(file), ..) => {
                return pattern::read_drawing(Drawing::of_file(file, "grid", fields), setup.rule, fields, budget);
            }
            (None, Some(grid), None) => {
                return pattern::read_drawing(Drawing::of_field(grid, fields), setup.rule, fields, budget);
            }
            (None, None, Some(cells)) => return pattern::read_cells(cells, &cell_within(setup), fields, budget),
            (None, Some(_), Some(_)) => fields.fault("live_cells", "cannot be given together with grid"),
            (None, None, None) => fields.fault("grid", "is required, unless live_cells is given"),
        }
        Ok(None)
    }
}

impl Start {
    /// Refuses, before any work, a format that cannot hold this model.
    pub fn check_format(&self, format: GridFormat, fields: &RequestFields) -> Result<(), Problem> {
        if format.suits(&self.universe) { Ok(()) } else { Err(fields.locate("format", MACROCELL_NEEDS_PLANE).into()) }
    }
}

/// In a query string a `+` arrives as a space. At the end of a name it was a plus, as in `Life++`.
fn with_its_pluses(rule: &str, fields: &RequestFields) -> String {
    let is_in_query = matches!(fields.locate("rule", "").place, Place::Parameter(_));
    let pluses = if is_in_query { rule.len() - rule.trim_end_matches(' ').len() } else { 0 };
    format!("{}{}", rule.trim_end(), "+".repeat(pluses))
}

fn read_rule(text: &str, setup: &mut Setup) -> Result<(), RuleError> {
    let (rule, grid) = suffix::split(text);
    setup.rule = Some(notation::parse(rule)?);
    setup.suffix = suffix::parse(grid)?;
    Ok(())
}

fn cell_within(setup: &Setup) -> Pair<i64> {
    let Some(size) = setup.bounded_size() else { return ANY_POINT };
    Pair(size.map(|side| 0..=side.saturating_sub(1).min(MAX_COORDINATE as u64) as i64))
}
