//! Reads a `@TABLE`: its three settings, its variables and its transitions.

use foldhash::HashMap;

use super::error::{Fault, TableMistake};
use super::symmetry::{Neighbourhood, Symmetry};
use crate::engines::budget::{Budget, Reservation};
use crate::engines::life::rule::MOST_STATES;
use crate::engines::text::Excerpt;

const LINE_COST: u64 = 300;
const ENTRY_COST: u64 = 40;
const LISTED_STATE_COST: u64 = 2;

/// A list's own bytes, and its name's place in a table.
const VARIABLE_BYTES: u64 = 128;

/// The most entries that a transition has, and so the most that are worth splitting off.
const MOST_ENTRIES: usize = 10;

/// An index into [`Table::lists`].
pub type ListId = usize;

pub struct Table {
    pub states: usize,
    pub neighbourhood: &'static Neighbourhood,
    pub symmetry: Symmetry,
    /// The states that each entry may stand for, in their order. List `n` is the state `n` alone, and the variables follow.
    pub lists: Vec<Vec<u8>>,
    pub transitions: Vec<Transition>,
    memory: Reservation,
}

pub struct Transition {
    pub inputs: Vec<ListId>,
    /// It is bound, or has one state.
    pub output: ListId,
    /// The variables that stand twice, by name. Golly tries their states with the first changing fastest.
    pub bound: Vec<ListId>,
}

/// `lines` have no comments, and none is empty.
pub fn read<'a>(
    heading: &'a str,
    lines: impl Iterator<Item = &'a str>,
    budget: &mut Budget,
) -> Result<Table, Fault<'a>> {
    let mut lines = lines.peekable();
    let mut settings = [("n_states", None), ("neighborhood", None), ("symmetries", None)];
    let names = settings.map(|(name, _)| name);
    let setting_in = |line: &'a str| {
        let (key, value) = line.split_once(':')?;
        Some((names.iter().position(|name| name.eq_ignore_ascii_case(key.trim_end()))?, value.trim_start()))
    };
    while let Some((index, value)) = lines.peek().copied().and_then(setting_in) {
        settings[index].1 = Some(value);
        lines.next();
    }
    let next_line = lines.peek().copied().unwrap_or(heading);
    let [states, neighbourhood, symmetry] =
        settings.map(|(name, value)| value.ok_or(TableMistake::MissingSetting(name).at(next_line)));
    let mut reader = TableReader::new(states?, neighbourhood?, symmetry?)?;
    for line in lines {
        budget.spend(LINE_COST)?;
        match (line.split_once(char::is_whitespace), setting_in(line)) {
            (Some((first, definition)), _) if first.eq_ignore_ascii_case("var") => {
                reader.add_variable(definition, budget)?;
            }
            (_, Some((index, value))) if settings[index].1 == Some(value) => {}
            (_, Some((index, _))) => return Err(TableMistake::LateSetting(Excerpt::of(names[index])).at(line)),
            _ => reader.add_transition(line, budget)?,
        }
    }
    Ok(reader.table)
}

pub fn read_states(text: &str) -> Result<usize, Fault<'_>> {
    text.parse().ok().filter(|states| (2..=MOST_STATES).contains(states)).ok_or(TableMistake::BadStates.at(text))
}

struct TableReader<'a> {
    table: Table,
    variables: HashMap<&'a str, ListId>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| character.is_whitespace() || ",{}=".contains(character))
        .filter(|word| !word.is_empty())
}

impl<'a> TableReader<'a> {
    fn new(states: &'a str, neighbourhood: &'a str, symmetry: &'a str) -> Result<Self, Fault<'a>> {
        let states = read_states(states)?;
        let neighbourhood = Neighbourhood::named(neighbourhood).map_err(|mistake| mistake.at(neighbourhood))?;
        let symmetry = neighbourhood.symmetry(symmetry).map_err(|mistake| mistake.at(symmetry))?;
        let lists = (0..states).map(|state| vec![state as u8]).collect();
        let memory = Reservation::default();
        let table = Table { states, neighbourhood, symmetry, lists, transitions: Vec::new(), memory };
        Ok(Self { table, variables: HashMap::default() })
    }

    fn list_of(&self, word: &'a str) -> Result<ListId, Fault<'a>> {
        match (self.variables.get(word), word.parse()) {
            (Some(&list), _) => Ok(list),
            (None, Ok(state)) if state < self.table.states => Ok(state),
            (None, Ok(_)) => Err(TableMistake::BadState(Excerpt::of(word), self.table.states - 1).at(word)),
            (None, Err(_)) => Err(TableMistake::UnknownVariable(Excerpt::of(word)).at(word)),
        }
    }

    /// A name may be defined again, and then means the new list from there on.
    fn add_variable(&mut self, definition: &'a str, budget: &mut Budget) -> Result<(), Fault<'a>> {
        let mut words = words(definition);
        let name = words.next();
        let mut list = Vec::new();
        let mut is_listed = [false; MOST_STATES];
        for word in words {
            let states = &self.table.lists[self.list_of(word)?];
            budget.spend(ENTRY_COST + LISTED_STATE_COST * states.len() as u64)?;
            list.extend(states.iter().filter(|&&state| !std::mem::replace(&mut is_listed[usize::from(state)], true)));
        }
        let name = name.filter(|_| !list.is_empty()).ok_or(TableMistake::BadVariable.at(definition))?;
        self.table.memory.add(VARIABLE_BYTES + list.capacity() as u64, budget)?;
        self.variables.insert(name, self.table.lists.len());
        self.table.lists.push(list);
        Ok(())
    }

    fn add_transition(&mut self, line: &'a str, budget: &mut Budget) -> Result<(), Fault<'a>> {
        let wanted = self.table.neighbourhood.inputs.len() + 1;
        budget.spend(ENTRY_COST * wanted as u64)?;
        let mut entries: Vec<&str> = words(line).take(MOST_ENTRIES).collect();
        let mut found = words(line).count();
        // With at most ten states, the commas may be left out.
        if self.table.states <= 10 && !line.contains(',') && line.bytes().all(|byte| b"0123456789 \t".contains(&byte)) {
            entries = line.matches(|character: char| character.is_ascii_digit()).take(MOST_ENTRIES).collect();
            found = line.bytes().filter(u8::is_ascii_digit).count();
        }
        // Golly passes over whatever follows the new state, and some tables have a remark there.
        if found < wanted {
            return Err(TableMistake::WrongEntries { found, wanted }.at(line));
        }
        entries.truncate(wanted);
        let mut inputs = entries.iter().map(|entry| self.list_of(entry)).collect::<Result<Vec<_>, _>>()?;

        let stands_twice = |list: ListId| inputs.iter().filter(|&&other| other == list).count() > 1;
        let is_bound = |&(_, list): &(&str, ListId)| self.table.lists[list].len() > 1 && stands_twice(list);
        let mut by_name: Vec<_> = entries.iter().copied().zip(inputs.iter().copied()).filter(is_bound).collect();
        by_name.sort_unstable();
        by_name.dedup();
        let bound: Vec<ListId> = by_name.iter().map(|&(_, list)| list).collect();

        let output = inputs.remove(wanted - 1);
        if self.table.lists[output].len() > 1 && !bound.contains(&output) {
            return Err(TableMistake::UnboundOutput(Excerpt::of(entries[wanted - 1])).at(line));
        }
        let bytes = 2 * size_of::<Transition>() + (inputs.capacity() + bound.len()) * size_of::<ListId>();
        self.table.memory.add(bytes as u64, budget)?;
        self.table.transitions.push(Transition { inputs, output, bound });
        Ok(())
    }
}
