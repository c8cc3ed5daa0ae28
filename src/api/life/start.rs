//! The fields that say where a run starts: the pattern, the rule and the model.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::formats::GridFormat;
use super::pattern::{self, refuse_rule};
use super::symmetry::{SymmetryName, read_symmetry};
use super::table::{self, RuleTableText};
use crate::api::drawing::Drawing;
use crate::api::error::ApiError;
use crate::api::extract::{Fields, Input, JsonOrFile, List};
use crate::api::schemas::MAX_INTEGER;
use crate::api::values::{Choice, Numbers, Whole};
use crate::engines::budget::Budget;
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::area::{DenseLimit, MAX_COORDINATE};
use crate::engines::life::edges::Model;
use crate::engines::life::formats::WriteError;
use crate::engines::life::named_soup;
use crate::engines::life::pattern::Pattern;
use crate::engines::life::placement::PlacementError;
use crate::engines::life::rule::{RuleError, suffix};
use crate::engines::life::setup::{DefaultModel, Setup, SetupError};
use crate::engines::life::universe::Universe;

const LONGEST_RULE: usize = 1000;
const LONGEST_SOUP_NAME: usize = 1000;

const ANY_POINT: [RangeInclusive<i64>; 2] = [-MAX_COORDINATE..=MAX_COORDINATE, -MAX_COORDINATE..=MAX_COORDINATE];

/// What a response of `/life/step` or `/life/random` has beside a start.
pub const LEFTOVERS: [&str; 4] = ["population", "seed", "frames", "states"];

/// The same, for a route that has no `format` or `generations` of its own.
pub const LEFTOVERS_OF_A_RUN: [&str; 6] = ["population", "seed", "frames", "states", "format", "generations"];

/// Any two-state rule on the 3x3 neighbourhood: `B36/S23`, `23/36`, `B2-a/S12`, `B2/S34H`, `B1/S1V`, `MAP…` or a
/// name such as `HighLife`. Or a rule of Generations (`345/2/4`) or Larger than Life (`R5,C0,M1,S34..58,B34..45,NM`),
/// `WireWorld`, or the name of the `rule_table`. The suffixes `:Tw,h` (torus) and `:Pw,h` (box) give the model and size.
/// The default is the table, or the file's rule, or else `B3/S23`.
#[derive(Deserialize, ToSchema)]
#[schema(max_length = 1000)]
pub struct RuleText(String);

/// `width` and `height` together are the size of the torus or box, in which the grid is centred. On the plane they may
/// only repeat the grid's own size.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[schema(value_type = u64, maximum = 9007199254740991u64)]
pub struct GridSide(Whole);

/// The name of a 16x16 soup, as in Catagolue and `/life/search`: its cells are the bits of the name's SHA-256.
/// With a `symmetry`, it is made of up to four copies of those.
#[derive(Deserialize, ToSchema)]
#[schema(min_length = 1, max_length = 1000)]
pub struct SoupName(String);

/// The fields that every request to run a pattern has.
pub struct StartFields<'a> {
    pub grid: Option<&'a RawValue>,
    pub live_cells: Option<List<'a>>,
    pub model: Option<Choice<Model>>,
    pub rule: Option<RuleText>,
    pub rule_table: Option<RuleTableText>,
    pub width: Option<GridSide>,
    pub height: Option<GridSide>,
    pub origin: Option<Numbers<2>>,
    pub soup: Option<SoupName>,
    pub symmetry: Option<SymmetryName>,
}

/// A request that names a soup in its query needs no body.
pub fn unpack<'a>(
    body: &'a JsonOrFile,
    leftovers: &'static [&'static str],
    budget: &mut Budget,
) -> Result<Input<'a>, ApiError> {
    let input = body.unpack(budget)?.never_suggesting(leftovers);
    Ok(if input.has_parameter("soup") { input.optional() } else { input })
}

/// This and the next are for a request that is not a response sent back.
pub fn forbid_format(format: Option<&RawValue>, fields: &mut Fields) {
    fields.forbid("format", format.is_some(), "is not used here, since the response has no grid");
}

