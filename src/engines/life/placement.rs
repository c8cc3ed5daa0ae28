//! Puts a pattern on a torus, in a box or on the plane, where Golly would put it.

use thiserror::Error;

use super::any_rule::AnyRule;
use super::area::{Area, DenseLimit, MAX_COORDINATE, Point};
use super::edges::{Bounds, Edges};
use super::pattern::{LiveCells, Pattern, PatternKind};
use super::states::rule::StateRule;
use super::states::tree::StateTree;
use super::universe::Universe;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::grid::Mistake;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum PlacementError {
    #[error(transparent)]
    Ragged(Mistake),
    #[error("and height are required for live_cells on a torus or box")]
    SizeMissing,
    #[error("is empty, which only the plane can be")]
    EmptyGrid,
    #[error("makes the grid {}x{}; a torus or box has from 1 to {limit}", bounds.width, bounds.height)]
    SizeOutOfRange { bounds: Bounds, limit: DenseLimit },
    #[error(
        "does not fit in {}x{}: its live cells cover {}x{} from {:?}",
        bounds.width,
        bounds.height,
        live.width,
        live.height,
        live.origin()
    )]
    DoesNotFit { bounds: Bounds, live: Area },
    #[error("{0} brings empty space to life (B0), which would fill the plane; run it on a torus or box")]
    B0OnPlane(AnyRule),
    #[error("makes the torus {}x{}, but under a rule of range {range} its sides must be over {}", bounds.width, bounds.height, 2 * range)]
    TorusTooSmall { bounds: Bounds, range: u64 },
    #[error("can only repeat the grid's own size on the plane: {}x{}", own[0], own[1])]
    SizeOnPlane { given: [u64; 2], own: [u64; 2] },
    #[error("puts live cells beyond ±{MAX_COORDINATE}")]
    BeyondPlane,
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

/// With no `size`, the grid is as large as the pattern was drawn.
pub(super) fn on_grid(
    pattern: Pattern,
    rule: AnyRule,
    edges: Edges,
    size: Option<[u64; 2]>,
    limit: DenseLimit,
    budget: &mut Budget,
) -> Result<Universe, PlacementError> {
    if let Some(row) = pattern.ragged {
        return Err(PlacementError::Ragged(row));
    }
    if size.is_none() && pattern.kind == PatternKind::CellList {
        return Err(PlacementError::SizeMissing);
    }
    let may_be_empty = size.is_some() && pattern.kind != PatternKind::Picture;
    if pattern.area.is_empty() && !may_be_empty {
        return Err(PlacementError::EmptyGrid);
    }
    let [width, height] = size.unwrap_or(pattern.area.size());
    let bounds = Bounds { edges, width, height };
    if bounds.area().is_empty() || !limit.allows(bounds.area()) {
        return Err(PlacementError::SizeOutOfRange { bounds, limit });
    }
    // On a smaller torus a cell would be its own neighbour.
    if let AnyRule::States(StateRule::LargerThanLife(larger)) = &rule
        && edges == Edges::Torus
        && width.min(height) <= 2 * larger.range as u64
    {
        return Err(PlacementError::TorusTooSmall { bounds, range: larger.range as u64 });
    }

    let offset = match pattern.kind {
        PatternKind::CellList => [0, 0],
        PatternKind::PositionedFile if size.is_some() => bounds.middle(),
        _ if starts_at_top_left(&pattern, bounds) => [0, 0],
        _ => offset_to_centre(pattern.area, bounds),
    };
    let live = pattern.live_bounds().moved(offset);
    if !live.is_empty() && !bounds.area().contains(live) {
        return Err(PlacementError::DoesNotFit { bounds, live });
    }
    Ok(match rule {
        AnyRule::TwoState(rule) => {
            Universe::on_grid(&pattern.cells.into_list(budget)?.moved(offset), rule, bounds, budget)?
        }
        AnyRule::States(rule) => {
            Universe::on_grid_with_states(&pattern.cells.into_states(budget)?.moved(offset), rule, bounds, budget)?
        }
    })
}

/// Golly does not centre a bounded RLE file whose header gives no size that could be centred.
fn starts_at_top_left(pattern: &Pattern, bounds: Bounds) -> bool {
    let has_own_bounds = pattern.rule.as_ref().is_some_and(|rule| matches!(rule.bounds, Ok(Some(_))));
    let fits = |[width, height]: [u64; 2]| (1..=bounds.width).contains(&width) && (1..=bounds.height).contains(&height);
    has_own_bounds && pattern.header_size.is_some_and(|size| !fits(size))
}

fn offset_to_centre(area: Area, bounds: Bounds) -> Point {
    let [x, y] = bounds.middle();
    area.offset_to([x - (area.width / 2) as i64, y - (area.height / 2) as i64])
}

pub(super) fn on_plane(
    pattern: Pattern,
    rule: AnyRule,
    size: Option<[u64; 2]>,
    origin: Option<Point>,
    budget: &mut Budget,
) -> Result<Universe, PlacementError> {
    if rule.fills_empty_space() {
        return Err(PlacementError::B0OnPlane(rule));
    }
    let own = pattern.area.size();
    if let Some(given) = size.filter(|&given| given != own) {
        return Err(PlacementError::SizeOnPlane { given, own });
    }
    let offset = match origin {
        Some(origin) if pattern.kind == PatternKind::CellList => origin,
        Some(origin) => pattern.area.offset_to(origin),
        None => [0, 0],
    };
    let live = pattern.live_bounds();
    if !live.is_empty() && !live.moved(offset).is_on_the_plane() {
        return Err(PlacementError::BeyondPlane);
    }
    let cells = if offset == [0, 0] { pattern.cells } else { pattern.cells.moved(offset, budget)? };
    Ok(match (cells, rule) {
        (LiveCells::Tree(tree), AnyRule::TwoState(rule)) => Universe::from_tree(*tree, rule),
        (cells, AnyRule::TwoState(rule)) => Universe::on_plane(&cells.into_list(budget)?, rule, budget)?,
        (LiveCells::StateTree(tree), AnyRule::States(rule)) => Universe::from_state_tree(*tree, rule),
        (cells, AnyRule::States(rule)) => {
            Universe::from_state_tree(StateTree::from_cells(&cells.into_states(budget)?, budget)?, rule)
        }
    })
}
