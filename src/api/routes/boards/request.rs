//! A request for a board, and the rules that it must keep.

use serde::Deserialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::owner::{read_email, read_name};
use crate::api::input::{RequestFields, Value};
use crate::api::openapi::schemas::{Drawing, Pair, SeedValue};
use crate::api::problem::Problem;
use crate::games::budget::{Budget, Purpose};
use crate::games::mines::minefield::{Cell, MAX_SIDE, Minefield, Size};
use crate::games::mines::{MineSource, Recipe, drawing, most_mines};
use crate::games::refusal::Refusal;
use crate::games::seed::Seed;
use crate::store::Owner;

/// `beginner` is 9x9 with 10 mines, `intermediate` 16x16 with 40, and `expert` 30x16 with 99.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Preset {
    Beginner,
    Intermediate,
    Expert,
}

impl Preset {
    fn board(self) -> (Size, usize) {
        match self {
            Self::Beginner => (Size { width: 9, height: 9 }, 10),
            Self::Intermediate => (Size { width: 16, height: 16 }, 40),
            Self::Expert => (Size { width: 30, height: 16 }, 99),
        }
    }
}

/// The mines come from one source: `width`, `height` and `mines`; `preset`; `width`, `height` and
/// `mine_positions`; or `layout`. A field that repeats what the source says must agree with it.
#[derive(ToSchema)]
pub struct PreviewRequest<'a> {
    #[schema(minimum = 1, maximum = 1000)]
    width: Option<u16>,
    #[schema(minimum = 1, maximum = 1000)]
    height: Option<u16>,
    /// For a random board, from 1 to one fewer than the cells.
    #[schema(maximum = 1000000)]
    mines: Option<usize>,
    preset: Option<Preset>,
    /// Your own design: any number of mines, no cell twice.
    #[schema(value_type = Option<Vec<Pair>>)]
    mine_positions: Option<Minefield>,
    /// Your own design, drawn.
    #[schema(value_type = Option<Drawing>)]
    layout: Option<Value<'a>>,
    /// For a random board. The same size, mines, `start` and seed give the same board in every
    /// release; with `no_guess`, within one release. Left out, one is drawn.
    #[schema(value_type = Option<SeedValue>)]
    seed: Option<Seed>,
    /// The first click. A random board keeps it and its neighbours free; in a design it must be safe.
    #[schema(value_type = Option<Pair>)]
    start: Option<Value<'a>>,
    /// Deduction alone clears the board from `start`, by default the middle. On a design it is a check.
    #[schema(required = false, default = false)]
    no_guess: bool,
}

#[derive(ToSchema)]
pub struct BoardRequest<'a> {
    /// Trimmed, with no control characters.
    #[schema(min_length = 1, max_length = 160, value_type = String)]
    name: Option<String>,
    /// Trimmed, with a dot in its domain.
    #[schema(max_length = 254, format = Email, value_type = String)]
    email: Option<String>,
    #[serde(flatten)]
    board: PreviewRequest<'a>,
}

/// A request that has been found valid.
pub struct BoardSpec {
    pub owner: Option<Owner>,
    pub recipe: Recipe,
    pub seed: Option<Seed>,
}

impl BoardSpec {
    pub fn read(fields: &mut RequestFields, needs_owner: bool, budget: &mut Budget) -> Result<Self, Problem> {
        let BoardRequest { name, email, board } = BoardRequest::read(fields, needs_owner, budget)?;
        let (seed, owner) = (board.seed.clone(), name.zip(email).map(|(name, email)| Owner { name, email }));
        let recipe = board.recipe(fields, budget)?;
        fields.finish(recipe.map(|recipe| Self { owner, recipe, seed }))
    }

    /// Equal for requests with the same meaning. It is stored, so it must never change.
    pub fn fingerprint(&self) -> Vec<u8> {
        let Recipe { source, start, no_guess } = &self.recipe;
        let (Size { width, height }, mines) = (source.size(), source.mines());
        let owner = self.owner.as_ref().map(|owner| [&owner.name, &owner.email]);
        let (seed, is_design) = (self.seed.as_ref().map(Seed::as_str), matches!(source, MineSource::Design(_)));
        let mut hash = Sha256::new_with_prefix(
            serde_json::json!([owner, width, height, mines, seed, start, no_guess, is_design]).to_string(),
        );
        if let MineSource::Design(field) = source {
            field.mines().as_flattened().iter().for_each(|coordinate| hash.update(coordinate.to_be_bytes()));
        }
        hash.finalize().to_vec()
    }
}

impl<'a> BoardRequest<'a> {
    fn read(fields: &mut RequestFields<'a>, needs_owner: bool, budget: &mut Budget) -> Result<Self, Problem> {
        let (name, email) = (fields.field("name", read_name), fields.field("email", read_email));
        if needs_owner {
            fields.require(&["name", "email"]);
        }
        Ok(Self { name, email, board: PreviewRequest::read(fields, budget)? })
    }
}

impl<'a> PreviewRequest<'a> {
    fn read(fields: &mut RequestFields<'a>, budget: &mut Budget) -> Result<Self, Problem> {
        let [width, height] = ["width", "height"].map(|side| fields.field(side, |side| side.whole(1..=MAX_SIDE)));
        // Its range follows from the other fields, and is checked with them.
        let mines =
            fields.field("mines", |mines| mines.whole(0..=usize::MAX).map_err(|_| mines.must_be("a count of mines")));
        let preset: Option<Preset> = fields.field("preset", Value::choice);
        let layout = fields.take("layout");
        let size = width.zip(height).map(|(width, height)| Size { width, height });
        Ok(Self {
            mine_positions: read_positions(fields, size, budget)?,
            seed: fields.field("seed", Value::seed),
            start: fields.take("start"),
            no_guess: fields.field("no_guess", Value::boolean).unwrap_or(false),
            width,
            height,
            mines,
            preset,
            layout,
        })
    }

