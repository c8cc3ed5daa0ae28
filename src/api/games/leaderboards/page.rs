//! A page of a leaderboard, with one player's own rank.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::boards;
use crate::api::error::ApiError;
use crate::api::paging::{self, decode_cursor, encode_cursor};
use crate::api::schemas::{Pair, Timestamp};
use crate::api::values::Whole;
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::minefield::Cell;
use crate::store::{Place, RankedWin, Ranking, Store, Summary};

const DEFAULT_LIMIT: u64 = 10;

/// Down to this rank, each page counts the games ahead of it afresh. Further down that would take too long, so a page
/// goes on from the rank in its cursor.
const LAST_COUNTED_RANK: i64 = 10_000;

#[derive(Serialize, ToSchema)]
pub struct Leaderboard {
    #[serde(flatten)]
    pub page: LeaderboardPage,
    /// How many games the board has, of any kind.
    pub played: i64,
    /// How many of those are won.
    pub won: i64,
    pub board: RankedBoard,
}

#[derive(Serialize, ToSchema)]
pub struct LeaderboardPage {
    /// The ranked wins, fastest first and then by id.
    items: Vec<RankedGame>,
    /// Send it as `cursor` for the next page. It is null on the last.
    #[schema(required)]
    next_cursor: Option<String>,
    /// The player's item, on whatever page it stands. It is null if they have none.
    #[schema(required)]
    own: Option<RankedGame>,
}

#[derive(Serialize, ToSchema)]
struct RankedGame {
    /// It counts from 1, and is never shared.
    rank: i64,
    game_id: i64,
    player: String,
    milliseconds: i64,
    #[schema(value_type = String, format = DateTime)]
    ended_at: Timestamp,
    /// It is present on a preset's leaderboard, where each game has other mines.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    three_bv: Option<i32>,
}

/// What a board's players may know of it.
#[derive(Serialize, ToSchema)]
pub struct RankedBoard {
    name: String,
    width: u16,
    height: u16,
    mines: u32,
    #[schema(required, value_type = Option<Pair>)]
    start: Option<Cell>,
    no_guess: bool,
    #[schema(required)]
    difficulty: Option<Difficulty>,
    /// No win after this time enters the leaderboard.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    closed_at: Option<Timestamp>,
}

/// Which page is wanted, and whose rank.
pub struct PageQuery {
    pub limit: Option<Whole>,
    pub cursor: Option<String>,
    pub player: Option<String>,
}

/// A cursor holds the time, the id and the rank of its page's last item.
pub fn is_a_cursor(cursor: &str, _: &()) -> garde::Result {
    paging::check_cursor::<3>(cursor)
}

impl Leaderboard {
    pub async fn of_board(store: &Store, id: i64, query: PageQuery) -> Result<Self, ApiError> {
        let page = LeaderboardPage::load(store, Ranking::Board(id), query).await?;
        // The board is read last, since the games of a deleted one may be partly swept away.
        let board = boards::stored::find(store, id).await?;
        Ok(Self { page, played: board.games_played, won: board.games_won, board: board.summary.into() })
    }
}

impl LeaderboardPage {
    pub async fn load(store: &Store, ranking: Ranking, query: PageQuery) -> Result<Self, ApiError> {
        let limit = query.limit.map_or(DEFAULT_LIMIT, Whole::get);
        let cursor = query.cursor.as_deref().and_then(decode_cursor);
        let after = cursor.map(|[milliseconds, game_id, _]| Place { milliseconds, game_id });
        // One item more than the page holds shows whether there is another page.
        let games = store.games.page_of(ranking, after, limit + 1).await?;
        let has_more = games.len() as u64 > limit;
        let first_rank = match (cursor, games.first()) {
            (Some([.., last_rank]), _) if last_rank >= LAST_COUNTED_RANK => last_rank + 1,
            (Some(_), Some(first)) => store.games.rank_at(ranking, first.place()).await?,
            _ => 1,
        };
        let items: Vec<RankedGame> = (first_rank..).zip(games).take(limit as usize).map(RankedGame::from).collect();
        let last = items.last().filter(|_| has_more);
        let next_cursor = last.map(|last| encode_cursor([last.milliseconds, last.game_id, last.rank]));

        let mut own = None;
        if let Some(player) = &query.player
            && let Some(game) = store.games.entry_of(ranking, player).await?
        {
            own = Some((store.games.rank_at(ranking, game.place()).await?, game).into());
        }
        Ok(Self { items, next_cursor, own })
    }
}

impl From<(i64, RankedWin)> for RankedGame {
    fn from((rank, win): (i64, RankedWin)) -> Self {
        let RankedWin { game_id, player, milliseconds, ended_at, three_bv } = win;
        Self { rank, game_id, player, milliseconds, ended_at: Timestamp(ended_at), three_bv }
    }
}

impl From<Summary> for RankedBoard {
    fn from(Summary { owner, facts, closed_at, .. }: Summary) -> Self {
        Self {
            name: owner.name,
            width: facts.size.width,
            height: facts.size.height,
            mines: facts.mines,
            start: facts.start,
            no_guess: facts.no_guess,
            difficulty: facts.difficulty,
            closed_at: closed_at.map(Timestamp),
        }
    }
}
