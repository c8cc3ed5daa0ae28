//! The rules of a stored game beyond its cells: its clock, its limit on moves, and whether its time counts.
//!
//! The time is always passed in.

use chrono::{DateTime, Duration, Utc};

use super::minefield::Size;
use super::play::{Game, GameStatus};

pub const MOST_MOVES: usize = 1_000_000;
const MOVES_PER_CELL: usize = 10;
const MOVES_ON_A_SMALL_BOARD: usize = 10_000;

/// How many moves a new game may have.
pub fn move_limit(size: Size) -> u32 {
    (MOVES_PER_CELL * size.cells()).clamp(MOVES_ON_A_SMALL_BOARD, MOST_MOVES) as u32
}

/// What moves change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub status: GameStatus,
    pub flags: u32,
    pub moves_played: u32,
    /// When a cell was first open.
    pub started_at: Option<DateTime<Utc>>,
    pub ended_at: Option<DateTime<Utc>>,
    /// From `started_at` to the last move.
    pub milliseconds: i64,
}

impl Progress {
    /// The clock of a game whose board has a start runs at once.
    pub fn at_start(game: &Game, now: DateTime<Utc>) -> Self {
        let untouched = Self {
            status: GameStatus::Playing,
            flags: 0,
            moves_played: 0,
            started_at: None,
            ended_at: None,
            milliseconds: 0,
        };
        untouched.after(0, game, now)
    }

    /// `game` is as it stands after `moves` more, which arrived together.
    pub fn after(self, moves: usize, game: &Game, arrival: DateTime<Utc>) -> Self {
        // A board of nothing but mines is won with no cell open.
        let has_begun = || game.has_open_cells() || game.status() == GameStatus::Won;
        let started_at = self.started_at.or_else(|| has_begun().then_some(arrival));
        // The clock never runs backwards, though replicas' clocks differ and requests overtake each other.
        let now = started_at.map_or(arrival, |start| arrival.max(start + Duration::milliseconds(self.milliseconds)));
        Self {
            status: game.status(),
            flags: game.flags() as u32,
            moves_played: self.moves_played + moves as u32,
            started_at,
            ended_at: (game.status() != GameStatus::Playing).then_some(now),
            milliseconds: started_at.map_or(0, |start| (now - start).num_milliseconds()),
        }
    }

    pub fn has_ended(self) -> bool {
        self.status != GameStatus::Playing
    }

    /// Whether the time counts, or still can. A win in no time came in one request, or from the board's own start.
    pub fn can_be_ranked(self) -> bool {
        match self.status {
            GameStatus::Playing => true,
            GameStatus::Won => self.milliseconds > 0,
            GameStatus::Lost => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::layout::Layout;
    use super::super::minefield::Minefield;
    use super::super::play::{Action, Move};
    use super::*;
    use crate::engines::budget::Budget;

    #[test]
    fn the_clock_starts_at_the_first_open_cell_and_never_runs_backwards() {
        let at = |milliseconds| DateTime::UNIX_EPOCH + Duration::milliseconds(milliseconds);
        let budget = &mut Budget::ample();
        let layout = Layout::of(&Minefield::from_fn(Size { width: 3, height: 1 }, |[x, _]| x == 1), budget).unwrap();
        let mut game = Game::new(&layout, None, budget).unwrap();
        let mut progress = Progress::at_start(&game, at(0));
        let mut clock = Vec::new();
        for (action, x, arrival) in
            [(Action::Flag, 1, 10), (Action::Open, 0, 20), (Action::Flag, 1, 50), (Action::Open, 2, 40)]
        {
            game.play_move(Move { action, cell: [x, 0] });
            progress = progress.after(1, &game, at(arrival));
            clock.push(progress.milliseconds);
        }
        assert_eq!(clock, [0, 0, 30, 30]);
        assert_eq!((progress.started_at, progress.ended_at), (Some(at(20)), Some(at(50))));
        assert!(progress.can_be_ranked() && !Progress { milliseconds: 0, ..progress }.can_be_ranked());
    }

    #[test]
    fn the_limit_on_moves_follows_the_size() {
        let limit = |width, height| move_limit(Size { width, height });
        assert_eq!([limit(30, 16), limit(100, 50), limit(1000, 1000)], [10_000, 50_000, 1_000_000]);
    }
}
