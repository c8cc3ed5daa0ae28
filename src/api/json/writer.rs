//! The one place that knows JSON's braces, commas and escapes.

use crate::games::budget::{Budget, BudgetError};
use crate::games::output::Output;

/// Text of at least this size is kept where it is, rather than copied, when it joins other text.
const LARGE_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct JsonWriter {
    finished: Vec<Output>,
    out: Output,
    needs_comma: bool,
}

impl JsonWriter {
    /// Reserves memory for what has been written, and for `more` bytes.
    pub fn reserve(&mut self, more: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.out.reserve(more, budget)
    }

    /// How many bytes the part that is being written has.
    pub fn position(&self) -> usize {
        self.out.bytes.len()
    }

    #[inline]
    fn begin_value(&mut self) -> &mut Output {
        if self.needs_comma {
            self.out.bytes.push(b',');
        }
        self.needs_comma = true;
        &mut self.out
    }

    #[inline]
    fn open(&mut self, bracket: u8) {
        self.begin_value().bytes.push(bracket);
        self.needs_comma = false;
    }

    #[inline]
    fn close(&mut self, bracket: u8) {
        self.out.bytes.push(bracket);
        self.needs_comma = true;
    }

    /// `write_fields` writes a [`Self::key`] and a value for each field.
    #[inline]
    pub fn object(&mut self, write_fields: impl FnOnce(&mut Self)) {
        self.open(b'{');
        write_fields(self);
        self.close(b'}');
    }

    /// `name` needs no escaping.
    #[inline]
    pub fn key(&mut self, name: &'static str) {
        self.begin_value().text("\"").text(name).text("\":");
        self.needs_comma = false;
    }

    #[inline]
    pub fn array<T>(&mut self, write_items: impl FnOnce(&mut Self) -> T) -> T {
        self.open(b'[');
        let outcome = write_items(self);
        self.close(b']');
        outcome
    }

    pub fn null(&mut self) {
        self.begin_value().text("null");
    }

    pub fn boolean(&mut self, value: bool) {
        self.begin_value().text(if value { "true" } else { "false" });
    }

    #[inline]
    pub fn integer(&mut self, value: impl itoa::Integer) {
        self.begin_value().number(value);
    }

    /// `value` is finite. It gets the fewest digits that read back exactly.
    #[inline]
    pub fn float(&mut self, value: f64) {
        if value == 0.0 || value == 1.0 {
            return self.integer(value as u8);
        }
        // Writing a number to memory cannot fail.
        _ = serde_json::to_writer(&mut self.begin_value().bytes, &value);
    }

    pub fn string(&mut self, text: &str) {
        self.string_with(|out| out.bytes.extend_from_slice(text.as_bytes()));
    }

    /// `write_text` appends plain UTF-8, which is then escaped where it lies.
    #[inline]
    pub fn string_with<T>(&mut self, write_text: impl FnOnce(&mut Output) -> T) -> T {
        let out = self.begin_value().text("\"");
        let start = out.bytes.len();
        let outcome = write_text(out);
        escape_from(start, &mut out.bytes);
        out.text("\"");
        outcome
    }

    /// An array of `length` zeros, but for ones at the given indices.
    pub fn bits(&mut self, length: usize, ones: impl Iterator<Item = usize>) {
        self.open(b'[');
        let bytes = &mut self.out.bytes;
        let start = bytes.len();
        bytes.resize(start + 2 * length, 0);
        bytes[start..].as_chunks_mut().0.fill(*b"0,");
        for index in ones {
            bytes[start + 2 * index] = b'1';
        }
        bytes.pop_if(|last| *last == b',');
        self.close(b']');
    }

    /// Adds what another writer wrote: one value, or some items of an array.
    pub fn append(&mut self, other: Self) {
        if other.finished.is_empty() && other.out.bytes.is_empty() {
            return;
        }
        self.begin_value();
        for part in other.into_parts() {
            if part.bytes.len() < LARGE_BYTES {
                self.out.bytes.extend_from_slice(&part.bytes);
            } else {
                self.finished.push(std::mem::take(&mut self.out));
                self.finished.push(part);
            }
        }
    }

    /// The text, in order.
    pub fn into_parts(mut self) -> Vec<Output> {
        self.finished.push(self.out);
        self.finished
    }
}

fn is_special(byte: u8) -> bool {
    byte < b' ' || byte == b'"' || byte == b'\\'
}

/// How many bytes longer than `byte` its escape is.
fn growth(byte: u8) -> u8 {
    let is_short = (byte == b'"') | (byte == b'\\') | (byte == b'\n');
    let is_long = (byte < b' ') & (byte != b'\n');
    u8::from(is_short) + 5 * u8::from(is_long)
}

/// Works from the end, so that each byte moves once and no second buffer is needed.
fn escape_from(start: usize, bytes: &mut Vec<u8>) {
    // Short sums fit a byte, which lets the compiler use vectors.
    let chunk_growth = |chunk: &[u8]| usize::from(chunk.iter().map(|&byte| growth(byte)).fold(0, u8::wrapping_add));
    let added: usize = bytes[start..].chunks(32).map(chunk_growth).sum();
    let mut unmoved_end = bytes.len();
    let mut moved_start = bytes.len() + added;
    bytes.resize(moved_start, 0);
    while moved_start > unmoved_end
        && let Some(special) = bytes[..unmoved_end].iter().rposition(|&byte| is_special(byte))
    {
        moved_start -= unmoved_end - (special + 1);
        bytes.copy_within(special + 1..unmoved_end, moved_start);
        unmoved_end = special;

        let byte = bytes[special];
        let hex_digit = |value: u8| b"0123456789abcdef"[usize::from(value)];
        let escape: &[u8] = match byte {
            b'\n' => b"\\n",
            b'"' | b'\\' => &[b'\\', byte],
            _ => &[b'\\', b'u', b'0', b'0', hex_digit(byte >> 4), hex_digit(byte & 15)],
        };
        moved_start -= escape.len();
        bytes[moved_start..][..escape.len()].copy_from_slice(escape);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;

    fn parsed(writer: JsonWriter) -> Value {
        let bytes: Vec<u8> = writer.into_parts().into_iter().flat_map(|part| part.bytes).collect();
        serde_json::from_slice(&bytes).unwrap()
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn any_text_reads_back(texts in prop::collection::vec("[\\x00-\\x23\\\\aé💣]{0,80}", 0..4)) {
            let mut writer = JsonWriter::default();
            writer.array(|writer| texts.iter().for_each(|text| writer.string(text)));
            prop_assert_eq!(parsed(writer), json!(texts));
        }
    }

    #[test]
    fn values_written_apart_join_with_their_commas_whatever_their_size() {
        for length in [0, 3, LARGE_BYTES] {
            let mut bits = JsonWriter::default();
            bits.bits(length, (0..length).skip(1));
            let mut writer = JsonWriter::default();
            writer.object(|writer| {
                writer.key("bits");
                writer.append(bits);
                writer.key("none");
                writer.array(|writer| writer.append(JsonWriter::default()));
            });
            let expected: Vec<u8> = (0..length).map(|index| u8::from(index > 0)).collect();
            assert_eq!(parsed(writer), json!({"bits": expected, "none": []}));
        }
    }
}
