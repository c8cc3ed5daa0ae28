//! The `games` table, and how a game becomes a row of it.

use sea_orm::entity::prelude::*;
use sea_orm::{NotSet, Set};

use crate::engines::mines::minefield::Size;
use crate::engines::mines::play::GameStatus;
use crate::engines::mines::spec::Guessing;
use crate::store::games::{GameInfo, Progress, StoredGame};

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
    pub no_guess: bool,
    pub difficulty: Option<String>,
    pub status: String,
    pub flags: i32,
    pub moves_played: i32,
    pub hints: i64,
    pub created_at: DateTimeUtc,
    pub started_at: Option<DateTimeUtc>,
    pub ended_at: Option<DateTimeUtc>,
    pub milliseconds: i64,
    pub surface: Vec<u8>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

#[derive(DerivePartialModel)]
#[sea_orm(entity = "Entity")]
pub struct InfoRow {
    pub id: i64,
    board_id: Option<i64>,
    player: Option<String>,
    width: i32,
    height: i32,
    mines: i32,
    start_x: Option<i32>,
    start_y: Option<i32>,
    no_guess: bool,
    difficulty: Option<String>,
    status: String,
    flags: i32,
    moves_played: i32,
    hints: i64,
    created_at: DateTimeUtc,
    started_at: Option<DateTimeUtc>,
    ended_at: Option<DateTimeUtc>,
    milliseconds: i64,
}

pub fn status_name(status: GameStatus) -> &'static str {
    status.into()
}

pub fn new(game: &StoredGame) -> ActiveModel {
    let GameInfo { board_id, size, start, guessing, progress, .. } = game.info;
    ActiveModel {
        id: NotSet,
        board_id: Set(board_id),
        player: Set(game.info.player.clone()),
        token: Set(game.token.clone()),
        width: Set(size.width.into()),
        height: Set(size.height.into()),
        mines: Set(game.info.mines.cast_signed()),
        start_x: Set(start.map(|[x, _]| x.into())),
        start_y: Set(start.map(|[_, y]| y.into())),
        no_guess: Set(guessing != Guessing::Allowed),
        difficulty: Set(guessing.difficulty().map(|grade| grade.to_string())),
        status: Set(status_name(progress.status).to_owned()),
        flags: Set(progress.flags.cast_signed()),
        moves_played: Set(progress.moves_played.cast_signed()),
        hints: Set(game.info.hints),
        created_at: Set(game.info.created_at),
        started_at: Set(progress.started_at),
        ended_at: Set(progress.ended_at),
        milliseconds: Set(progress.milliseconds),
        surface: Set(game.surface.clone()),
    }
}

impl TryFrom<InfoRow> for GameInfo {
    type Error = DbErr;

    fn try_from(row: InfoRow) -> Result<Self, DbErr> {
        let damaged = || DbErr::Type(format!("game {} has no valid size or status", row.id));
        let progress = Progress {
            status: row.status.parse().map_err(|_| damaged())?,
            flags: row.flags.cast_unsigned(),
            moves_played: row.moves_played.cast_unsigned(),
            started_at: row.started_at,
            ended_at: row.ended_at,
            milliseconds: row.milliseconds,
        };
        Ok(Self {
            id: row.id,
            board_id: row.board_id,
            size: Size::new(row.width as usize, row.height as usize).ok_or_else(damaged)?,
            player: row.player,
            mines: row.mines.cast_unsigned(),
            start: row.start_x.zip(row.start_y).map(|(x, y)| [x as u16, y as u16]),
            guessing: Guessing::new(row.no_guess, row.difficulty.and_then(|name| name.parse().ok())),
            hints: row.hints,
            created_at: row.created_at,
            progress,
        })
    }
}
