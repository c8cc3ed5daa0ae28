//! The colours of a rule's states.

use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::states::rule::table::colours::between;
use crate::render::encode::Rgb;

const WHITE: Rgb = [0xff, 0xff, 0xff];
const BLACK: Rgb = [0x14, 0x14, 0x14];

/// Golly's background, for which a table's colours were chosen.
const DARK_GREY: Rgb = [0x30, 0x30, 0x30];

/// From state 1 to the last: blue, purple, red, orange and green. All show on both backgrounds.
const GRADIENT: [Rgb; 5] =
    [[0x1f, 0x5f, 0xd6], [0x9b, 0x3f, 0xc9], [0xe0, 0x3a, 0x3a], [0xf0, 0x9a, 0x1a], [0x3f, 0xae, 0x5a]];

/// With more states than this, neighbours in the gradient are too alike, so every second one is lightened.
const MOST_DISTINCT_STATES: usize = 8;
const LIGHTENING: f64 = 0.4;

/// A colour for each state.
pub fn of(rule: &AnyRule) -> Vec<Rgb> {
    let states = rule.states();
    let given = rule.table().map_or(&[][..], |table| &table.colours);
    let has_colours = given.iter().any(Option::is_some);
    let usual = |state: usize| match state {
        0 if has_colours => DARK_GREY,
        0 => WHITE,
        _ if states == 2 && !has_colours => BLACK,
        _ => in_gradient(state, states),
    };
    (0..states).map(|state| given.get(state).copied().flatten().unwrap_or_else(|| usual(state))).collect()
}

/// As `rrggbb`, with commas.
pub fn as_text(palette: &[Rgb]) -> String {
    let colours: Vec<_> = palette.iter().map(|[red, green, blue]| format!("{red:02x}{green:02x}{blue:02x}")).collect();
    colours.join(",")
}

fn in_gradient(state: usize, states: usize) -> Rgb {
    let last_stop = GRADIENT.len() - 1;
    let place = ((state - 1) * last_stop) as f64 / (states - 2).max(last_stop) as f64;
    let stop = (place as usize).min(last_stop - 1);
    let colour = between(GRADIENT[stop], GRADIENT[stop + 1], place - stop as f64);
    if states > MOST_DISTINCT_STATES && state.is_multiple_of(2) { between(colour, WHITE, LIGHTENING) } else { colour }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_states_differ_clearly_however_many_there_are() {
        for states in 2..=256 {
            let palette = of(&AnyRule::parse(&format!("23/3/{states}"), None).unwrap());
            assert_eq!(palette.len(), states);
            for (a, b) in palette.iter().zip(palette.iter().cycle().skip(1)) {
                let difference: u32 = a.iter().zip(b).map(|(&a, &b)| u32::from(a.abs_diff(b))).sum();
                assert!(difference >= 60, "{a:?} and {b:?} of {states}");
            }
        }
    }
}
