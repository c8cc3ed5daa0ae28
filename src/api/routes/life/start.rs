//! The fields that say where a run starts: the pattern, the rule and the model.

use utoipa::ToSchema;

use super::Model;
use crate::api::input::{RequestFields, Value};
use crate::api::openapi::schemas::{Grid, Pair};
use crate::api::problem::Problem;
use crate::api::routes::call::Call;
use crate::games::MAX_INTEGER;
use crate::games::budget::{Budget, BudgetError};
use crate::games::life::cells::{CellsBuilder, MAX_COORDINATE, Point};
use crate::games::life::formats::picture::{Drawing, SIGNS};
use crate::games::life::formats::{self, Format};
use crate::games::life::pattern::{Anchor, Pattern};
use crate::games::life::rule::{self, Bounds, Rule};
use crate::games::life::setup::Setup;
use crate::games::life::universe::Universe;
use crate::games::refusal::Refusal;
use crate::games::text::{place_in_row, unexpected};

#[derive(ToSchema)]
pub struct Start<'a> {
    /// The pattern. Give either this or `live_cells`.
    #[schema(value_type = Option<Grid>)]
    grid: Option<Value<'a>>,
    /// The live cells: on a grid of `width` by `height` or, without those, on the plane.
    #[schema(value_type = Option<Vec<Pair>>)]
    live_cells: Option<Value<'a>>,
    /// By default the one that the rule's suffix names, or else `torus`. But with no size given,
    /// pattern files, `live_cells` and all that is analyzed lie on the `plane`.
    model: Option<Model>,
    /// A birth/survival rule such as `B36/S23`, `23/36` or `Life`. The suffixes `:Tw,h` (torus) and
    /// `:Pw,h` (box) give the model and size. By default the file's, or else `B3/S23`.
    rule: Option<String>,
    /// With `height`, the size of the torus or box, in which the grid is centred. On the plane
    /// it may only repeat the grid's own size.
    width: Option<u64>,
    /// See `width`.
    height: Option<u64>,
    /// On the plane, where the grid's top left is. By default the file's position, or else `[0, 0]`.
    #[schema(value_type = Option<Pair>)]
    origin: Option<Point>,
    /// Ignored, so that an answer can be sent back as a request.
    #[schema(value_type = Option<u64>)]
    population: Option<()>,
    /// Ignored, so that an answer can be sent back as a request.
    #[schema(value_type = Option<String>)]
    #[expect(dead_code, reason = "it is accepted and not used")]
    seed: Option<()>,
    /// Ignored, so that an answer can be sent back as a request.
    #[schema(value_type = Option<Vec<Object>>)]
    #[expect(dead_code, reason = "it is accepted and not used")]
    frames: Option<()>,
}

const PLANE: std::ops::RangeInclusive<i64> = -MAX_COORDINATE..=MAX_COORDINATE;

impl<'a> Start<'a> {
    pub fn read(fields: &mut RequestFields<'a>) -> Self {
        let [width, height] = ["width", "height"].map(|side| fields.scalar(side, |side| side.whole(0..=MAX_INTEGER)));
        for (side, other) in [("width", "height"), ("height", "width")] {
            if fields.has(other) && !fields.has(side) {
                fields.fault(side, format!("is required with {other}"));
            }
        }
        let short_text = |rule: Value| rule.text().map(|rule| rule.chars().take(1000).collect());
        let origin = fields.take("origin").and_then(|origin| fields.pair(&"origin", origin, [PLANE, PLANE]));
        let [population, seed, frames] = ["population", "seed", "frames"].map(|ignored| fields.take(ignored).map(drop));
        let (grid, live_cells) = (fields.take("grid"), fields.take("live_cells"));
        let (model, rule) = (fields.scalar("model", Value::choice), fields.scalar("rule", short_text));
        Self { grid, live_cells, model, rule, width, height, origin, population, seed, frames }
    }

    /// Whether the request is an earlier answer, sent back.
    pub fn is_an_answer(&self) -> bool {
        self.population.is_some()
    }

