//! Suggests the name that a caller meant.

/// Longer than any field's name.
const LONGEST_COMPARED: usize = 40;

/// The known name that `name` is most likely a slip for, if any is close.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = comparable(name);
    let close = known.iter().filter_map(|&candidate| Some((distance(&name, &comparable(candidate))?, candidate)));
    close.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// A stricter [`nearest`], for names among which many that are not known are real: one edit, or two in a long name.
pub fn nearest_typo<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONG_NAME: usize = 10;
    let name = comparable(name);
    let most_edits = if name.len() < LONG_NAME { 1 } else { 2 };
    let distances = known.map(|candidate| (strsim::damerau_levenshtein(&name, &comparable(candidate)), candidate));
    let (edits, candidate) = distances.min_by_key(|&(edits, _)| edits)?;
    (edits <= most_edits).then_some(candidate)
}

/// `noGuess`, `no-guess` and `no_guess` are all alike.
fn comparable(name: &str) -> String {
    name.chars()
        .take(LONGEST_COMPARED)
        .filter(|character| !"_- ".contains(*character))
        .flat_map(char::to_lowercase)
        .collect()
}

/// Close names differ in at most a third of their letters, or one starts or ends the other.
fn distance(name: &str, candidate: &str) -> Option<usize> {
    const SHORTEST_PART: usize = 3;
    let edits = strsim::damerau_levenshtein(name, candidate);
    let (shorter, longer) = if name.len() < candidate.len() { (name, candidate) } else { (candidate, name) };
    let is_a_part = shorter.len() >= SHORTEST_PART && (longer.starts_with(shorter) || longer.ends_with(shorter));
    (is_a_part || 3 * edits <= longer.len()).then_some(edits)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    const KNOWN: [&str; 8] = ["width", "email", "model", "mines", "history", "no_guess", "max_generations", "rule"];

    #[test]
    fn a_slip_or_another_convention_finds_its_name() {
        for (slip, meant) in [
            ("modle", "model"),
            ("WIDHT", "width"),
            ("noGuess", "no_guess"),
            ("generations", "max_generations"),
            ("mine", "mines"),
            ("rulestring", "rule"),
        ] {
            assert_eq!(nearest(slip, &KNOWN), Some(meant));
        }
    }

    #[test]
    fn another_word_finds_none() {
        for word in ["viewport", "difficulty", "x", "", "colour"] {
            assert_eq!(nearest(word, &KNOWN), None, "{word}");
        }
    }
}
