//! Words the messages of serde and of garde for callers. serde's own name Rust types, and echo input of any length.

use crate::engines::spelling;
use crate::engines::text::Excerpt;

/// The names that serde lists in backticks after "expected".
pub fn quoted_names(message: &str) -> impl Iterator<Item = &str> {
    let listed = message.rsplit_once("`, expected ").filter(|_| message.ends_with('`'));
    listed.into_iter().flat_map(|(_, names)| names.split('`').skip(1).step_by(2))
}

pub fn describe_unknown(name: &str, kind: &str, known: Vec<&str>) -> String {
    match spelling::nearest(name, &known) {
        Some(nearest) => format!("is not a known {kind}; the nearest is \"{nearest}\""),
        None if known.is_empty() => format!("is not a known {kind}; this route has none"),
        None => format!("is not a known {kind}; the {kind}s are {}", known.join(", ")),
    }
}

/// Makes a message of serde's or of garde's continue a field's name.
pub fn reworded(message: &str) -> String {
    const WHOLE_MESSAGES: [(&str, &str); 8] = [
        ("duplicate field", "is given more than once"),
        ("missing field", "is required"),
        ("not set", "is required"),
        ("number out of range", "is too large a number"),
        ("invalid float literal", "must be a number"),
        ("cannot parse float", "must be a number"),
        ("lone leading surrogate", "has half of a surrogate pair"),
        ("unexpected end of hex escape", "has half of a surrogate pair"),
    ];
    const OPENINGS: [(&str, &str); 2] = [("lower than ", "must be at least "), ("greater than ", "must be at most ")];
    if let Some((_, ours)) = WHOLE_MESSAGES.iter().find(|(theirs, _)| message.starts_with(theirs)) {
        return (*ours).to_owned();
    }
    if let Some((name, _)) = message.strip_prefix("unknown variant `").and_then(|rest| rest.rsplit_once("`, expected "))
    {
        let known: Vec<&str> = quoted_names(message).collect();
        return format!("must be one of {}, not \"{}\"", known.join(", "), Excerpt::of(name));
    }
    if let Some((found, expected)) = message.strip_prefix("invalid ").and_then(|rest| rest.rsplit_once(", expected ")) {
        let value = found.find(['"', '`']).map(|start| found[start..].trim_matches('`'));
        let instead = value.map(|value| format!(", not {}", Excerpt::of(value))).unwrap_or_default();
        return format!("must be {}{instead}", plain_type(expected));
    }
    let reword = |(theirs, ours): &(&str, &str)| Some(format!("{ours}{}", message.strip_prefix(theirs)?));
    OPENINGS.iter().find_map(reword).unwrap_or_else(|| message.to_owned())
}

fn plain_type(expected: &str) -> &str {
    match expected {
        "a string" => "text",
        "a boolean" => "true or false",
        "a sequence" => "an array",
        "f32" | "f64" => "a number",
        _ if expected.starts_with(['u', 'i']) => "a whole number that is in range",
        _ if expected.starts_with("struct ") => "an object",
        _ => expected,
    }
}
