//! The `games` table, and how a game becomes a row of it.

use sea_orm::entity::prelude::*;
use sea_orm::sea_query::Query;
use sea_orm::{ExprTrait, JoinType, NotSet, QuerySelect, Set};

use super::{boards, game_stats};
use crate::engines::mines::minefield::Size;
use crate::engines::mines::play::GameStatus;
use crate::engines::mines::progress::Progress;
use crate::engines::mines::spec::Guessing;
use crate::engines::seed::Seed;
use crate::store::games::{GameInfo, GameSetup, NewGame};

/// [`GameInfo::is_ranked`] for a game that is won. The index `games_ranked` serves only a query that has all of this.
pub const IS_A_RANKED_WIN: &str = "games.status = 'won' AND games.player IS NOT NULL AND games.hints = 0 \
    AND games.milliseconds > 0 AND games.seed IS NULL AND NOT games.is_struck_off AND NOT games.is_late";

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "games")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub id: i64,
    pub board_id: Option<i64>,
    pub player: Option<String>,
    pub token: String,
    pub width: i32,
    pub height: i32,
    pub mines: i32,
    pub start_x: Option<i32>,
    pub start_y: Option<i32>,
    /// This and `difficulty` count only for mines of its own. On a stored board, the board's are read.
    pub no_guess: bool,
    pub difficulty: Option<String>,
    pub status: String,
    pub flags: i32,
    pub moves_played: i32,
    pub hints: i64,
    pub created_at: DateTimeUtc,
    pub started_at: Option<DateTimeUtc>,
    pub ended_at: Option<DateTimeUtc>,
    /// It is written when the game ends. Indexes have it, so to change it at each move would make PostgreSQL update them all.
    pub milliseconds: i64,
    pub surface: Vec<u8>,
    pub revision: i64,
    pub move_limit: i32,
    /// From `started_at` to the last move. Release 0.3 kept that in `milliseconds`.
    pub running_milliseconds: i64,
    pub seed: Option<String>,
    pub allow_hints: bool,
    pub is_invited: bool,
    pub is_struck_off: bool,
    pub is_late: bool,
    pub is_deleted: bool,
    pub idempotency_key: Option<String>,
    pub request_hash: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {
    #[sea_orm(belongs_to = "boards::Entity", from = "Column::BoardId", to = "boards::Column::Id")]
    Board,
}

impl ActiveModelBehavior for ActiveModel {}

/// The games that are not deleted, each joined to its board if it has one.
pub fn visible(select: Select<Entity>) -> Select<Entity> {
    on_visible_boards(select).filter(Expr::col(Column::IsDeleted.as_column_ref()).not())
}

/// The same, for games that have a player. None of those is deleted, unless its board is.
pub fn on_visible_boards(select: Select<Entity>) -> Select<Entity> {
    select.join(JoinType::LeftJoin, Relation::Board.def()).filter(Expr::cust("boards.is_deleted IS NOT TRUE"))
}

/// A column that a stored board has for its games, and that a game with mines of its own has for itself.
pub fn of_board_or_own(board: boards::Column, own: Column) -> Expr {
    Expr::col(board.as_column_ref()).if_null(Expr::col(own.as_column_ref()))
}

/// The 3BV of the mines of the game with this id, if they are its own.
pub fn own_three_bv(id: impl ColumnTrait) -> Expr {
    let is_its_own = Expr::col(game_stats::Column::GameId.as_column_ref()).equals(id.as_column_ref());
    Query::select().column(game_stats::Column::ThreeBv).from(game_stats::Entity).and_where(is_its_own).take().into()
}

/// It is read from [`visible`] games.
#[derive(DerivePartialModel)]
#[sea_orm(entity = "Entity")]
pub struct InfoRow {
    id: i64,
    revision: i64,
    board_id: Option<i64>,
    player: Option<String>,
    width: i32,
    height: i32,
    mines: i32,
    start_x: Option<i32>,
    start_y: Option<i32>,
    #[sea_orm(from_expr = "of_board_or_own(boards::Column::NoGuess, Column::NoGuess)")]
    no_guess: bool,
    #[sea_orm(from_expr = "of_board_or_own(boards::Column::Difficulty, Column::Difficulty)")]
    difficulty: Option<String>,
    #[sea_orm(from_expr = "Expr::col(boards::Column::ThreeBv.as_column_ref()).if_null(own_three_bv(Column::Id))")]
    three_bv: Option<i32>,
    #[sea_orm(from_expr = "Expr::col(boards::Column::ClosedAt.as_column_ref())")]
    closed_at: Option<DateTimeUtc>,
    seed: Option<String>,
    allow_hints: bool,
    move_limit: i32,
    is_invited: bool,
    is_struck_off: bool,
    is_late: bool,
    status: String,
    flags: i32,
    moves_played: i32,
    hints: i64,
    created_at: DateTimeUtc,
    started_at: Option<DateTimeUtc>,
    ended_at: Option<DateTimeUtc>,
    milliseconds: i64,
    running_milliseconds: i64,
}