pub fn forbid_generations(generations: Option<&RawValue>, fields: &mut Fields) {
    fields.forbid("generations", generations.is_some(), "is not used here; the nearest field is \"max_generations\"");
}

/// A valid start.
pub struct Start {
    pub universe: Universe,
    /// The pattern's own format, or the nearest that suits the model and the rule.
    pub format: GridFormat,
    /// Which of `model` and `rule` the pattern says for itself.
    pub named: Vec<&'static str>,
}

impl Start {
    /// Refuses, before any work, a format that cannot hold this model or these states.
    pub fn check_format(&self, format: GridFormat, fields: &Fields) -> Result<(), ApiError> {
        self.check_states(format, fields)?;
        if suits(format, &self.universe) {
            Ok(())
        } else {
            Err(fields.error("format", WriteError::MacrocellNeedsPlane).into())
        }
    }

    pub fn check_states(&self, format: GridFormat, fields: &Fields) -> Result<(), ApiError> {
        let states = self.universe.rule.states();
        if format.for_states(states) == format {
            return Ok(());
        }
        let detail = format_args!("cannot hold the {states} states of this rule; ask for rle, or in JSON for matrix");
        Err(fields.error("format", detail).into())
    }
}

fn suits(format: GridFormat, universe: &Universe) -> bool {
    format != GridFormat::Macrocell || universe.bounds().is_none()
}

impl StartFields<'_> {
    /// Call it once the other fields are checked, since the universe is built only if there is no error.
    pub fn build(
        &self,
        default_model: DefaultModel,
        limit: DenseLimit,
        fields: &mut Fields,
        budget: &mut Budget,
    ) -> Result<Start, ApiError> {
        let size = self.size(fields);
        let origin = self.origin.and_then(|Numbers(origin)| fields.all_within("origin", origin, &ANY_POINT));
        let model = self.model.clone().and_then(Choice::get);
        let is_drawn = self.live_cells.is_none() && self.soup.is_none();
        let drawing = if is_drawn { Drawing::find("grid", self.grid, fields) } else { None };
        let text = drawing.as_ref().map_or("", |drawing| &drawing.text.text);
        let table = table::read(self.rule_table.as_ref(), text, fields, budget)?;
        let mut setup = Setup { model, table, size, origin, default_model, ..Setup::default() };
        if let Some(rule) = &self.rule {
            read_rule(rule, &mut setup, fields)?;
        }
        let (pattern, format) = self.read_pattern(drawing, &setup, fields, budget)?;
        fields.check()?;

        let says = [("model", pattern.names_its_model()), ("rule", pattern.rule.is_some())];
        let named = says.into_iter().filter_map(|(name, is_named)| is_named.then_some(name)).collect();
        let universe = setup.build(pattern, limit, budget);
        let universe = universe
            .map_err(|error| refuse(&error, &setup, format, self.pattern_field(), self.rule_field(), fields))?;
        let format = format.for_states(universe.rule.states());
        let format = if suits(format, &universe) { format } else { GridFormat::Rle };
        Ok(Start { universe, format, named })
    }

    fn size(&self, fields: &mut Fields) -> Option<[u64; 2]> {
        let sides = [("width", self.width, "height"), ("height", self.height, "width")];
        let is_given = self.width.is_some() || self.height.is_some();
        let [width, height] = sides.map(|(name, side, other)| {
            if is_given && side.is_none() {
                fields.add(name, format_args!("is required with {other}"));
            }
            let GridSide(Whole(side)) = side?;
            fields.within(name, side, &(0..=MAX_INTEGER.cast_signed()))
        });
        Some([width?.cast_unsigned(), height?.cast_unsigned()])
    }

    /// The field that gives the rule.
    pub fn rule_field(&self) -> &'static str {
        match (&self.rule, &self.rule_table) {
            (Some(_), _) => "rule",
            (None, Some(_)) => "rule_table",
            (None, None) => self.pattern_field(),
        }
    }

    fn pattern_field(&self) -> &'static str {
        match (&self.live_cells, &self.soup) {
            (Some(_), _) => "live_cells",
            (None, Some(_)) => "soup",
            (None, None) => "grid",
        }
    }

    fn read_pattern(
        &self,
        drawing: Option<Drawing>,
        setup: &Setup,
        fields: &mut Fields,
        budget: &mut Budget,
    ) -> Result<(Pattern, GridFormat), ApiError> {
        if self.grid.is_some() && self.live_cells.is_some() {
            return Err(fields.fail(fields.error("live_cells", "cannot be given together with grid")));
        }
        if let Some(SoupName(name)) = &self.soup {
            if self.grid.is_some() || self.live_cells.is_some() || fields.file.is_some() {
                return Err(fields.fail(fields.error("soup", "cannot be given together with another pattern")));
            }
            if !(1..=LONGEST_SOUP_NAME).contains(&name.chars().count()) {
                let detail = format_args!("must be 1 to {LONGEST_SOUP_NAME} characters long");
                return Err(fields.fail(fields.error("soup", detail)));
            }
            let symmetry = read_symmetry(self.symmetry.as_ref(), fields);
            return Ok((named_soup::pattern(name, symmetry, budget)?, GridFormat::Rle));
        }
        fields.forbid("symmetry", self.symmetry.is_some(), "is only for a soup");
        if let Some(cells) = self.live_cells {
            let on_grid = |side: u64| 0..=side.saturating_sub(1).min(MAX_COORDINATE as u64) as i64;
            let ranges = setup.bounded_size().map_or(ANY_POINT, |size| size.map(on_grid));
            return Ok((pattern::read_cells(cells, &ranges, fields, budget)?, GridFormat::Matrix));
        }
        if fields.file.is_none() && self.grid.is_none() {
            fields.add("grid", "is required, unless live_cells or soup is given");
        }
        pattern::read_drawing(&fields.require(drawing)?, setup.callers_rule(), fields, budget)
    }
}

