//! Decides the rule, the model and the size of a run.
//!
//! The caller overrides the file, and the file overrides the defaults.

use std::sync::Arc;

use thiserror::Error;

use super::any_rule::AnyRule;
use super::area::{DenseLimit, Point};
use super::edges::{Bounds, Edges, Model};
use super::pattern::{Pattern, PatternKind};
use super::placement::{self, PlacementError};
use super::rule::{Rule, RuleError, suffix};
use super::states::rule::table::RuleTable;
use super::universe::Universe;
use crate::engines::budget::Budget;
use crate::engines::text::TextPosition;

/// Where a picture lies when nothing else says so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DefaultModel {
    #[default]
    Torus,
    Plane,
}

/// What the caller says, beside the pattern.
#[derive(Clone, Default)]
pub struct Setup {
    pub model: Option<Model>,
    pub rule: Option<AnyRule>,
    /// A table that was sent. It is the rule, and `rule` can only name it.
    pub table: Option<Arc<RuleTable>>,
    pub suffix: Option<Bounds>,
    pub size: Option<[u64; 2]>,
    pub origin: Option<Point>,
    pub default_model: DefaultModel,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum SetupError {
    #[error("{0}: {1}")]
    FileRule(TextPosition, RuleError),
    #[error("contradicts the rule's suffix {}", suffix::write(*.0))]
    ModelContradictsSuffix(Bounds),
    #[error("contradicts the rule's suffix {}", suffix::write(*.0))]
    WidthContradictsSuffix(Bounds),
    #[error("contradicts the rule's suffix {}", suffix::write(*.0))]
    HeightContradictsSuffix(Bounds),
    #[error("is only for the plane; add \"model\": \"plane\"")]
    OriginNeedsPlane,
    #[error(transparent)]
    Placement(PlacementError),
}

impl Setup {
    pub fn build(&self, pattern: Pattern, limit: DenseLimit, budget: &mut Budget) -> Result<Universe, SetupError> {
        let rule = self.rule_in_force(&pattern)?;
        let suffix = self.suffix_in_force(&pattern)?;
        let size = self.size.or(suffix.map(|suffix| suffix.area().size()));

        let is_a_whole_grid = pattern.kind == PatternKind::Picture && self.default_model == DefaultModel::Torus;
        let edges = match self.model {
            Some(model) => model.edges(),
            None if size.is_some() || is_a_whole_grid => Some(suffix.map_or(Edges::Torus, |suffix| suffix.edges)),
            None => None,
        };
        let placed = match edges {
            Some(_) if self.origin.is_some() => return Err(SetupError::OriginNeedsPlane),
            Some(edges) => placement::on_grid(pattern, rule, edges, size, limit, budget),
            None => placement::on_plane(pattern, rule, self.size, self.origin, budget),
        };
        placed.map_err(SetupError::Placement)
    }

    /// The size of the torus or box, where the caller gives one.
    pub fn bounded_size(&self) -> Option<[u64; 2]> {
        let size = self.size.or(self.suffix.map(|suffix| suffix.area().size()));
        size.filter(|_| self.model != Some(Model::Plane))
    }

    /// The rule, where the caller gives it or sends its table. A file's states are read by it.
    pub fn callers_rule(&self) -> Option<AnyRule> {
        self.rule.clone().or_else(|| self.table.clone().map(AnyRule::from))
    }

    fn rule_in_force(&self, pattern: &Pattern) -> Result<AnyRule, SetupError> {
        let Some(file) = pattern.rule.as_ref().filter(|file| self.rule.is_none() && !file.name.is_empty()) else {
            return Ok(self.callers_rule().unwrap_or(Rule::LIFE.into()));
        };
        let rule =
            if self.table.is_some() { AnyRule::parse(&file.name, self.table.as_ref()) } else { file.rule.clone() };
        rule.map_err(|error| SetupError::FileRule(file.at, error))
    }

    fn suffix_in_force(&self, pattern: &Pattern) -> Result<Option<Bounds>, SetupError> {
        if let Some(suffix) = self.suffix {
            return match (self.model, self.size) {
                (Some(model), _) if model != suffix.edges.model() => Err(SetupError::ModelContradictsSuffix(suffix)),
                (_, Some([width, _])) if width != suffix.width => Err(SetupError::WidthContradictsSuffix(suffix)),
                (_, Some([_, height])) if height != suffix.height => Err(SetupError::HeightContradictsSuffix(suffix)),
                _ => Ok(Some(suffix)),
            };
        }
        let overrides_the_file = self.model == Some(Model::Plane) || (self.model.is_some() && self.size.is_some());
        match &pattern.rule {
            Some(file) if !overrides_the_file => {
                file.bounds.clone().map_err(|error| SetupError::FileRule(file.at, error))
            }
            _ => Ok(None),
        }
    }
}
