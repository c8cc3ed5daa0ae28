//! Decides the rule, the model and the size, and places a pattern in that universe.
//!
//! The request overrides the file, and the file overrides the defaults.

use super::bounded::Bounded;
use super::cells::{Area, DenseLimit, MAX_COORDINATE, Point};
use super::pattern::{Anchor, Content, Pattern};
use super::plane::Plane;
use super::plane::quadtree::Quadtree;
use super::rule::{Bounds, Edges, Rule};
use super::universe::{Engine, Universe};
use crate::games::budget::Budget;
use crate::games::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Bounded(Edges),
    Plane,
}

/// What the request itself says.
#[derive(Clone, Copy, Default)]
pub struct Setup {
    pub model: Option<Model>,
    pub rule: Option<Rule>,
    pub suffix: Option<Bounds>,
    pub size: Option<[u64; 2]>,
    pub origin: Option<Point>,
    /// Whether even a picture is taken to lie on the plane when nothing says otherwise.
    pub prefers_plane: bool,
}

impl Setup {
    pub fn build(self, pattern: Pattern, limit: DenseLimit, budget: &mut Budget) -> Result<Universe, Refusal> {
        let rule = match (self.rule, &pattern.rule) {
            (Some(rule), _) => rule,
            (None, Some(file)) => file.rule.clone()?,
            (None, None) => Rule::LIFE,
        };
        let suffix = self.suffix_in_force(&pattern)?;
        let size = self.size.or(suffix.map(|suffix| suffix.area().size()));
        let is_drawn = !pattern.format.is_pattern_file() && pattern.anchor == Anchor::Loose;
        let is_bounded = size.is_some() || (is_drawn && !self.prefers_plane);
        let edges = suffix.map_or(Edges::Torus, |suffix| suffix.edges);
        let engine = match self.model.unwrap_or(if is_bounded { Model::Bounded(edges) } else { Model::Plane }) {
            Model::Bounded(edges) => Engine::Bounded(self.bounded(pattern, edges, size, rule, limit, budget)?),
            Model::Plane => Engine::Plane(self.plane(pattern, rule, budget)?),
        };
        Ok(Universe { rule, engine })
    }

    /// The size of the torus or box, where the request itself gives one.
    pub fn bounded_size(&self) -> Option<[u64; 2]> {
        let size = self.size.or(self.suffix.map(|suffix| suffix.area().size()));
        size.filter(|_| self.model != Some(Model::Plane))
    }

    fn suffix_in_force(&self, pattern: &Pattern) -> Result<Option<Bounds>, Refusal> {
        if let Some(suffix) = self.suffix {
            let contradiction = |field| Err(Refusal::invalid(field, format!("contradicts the rule's suffix {suffix}")));
            return match (self.model, self.size) {
                (Some(model), _) if model != Model::Bounded(suffix.edges) => contradiction("model"),
                (_, Some([width, _])) if width != suffix.width => contradiction("width"),
                (_, Some([_, height])) if height != suffix.height => contradiction("height"),
                _ => Ok(Some(suffix)),
            };
        }
        match (&pattern.rule, self.model, self.size) {
            (None, ..) | (_, Some(Model::Plane), _) | (_, Some(_), Some(_)) => Ok(None),
            (Some(file), ..) => file.bounds.clone(),
        }
    }

    fn bounded(
        &self,
        pattern: Pattern,
        edges: Edges,
        size: Option<[u64; 2]>,
        rule: Rule,
        limit: DenseLimit,
        budget: &mut Budget,
    ) -> Result<Bounded, Refusal> {
        let (field, area) = (pattern.field(), pattern.area);
        if self.origin.is_some() {
            return Err(Refusal::invalid("origin", "is only for the plane; add \"model\": \"plane\""));
        }
        if let Some(ragged) = pattern.ragged {
            return Err(ragged);
        }
        let can_be_blank = size.is_some() && (pattern.format.is_pattern_file() || pattern.anchor == Anchor::Corner);
        if size.is_none() && pattern.anchor == Anchor::Corner {
            return Err(Refusal::invalid("width", "and height are required for live_cells on a torus or box"));
        }
        if area.is_empty() && !can_be_blank {
            return Err(Refusal::invalid(field, "is empty, which only the plane can be"));
        }
        let [width, height] = size.unwrap_or(area.size());
        let bounds = Bounds { edges, width, height };
        if bounds.area().is_empty() || !limit.allows(bounds.area()) {
            let field = match (self.size, self.suffix) {
                (Some(_), _) if height == 0 || height > limit.side => "height",
                (Some(_), _) => "width",
                (None, Some(_)) => "rule",
                (None, None) => field,
            };
            let detail = format!("makes the grid {width}x{height}; a torus or box has from 1 to {limit}");
            return Err(Refusal::invalid(field, detail));
        }
        let [x, y] = bounds.middle();
        let offset = match pattern.anchor {
            Anchor::Corner => [0, 0],
            Anchor::Middle if size.is_some() => [x, y],
            _ => area.offset_to([x - (area.width / 2) as i64, y - (area.height / 2) as i64]),
        };
        let live = match &pattern.content {
            Content::Cells(cells) => cells.bounds().moved(offset),
            Content::Tree(_) => area.moved(offset),
        };
        if !live.is_empty() && !bounds.area().contains(live) {
            let Area { left, top, .. } = live;
            let detail = format!(
                "does not fit in {width}x{height}: its live cells cover {}x{} from [{left}, {top}]",
                live.width, live.height
            );
            return Err(Refusal::invalid(field, detail));
        }
        let cells = pattern.content.into_cells(budget)?.moved(offset);
        Ok(Bounded::new(bounds, rule, &cells, budget)?)
    }

    fn plane(&self, pattern: Pattern, rule: Rule, budget: &mut Budget) -> Result<Plane, Refusal> {
        let (field, area) = (pattern.field(), pattern.area);
        if rule.next(false, 0) {
            return Err(Refusal::UnsupportedRule {
                field: if self.rule.is_some() { "rule" } else { field }.into(),
                detail: format!("{rule} has B0, which would fill the plane; run it on a torus or box"),
            });
        }
        if let Some([width, _]) = self.size.filter(|&size| size != area.size()) {
            let detail = format!("can only repeat the grid's own size on the plane: {}x{}", area.width, area.height);
            return Err(Refusal::invalid(if width == area.width { "height" } else { "width" }, detail));
        }
        let offset = match self.origin {
            Some(origin) if pattern.anchor == Anchor::Corner => origin,
            Some(origin) => area.offset_to(origin),
            None => [0, 0],
        };
        let square = match pattern.content {
            Content::Tree(square) if offset == [0, 0] => *square,
            content => {
                let cells = content.into_cells(budget)?.moved(offset);
                if !cells.bounds().is_on_the_plane() {
                    let field = if self.origin.is_some() { "origin" } else { field };
                    return Err(Refusal::invalid(field, format!("puts live cells beyond ±{MAX_COORDINATE}")));
                }
                Quadtree::from_cells(&cells, budget)?
            }
        };
        Ok(Plane::new(square, rule))
    }
}
