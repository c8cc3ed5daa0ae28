//! Golly's suffixes for bounded grids, such as the `:T30,20` of `B3/S23:T30,20`.

use super::error::{RuleError, Topology};
use crate::engines::life::edges::{Bounds, Edges};
use crate::engines::text::Excerpt;

/// Splits `B3/S23:T8,6` into its rule and its suffix, which may be empty.
pub fn split(text: &str) -> (&str, &str) {
    text.split_once(':').unwrap_or((text, ""))
}

/// Reads what follows a rule's colon.
pub fn parse(suffix: &str) -> Result<Option<Bounds>, RuleError> {
    let plain = suffix.split_whitespace().collect::<String>().to_ascii_lowercase();
    let mut symbols = plain.chars();
    let Some(letter) = symbols.next() else { return Ok(None) };
    let size = symbols.as_str();
    let excerpt = || Excerpt::of(&format!(":{}", suffix.trim()));
    let unsupported = |topology| Err(RuleError::OtherTopology(excerpt(), topology));
    if !size.chars().all(|character| character.is_ascii_digit() || ",+-*".contains(character)) {
        return Err(RuleError::NotAGrid(excerpt()));
    }
    let edges = match letter {
        't' if size.contains(['+', '-']) && !size.starts_with('-') => return unsupported(Topology::ShiftedTorus),
        't' => Edges::Torus,
        'p' => Edges::Box,
        'k' => return unsupported(Topology::KleinBottle),
        'c' => return unsupported(Topology::CrossSurface),
        's' => return unsupported(Topology::Sphere),
        _ => return Err(RuleError::NotAGrid(excerpt())),
    };
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    match (width.parse(), height.parse()) {
        (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => unsupported(Topology::EndlessSide),
        (Ok(width), Ok(height)) => Ok(Some(Bounds { edges, width, height })),
        _ => Err(RuleError::NotAGrid(excerpt())),
    }
}

/// With its colon.
pub fn write(bounds: Bounds) -> String {
    let letter = match bounds.edges {
        Edges::Torus => 'T',
        Edges::Box => 'P',
    };
    format!(":{letter}{},{}", bounds.width, bounds.height)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suffixes_give_the_model_and_size() {
        assert_eq!(parse("T8"), Ok(Some(Bounds { edges: Edges::Torus, width: 8, height: 8 })));
        assert_eq!(parse("p3,2"), Ok(Some(Bounds { edges: Edges::Box, width: 3, height: 2 })));
        for text in ["T0,68", "T8+1,8", "K8*,8", "C8,8", "S8", "P0"] {
            assert!(matches!(parse(text), Err(RuleError::OtherTopology(..))), "{text}");
        }
        for text in ["Q8", "T8,8,8", "T-8,8", "torus", "T99999999999999999999"] {
            assert!(matches!(parse(text), Err(RuleError::NotAGrid(_))), "{text}");
        }
    }
}