pub fn status_name(status: GameStatus) -> &'static str {
    status.into()
}

pub fn new(game: &NewGame) -> ActiveModel {
    let NewGame { setup, progress, .. } = game;
    let own_guessing = if setup.board_id.is_some() { Guessing::Allowed } else { setup.guessing };
    let (key, request_hash) = game.idempotency.clone().map(|given| (given.key, given.request_hash)).unzip();
    ActiveModel {
        id: NotSet,
        board_id: Set(setup.board_id),
        player: Set(game.player.clone()),
        token: Set(game.token.clone()),
        width: Set(setup.size.width.into()),
        height: Set(setup.size.height.into()),
        mines: Set(setup.mines.cast_signed()),
        start_x: Set(setup.start.map(|[x, _]| x.into())),
        start_y: Set(setup.start.map(|[_, y]| y.into())),
        no_guess: Set(own_guessing != Guessing::Allowed),
        difficulty: Set(own_guessing.difficulty().map(|grade| grade.to_string())),
        status: Set(status_name(progress.status).to_owned()),
        flags: Set(progress.flags.cast_signed()),
        moves_played: Set(progress.moves_played.cast_signed()),
        hints: Set(0),
        created_at: Set(game.created_at),
        started_at: Set(progress.started_at),
        ended_at: Set(progress.ended_at),
        milliseconds: Set(progress.milliseconds),
        surface: Set(game.surface.clone()),
        move_limit: Set(setup.move_limit.cast_signed()),
        seed: Set(setup.seed.as_ref().map(Seed::to_string)),
        allow_hints: Set(setup.allow_hints),
        is_invited: Set(setup.is_invited),
        idempotency_key: Set(key),
        request_hash: Set(request_hash),
        ..Default::default()
    }
}

/// All that a deleted game still holds until it is swept away. With no player, it is in no ranking and blocks no name.
pub fn deleted() -> ActiveModel {
    ActiveModel {
        is_deleted: Set(true),
        player: Set(None),
        idempotency_key: Set(None),
        request_hash: Set(None),
        surface: Set(Vec::new()),
        ..Default::default()
    }
}

impl TryFrom<InfoRow> for GameInfo {
    type Error = DbErr;

    fn try_from(row: InfoRow) -> Result<Self, DbErr> {
        let damaged = || DbErr::Type(format!("game {} has no valid size, status or seed", row.id));
        let progress = Progress {
            status: row.status.parse().map_err(|_| damaged())?,
            flags: row.flags.cast_unsigned(),
            moves_played: row.moves_played.cast_unsigned(),
            started_at: row.started_at,
            ended_at: row.ended_at,
            milliseconds: Ord::max(row.milliseconds, row.running_milliseconds),
        };
        let setup = GameSetup {
            board_id: row.board_id,
            size: Size::new(row.width as usize, row.height as usize).ok_or_else(damaged)?,
            mines: row.mines.cast_unsigned(),
            start: row.start_x.zip(row.start_y).map(|(x, y)| [x as u16, y as u16]),
            guessing: Guessing::new(row.no_guess, row.difficulty.and_then(|name| name.parse().ok())),
            seed: row.seed.as_deref().map(Seed::parse).transpose().map_err(|_| damaged())?,
            allow_hints: row.allow_hints,
            move_limit: row.move_limit.cast_unsigned(),
            is_invited: row.is_invited,
        };
        Ok(Self {
            id: row.id,
            revision: row.revision,
            setup,
            player: row.player,
            hints: row.hints,
            is_struck_off: row.is_struck_off,
            is_late: row.is_late,
            created_at: row.created_at,
            progress,
            three_bv: row.three_bv.map(i32::cast_unsigned),
            board_closed_at: row.closed_at,
        })
    }
}