    /// Call once all other fields are read. Also gives the format in which to answer by default.
    pub fn build(
        self,
        call: &mut Call,
        prefers_plane: bool,
        budget: &mut Budget,
    ) -> Result<(Universe, Format), Problem> {
        let fields = &mut call.fields;
        let rule = self.rule.as_deref().map(rule::split).map(|(rule, suffix)| {
            let parsed = Rule::parse(rule).and_then(|rule| Ok((rule, Bounds::parse(suffix)?)));
            fields.absorb(parsed.map_err(|error| error.at("rule", "")))
        });
        let (rule, suffix) = rule.transpose()?.flatten().unzip();
        let size = self.width.zip(self.height).map(Into::into);
        let setup = Setup {
            model: self.model.map(Into::into),
            rule,
            suffix: suffix.flatten(),
            size,
            origin: self.origin,
            prefers_plane,
        };
        let pattern = match (call.is_file, self.grid, self.live_cells) {
            (true, ..) => formats::read(call.text, call.may_be_flattened, budget).map(Some),
            (false, Some(grid), None) => read_grid(grid, fields, budget),
            (false, None, Some(cells)) => read_cells(cells, &setup, fields, budget),
            (false, Some(_), Some(_)) => Err(Refusal::invalid("live_cells", "cannot be given together with grid")),
            (false, None, None) => Err(Refusal::invalid("grid", "is required, unless live_cells is given")),
        };
        let field = if self.live_cells.is_some() { "live_cells" } else { "grid" };
        let pattern = pattern.map_err(|refusal| match refusal {
            Refusal::Stopped(BudgetError::Memory) => {
                Refusal::invalid(field, "has too many live cells to hold; send a smaller pattern")
            }
            other => other,
        });
        let pattern = fields.absorb(pattern)?.flatten();
        let pattern = fields.finish(pattern)?;
        let format = pattern.format;
        let universe = setup.build(pattern, call.limits.dense(), budget).map_err(|refusal| fields.blame(refusal))?;
        let fits_the_model = format != Format::Macrocell || universe.bounds().is_none();
        Ok((universe, if fits_the_model { format } else { Format::Rle }))
    }
}

fn read_grid(grid: Value, fields: &mut RequestFields, budget: &mut Budget) -> Result<Option<Pattern>, Refusal> {
    let Some(rows) = grid.items() else {
        let text =
            grid.text().map_err(|_| Refusal::invalid("grid", grid.must_be("a matrix, an array of rows, or text")))?;
        return formats::read(&text, false, budget).map(Some);
    };
    let mut rows = rows.enumerate().peekable();
    let format = if rows.peek().is_some_and(|(_, row)| row.is_text()) { Format::Rows } else { Format::Matrix };
    let mut drawing = Drawing::default();
    for (y, row) in rows {
        let path = format_args!("grid/{y}");
        if format == Format::Matrix {
            add_bits(row, &path, &mut drawing, fields, budget)?;
        } else if let Some(text) = fields.keep(path, row.text()) {
            let text = text.trim_end();
            let rest = drawing.add_signs(text, budget)?;
            if !rest.is_empty() {
                fields.fault(path, place_in_row(y, text, rest) + &unexpected(rest, SIGNS));
            }
        }
        if fields.is_full() {
            return Ok(None);
        }
        drawing.end_row(budget, |fault| Refusal::invalid(path.to_string(), format!("line {} {fault}", y + 1)))?;
    }
    Ok(Some(drawing.finish(format)))
}

fn add_bits(
    row: Value,
    path: &dyn std::fmt::Display,
    drawing: &mut Drawing,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let cells = fields.keep(path, row.items().ok_or_else(|| row.must_be("an array of 0 and 1")));
    for (x, cell) in cells.into_iter().flatten().enumerate() {
        match fields.keep(format_args!("{path}/{x}"), cell.bit()) {
            Some(is_live) => drawing.add_cell(is_live, budget)?,
            None if fields.is_full() => break,
            None => {}
        }
    }
    Ok(())
}

fn read_cells(
    list: Value,
    setup: &Setup,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> Result<Option<Pattern>, Refusal> {
    let items = list.items().ok_or_else(|| Refusal::invalid("live_cells", list.must_be("an array of [x, y]")))?;
    let ranges = match setup.bounded_size() {
        Some(size) => size.map(|side| 0..=(side.min(MAX_INTEGER).cast_signed() - 1).clamp(0, MAX_COORDINATE)),
        None => [PLANE, PLANE],
    };
    let mut cells = CellsBuilder::default();
    for (index, cell) in items.enumerate() {
        budget.spend(100)?;
        match fields.pair(&format_args!("live_cells/{index}"), cell, ranges.clone()) {
            Some(cell) => cells.add(cell, 1, budget)?,
            None if fields.is_full() => return Ok(None),
            None => {}
        }
    }
    Ok(Some(Pattern::scattered(Format::Matrix, cells.finish(), Anchor::Corner)))
}
