//! The name and email that a stored board has.

use crate::api::input::Value;
use crate::games::text::without_controls;

fn read_line(value: Value, longest: usize) -> Result<String, String> {
    let text = value.text()?;
    let text = text.trim();
    if text.is_empty() {
        return Err("must not be blank".into());
    }
    if text.chars().count() > longest {
        return Err(format!("must be at most {longest} characters long"));
    }
    without_controls(text)
}

pub fn read_name(value: Value) -> Result<String, String> {
    read_line(value, 160)
}

/// Only the shape is checked, in any script: whether mail arrives is not Parlor's to know.
pub fn read_email(value: Value) -> Result<String, String> {
    let email = read_line(value, 254)?;
    let is_dotted = |part: &str, is_allowed: fn(char) -> bool| {
        part.split('.').all(|word| !word.is_empty() && word.chars().all(is_allowed))
    };
    let is_valid = email.split_once('@').is_some_and(|(user, domain)| {
        is_dotted(user, |sign| !sign.is_whitespace() && !"()<>[]:;@\\,\"".contains(sign))
            && is_dotted(domain, |sign| {
                sign.is_ascii_alphanumeric() || sign == '-' || !(sign.is_ascii() || sign.is_whitespace())
            })
            && domain.contains('.')
    });
    if is_valid { Ok(email) } else { Err("must be an address like ada@example.com".into()) }
}
