//! The fields that say where a board's mines come from.

use crate::api::choice::choice;
use crate::api::input::kinds::{Kind, ListOf, Pair, Whole, named};
use crate::api::input::{Deferred, RequestFields, optional, request};
use crate::api::problem::Detail;
use crate::api::problem::Problem;
use crate::api::routes::drawing::Drawing;
use crate::api::schema::{self, AnySchema, Schemas};
use crate::games::budget::Budget;
use crate::games::mines::formats::design::Design;
use crate::games::mines::formats::{self, error::BoardError, mbf};
use crate::games::mines::minefield::{Cell, MAX_SIDE, Minefield, MinefieldBuilder, Size};
use crate::games::mines::spec::{MineSource, Preset};

pub const SIDE: Whole<u16> = Whole(1..=MAX_SIDE);
pub const MOST_MINES: usize = MAX_SIDE as usize * MAX_SIDE as usize;

choice!(
    Preset as "Preset",
    Fixed,
    "`beginner` is 9x9 with 10 mines, `intermediate` 16x16 with 40, and `expert` 30x16 with 99.",
);

request! {
    pub struct SourceFields<'a> {
        /// In cells.
        width: Option<u16> = optional(SIDE).or_in_query(),
        /// In cells.
        height: Option<u16> = optional(SIDE).or_in_query(),
        /// For a random board, from 1 to one fewer than the cells.
        mines: Option<usize> = optional(Whole(0..=MOST_MINES)).or_in_query(),
        preset: Option<Preset> = optional(named()).or_in_query(),
        /// Your own design: any number of mines, no cell twice.
        mine_positions: Option<Deferred<'a>> = optional(ListOf(schema::pair)).deferred(),
        /// Your own design, drawn.
        layout: Option<Deferred<'a>> = optional(drawing_schema).deferred(),
    }
}

fn drawing_schema(schemas: &mut Schemas) -> AnySchema {
    let description = "Equally long rows, as an array or as one text. `*` is a mine. Safe are `.`, `-`, and a digit, \
        which must be the right count. Spaces are safe cells, unless there is a `.`, `-` or `0`: then they only separate. \
        Also read: a matrix with -1, 9 or 1 for a mine, other letters, a frame, a size line, emoji, MBF in hex, \
        and a game id of Simon Tatham's Mines.";
    let row_options = [schema::text().into(), schema::array_of(schema::int32()).into()];
    let row = schemas.named("DrawingRow", |_| schema::one_of(row_options));
    let options = [schema::array_of(row).into(), schema::text().into()];
    schemas.named("Drawing", |_| schema::described(schema::one_of(options), description))
}

pub fn cell_on(size: Size) -> Pair<u16> {
    Pair([0..=size.width - 1, 0..=size.height - 1])
}

pub struct GivenSource {
    pub source: MineSource,
    /// A game id also gives the first click.
    pub start: Option<Cell>,
}

impl From<MineSource> for GivenSource {
    fn from(source: MineSource) -> Self {
        Self { source, start: None }
    }
}

impl From<Design> for GivenSource {
    fn from(Design { field, start, .. }: Design) -> Self {
        Self { source: MineSource::Design(field), start }
    }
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
    pub fn resolve(&self, fields: &mut RequestFields<'a>, budget: &mut Budget) -> Result<Option<GivenSource>, Problem> {
        let mut listed = match self.mine_positions {
            Some(list) => read_positions(list, self.size().unwrap_or(Size::LARGEST), fields, budget)?,
            None => None,
        };
        let (name, given) = if let Some(file) = fields.file {
            ("the file", design_of_file(file, fields, budget)?.map(GivenSource::from))
        } else if let Some(layout) = self.layout {
            (layout.name, design(Drawing::of_field(layout, fields), fields, budget)?.map(GivenSource::from))
        } else if let Some(list) = self.mine_positions {
            require(&["width", "height"], "is required", fields);
            (list.name, self.size().and(listed.take()).map(|field| MineSource::Design(field).into()))
        } else if fields.has("preset") {
            ("preset", self.preset.map(|preset| preset.source().into()))
        } else {
            require(&["width", "height", "mines"], "is required, unless a preset or a layout is given", fields);
            return Ok(self.size().zip(self.mines).map(|(size, mines)| MineSource::Random { size, mines }.into()));
        };
        if let Some(given) = &given {
            self.check_agreement(name, &given.source, listed.as_ref(), fields);
        }
        Ok(given)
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

fn design_of_file(
    file: crate::api::input::BodyFile,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> Result<Option<Design>, Problem> {
    let is_binary = file.text.bytes().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    if !mbf::fits(file.bytes) && !is_binary {
        return design(Drawing::of_file(file, "layout", fields), fields, budget);
    }
    Ok(fields.record("layout", mbf::read(file.bytes, budget).map(Design::from).map_err(|error| error.to_string())))
}

fn design(
    drawing: Option<Drawing>,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> Result<Option<Design>, Problem> {
    let Some(drawing) = drawing else { return Ok(None) };
    match formats::read(&drawing.text, budget) {
        Ok(design) if design.needs_line_breaks => {
            drawing.require_line_breaks(fields);
            Ok(Some(design))
        }
        Ok(design) => Ok(Some(design)),
        Err(BoardError::Grid(error)) => Err(drawing.refuse(error, fields)),
        Err(error) => {
            fields.fault("layout", Detail::Sentence(error.to_string()));
            Ok(None)
        }
    }
}
