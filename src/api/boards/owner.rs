//! The email of a stored board's owner.

use crate::api::extract::Fields;
use crate::api::names::check_line;

const LONGEST_EMAIL: usize = 254;

/// The trimmed email. It is `None` if there is none, or an error has been noted.
pub fn email(given: Option<&str>, fields: &mut Fields) -> Option<String> {
    let email = given?.trim();
    check_line(email, LONGEST_EMAIL).map_err(|error| fields.add("email", error)).ok()?;
    let email = if fields.is_in_query("email") { email_from_query(email) } else { email.to_owned() };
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
