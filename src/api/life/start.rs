//! The fields that say where a run starts: the pattern, the rule and the model.

use std::ops::RangeInclusive;

use garde::Validate;
use serde::Deserialize;
use serde::de::IgnoredAny;
use utoipa::{IntoParams, ToSchema};

use super::formats::GridFormat;
use super::frames::Frame;
use super::grid::WrittenGrid;
use super::pattern::{self, refuse_rule};
use crate::api::error::ApiError;
use crate::api::extract::{Drawing, Fields, List};
use crate::api::schemas::{MAX_INTEGER, Pair, SeedValue};
use crate::engines::budget::Budget;
use crate::engines::life::area::{DenseLimit, MAX_COORDINATE, Point};
use crate::engines::life::edges::Model;
use crate::engines::life::formats::WriteError;
use crate::engines::life::named_soup;
use crate::engines::life::pattern::Pattern;
use crate::engines::life::placement::PlacementError;
use crate::engines::life::rule::{RuleError, notation, suffix};
use crate::engines::life::setup::{DefaultModel, Setup, SetupError};
use crate::engines::life::universe::Universe;

pub const LONGEST_RULE: usize = 1000;
const LONGEST_SOUP_NAME: usize = 1000;

const ANY_POINT: [RangeInclusive<i64>; 2] = [-MAX_COORDINATE..=MAX_COORDINATE, -MAX_COORDINATE..=MAX_COORDINATE];

#[derive(Deserialize, Validate, ToSchema, IntoParams)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
pub struct StartFields {
    /// The pattern. Give one of this, `live_cells` and `soup`.
    #[schema(value_type = Option<WrittenGrid>)]
    #[param(ignore, value_type = String)]
    grid: Option<IgnoredAny>,
    /// The live cells, on a grid of `width` by `height` or, without those, on the plane.
    #[schema(value_type = Option<Vec<Pair>>)]
    #[param(ignore, value_type = String)]
    live_cells: Option<List>,
    /// The default is the one that the rule's suffix names, or else `torus`. But when no size is given, pattern files,
    /// `live_cells` and all that is analyzed lie on the `plane`.
    model: Option<Model>,
    /// Any two-state rule on the 3x3 neighbourhood: `B36/S23`, `23/36`, `B2-a/S12`, `B2/S34H`, `B1/S1V`, `MAP…` or a
    /// name such as `HighLife`. The suffixes `:Tw,h` (torus) and `:Pw,h` (box) give the model and size. The default is
    /// the file's rule, or else `B3/S23`.
    #[garde(length(chars, max = LONGEST_RULE))]
    #[schema(max_length = 1000)]
    rule: Option<String>,
    /// With `height`, the size of the torus or box, in which the grid is centred. On the plane it may only repeat the
    /// grid's own size.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(maximum = 9007199254740991u64)]
    width: Option<u64>,
    /// See `width`.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(maximum = 9007199254740991u64)]
    height: Option<u64>,
    /// On the plane, where the grid's top left is. The default is the file's position, or else `[0, 0]`.
    #[schema(value_type = Option<Pair>)]
    #[param(ignore, value_type = String)]
    origin: Option<Point>,
    /// The name of a 16x16 soup, as in Catagolue and `/life/search`: its cells are the bits of the name's SHA-256.
    #[garde(length(chars, min = 1, max = LONGEST_SOUP_NAME))]
    #[schema(min_length = 1, max_length = 1000)]
    soup: Option<String>,
}

/// What a response of `/life/step` or `/life/random` has beside a start.
#[derive(Default, Deserialize, ToSchema)]
#[expect(dead_code, reason = "these are accepted, and never read")]
pub struct ResponseFields {
    /// Not used. It marks the request as a response that is sent back.
    #[schema(value_type = Option<u64>)]
    population: Option<IgnoredAny>,
    /// Not used. It lets a response of `/life/random` be sent back.
    #[schema(value_type = Option<SeedValue>)]
    seed: Option<IgnoredAny>,
    /// Not used. It lets a response with a history be sent back.
    #[schema(value_type = Option<Vec<Frame>>)]
    frames: Option<IgnoredAny>,
}

