//! The `boards` table, and how a board becomes a row of it.

use sea_orm::entity::prelude::*;
use sea_orm::{ExprTrait, NotSet, Set};

use crate::engines::mines::minefield::Size;
use crate::engines::mines::stats::Stats;
use crate::store::boards::{Facts, NewBoard, Owner, Summary};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "boards")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub name: String,
    pub email: String,
    pub email_key: String,
    pub width: i32,
    pub height: i32,
    pub mines: i32,
    pub seed: Option<String>,
    pub start_x: Option<i32>,
    pub start_y: Option<i32>,
    pub no_guess: bool,
    pub three_bv: i32,
    pub openings: i32,
    pub islands: i32,
    pub created_at: DateTimeUtc,
    pub idempotency_key: Option<String>,
    pub request_hash: Option<Vec<u8>>,
    pub difficulty: Option<String>,
    pub revision: Option<i64>,
    pub games_played: i64,
    pub games_won: i64,
    pub closed_at: Option<DateTimeUtc>,
    pub invitation: Option<String>,
    pub games_left: i64,
    pub is_deleted: bool,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

#[derive(DerivePartialModel)]
#[sea_orm(entity = "Entity")]
pub struct SummaryRow {
    id: i64,
    name: String,
    email: String,
    width: i32,
    height: i32,
    mines: i32,
    seed: Option<String>,
    start_x: Option<i32>,
    start_y: Option<i32>,
    no_guess: bool,
    three_bv: i32,
    openings: i32,
    islands: i32,
    created_at: DateTimeUtc,
    difficulty: Option<String>,
    revision: Option<i64>,
    closed_at: Option<DateTimeUtc>,
}

/// Equal for addresses that differ only in letter case. Going through upper case joins the
/// letters with two lower forms, such as σ and ς.
pub fn email_key(email: &str) -> String {
    email.chars().flat_map(char::to_lowercase).flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

pub fn new(board: &NewBoard) -> ActiveModel {
    let NewBoard { owner, facts, .. } = board;
    let (key, request_hash) = board.idempotency.clone().map(|given| (given.key, given.request_hash)).unzip();
    ActiveModel {
        id: NotSet,
        name: Set(owner.name.clone()),
        email: Set(owner.email.clone()),
        email_key: Set(email_key(&owner.email)),
        width: Set(facts.size.width.into()),
        height: Set(facts.size.height.into()),
        mines: Set(facts.mines.cast_signed()),
        seed: Set(facts.seed.clone()),
        start_x: Set(facts.start.map(|[x, _]| x.into())),
        start_y: Set(facts.start.map(|[_, y]| y.into())),
        no_guess: Set(facts.no_guess),
        three_bv: Set(facts.stats.three_bv.cast_signed()),
        openings: Set(facts.stats.openings.cast_signed()),
        islands: Set(facts.stats.islands.cast_signed()),
        created_at: Set(board.created_at),
        idempotency_key: Set(key),
        request_hash: Set(request_hash),
        difficulty: Set(facts.difficulty.map(|grade| <&str>::from(grade).to_owned())),
        ..Default::default()
    }
}

impl From<SummaryRow> for Summary {
    fn from(row: SummaryRow) -> Self {
        let [three_bv, openings, islands] = [row.three_bv, row.openings, row.islands].map(i32::cast_unsigned);
        let facts = Facts {
            size: Size { width: row.width as u16, height: row.height as u16 },
            mines: row.mines.cast_unsigned(),
            seed: row.seed,
            start: row.start_x.zip(row.start_y).map(|(x, y)| [x as u16, y as u16]),
            no_guess: row.no_guess,
            difficulty: row.difficulty.and_then(|name| name.parse().ok()),
            stats: Stats { three_bv, openings, islands },
        };
        let owner = Owner { name: row.name, email: row.email };
        Self { id: row.id, created_at: row.created_at, closed_at: row.closed_at, revision: row.revision, owner, facts }
    }
}

/// A deleted board keeps its row until its games have been swept away.
pub fn is_visible() -> Expr {
    Expr::col(Column::IsDeleted.as_column_ref()).not()
}

/// Holds for the board's row while no one has changed it.
pub fn is_unchanged(board: &Summary) -> Expr {
    let has_revision = board.revision.map_or(Column::Revision.is_null(), |revision| Column::Revision.eq(revision));
    Column::Id.eq(board.id).and(has_revision).and(is_visible())
}

pub fn changed_owner(board: &Summary) -> ActiveModel {
    ActiveModel {
        name: Set(board.owner.name.clone()),
        email: Set(board.owner.email.clone()),
        email_key: Set(email_key(&board.owner.email)),
        revision: Set(board.revision),
        ..Default::default()
    }
}

/// All that a deleted board's row still holds.
pub fn deleted() -> ActiveModel {
    ActiveModel {
        is_deleted: Set(true),
        name: Set(String::new()),
        email: Set(String::new()),
        email_key: Set(String::new()),
        seed: Set(None),
        idempotency_key: Set(None),
        request_hash: Set(None),
        invitation: Set(None),
        ..Default::default()
    }
}
