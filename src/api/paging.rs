//! Lists that come a page at a time, and their cursors.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use super::schemas::MAX_INTEGER;
use super::values::Whole;

const DEFAULT_LIMIT: u64 = 20;

/// A page of a list that has the highest id first.
pub struct Paging {
    limit: u64,
    pub below_id: Option<i64>,
}

impl Paging {
    pub fn new(limit: Option<Whole>, cursor: Option<&str>) -> Self {
        Self { limit: limit.map_or(DEFAULT_LIMIT, Whole::get), below_id: cursor.and_then(decode_cursor).map(|[id]| id) }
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
        Some(encode_cursor([id_of(rows.last()?)]))
    }
}

/// The cursor of such a list holds the id of its page's last item.
pub fn is_a_cursor(cursor: &str, _: &()) -> garde::Result {
    check_cursor::<1>(cursor)
}

/// A blank cursor, as a form or a loop's first turn sends, is none.
pub fn check_cursor<const N: usize>(cursor: &str) -> garde::Result {
    if cursor.is_empty() || decode_cursor::<N>(cursor).is_some() {
        return Ok(());
    }
    Err(garde::Error::new("must be the next_cursor of an earlier page"))
}

pub fn encode_cursor<const N: usize>(numbers: [i64; N]) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(numbers.map(i64::to_be_bytes).as_flattened())
}

pub fn decode_cursor<const N: usize>(cursor: &str) -> Option<[i64; N]> {
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(cursor).ok()?;
    let (chunks, []) = bytes.as_chunks() else { return None };
    let numbers = <[[u8; 8]; N]>::try_from(chunks).ok()?.map(i64::from_be_bytes);
    numbers.iter().all(|number| (1..=MAX_INTEGER.cast_signed()).contains(number)).then_some(numbers)
}
