//! Lists that come a page at a time, highest id first.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use crate::api::schemas::MAX_INTEGER;
use crate::api::values::Whole;

const DEFAULT_LIMIT: u64 = 20;

pub struct Paging {
    limit: u64,
    pub below_id: Option<i64>,
}

impl Paging {
    pub fn new(limit: Option<Whole>, cursor: Option<&str>) -> Self {
        Self { limit: limit.map_or(DEFAULT_LIMIT, Whole::get), below_id: cursor.and_then(last_id) }
    }

    /// One item more than the page holds shows whether there is another page.
    pub fn rows_to_load(&self) -> u64 {
        self.limit + 1
    }

    /// Cuts the loaded rows down to the page, and returns the cursor of the next one.
    pub fn cut<T>(&self, rows: &mut Vec<T>, id_of: impl Fn(&T) -> i64) -> Option<String> {
        if rows.len() as u64 != self.rows_to_load() {
            return None;
        }
        rows.pop();
        Some(BASE64_URL_SAFE_NO_PAD.encode(id_of(rows.last()?).to_be_bytes()))
    }
}

/// A blank cursor, as a form or a loop's first turn sends, is none.
pub fn is_a_cursor(cursor: &str, _: &()) -> garde::Result {
    if cursor.is_empty() || last_id(cursor).is_some() {
        return Ok(());
    }
    Err(garde::Error::new("must be the next_cursor of an earlier page"))
}

/// A cursor holds the id of its page's last item.
fn last_id(cursor: &str) -> Option<i64> {
    let id = u64::from_be_bytes(BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?.try_into().ok()?);
    (1..=MAX_INTEGER).contains(&id).then_some(id.cast_signed())
}
