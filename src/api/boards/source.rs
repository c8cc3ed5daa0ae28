//! The fields that say where a board's mines come from.

use garde::Validate;
use serde::Deserialize;
use serde::de::IgnoredAny;
use utoipa::{IntoParams, ToSchema};

use crate::api::error::ApiError;
use crate::api::extract::{Drawing, Fields, List};
use crate::api::schemas::{DrawnBoard, Pair};
use crate::engines::budget::Budget;
use crate::engines::mines::formats::design::Design;
use crate::engines::mines::formats::error::BoardError;
use crate::engines::mines::formats::{self, mbf};
use crate::engines::mines::minefield::{Cell, MAX_SIDE, Minefield, MinefieldBuilder, Size};
use crate::engines::mines::spec::{MineSource, Preset};

pub const MOST_MINES: u32 = MAX_SIDE as u32 * MAX_SIDE as u32;

/// For each byte of a list of mines.
const LIST_BYTE_COST: u64 = 10;

/// The size and the count of a random board.
#[derive(Deserialize, Validate, ToSchema, IntoParams)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
pub struct SizeFields {
    /// In cells.
    #[garde(range(min = 1, max = MAX_SIDE))]
    #[schema(minimum = 1, maximum = 1000)]
    width: Option<u16>,
    /// In cells.
    #[garde(range(min = 1, max = MAX_SIDE))]
    #[schema(minimum = 1, maximum = 1000)]
    height: Option<u16>,
    /// For a random board, from 1 to one fewer than the cells.
    #[garde(range(max = MOST_MINES))]
    #[schema(maximum = 1000000)]
    mines: Option<u32>,
    preset: Option<Preset>,
}

#[derive(Deserialize, ToSchema)]
pub struct DesignFields {
    /// Your own design: any number of mines, and no cell twice.
    #[schema(value_type = Option<Vec<Pair>>)]
    mine_positions: Option<List>,
    /// Your own design, drawn.
    #[schema(value_type = Option<DrawnBoard>)]
    layout: Option<IgnoredAny>,
}

/// Checks that a cell is on the board.
pub fn cell_on(size: Size, path: impl std::fmt::Display, cell: [i64; 2], fields: &mut Fields) -> Option<Cell> {
    let ranges = [size.width, size.height].map(|side| 0..=i64::from(side) - 1);
    Some(fields.all_within(path, cell, &ranges)?.map(|coordinate| coordinate as u16))
}

impl SizeFields {
    fn size(&self) -> Option<Size> {
        Some(Size { width: self.width?, height: self.height? })
    }

    /// The largest board that these fields could mean.
    pub fn largest_size(&self) -> Size {
        Size { width: self.width.unwrap_or(MAX_SIDE), height: self.height.unwrap_or(MAX_SIDE) }
    }

    /// It is `None` only after an error. `alternatives` names the other fields that would do.
    pub fn random_source(&self, alternatives: &str, fields: &mut Fields) -> Option<MineSource> {
        if fields.has("preset") {
            let source = self.preset?.source();
            self.check_agreement("preset", &source, fields);
            return Some(source);
        }
        require(&["width", "height", "mines"], &format!("is required, unless {alternatives} is given"), fields);
        Some(MineSource::Random { size: self.size()?, mines: self.mines? as usize })
    }

    fn check_agreement(&self, name: &str, source: &MineSource, fields: &mut Fields) {
        let is_alike = |other: MineSource| other.size() == source.size() && other.mines() == source.mines();
        let agreement = [
            ("width", self.width.is_none_or(|given| given == source.size().width)),
            ("height", self.height.is_none_or(|given| given == source.size().height)),
            ("mines", self.mines.is_none_or(|given| given as usize == source.mines())),
            ("preset", self.preset.map(Preset::source).is_none_or(is_alike)),
        ];
        for (field, _) in agreement.into_iter().filter(|&(_, agrees)| !agrees) {
            fields.add(field, contradiction(name, source));
        }
    }
}

impl DesignFields {
    /// The most exact field is the source, and the others must agree with it. A game id also gives the first click.
    /// It is `None` only after an error.
    pub fn source(
        &self,
        size: &SizeFields,
        fields: &mut Fields,
        budget: &mut Budget,
    ) -> Result<Option<(MineSource, Option<Cell>)>, ApiError> {
        let read_list = |list| read_positions(list, size.size().unwrap_or(Size::LARGEST), fields, budget);
        let listed = self.mine_positions.as_ref().map(read_list).transpose()?;
        let (name, design) = if fields.file.is_some() || self.layout.is_some() {
            (if fields.file.is_some() { "the file" } else { "layout" }, read_design(fields, budget)?)
        } else if fields.has("mine_positions") {
            require(&["width", "height"], "is required", fields);
            ("mine_positions", size.size().and(listed.clone()).map(Design::from))
        } else {
            return Ok(size.random_source("a preset or a layout", fields).map(|source| (source, None)));
        };
        let Some(Design { field, start, .. }) = design else { return Ok(None) };
        let has_other_mines = listed.is_some_and(|listed| listed.mines() != field.mines());
        let source = MineSource::Design(field);
        size.check_agreement(name, &source, fields);
        if has_other_mines {
            fields.add("mine_positions", contradiction(name, &source));
        }
        Ok(Some((source, start)))
    }
}

fn contradiction(name: &str, source: &MineSource) -> String {
    let Size { width, height } = source.size();
    format!("contradicts {name}, which is {width}x{height} with {} mines", source.mines())
}

fn require(names: &[&str], detail: &str, fields: &mut Fields) {
    for name in names {
        if !fields.has(name) {
            fields.add(name, detail);
        }
    }
}

fn read_positions(list: &List, size: Size, fields: &mut Fields, budget: &mut Budget) -> Result<Minefield, ApiError> {
    budget.spend(LIST_BYTE_COST * list.bytes())?;
    let mut builder = MinefieldBuilder::new(size, budget)?;
    list.read_values("mine_positions", size.cells(), fields, |path, cell, fields| {
        let added = builder.add(cell_on(size, path, cell, fields)?);
        added.map_err(|_| fields.add(path, "repeats an earlier cell")).ok()
    });
    Ok(builder.finish())
}

fn read_design(fields: &mut Fields, budget: &mut Budget) -> Result<Option<Design>, ApiError> {
    let has_controls = |text: &str| text.bytes().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let binary_file = fields.file.filter(|file| mbf::fits(file.bytes) || has_controls(file.text));
    let Some(drawing) = Drawing::find("layout", fields) else { return Ok(None) };
    let design = match binary_file {
        Some(file) => mbf::read(file.bytes, budget).map(Design::from),
        None => formats::read(&drawing.text, budget),
    };
    match design {
        Ok(design) => {
            if design.needs_line_breaks {
                drawing.require_line_breaks(fields);
            }
            Ok(Some(design))
        }
        Err(BoardError::Grid(error)) => Err(drawing.refuse(error, fields)),
        Err(error) => {
            fields.push(fields.error("layout", error).sentence());
            Ok(None)
        }
    }
}