    fn recipe(mut self, fields: &mut RequestFields, budget: &mut Budget) -> Result<Option<Recipe>, Problem> {
        let source = self.source(fields, budget)?;
        let stated = Size { width: self.width.unwrap_or(MAX_SIDE), height: self.height.unwrap_or(MAX_SIDE) };
        let size = source.as_ref().map_or(stated, MineSource::size);
        let start = self.start.and_then(|start| read_cell(fields, &"start", start, size));
        let Some(source) = source else { return Ok(None) };
        let start = start.or((self.no_guess && self.start.is_none()).then(|| size.middle()));
        let (Size { width, height }, most) = (size, most_mines(size, start));
        match &source {
            MineSource::Random { mines: 0, .. } => fields.fault("mines", "must be at least 1 on a random board"),
            MineSource::Random { mines, .. } if *mines > most => {
                let free = start.map(|[x, y]| format!(" that opens at [{x}, {y}]")).unwrap_or_default();
                fields.fault("mines", format!("must be at most {most} on a {width}x{height} board{free}"));
            }
            MineSource::Design(_) if self.seed.is_some() => {
                fields.fault("seed", "is only for random boards, not for a design")
            }
            _ => {}
        }
        if let (MineSource::Design(field), Some([x, y])) = (&source, start)
            && field.mines().contains(&[x, y])
        {
            fields.fault("start", format!("must be a safe cell, but [{x}, {y}] is a mine"));
        }
        Ok(Some(Recipe { source, start, no_guess: self.no_guess }))
    }

    fn source(&mut self, fields: &mut RequestFields, budget: &mut Budget) -> Result<Option<MineSource>, Problem> {
        let drawn = self.layout.map(|layout| fields.absorb(read_drawing(layout, budget))).transpose()?.flatten();
        let (name, source) = if self.layout.is_some() {
            ("layout", drawn.map(MineSource::Design))
        } else if fields.has("mine_positions") {
            fields.require(&["width", "height"]);
            let has_size = self.width.is_some() && self.height.is_some();
            ("mine_positions", self.mine_positions.take().filter(|_| has_size).map(MineSource::Design))
        } else if fields.has("preset") {
            ("preset", self.preset.map(Preset::board).map(|(size, mines)| MineSource::Random { size, mines }))
        } else {
            for name in ["width", "height", "mines"].into_iter().filter(|name| !fields.has(name)).collect::<Vec<_>>() {
                fields.fault(name, "is required, unless a preset or a layout is given");
            }
            let size = self.width.zip(self.height).map(|(width, height)| Size { width, height });
            return Ok(size.zip(self.mines).map(|(size, mines)| MineSource::Random { size, mines }));
        };
        let Some(source) = source else { return Ok(None) };
        let (size, mines) = (source.size(), source.mines());
        let same_mines = |listed: &Minefield| match &source {
            MineSource::Design(field) => field.mines() == listed.mines(),
            MineSource::Random { .. } => false,
        };
        let agreement = [
            ("width", self.width.is_none_or(|width| width == size.width)),
            ("height", self.height.is_none_or(|height| height == size.height)),
            ("mines", self.mines.is_none_or(|given| given == mines)),
            ("preset", self.preset.is_none_or(|preset| preset.board() == (size, mines))),
            ("mine_positions", self.mine_positions.as_ref().is_none_or(same_mines)),
        ];
        for (field, _) in agreement.into_iter().filter(|(_, agrees)| !agrees) {
            fields.fault(
                field,
                format!("contradicts {name}, which is {}x{} with {mines} mines", size.width, size.height),
            );
        }
        Ok(Some(source))
    }
}

fn read_cell(fields: &mut RequestFields, path: &dyn std::fmt::Display, cell: Value, size: Size) -> Option<Cell> {
    fields.pair(path, cell, [0..=size.width - 1, 0..=size.height - 1])
}

/// With no size, the positions can only be compared with a drawing, so the largest board will do.
fn read_positions(
    fields: &mut RequestFields,
    size: Option<Size>,
    budget: &mut Budget,
) -> Result<Option<Minefield>, Problem> {
    let size = size.unwrap_or(Size { width: MAX_SIDE, height: MAX_SIDE });
    let mut is_mine = Vec::new();
    let index = |[x, y]: Cell| usize::from(y) * usize::from(size.width) + usize::from(x);
    let listed = fields.list("mine_positions", size.cells(), |fields, path, cell| {
        let cell = read_cell(fields, path, cell, size)?;
        is_mine.resize(size.cells(), false);
        if std::mem::replace(&mut is_mine[index(cell)], true) {
            fields.fault(path, "repeats an earlier cell");
        }
        Some(())
    });
    if listed.is_some() {
        budget.hold(Purpose::Cells, 5 * size.cells() as u64)?;
        budget.spend(2 * size.cells() as u64)?;
    }
    Ok(listed.map(|_| Minefield::from_fn(size, |cell| is_mine.get(index(cell)) == Some(&true))))
}

fn read_drawing(layout: Value, budget: &mut Budget) -> Result<Minefield, Refusal> {
    let Some(rows) = layout.items() else {
        let text =
            layout.text().map_err(|_| Refusal::invalid("layout", layout.must_be("an array of rows, or one text")))?;
        return drawing::read_text(&text, budget);
    };
    let rows = rows.take(usize::from(MAX_SIDE) + 1).enumerate();
    let rows = rows.map(|(y, row)| row.text().map_err(|detail| Refusal::invalid(format!("layout/{y}"), detail)));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    drawing::read_rows(&rows.iter().map(AsRef::as_ref).collect::<Vec<_>>(), budget)
}
