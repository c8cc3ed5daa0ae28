//! The name and the email that a stored board has.

use serde::Deserialize;

const LONGEST_NAME: usize = 160;
const LONGEST_EMAIL: usize = 254;

/// One trimmed line that is not blank.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(pub String);

#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Email(pub String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        one_line(&text, LONGEST_NAME).map(Self)
    }
}

impl TryFrom<String> for Email {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let email = one_line(&text, LONGEST_EMAIL)?;
        if is_an_address(&email) { Ok(Self(email)) } else { Err("must be an address like ada@example.com".into()) }
    }
}

fn one_line(text: &str, longest: usize) -> Result<String, String> {
    let line = text.trim();
    if line.chars().nth(longest).is_some() {
        return Err(format!("must be at most {longest} characters long"));
    }
    if line.is_empty() {
        return Err("must not be blank".into());
    }
    has_no_controls(line, &()).map_err(|error| error.to_string())?;
    Ok(line.to_owned())
}

pub fn has_no_controls(text: &str, _: &()) -> garde::Result {
    if text.chars().any(char::is_control) {
        Err(garde::Error::new("must not contain control characters"))
    } else {
        Ok(())
    }
}

/// Only the shape is checked, in any script. Whether mail arrives is not for Parlor to know.
fn is_an_address(email: &str) -> bool {
    let Some((user, domain)) = email.split_once('@') else { return false };
    let suits_a_user = |character: char| !character.is_whitespace() && !"()<>[]:;@\\,\"".contains(character);
    let suits_a_domain = |character: char| match character {
        '-' => true,
        _ if character.is_ascii() => character.is_ascii_alphanumeric(),
        _ => !character.is_whitespace(),
    };
    is_dotted_words(user, suits_a_user) && is_dotted_words(domain, suits_a_domain) && domain.contains('.')
}

fn is_dotted_words(text: &str, is_allowed: impl Fn(char) -> bool) -> bool {
    text.split('.').all(|word| !word.is_empty() && word.chars().all(&is_allowed))
}
