//! The names of boards and of players, which other people will read.

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;

use super::extract::Fields;

const LONGEST_NAME: usize = 160;

/// The blank Braille pattern and the null notehead. Unicode counts them as symbols, but they show nothing.
const BLANK_SYMBOLS: [char; 2] = ['\u{2800}', '\u{1d159}'];

/// A board's name is trimmed. It is `None` if there is none, or an error has been noted.
pub fn board_name(given: Option<&str>, fields: &mut Fields) -> Option<String> {
    let name = given?.trim();
    check(name).map_err(|error| fields.add("name", error)).ok()?;
    Some(name.to_owned())
}

/// A player's name is compared exactly, so it is never trimmed.
pub fn is_a_player(name: &str, _: &()) -> garde::Result {
    check(name).map_err(garde::Error::new)?;
    if name.trim() != name {
        return Err(garde::Error::new("must not start or end with white space"));
    }
    Ok(())
}

/// For a name or an email that is only looked for. An earlier release may have stored any other.
pub fn has_no_controls(text: &str, _: &()) -> garde::Result {
    if text.chars().any(char::is_control) {
        return Err(garde::Error::new("must not contain control characters"));
    }
    Ok(())
}

/// For a name that a request cannot do without, where an empty one could be taken for everybody's.
pub fn is_a_filter(name: &str, _: &()) -> garde::Result {
    if name.is_empty() {
        return Err(garde::Error::new("must not be empty"));
    }
    has_no_controls(name, &())
}

pub fn check_line(line: &str, longest: usize) -> Result<(), String> {
    if line.chars().nth(longest).is_some() {
        return Err(format!("must be at most {longest} characters long"));
    }
    if line.trim().is_empty() {
        return Err("must not be blank".into());
    }
    has_no_controls(line, &()).map_err(|error| error.to_string())
}

fn check(name: &str) -> Result<(), String> {
    check_line(name, LONGEST_NAME)?;
    if name.chars().any(overrides_direction) {
        return Err("must not contain a character that overrides the direction of writing".into());
    }
    if !name.chars().any(is_visible) {
        return Err("must have at least one visible character".into());
    }
    Ok(())
}

/// The embeddings, overrides and isolates, which can turn round the text that follows a name.
fn overrides_direction(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn is_visible(character: char) -> bool {
    let is_ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character);
    !character.is_whitespace() && !is_ignorable && !BLANK_SYMBOLS.contains(&character)
}
