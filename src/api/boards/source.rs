//! The fields that say where a board's mines come from.

use std::fmt::Display;

use serde_json::value::RawValue;

use crate::api::drawing::Drawing;
use crate::api::error::ApiError;
use crate::api::extract::{Fields, List};
use crate::api::values::{Choice, Numbers, Whole};
use crate::engines::budget::Budget;
use crate::engines::mines::formats::design::Design;
use crate::engines::mines::formats::error::BoardError;
use crate::engines::mines::formats::{self, mbf};
use crate::engines::mines::minefield::{Cell, MAX_SIDE, Minefield, MinefieldBuilder, Size};
use crate::engines::mines::spec::{MineSource, Preset};

pub const MOST_MINES: u64 = MAX_SIDE as u64 * MAX_SIDE as u64;

/// For each byte of a list of mines.
const LIST_BYTE_COST: u64 = 10;

/// The size and the count of a random board.
pub struct SizeFields {
    pub width: Option<Whole>,
    pub height: Option<Whole>,
    pub mines: Option<Whole>,
    pub preset: Option<Choice<Preset>>,
}

pub struct DesignFields<'a> {
    pub mine_positions: Option<List<'a>>,
    pub layout: Option<&'a RawValue>,
}

/// Checks that a cell is on the board.
pub fn cell_on(size: Size, path: impl Display, Numbers(cell): Numbers<2>, fields: &mut Fields) -> Option<Cell> {
    let ranges = [size.width, size.height].map(|side| 0..=i64::from(side) - 1);
    Some(fields.all_within(path, cell, &ranges)?.map(|coordinate| coordinate as u16))
}

impl SizeFields {
    /// It is `None` unless both sides are given and valid.
    fn size(&self) -> Option<Size> {
        Size::new(self.width?.get() as usize, self.height?.get() as usize)
    }

    fn preset(&self) -> Option<MineSource> {
        Some(self.preset.clone()?.get()?.source())
    }

    /// The largest board that these fields could mean.
    pub fn largest_size(&self, fields: &Fields) -> Size {
        let side = |name, given| fields.if_valid(name, given).map_or(MAX_SIDE, |side: Whole| side.get() as u16);
        Size { width: side("width", self.width), height: side("height", self.height) }
    }

    /// It is `None` only after an error. `alternatives` names the other fields that would do.
    pub fn random_source(&self, alternatives: &str, fields: &mut Fields) -> Option<MineSource> {
        if self.preset.is_some() {
            let source = self.preset()?;
            self.check_agreement("preset", &source, fields);
            return Some(source);
        }
        let given = [("width", self.width), ("height", self.height), ("mines", self.mines)];
        require(&given, format_args!("is required, unless {alternatives} is given"), fields);
        Some(MineSource::Random { size: self.size()?, mines: fields.if_valid("mines", self.mines)?.get() as usize })
    }

    fn check_agreement(&self, name: &str, source: &MineSource, fields: &mut Fields) {
        let is_alike = |other: MineSource| other.size() == source.size() && other.mines() == source.mines();
        let agreement = [
            ("width", self.width.is_none_or(|given| given.get() == u64::from(source.size().width))),
            ("height", self.height.is_none_or(|given| given.get() == u64::from(source.size().height))),
            ("mines", self.mines.is_none_or(|given| given.get() == source.mines() as u64)),
            ("preset", self.preset().is_none_or(is_alike)),
        ];
        for (field, _) in agreement.into_iter().filter(|&(_, agrees)| !agrees) {
            fields.add(field, contradiction(name, source));
        }
    }
}

impl DesignFields<'_> {
    /// The most exact field is the source, and the others must agree with it. A game id also gives the first click.
    /// It is `None` only after an error.
    pub fn source(
        &self,
        size: &SizeFields,
        fields: &mut Fields,
        budget: &mut Budget,
    ) -> Result<Option<(MineSource, Option<Cell>)>, ApiError> {
        let read_list = |list| read_positions(list, size.size().unwrap_or(Size::LARGEST), fields, budget);
        let listed = self.mine_positions.map(read_list).transpose()?;
        let (name, design) = if fields.file.is_some() || self.layout.is_some() {
            (if fields.file.is_some() { "the file" } else { "layout" }, read_design(self.layout, fields, budget)?)
        } else if self.mine_positions.is_some() {
            require(&[("width", size.width), ("height", size.height)], "is required", fields);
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

fn require(given: &[(&str, Option<Whole>)], detail: impl Display, fields: &mut Fields) {
    for (name, _) in given.iter().filter(|(_, value)| value.is_none()) {
        fields.add(name, &detail);
    }
}

fn read_positions(list: List, size: Size, fields: &mut Fields, budget: &mut Budget) -> Result<Minefield, ApiError> {
    budget.spend(LIST_BYTE_COST * list.bytes())?;
    let mut builder = MinefieldBuilder::new(size, budget)?;
    list.read_values("mine_positions", size.cells(), fields, |path, cell, fields| {
        let added = builder.add(cell_on(size, path, cell, fields)?);
        added.map_err(|_| fields.add(path, "repeats an earlier cell")).ok()
    });
    Ok(builder.finish())
}

fn read_design(
    layout: Option<&RawValue>,
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<Option<Design>, ApiError> {
    let has_controls = |text: &str| text.bytes().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    let binary_file = fields.file.filter(|file| mbf::fits(file.bytes) || has_controls(file.text));
    let Some(drawing) = Drawing::find("layout", layout, fields) else { return Ok(None) };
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
