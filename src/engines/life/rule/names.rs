//! The rules that people know by name.

use crate::engines::spelling;

/// It stands in the list in place of a notation, since the rule has none.
pub const WIREWORLD: &str = "wireworld";

/// Each notation is in lower case.
const NAMES: &[(&str, &str)] = &[
    ("Life", "b3/s23"),
    ("Conway", "b3/s23"),
    ("Conway Life", "b3/s23"),
    ("Conway's Life", "b3/s23"),
    ("Game of Life", "b3/s23"),
    ("Conway's Game of Life", "b3/s23"),
    ("2x2", "b36/s125"),
    ("34 Life", "b34/s34"),
    ("Amoeba", "b357/s1358"),
    ("Anneal", "b4678/s35678"),
    ("AntiLife", "b0123478/s01234678"),
    ("Assimilation", "b345/s4567"),
    ("Coagulations", "b378/s235678"),
    ("Coral", "b3/s45678"),
    ("Day & Night", "b3678/s34678"),
    ("DayNight", "b3678/s34678"),
    ("Diamoeba", "b35678/s5678"),
    ("DotLife", "b3/s023"),
    ("DryLife", "b37/s23"),
    ("EightLife", "b3/s238"),
    ("Flock", "b3/s12"),
    ("Fredkin", "b1357/s02468"),
    ("Gnarl", "b1/s1"),
    ("HighLife", "b36/s23"),
    ("HoneyLife", "b38/s238"),
    ("Just Friends", "b2-a/s12"),
    ("Life without Death", "b3/s012345678"),
    ("Live Free or Die", "b2/s0"),
    ("LongLife", "b345/s5"),
    ("LowDeath", "b368/s238"),
    ("Maze", "b3/s12345"),
    ("Mazectric", "b3/s1234"),
    ("Morley", "b368/s245"),
    ("Move", "b368/s245"),
    ("Pedestrian Life", "b38/s23"),
    ("Persian Rug", "b234/s"),
    ("Serviettes", "b234/s"),
    ("Plow World", "b378/s012345678"),
    ("Pseudo Life", "b357/s238"),
    ("Replicator", "b1357/s1357"),
    ("Seeds", "b2/s"),
    ("Snowflakes", "b2ci3ai4c8/s02ae3eijkq4iz5ar6i7e"),
    ("Stains", "b3678/s235678"),
    ("tlife", "b3/s2-i34q"),
    ("Vote", "b5678/s45678"),
    ("Walled Cities", "b45678/s2345"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Bosco's Rule", "5,34,45,34,58"),
    ("WireWorld", WIREWORLD),
];

/// Symbols that may join the words of a name.
const JOINERS: [char; 5] = [' ', '-', '_', '\'', '’'];

fn comparable(name: &str) -> String {
    name.replace('&', "and").replace(JOINERS, "").to_ascii_lowercase()
}

pub fn notation_of(text: &str) -> Option<&'static str> {
    // `Conway--` and `Conway++` are other rules than `Conway`.
    if text.starts_with(JOINERS) || text.ends_with(JOINERS) || text.contains('/') {
        return None;
    }
    let text = comparable(text);
    NAMES.iter().find(|(name, _)| comparable(name) == text).map(|&(_, notation)| notation)
}

/// The name of which `text` is most likely a misspelling.
pub fn nearest(text: &str) -> Option<&'static str> {
    spelling::nearest_typo(&comparable(text), NAMES.iter().map(|&(name, _)| name))
}
