//! Reads a macrocell file straight into a quadtree.

use super::lines::{Line, Lines, PICTURE_LEVEL, Square};
use super::with_states::StateSquares;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::cells::CellsBuilder;
use crate::engines::life::formats::error::{ReadError, SyntaxError};
use crate::engines::life::formats::file::OpenFile;
use crate::engines::life::formats::states::States;
use crate::engines::life::pattern::{LiveCells, Pattern, PatternKind};
use crate::engines::life::plane::leaf::{self, Leaf};
use crate::engines::life::plane::nodes::{NodeStore, quarter_offsets};
use crate::engines::life::plane::quadtree::{CENTRE, Quadtree};
use crate::engines::life::plane::summary::Summaries;
use crate::engines::text::filled_lines;

pub fn read(file: &mut OpenFile, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let mut texts = filled_lines(file.source.text);
    if let Some(first) = texts.next().filter(|first| first.contains(['$', '#'])) {
        return Err(file.error(first, SyntaxError::FirstLineRunsOn));
    }
    // The rule says what the states mean, wherever it stands.
    if let Some(rule) = texts.clone().filter_map(|text| text.strip_prefix("#R")).filter(|rule| !rule.is_empty()).last()
    {
        file.note_rule(rule);
    }
    let states = file.states();
    let has_states = matches!(states, States::Numbered(_));
    let mut lines = Lines::default();
    let mut two_state = TwoStateSquares::default();
    let mut with_states = StateSquares::default();
    let mut last = "";
    for text in texts.filter(|text| !text.starts_with('#')) {
        let line = lines.read(file, text)?;
        let square = if has_states {
            with_states.add(line, file, states, budget)?
        } else {
            two_state.add(line, file, states, budget)?
        };
        lines.push(square, budget)?;
        last = text;
    }
    let root = lines.root();
    let pattern =
        if has_states { with_states.into_pattern(root, budget)? } else { two_state.into_pattern(root, budget)? };
    if !pattern.area.is_on_the_plane() {
        return Err(file.error(last, SyntaxError::SquareBeyondPlane));
    }
    Ok(pattern)
}

/// A square smaller than a leaf fills the top left of one.
#[derive(Default)]
struct TwoStateSquares {
    store: NodeStore,
}

impl TwoStateSquares {
    fn add(&mut self, line: Line, file: &OpenFile, states: States, budget: &mut Budget) -> Result<Square, ReadError> {
        self.store.reserve(budget)?;
        let mut leaf = Leaf::default();
        let level = match line {
            Line::Picture(rows) => {
                rows.into_iter().enumerate().for_each(|(y, bits)| leaf.add(y, bits.into()));
                PICTURE_LEVEL
            }
            Line::Cells(cells) => {
                for ((state, word), [x, y]) in cells.into_iter().zip(quarter_offsets(1)) {
                    leaf.add(y as usize, u32::from(file.state(states, state, word)?) << x);
                }
                1
            }
            Line::Node(level, quarters) if level > leaf::LEVEL => {
                return Ok(Square { level, id: self.store.join(level, quarters) });
            }
            Line::Node(level, quarters) => {
                for (quarter, [dx, dy]) in quarters.into_iter().zip(quarter_offsets(level)) {
                    for y in 0..1 << (level - 1) {
                        leaf.add(y + dy as usize, self.store.leaf(quarter).row(y) << dx);
                    }
                }
                level
            }
        };
        Ok(Square { level, id: self.store.add_leaf(&leaf) })
    }

    fn into_pattern(self, root: Square, budget: &mut Budget) -> Result<Pattern, BudgetError> {
        if root.level <= leaf::LEVEL {
            let [left, top] = CENTRE.map(|middle| middle - (1 << (root.level - 1)));
            let mut cells = CellsBuilder::default();
            for (y, bits) in self.store.leaf(root.id).live_rows() {
                cells.add([left, top + y as i64], bits.into(), budget)?;
            }
            return Ok(Pattern::scattered(PatternKind::PositionedFile, cells.finish(budget)?));
        }
        let mut tree = Quadtree { store: self.store, root: root.id, level: root.level }.compacted(budget)?;
        tree.grow();
        tree.shrink();
        let area = tree.summary(&mut Summaries::default(), budget)?.bounds;
        Ok(Pattern::new(PatternKind::PositionedFile, LiveCells::Tree(Box::new(tree)), area))
    }
}
