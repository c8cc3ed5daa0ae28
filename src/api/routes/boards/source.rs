//! The fields that say where a board's mines come from.

use std::borrow::Cow;

use super::wording;
use crate::api::choice::choice;
use crate::api::input::kinds::{Kind, ListOf, Pair, Whole, named};
use crate::api::input::{Deferred, RequestFields, optional, request};
use crate::api::problem::Problem;
use crate::api::schema::{self, AnySchema, Schemas};
use crate::games::budget::Budget;
use crate::games::mines::drawing;
use crate::games::mines::minefield::{MAX_SIDE, Minefield, MinefieldBuilder, Size};
use crate::games::mines::recipe::{MineSource, Preset};

const SIDE: Whole<u16> = Whole(1..=MAX_SIDE);
const MOST_MINES: usize = MAX_SIDE as usize * MAX_SIDE as usize;

choice!(
    Preset as "Preset",
    Fixed,
    "`beginner` is 9x9 with 10 mines, `intermediate` 16x16 with 40, and `expert` 30x16 with 99.",
);

request! {
    pub struct SourceFields<'a> {
        /// In cells.
        width: Option<u16> = optional(SIDE),
        /// In cells.
        height: Option<u16> = optional(SIDE),
        /// For a random board, from 1 to one fewer than the cells.
        mines: Option<usize> = optional(Whole(0..=MOST_MINES)),
        preset: Option<Preset> = optional(named()),
        /// Your own design: any number of mines, no cell twice.
        mine_positions: Option<Deferred<'a>> = optional(ListOf(schema::pair)).deferred(),
        /// Your own design, drawn.
        layout: Option<Deferred<'a>> = optional(drawing_schema).deferred(),
    }
}

fn drawing_schema(schemas: &mut Schemas) -> AnySchema {
    let description = "Equally long rows, as an array or as one text. `*` is a mine. Safe are `.`, `-`, and a digit, \
        which must be the right count. Spaces are safe cells, unless there is a `.`, `-` or `0`: then they only separate.";
    let options = [schema::array_of(schema::text()).into(), schema::text().into()];
    schemas.named("Drawing", |_| schema::described(schema::one_of(options), description))
}

pub fn cell_on(size: Size) -> Pair<u16> {
    Pair([0..=size.width - 1, 0..=size.height - 1])
}

impl<'a> SourceFields<'a> {
    fn size(&self) -> Option<Size> {
        Some(Size { width: self.width?, height: self.height? })
    }

    /// The largest board that these fields could mean.
    pub fn largest_size(&self) -> Size {
        Size { width: self.width.unwrap_or(MAX_SIDE), height: self.height.unwrap_or(MAX_SIDE) }
    }

    /// The most exact field is the source, and the others must agree with it.
    pub fn resolve(&self, fields: &mut RequestFields<'a>, budget: &mut Budget) -> Result<Option<MineSource>, Problem> {
        let listed = match self.mine_positions {
            Some(list) => read_positions(list, self.size().unwrap_or(Size::LARGEST), fields, budget)?,
            None => None,
        };
        let (name, source) = if let Some(layout) = self.layout {
            (layout.name, read_layout(layout, fields, budget)?.map(MineSource::Design))
        } else if let Some(list) = self.mine_positions {
            require(&["width", "height"], "is required", fields);
            (list.name, self.size().and(listed.clone()).map(MineSource::Design))
        } else if fields.has("preset") {
            ("preset", self.preset.map(Preset::source))
        } else {
            require(&["width", "height", "mines"], "is required, unless a preset or a layout is given", fields);
            return Ok(self.size().zip(self.mines).map(|(size, mines)| MineSource::Random { size, mines }));
        };
        if let Some(source) = &source {
            self.check_agreement(name, source, listed.as_ref(), fields);
        }
        Ok(source)
    }

    fn check_agreement(&self, name: &str, source: &MineSource, listed: Option<&Minefield>, fields: &mut RequestFields) {
        let Size { width, height } = source.size();
        let mines = source.mines();
        let is_alike = |other: MineSource| other.size() == source.size() && other.mines() == mines;
        let has_mines_of = |listed: &Minefield| source.design().is_some_and(|design| design.mines() == listed.mines());
        let agreement = [
            ("width", self.width.is_none_or(|given| given == width)),
            ("height", self.height.is_none_or(|given| given == height)),
            ("mines", self.mines.is_none_or(|given| given == mines)),
            ("preset", self.preset.map(Preset::source).is_none_or(is_alike)),
            ("mine_positions", listed.is_none_or(has_mines_of)),
        ];
        for (field, agrees) in agreement {
            if !agrees {
                fields.fault(field, format!("contradicts {name}, which is {width}x{height} with {mines} mines"));
            }
        }
    }
}

fn require(names: &[&str], detail: &str, fields: &mut RequestFields) {
    for name in names {
        if !fields.has(name) {
            fields.fault(name, detail);
        }
    }
}

fn read_positions<'a>(
    list: Deferred<'a>,
    size: Size,
    fields: &mut RequestFields<'a>,
    budget: &mut Budget,
) -> Result<Option<Minefield>, Problem> {
    let mut builder = MinefieldBuilder::new(size, budget)?;
    let any_cell = cell_on(size);
    let listed = list.read_items(size.cells(), fields, |item, path, fields| {
        let cell = any_cell.read(item, path, fields)?;
        fields.record(path, builder.add(cell).map_err(|_| "repeats an earlier cell".into()))
    });
    Ok(listed.map(|_| builder.finish()))
}

fn read_layout<'a>(
    layout: Deferred<'a>,
    fields: &mut RequestFields<'a>,
    budget: &mut Budget,
) -> Result<Option<Minefield>, Problem> {
    let Deferred { name, value } = layout;
    let Some(items) = value.items() else {
        let text = value.text().map_err(|_| value.must_be("an array of rows, or one text"));
        let Some(text) = fields.record(name, text) else { return Ok(None) };
        return wording::drawn(drawing::read_text(&text, budget), |_| name.to_owned(), fields);
    };
    let mut rows: Vec<Cow<str>> = Vec::new();
    // One row too many is enough for the drawing to be refused.
    for (y, row) in items.take(usize::from(MAX_SIDE) + 1).enumerate() {
        let Some(row) = fields.record(format_args!("{name}/{y}"), row.text()) else { return Ok(None) };
        rows.push(row);
    }
    let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
    wording::drawn(drawing::read_rows(&rows, budget), |at| format!("{name}/{}", at.line - 1), fields)
}