/// A mistake in the rule is noted beside the other errors. Only a rule that is not supported ends the reading.
pub fn read_rule(RuleText(given): &RuleText, setup: &mut Setup, fields: &mut Fields) -> Result<(), ApiError> {
    if given.chars().nth(LONGEST_RULE).is_some() {
        fields.add("rule", format_args!("must be at most {LONGEST_RULE} characters long"));
        return Ok(());
    }
    // In a query string a `+` arrives as a space. At the end of a name it was a plus, as in `Life++`.
    let is_a_name = !given.contains('/') || given.starts_with("MAP");
    let pluses =
        if fields.is_in_query("rule") && is_a_name { given.len() - given.trim_end_matches(' ').len() } else { 0 };
    let text = format!("{}{}", given.trim_end(), "+".repeat(pluses));
    let (rule, bounds) = suffix::split(&text);
    let mut parse = || -> Result<(), RuleError> {
        setup.rule = Some(AnyRule::parse(rule, setup.table.as_ref())?);
        setup.suffix = suffix::parse(bounds)?;
        Ok(())
    };
    let Err(cause) = parse() else { return Ok(()) };
    let refusal = refuse_rule(&cause, fields.error("rule", &cause), fields);
    if cause.is_unsupported() { Err(refusal) } else { Ok(()) }
}

/// Points a failed setup to the field that caused it.
fn refuse(
    error: &SetupError,
    setup: &Setup,
    format: GridFormat,
    pattern_field: &str,
    rule_field: &str,
    fields: &mut Fields,
) -> ApiError {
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
            PlacementError::B0OnPlane(_) => return ApiError::UnsupportedRule(fields.error(rule_field, error).into()),
            PlacementError::Budget(error) => return (*error).into(),
            PlacementError::SizeMissing => "width",
            PlacementError::SizeOutOfRange { bounds, limit } if setup.size.is_some() => {
                if bounds.height == 0 || bounds.height > limit.side { "height" } else { "width" }
            }
            PlacementError::TorusTooSmall { bounds, .. } if setup.size.is_some() => {
                if bounds.height < bounds.width {
                    "height"
                } else {
                    "width"
                }
            }
            PlacementError::SizeOutOfRange { .. } | PlacementError::TorusTooSmall { .. } if setup.suffix.is_some() => {
                "rule"
            }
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
