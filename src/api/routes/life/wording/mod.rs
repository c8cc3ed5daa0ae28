//! Words Life's errors for callers, and points each to its field.

use super::grid::GridFormat;
use super::rule_wording::file_rule_problem;
use crate::api::input::RequestFields;
use crate::api::problem::{Code, Detail, Problem};
use crate::games::life::area::{Area, DenseLimit, MAX_COORDINATE};
use crate::games::life::edges::Bounds;
use crate::games::life::placement::PlacementError;
use crate::games::life::rule::suffix;
use crate::games::life::setup::{Setup, SetupError};
use crate::games::life::universe::{MAX_POPULATION, RunError};

/// What is needed to tell which field made a setup fail.
pub struct SetupContext {
    pub setup: Setup,
    /// The field that holds the pattern, and its format there.
    pub field: &'static str,
    pub format: GridFormat,
    pub limit: DenseLimit,
}

impl SetupContext {
    pub fn problem(&self, error: SetupError, fields: &mut RequestFields) -> Problem {
        let contradicts = |bounds| format!("contradicts the rule's suffix {}", suffix::write(bounds));
        let fault = match error {
            SetupError::FileRule(at, error) => return file_rule_problem(&error, at, fields),
            SetupError::Placement(error) => return self.placement_problem(error, fields),
            SetupError::ModelContradictsSuffix(bounds) => fields.locate("model", contradicts(bounds)),
            SetupError::WidthContradictsSuffix(bounds) => fields.locate("width", contradicts(bounds)),
            SetupError::HeightContradictsSuffix(bounds) => fields.locate("height", contradicts(bounds)),
            SetupError::OriginNeedsPlane => fields.locate("origin", "is only for the plane; add \"model\": \"plane\""),
        };
        fault.into()
    }

    fn placement_problem(&self, error: PlacementError, fields: &RequestFields) -> Problem {
        let fault = match error {
            PlacementError::Ragged(mistake) => {
                let path = if matches!(self.format, GridFormat::Text(_)) {
                    "grid".into()
                } else {
                    format!("grid/{}", mistake.indices[0])
                };
                fields.locate(&path, Detail::Sentence(mistake.to_string()))
            }
            PlacementError::SizeMissing => {
                fields.locate("width", "and height are required for live_cells on a torus or box")
            }
            PlacementError::EmptyGrid => fields.locate(self.field, "is empty, which only the plane can be"),
            PlacementError::SizeOutOfRange { bounds, .. } => {
                let detail = format!(
                    "makes the grid {}x{}; a torus or box has from 1 to {}",
                    bounds.width,
                    bounds.height,
                    dense_limit(self.limit)
                );
                fields.locate(self.field_of_size(bounds), detail)
            }
            PlacementError::DoesNotFit { bounds, live: Area { left, top, width, height } } => {
                let covered = format!("its live cells cover {width}x{height} from [{left}, {top}]");
                fields.locate(self.field, format!("does not fit in {}x{}: {covered}", bounds.width, bounds.height))
            }
            PlacementError::B0OnPlane(rule) => {
                let field = if self.setup.rule.is_some() { "rule" } else { self.field };
                let sentence = format!("{rule} has B0, which would fill the plane; run it on a torus or box");
                return Problem::about(Code::UnsupportedRule, fields.locate(field, Detail::Sentence(sentence)));
            }
            PlacementError::SizeOnPlane { given, own: [width, height] } => {
                let field = if given[0] == width { "height" } else { "width" };
                fields.locate(field, format!("can only repeat the grid's own size on the plane: {width}x{height}"))
            }
            PlacementError::BeyondPlane => {
                let field = if self.setup.origin.is_some() { "origin" } else { self.field };
                fields.locate(field, format!("puts live cells beyond ±{MAX_COORDINATE}"))
            }
            PlacementError::Budget(error) => return error.into(),
        };
        fault.into()
    }

    fn field_of_size(&self, bounds: Bounds) -> &'static str {
        match (self.setup.size, self.setup.suffix) {
            (Some(_), _) if bounds.height == 0 || bounds.height > self.limit.side => "height",
            (Some(_), _) => "width",
            (None, Some(_)) => "rule",
            (None, None) => self.field,
        }
    }
}

pub fn dense_limit(limit: DenseLimit) -> String {
    format!("{} cells, with no side over {}", limit.cells, limit.side)
}

impl From<RunError> for Problem {
    fn from(error: RunError) -> Self {
        let detail = match error {
            RunError::BeyondPlane => format!("the pattern travels beyond ±{MAX_COORDINATE}; lower generations"),
            RunError::PopulationTooLarge => {
                format!("the population is over {MAX_POPULATION}; lower generations or send a smaller pattern")
            }
            RunError::Budget(error) => return error.into(),
        };
        Self::new(Code::WorkLimitExceeded, detail)
    }
}
