use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn read(text: &str) -> Result<Arc<RuleTable>, TableError> {
    RuleTable::read(text, text, &mut Budget::ample())
}

/// The new state of the middle of nine cells, which are in reading order.
fn next_state(table: &RuleTable, cells: [u8; 9]) -> u8 {
    table.tree.next_states::<1>(&cells, 4, 3)[0]
}

/// Every order that a symmetry gives to a ring of neighbours, found by closing its generators.
fn all_orders(symmetry: &str, ring: usize) -> Vec<Vec<usize>> {
    let turn = |by: usize| (0..ring).map(|place| (place + by) % ring).collect::<Vec<_>>();
    let mirror: Vec<usize> = (0..ring).map(|place| (ring - place) % ring).collect();
    let swap = [1, 0].into_iter().chain(2..ring).collect();
    let generators = match symmetry.strip_prefix("rotate") {
        Some(rest) if rest.len() == 1 => vec![turn(ring / rest.parse::<usize>().unwrap())],
        Some(rest) => vec![turn(ring / rest[..1].parse::<usize>().unwrap()), mirror],
        None if symmetry == "permute" => vec![turn(1), swap],
        None if symmetry == "reflect" => vec![swap],
        None if symmetry == "reflect_horizontal" => vec![mirror],
        None => vec![],
    };
    let mut orders = std::collections::BTreeSet::from([turn(0)]);
    let mut unvisited = vec![turn(0)];
    while let Some(order) = unvisited.pop() {
        let next = generators.iter().map(|generator| generator.iter().map(|&place| order[place]).collect::<Vec<_>>());
        unvisited.extend(next.filter(|next| orders.insert(next.clone())));
    }
    orders.into_iter().collect()
}

/// Tries every transition in every order. A letter is a variable, whose states are in `variables`.
fn plainly(transitions: &[Vec<char>], variables: &[Vec<u8>], orders: &[Vec<usize>], inputs: &[u8]) -> u8 {
    let list = |letter: char| &variables[letter as usize - 'a' as usize];
    for entries in transitions {
        let bind = |order: &Vec<usize>| {
            let mut bound = std::collections::BTreeMap::new();
            let states = [inputs[0]].into_iter().chain(order.iter().map(|&place| inputs[1 + place]));
            for (&entry, state) in entries.iter().zip(states) {
                let matches = match entry.to_digit(10) {
                    Some(digit) => digit == u32::from(state),
                    None => list(entry).contains(&state) && *bound.entry(entry).or_insert(state) == state,
                };
                if !matches {
                    return None;
                }
            }
            bound.retain(|letter, _| entries.iter().filter(|&entry| entry == letter).count() > 1);
            Some(bound)
        };
        let place_in_list = |(&letter, state): (&char, &u8)| list(letter).iter().position(|other| other == state);
        let earliest = orders
            .iter()
            .filter_map(bind)
            .min_by_key(|bound| bound.iter().rev().map(place_in_list).collect::<Vec<_>>());
        if let Some(bound) = earliest {
            let output = entries[inputs.len()];
            return output.to_digit(10).map_or_else(|| bound[&output], |digit| digit as u8);
        }
    }
    inputs[0]
}

#[test]
fn a_compiled_table_does_what_its_transitions_say() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (neighbourhood, places, symmetries) in [
        ("vonNeumann", &[4, 1, 5, 7, 3][..], "rotate4 rotate4reflect reflect_horizontal"),
        ("Moore", &[4, 1, 2, 5, 8, 7, 6, 3, 0], "rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"),
        ("hexagonal", &[4, 1, 5, 8, 7, 3, 0], "rotate2 rotate3 rotate6 rotate6reflect"),
        ("oneDimensional", &[4, 3, 5], "reflect"),
    ] {
        for symmetry in symmetries.split(' ').chain(["none", "permute"]) {
            let orders = all_orders(symmetry, places.len() - 1);
            let (tables, trials) = if orders.len() > 1000 { (3, 4) } else { (6, 100) };
            for _ in 0..tables {
                let mut text =
                    format!("@RULE T\n@TABLE\nn_states:3\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n");
                let variables: Vec<Vec<u8>> =
                    (0..12).map(|index| [0, 1, 2].sample(rng, 2 + index % 3).copied().collect()).collect();
                for (letter, list) in ('a'..).zip(&variables) {
                    text += &format!("var {letter}={list:?}\n").replace('[', "{").replace(']', "}");
                }
                let signs: Vec<char> = "012abcdefghijkl".chars().collect();
                let mut transitions = Vec::new();
                for _ in 0..12 {
                    let mut entries: Vec<char> = places.iter().map(|_| *signs.choose(rng).unwrap()).collect();
                    entries.push(*entries.choose(rng).unwrap());
                    text += &(entries.iter().map(char::to_string).collect::<Vec<_>>().join(",") + "\n");
                    transitions.push(entries);
                }
                let table = read(&text).unwrap();
                for _ in 0..trials {
                    let cells: [u8; 9] = std::array::from_fn(|_| rng.random_range(0..3));
                    let inputs: Vec<u8> = places.iter().map(|&place| cells[place]).collect();
                    assert_eq!(
                        next_state(&table, cells),
                        plainly(&transitions, &variables, &orders, &inputs),
                        "{text}{cells:?}"
                    );
                }
            }
        }
    }
}

