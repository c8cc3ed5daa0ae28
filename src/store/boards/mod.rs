//! Stored boards.

mod model;
mod queries;
mod writes;

use std::sync::Arc;

pub use self::model::{Facts, Idempotency, Invitation, NewBoard, Owner, PackedMines, StoredBoard, Summary};
use self::queries::FindBoard;
pub(super) use self::queries::{if_short, mine_list};
use super::batch::Batcher;
use super::database::Database;
use super::sweeper::Sweeper;

pub struct Boards {
    database: Arc<Database>,
    sweeper: Sweeper,
    lookups: Batcher<FindBoard>,
    inserts: Batcher<NewBoard>,
}

impl Boards {
    pub(super) fn new(database: &Arc<Database>, sweeper: &Sweeper) -> Self {
        Self {
            database: database.clone(),
            sweeper: sweeper.clone(),
            lookups: Batcher::start(database),
            inserts: Batcher::start(database),
        }
    }
}
