//! Finds where the values of a JSON array or object end. The text is known to be valid JSON.

/// The texts of the values up to a closing bracket. In an object, names and values come in turn.
#[derive(Clone)]
pub struct RawItems<'a> {
    rest: &'a str,
}

impl<'a> RawItems<'a> {
    /// `inside` is what follows an opening bracket.
    pub fn new(inside: &'a str) -> Self {
        Self { rest: inside }
    }
}

impl<'a> Iterator for RawItems<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let start = self.rest.bytes().position(|byte| byte > b' ' && byte != b',' && byte != b':')?;
        let rest = &self.rest[start..];
        let length = match rest.as_bytes()[0] {
            b']' | b'}' => return None,
            b'"' => string_length(rest)?,
            b'[' => nested_length(rest, *b"[]")?,
            b'{' => nested_length(rest, *b"{}")?,
            _ => rest.bytes().position(|byte| byte <= b' ' || matches!(byte, b',' | b']' | b'}'))?,
        };
        self.rest = &rest[length..];
        Some(&rest[..length])
    }
}

fn string_length(json: &str) -> Option<usize> {
    let is_escaped = |at: usize| json[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    let mut quotes = json[1..].match_indices('"').map(|(at, _)| at + 1);
    let closing_quote = quotes.find(|&at| !is_escaped(at))?;
    Some(closing_quote + 1)
}

/// Brackets of the other kind are in pairs within, so they need no counting.
fn nested_length(json: &str, [opening, closing]: [u8; 2]) -> Option<usize> {
    let bytes = json.as_bytes();
    let mut depth = 0;
    let mut at = 0;
    loop {
        let byte = *bytes.get(at)?;
        if byte == b'"' {
            at += string_length(&json[at..])?;
        } else if byte == opening || byte == closing {
            at += 1;
            depth += if byte == opening { 1 } else { -1 };
            if depth == 0 {
                return Some(at);
            }
        } else {
            at += memchr::memchr3(b'"', opening, closing, &bytes[at..])?;
        }
    }
}
