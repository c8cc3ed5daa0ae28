//! Reads a `@TREE`: three settings, and then a line for each node, with the root last.

use super::error::{Fault, TableMistake};
use super::transitions::read_states;
use super::tree::{RuleTree, TreeBuilder};
use crate::engines::budget::{Budget, Reservation};
use crate::engines::life::area::Point;
use crate::engines::text::Excerpt;

const NODE_COST: u64 = 200;
const ENTRY_COST: u64 = 15;

/// NW NE SW SE N W E S C. A tree of four neighbours has only the last five.
const INPUTS: [Point; 9] = [[-1, -1], [1, -1], [-1, 1], [1, 1], [0, -1], [-1, 0], [1, 0], [0, 1], [0, 0]];

struct Node {
    depth: usize,
    start: u32,
}

/// `lines` have no comments, and none is empty.
pub fn read<'a>(
    heading: &'a str,
    lines: impl Iterator<Item = &'a str>,
    budget: &mut Budget,
) -> Result<RuleTree, Fault<'a>> {
    let mut lines = lines.peekable();
    let mut settings = [("num_states", None), ("num_neighbors", None), ("num_nodes", None)];
    while let Some((key, value)) = lines.peek().and_then(|line| line.split_once('=')) {
        let setting = settings.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(key.trim_end()));
        setting.ok_or_else(|| TableMistake::UnknownSetting(Excerpt::of(key)).at(key))?.1 = Some(value.trim_start());
        lines.next();
    }
    let mut line = lines.peek().copied().unwrap_or(heading);
    let [states, neighbours, stated] =
        settings.map(|(name, value)| value.ok_or(TableMistake::MissingSetting(name).at(line)));
    let states = read_states(states?)?;
    let deepest = match neighbours? {
        "4" => 5,
        "8" => 9,
        other => return Err(TableMistake::BadNeighbours.at(other)),
    };
    let stated = number(stated?)?;

    let mut builder = TreeBuilder::default();
    let mut nodes: Vec<Node> = Vec::new();
    let mut memory = Reservation::default();
    for next_line in lines {
        line = next_line;
        budget.spend(NODE_COST + ENTRY_COST * states as u64)?;
        memory.grow_to(builder.working_bytes() + 2 * size_of_val(&nodes[..]) as u64, budget)?;
        let numbers = line.split_whitespace().take(states + 2).map(number).collect::<Result<Vec<_>, _>>()?;
        if numbers.len() != states + 1 || !(1..=deepest).contains(&numbers[0]) {
            return Err(TableMistake::BadNode { deepest, states }.at(line));
        }
        let depth = numbers[0];
        let entry = |&number: &usize| match nodes.get(number) {
            _ if depth == 1 && number < states => Ok(number as u32),
            _ if depth == 1 => Err(TableMistake::BadState(Excerpt::of(&number.to_string()), states - 1).at(line)),
            Some(child) if child.depth == depth - 1 => Ok(child.start),
            _ => Err(TableMistake::BadChild(number, depth - 1).at(line)),
        };
        let entries = numbers[1..].iter().map(entry).collect::<Result<Vec<_>, _>>()?;
        nodes.push(Node { depth, start: builder.add(&entries) });
    }
    if nodes.len() != stated {
        return Err(TableMistake::WrongNodeCount { stated, found: nodes.len() }.at(line));
    }
    let root = nodes.last().filter(|root| root.depth == deepest).ok_or(TableMistake::NoRoot(deepest).at(line))?;
    let memory = budget.reserve(builder.bytes())?;
    Ok(builder.finish(states, &INPUTS[INPUTS.len() - deepest..], root.start, memory))
}

fn number(word: &str) -> Result<usize, Fault<'_>> {
    word.parse().map_err(|_| TableMistake::NotANumber(Excerpt::of(word)).at(word))
}