const HEAD: &str = "@RULE T\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n";

#[test]
fn a_table_is_read_as_people_write_it() {
    for text in [
        format!("{HEAD}0,1,2,1\n"),
        format!("{HEAD}0121 # no commas"),
        format!("{HEAD}0 1 2 1\n@ICONS\n0,0,0,2\n@TABLE\nnonsense"),
        format!("{HEAD}var a = {{ 1 }}\nvar b={{a,a}}\n0, b, 2, a,\n").replace('\n', "\r\n"),
        format!("\u{feff}\n```\n{HEAD}0,1,2,1\n```\n"),
        "@RULE T and more\nWords.\n@TABLE\nsymmetries : None\nneighborhood: onedimensional\nn_states: 3\n0,1,2,1"
            .into(),
    ] {
        let table = read(&text).unwrap();
        assert_eq!(table.name, "T");
        assert_eq!(
            [[1, 0, 2], [2, 0, 1]].map(|[w, c, e]| next_state(&table, [0, 0, 0, w, c, e, 0, 0, 0])),
            [1, 0],
            "{text}"
        );
    }
}

#[test]
fn an_error_gives_its_line() {
    let tree = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";
    for (text, expected) in [
        ("".into(), "line 1: a rule table starts with @RULE"),
        ("@RULE a:b".into(), "line 1: a rule's name"),
        ("\n@RULE T\n".into(), "line 2: the rule has no @TABLE"),
        ("@RULE T\n@TABLE\nn_states:3\n0,0,0,1".into(), "line 4: neighborhood must be given first"),
        (HEAD.replace(":3", ":257"), "line 3: the number of states"),
        (HEAD.replace("oneDimensional", "Margolus"), "line 4: the Margolus neighbourhood runs only by emulation"),
        (HEAD.replace("none", "rotate4"), "line 5: \"rotate4\" is not a symmetry"),
        (format!("{HEAD}0,1,2"), "line 6: a transition has 4 entries"),
        (format!("{HEAD}\n0,1,3,1"), "line 7: \"3\" is not a state"),
        (format!("{HEAD}0,1,a,1"), "line 6: \"a\" is neither"),
        (format!("{HEAD}var a={{}}"), "line 6: write a variable"),
        (format!("{HEAD}var a={{0,1}}\n0,1,2,a"), "line 7: the new state \"a\""),
        (format!("{HEAD}0121\nn_states:4"), "line 7: n_states cannot change"),
        (format!("{tree}1 0 2"), "line 6: \"2\" is not a state"),
        (format!("{tree}1 0 1 1"), "line 6: a node is a depth"),
        (format!("{tree}1 0 1\n3 0 0"), "line 7: node 0 is not an earlier node of depth 2"),
        (format!("{tree}1 0 1"), "line 6: num_nodes is 2"),
        (format!("{tree}1 0 1\n2 0 0"), "line 7: the last node must be the root"),
    ] {
        let error = read(&text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn many_bound_variables_are_refused_before_any_is_expanded() {
    let all: Vec<String> = (0..256).map(|state| state.to_string()).collect();
    let variables: String = "abcde".chars().map(|name| format!("var {name}={{{}}}\n", all.join(","))).collect();
    let text = format!(
        "@RULE T\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n{variables}e,a,a,b,b,c,c,d,d,e"
    );
    let budget = &mut Budget::ample();
    let before = budget.work_left();
    assert_eq!(RuleTable::read(&text, &text, budget), Err(TableError::TooIntricate));
    assert!(before - budget.work_left() < 1_000_000);
}

#[test]
fn colours_are_given_by_state_or_as_a_gradient() {
    let table = read(&format!("{HEAD}@COLORS\n0 0 200 200 0 0 blue to red\n0 1 2 3 dark\n7 9 9 9\nwords")).unwrap();
    assert_eq!(table.colours, [Some([1, 2, 3]), Some([0, 0, 200]), Some([200, 0, 0])]);
}

#[test]
fn a_table_is_found_after_its_pattern() {
    for (text, expected) in [
        ("A!\n@RULE T\n", ("A!\n", Some("@RULE T\n"))),
        ("A!@RULE T", ("A!", Some("@RULE T"))),
        ("A!\r\n\u{feff}@RULE T", ("A!\r\n", Some("@RULE T"))),
        ("#C see @RULE T\nA!", ("#C see @RULE T\nA!", None)),
        ("!@RULE T\nO", ("!@RULE T\nO", None)),
    ] {
        assert_eq!(split_off(text), expected);
    }
}