/// The same, for a route that has no `format` of its own.
#[derive(Default, Deserialize, ToSchema)]
#[expect(dead_code, reason = "these are accepted, and never read")]
pub struct ResponseFieldsWithFormat {
    #[serde(rename = "...leftovers")]
    others: ResponseFields,
    /// Not used, and allowed only in a response that is sent back.
    #[schema(value_type = Option<GridFormat>)]
    format: Option<IgnoredAny>,
}

/// The same, for a route that has no `generations` either.
#[derive(Default, Deserialize, ToSchema)]
#[expect(dead_code, reason = "these are accepted, and never read")]
pub struct ResponseFieldsWithGenerations {
    #[serde(rename = "...leftovers")]
    others: ResponseFieldsWithFormat,
    /// Not used, and allowed only in a response that is sent back.
    #[schema(value_type = Option<u64>)]
    generations: Option<IgnoredAny>,
}

pub fn is_a_response(fields: &Fields) -> bool {
    fields.has("population")
}

/// Unless the request is a response that is sent back, these fields are mistakes.
pub fn forbid_format(fields: &mut Fields) {
    if !is_a_response(fields) {
        fields.forbid("format", "is not used here, since the response has no grid");
    }
}

pub fn forbid_generations(fields: &mut Fields) {
    if !is_a_response(fields) {
        fields.forbid("generations", "is not used here; the nearest field is \"max_generations\"");
    }
}

/// A valid start.
pub struct Start {
    pub universe: Universe,
    /// The pattern's own format, or the nearest that suits the model.
    pub format: GridFormat,
    /// Which of `model` and `rule` the pattern says for itself.
    pub named: Vec<&'static str>,
}

impl Start {
    /// Refuses, before any work, a format that cannot hold this model.
    pub fn check_format(&self, format: GridFormat, fields: &Fields) -> Result<(), ApiError> {
        if suits(format, &self.universe) {
            Ok(())
        } else {
            Err(fields.error("format", WriteError::MacrocellNeedsPlane).into())
        }
    }
}

fn suits(format: GridFormat, universe: &Universe) -> bool {
    format != GridFormat::Macrocell || universe.bounds().is_none()
}

impl StartFields {
    /// Call it once the other fields are checked, since the universe is built only if there is no error.
    pub fn build(
        &self,
        default_model: DefaultModel,
        limit: DenseLimit,
        fields: &mut Fields,
        budget: &mut Budget,
    ) -> Result<Start, ApiError> {
        for (side, other) in [("width", "height"), ("height", "width")] {
            if fields.has(other) && !fields.has(side) {
                fields.add(side, format_args!("is required with {other}"));
            }
        }
        let size = self.width.zip(self.height).map(Into::into);
        let origin = self.origin.and_then(|origin| fields.all_within("origin", origin, &ANY_POINT));
        let mut setup = Setup { model: self.model, size, origin, default_model, ..Setup::default() };
        if let Some(rule) = &self.rule {
            read_rule(rule, &mut setup, fields)?;
        }
        let (pattern, format) = self.read_pattern(&setup, fields, budget)?;
        fields.check()?;

        let says = [("model", pattern.names_its_model()), ("rule", pattern.rule.is_some())];
        let named = says.into_iter().filter_map(|(name, is_named)| is_named.then_some(name)).collect();
        let universe = setup.build(pattern, limit, budget).map_err(|error| refuse(&error, &setup, format, fields))?;
        let format = if suits(format, &universe) { format } else { GridFormat::Rle };
        Ok(Start { universe, format, named })
    }

