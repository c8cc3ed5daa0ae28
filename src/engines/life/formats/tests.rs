use proptest::prelude::*;
use proptest::sample::select;

use strum::VariantArray;

use super::*;
use crate::engines::grid::GridText;
use crate::engines::life::area::DenseLimit;
use crate::engines::life::edges::{Bounds, Edges, Model};
use crate::engines::life::pattern::{Pattern, PatternKind};
use crate::engines::life::reference::{Live, any_rule_without_b0, from_cells, moved, soup, to_cells};
use crate::engines::life::setup::Setup;
use crate::engines::life::universe::Extent;

const LIMIT: DenseLimit = DenseLimit { cells: 1 << 20, side: 1 << 12 };

const TEXTS: &[TextFormat] = TextFormat::VARIANTS;

fn written(live: &Live, setup: Setup, format: TextFormat) -> (String, Extent) {
    let budget = &mut Budget::ample();
    let mut out = Output::default();
    let mut universe = setup.build(Pattern::scattered(PatternKind::CellList, to_cells(live)), LIMIT, budget).unwrap();
    let extent = universe.extent(budget).unwrap();
    write(&mut universe, extent.area, format, &mut out, budget).unwrap();
    (String::from_utf8(out.bytes).unwrap(), extent)
}

fn loaded(text: &str, setup: Setup) -> Option<Universe> {
    let budget = &mut Budget::with_memory(1 << 20);
    let sent = GridText { text: text.into(), is_array: false };
    setup.build(read(&sent, None, budget).ok()?.pattern, LIMIT, budget).ok()
}

fn live_in(mut universe: Universe) -> Live {
    from_cells(&universe.cells(&mut Budget::ample()).unwrap())
}

const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\r",
    " ",
    "$",
    "!",
    "o",
    "b",
    "O",
    ".",
    "*",
    "#",
    "@",
    "-",
    "0",
    "1",
    "2",
    "4 ",
    "60 ",
    "é",
    "\0",
    ",",
    "=",
    ":",
    "[M2]\n",
    "#Life 1.05\n",
    "#Life 1.06\n",
    "#P ",
    "#R ",
    "#r ",
    "#CXRLE Pos=",
    "x = ",
    ", y = ",
    "T",
    ", rule = ",
    "B3/S23",
    "999999999999999",
    "18446744073709551616",
    "-1000000000000000",
    "4 1 1 1 1\n",
    "*$\n",
    "\t",
    "\"",
    "[",
    "]",
    "TRUE",
    "1.0",
    "█",
    "```",
    "[/code]",
    "x",
    "y",
    "z",
    "p",
    "A",
    "F",
    "#L ",
    "#BOARD 4x",
];

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn every_text_reads_back_on_the_plane(
        format in select(TEXTS),
        (width, height, seed) in (0..140u64, 0..40u64, any::<u64>()),
        place in prop_oneof![[-70..70i64, -70..70i64], [-1i64 << 49..1 << 49, -1i64 << 49..1 << 49]],
        rule in any_rule_without_b0(),
    ) {
        let live = moved(&soup(width, height, seed), place);
        let (text, extent) = written(&live, Setup { rule: Some(rule.into()), ..Setup::default() }, format);
        let states_position = matches!(format, TextFormat::Rle | TextFormat::Life106 | TextFormat::Macrocell);
        let origin = (!states_position).then_some(extent.area.origin());
        let universe = loaded(&text, Setup { model: Some(Model::Plane), origin, ..Setup::default() }).unwrap();
        if matches!(format, TextFormat::Plaintext | TextFormat::Life106) && !rule.is_life() {
            prop_assert_eq!(&universe.rule, &rule.into());
        }
        if matches!(format, TextFormat::Rle | TextFormat::Macrocell) {
            prop_assert_eq!(&universe.rule, &rule.into());
            prop_assert!(format == TextFormat::Macrocell || text.lines().all(|line| line.len() <= 70 || line.starts_with("x = ")));
        }
        prop_assert_eq!(live_in(universe), live);
    }

    #[test]
    fn every_text_reads_back_in_a_box(format in select(&TEXTS[..6]), width in 1..140u64, height in 1..9u64, seed: u64) {
        let live = soup(width, height, seed);
        let setup = Setup { suffix: Some(Bounds { edges: Edges::Box, width, height }), ..Setup::default() };
        let (text, _) = written(&live, setup.clone(), format);
        let universe = loaded(&text, if format == TextFormat::Rle { Setup::default() } else { setup.clone() }).unwrap();
        prop_assert_eq!(universe.bounds(), setup.suffix);
        prop_assert_eq!(live_in(universe), live);
    }
}

proptest! {
    #![proptest_config(crate::seeded(20_000))]

    #[test]
    fn a_jumble_is_refused_or_else_survives_being_written(
        start in select(&["", "[M2]\n*$\n", "#Life 1.06\n", "#Life 1.05\n", "x = 1, y = 1", "x = 1, y = 1, rule = LifeHistory\n", "#MCell\n", "!\n@!\n", "xp2_", "[[", "[code]", "sep="][..]),
        pieces in prop::collection::vec(select(PIECES), 0..12),
    ) {
        if let Some(universe) = loaded(&(start.to_owned() + &pieces.concat()), Setup::default()) {
            let live = live_in(universe);
            let (text, _) = written(&live, Setup::default(), TextFormat::Rle);
            prop_assert_eq!(live_in(loaded(&text, Setup::default()).unwrap()), live);
        }
    }
}
