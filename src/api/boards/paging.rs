//! Lists that come a page at a time, highest id first.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use garde::Validate;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::api::schemas::MAX_INTEGER;

const DEFAULT_LIMIT: u32 = 20;

#[derive(Deserialize, Validate, IntoParams)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// How many items a page holds. The default is 20.
    #[garde(range(min = 1, max = 100))]
    #[param(minimum = 1, maximum = 100)]
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    #[param(value_type = Option<String>)]
    cursor: Option<Cursor>,
}

impl Paging {
    /// One item more than the page holds shows whether there is another page.
    pub fn rows_to_load(&self) -> u64 {
        u64::from(self.limit.unwrap_or(DEFAULT_LIMIT)) + 1
    }

    pub fn below_id(&self) -> Option<i64> {
        self.cursor.as_ref()?.0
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

/// The id of the last item of a page. A blank one, as a form or a loop's first turn sends, is none.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Cursor(Option<i64>);

impl TryFrom<String> for Cursor {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.is_empty() {
            return Ok(Self(None));
        }
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).ok().and_then(|bytes| bytes.try_into().ok());
        match bytes.map(u64::from_be_bytes) {
            Some(id @ 1..=MAX_INTEGER) => Ok(Self(Some(id.cast_signed()))),
            _ => Err("must be the next_cursor of an earlier page"),
        }
    }
}