    fn read_pattern(
        &self,
        setup: &Setup,
        fields: &mut Fields,
        budget: &mut Budget,
    ) -> Result<(Pattern, GridFormat), ApiError> {
        if self.grid.is_some() && fields.has("live_cells") {
            return Err(fields.fail(fields.error("live_cells", "cannot be given together with grid")));
        }
        if fields.has("soup") {
            if self.grid.is_some() || fields.has("live_cells") || fields.file.is_some() {
                return Err(fields.fail(fields.error("soup", "cannot be given together with another pattern")));
            }
            let name = fields.require(self.soup.as_deref())?;
            return Ok((named_soup::pattern(name, budget)?, GridFormat::Rle));
        }
        if let Some(cells) = &self.live_cells {
            let on_grid = |side: u64| 0..=side.saturating_sub(1).min(MAX_COORDINATE as u64) as i64;
            let ranges = setup.bounded_size().map_or(ANY_POINT, |size| size.map(on_grid));
            return Ok((pattern::read_cells(cells, &ranges, fields, budget)?, GridFormat::Matrix));
        }
        if fields.file.is_none() && self.grid.is_none() && !fields.has("live_cells") {
            fields.add("grid", "is required, unless live_cells or soup is given");
        }
        let drawing = Drawing::find("grid", fields);
        pattern::read_drawing(&fields.require(drawing)?, setup.rule, fields, budget)
    }
}

/// A mistake in the rule is noted beside the other errors. Only a rule that is not supported ends the reading.
pub fn read_rule(given: &str, setup: &mut Setup, fields: &mut Fields) -> Result<(), ApiError> {
    // In a query string a `+` arrives as a space. At the end of a name it was a plus, as in `Life++`.
    let is_a_name = !given.contains('/') || given.starts_with("MAP");
    let pluses =
        if fields.is_in_query("rule") && is_a_name { given.len() - given.trim_end_matches(' ').len() } else { 0 };
    let text = format!("{}{}", given.trim_end(), "+".repeat(pluses));
    let (rule, bounds) = suffix::split(&text);
    let mut parse = || -> Result<(), RuleError> {
        setup.rule = Some(notation::parse(rule)?);
        setup.suffix = suffix::parse(bounds)?;
        Ok(())
    };
    let Err(cause) = parse() else { return Ok(()) };
    let refusal = refuse_rule(&cause, fields.error("rule", &cause), fields);
    if cause.is_unsupported() { Err(refusal) } else { Ok(()) }
}

/// Points a failed setup to the field that caused it.
fn refuse(error: &SetupError, setup: &Setup, format: GridFormat, fields: &mut Fields) -> ApiError {
    let pattern_field = ["live_cells", "soup"].into_iter().find(|field| fields.has(field)).unwrap_or("grid");
    let field = match error {
        SetupError::FileRule(_, cause) => return refuse_rule(cause, fields.error("grid", error), fields),
        SetupError::ModelContradictsSuffix(_) => "model",
        SetupError::WidthContradictsSuffix(_) => "width",
        SetupError::HeightContradictsSuffix(_) => "height",
        SetupError::OriginNeedsPlane => "origin",
        SetupError::Placement(placement) => match placement {
            PlacementError::Ragged(mistake) => {
                let row = mistake.indices.first().filter(|_| format.text().is_none());
                let path = row.map_or("grid".into(), |row| format!("grid/{row}"));
                return fields.error(path, error).sentence().into();
            }
            PlacementError::B0OnPlane(_) => {
                let field = if setup.rule.is_some() { "rule" } else { pattern_field };
                return ApiError::UnsupportedRule(fields.error(field, error).into());
            }
            PlacementError::Budget(error) => return (*error).into(),
            PlacementError::SizeMissing => "width",
            PlacementError::SizeOutOfRange { bounds, limit } if setup.size.is_some() => {
                if bounds.height == 0 || bounds.height > limit.side { "height" } else { "width" }
            }
            PlacementError::SizeOutOfRange { .. } if setup.suffix.is_some() => "rule",
            PlacementError::SizeOnPlane { given, own } => {
                if given[0] == own[0] {
                    "height"
                } else {
                    "width"
                }
            }
            PlacementError::BeyondPlane if setup.origin.is_some() => "origin",
            _ => pattern_field,
        },
    };
    fields.error(field, error).into()
}
