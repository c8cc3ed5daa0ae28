//! The name and the email that a stored board has.

use crate::api::extract::Fields;

const LONGEST_NAME: usize = 160;
const LONGEST_EMAIL: usize = 254;

/// The trimmed name, or `None` if there is none or an error has been noted.
pub fn name(given: Option<&str>, fields: &mut Fields) -> Option<String> {
    one_line(given?, LONGEST_NAME).map_err(|error| fields.add("name", error)).ok()
}

/// The same for the email.
pub fn email(given: Option<&str>, fields: &mut Fields) -> Option<String> {
    let email = one_line(given?, LONGEST_EMAIL).map_err(|error| fields.add("email", error)).ok()?;
    let email = if fields.is_in_query("email") { email_from_query(&email) } else { email };
    if !is_an_address(&email) {
        fields.add("email", "must be an address like ada@example.com");
        return None;
    }
    Some(email)
}

/// An address has no spaces, so one in a query string was a `+` that was not escaped.
pub fn email_from_query(given: &str) -> String {
    given.trim().replace(' ', "+")
}

pub fn player(given: Option<&str>, fields: &mut Fields) -> Option<String> {
    one_line(given?, LONGEST_NAME).map_err(|error| fields.add("player", error)).ok()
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
