//! Turns a table into a tree.
//!
//! Once some inputs are known, all that matters of a transition is its *remainder*: the sets of states that the other
//! inputs must be in, and its new state. A node of the tree is made from the list of remainders that can still match,
//! and equal lists give the same node. Under `permute` the sets of a remainder are kept sorted, and an input may use up
//! any one of them, so the orders of the neighbours are never listed.

use foldhash::HashMap;

use super::symmetry::Symmetry;
use super::transitions::{Table, Transition};
use super::tree::{RuleTree, TreeBuilder};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::cost;

const LOOKUP_COST: u64 = 150;
const NEW_REMAINDER_COST: u64 = 400;
const LIST_COST: u64 = 50;
const LISTED_REMAINDER_COST: u64 = 12;
const NEW_NODE_COST: u64 = 500;

/// A remainder with its branches, and its place in a table that has room to spare.
const REMAINDER_BYTES: u64 = 256;

/// A list's own bytes, and its place in such a table.
const LIST_BYTES: u64 = 96;

const MOST_INPUTS: usize = 9;

/// An index into [`Compiler::sets`].
type SetId = u32;

/// The set of all states.
const ANY_STATE: SetId = 0;

/// An index into [`Compiler::remainders`].
type RemainderId = u32;

struct Remainder {
    output: u8,
    /// Whether it matches whatever the other inputs are.
    is_certain: bool,
    /// For each set that the next input may use up, what then remains.
    branches: Vec<(SetId, RemainderId)>,
    /// The last list that it was put in, so that it is not put there twice.
    last_list: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RemainderKey {
    /// Those past `inputs` are [`ANY_STATE`].
    sets: [SetId; MOST_INPUTS],
    inputs: u8,
    output: u8,
}

struct Compiler<'a, 'job> {
    table: &'a Table,
    budget: &'a mut Budget<'job>,
    /// Each is sorted, and no two are equal.
    sets: Vec<Vec<u8>>,
    set_of_list: Vec<SetId>,
    remainders: Vec<Remainder>,
    remainder_ids: HashMap<RemainderKey, RemainderId>,
    nodes: HashMap<Vec<RemainderId>, u32>,
    lists_made: u64,
    builder: TreeBuilder,
    /// All but the builder's.
    bytes: u64,
    memory: Reservation,
}

pub fn compile(table: &Table, budget: &mut Budget) -> Result<RuleTree, BudgetError> {
    let inputs = table.neighbourhood.inputs;
    let orders = table.symmetry.orders(inputs.len() - 1);
    let cases = table.transitions.iter().map(|transition| cases_of(transition, table)).fold(0, u64::saturating_add);
    budget.estimate(cases.saturating_mul(orders.len() as u64 * LOOKUP_COST))?;
    let _list_memory = budget.reserve(cases.saturating_mul((2 * orders.len() * size_of::<RemainderId>()) as u64))?;

    let mut compiler = Compiler::new(table, budget)?;
    let mut list = Vec::new();
    for transition in &table.transitions {
        for case in 0..cases_of(transition, table) {
            compiler.add_case(transition, case as usize, &orders, &mut list)?;
        }
    }
    // A cell that no transition matches stays as it is.
    for state in 0..table.states {
        let mut sets = [ANY_STATE; MOST_INPUTS];
        sets[0] = compiler.set_of_list[state];
        list.push(compiler.remainder(RemainderKey { sets, inputs: inputs.len() as u8, output: state as u8 })?);
    }
    let root = compiler.node(list, inputs.len())?;
    let builder = std::mem::take(&mut compiler.builder);
    drop(compiler);
    let memory = budget.reserve(builder.bytes())?;
    Ok(builder.finish(table.states, inputs, root, memory))
}

/// In how many ways its bound variables can be given states.
fn cases_of(transition: &Transition, table: &Table) -> u64 {
    transition.bound.iter().map(|&list| table.lists[list].len() as u64).product()
}

impl<'a, 'job> Compiler<'a, 'job> {
    fn new(table: &'a Table, budget: &'a mut Budget<'job>) -> Result<Self, BudgetError> {
        let mut sets = vec![(0..table.states).map(|state| state as u8).collect::<Vec<_>>()];
        let mut set_ids = HashMap::from_iter([(sets[0].clone(), ANY_STATE)]);
        let mut set_of_list = Vec::new();
        let bytes = table.lists.iter().map(|list| 2 * (LIST_BYTES + list.len() as u64)).sum();
        let memory = budget.reserve(bytes)?;
        for list in &table.lists {
            budget.spend(LIST_COST + cost::sorting(list.len()))?;
            let mut set = list.clone();
            set.sort_unstable();
            set_of_list.push(*set_ids.entry(set).or_insert_with_key(|set| {
                sets.push(set.clone());
                sets.len() as SetId - 1
            }));
        }
        Ok(Self {
            table,
            budget,
            sets,
            set_of_list,
            remainders: Vec::new(),
            remainder_ids: HashMap::default(),
            nodes: HashMap::default(),
            lists_made: 0,
            builder: TreeBuilder::default(),
            bytes,
            memory,
        })
    }

    fn reserve(&mut self, more: u64) -> Result<(), BudgetError> {
        self.bytes += more;
        self.memory.grow_to(self.bytes + self.builder.working_bytes(), self.budget)
    }

    /// Lists a transition in each order. The digits of `case` choose the states of its bound variables.
    fn add_case(
        &mut self,
        transition: &Transition,
        mut case: usize,
        orders: &[Vec<usize>],
        list: &mut Vec<RemainderId>,
    ) -> Result<(), BudgetError> {
        let lists = &self.table.lists;
        let mut inputs = transition.inputs.clone();
        let mut output = lists[transition.output][0];
        for &variable in &transition.bound {
            let state = lists[variable][case % lists[variable].len()];
            case /= lists[variable].len();
            inputs.iter_mut().filter(|input| **input == variable).for_each(|input| *input = state.into());
            if transition.output == variable {
                output = state;
            }
        }
        for order in orders {
            let mut sets = [ANY_STATE; MOST_INPUTS];
            sets[0] = self.set_of_list[inputs[0]];
            for (set, place) in sets[1..].iter_mut().zip(order) {
                *set = self.set_of_list[inputs[1 + place]];
            }
            if matches!(self.table.symmetry, Symmetry::Permute) {
                sets[1..inputs.len()].sort_unstable();
            }
            list.push(self.remainder(RemainderKey { sets, inputs: inputs.len() as u8, output })?);
        }
        Ok(())
    }

    fn remainder(&mut self, key: RemainderKey) -> Result<RemainderId, BudgetError> {
        self.budget.spend(LOOKUP_COST)?;
        if let Some(&id) = self.remainder_ids.get(&key) {
            return Ok(id);
        }
        self.budget.spend(NEW_REMAINDER_COST)?;
        self.reserve(REMAINDER_BYTES)?;
        let inputs = usize::from(key.inputs);
        let is_past_the_cell = inputs < self.table.neighbourhood.inputs.len();
        let has_any_order = matches!(self.table.symmetry, Symmetry::Permute) && is_past_the_cell;
        let choices = if has_any_order { inputs } else { inputs.min(1) };
        let mut branches = Vec::with_capacity(choices);
        for place in (0..choices).filter(|&place| place == 0 || key.sets[place] != key.sets[place - 1]) {
            let mut rest = RemainderKey { inputs: key.inputs - 1, ..key };
            rest.sets.copy_within(place + 1.., place);
            rest.sets[MOST_INPUTS - 1] = ANY_STATE;
            branches.push((key.sets[place], self.remainder(rest)?));
        }
        let id = self.remainders.len() as RemainderId;
        let is_certain = key.sets == [ANY_STATE; MOST_INPUTS];
        self.remainders.push(Remainder { output: key.output, is_certain, branches, last_list: 0 });
        self.remainder_ids.insert(key, id);
        Ok(id)
    }

    /// The node for these remainders, of which the first that matches wins. With no inputs left, it is the new state.
    fn node(&mut self, mut list: Vec<RemainderId>, inputs: usize) -> Result<u32, BudgetError> {
        if inputs == 0 {
            return Ok(self.remainders[list[0] as usize].output.into());
        }
        self.budget.spend(LOOKUP_COST)?;
        self.simplify(&mut list)?;
        if let Some(&node) = self.nodes.get(&list) {
            return Ok(node);
        }
        let branches = || list.iter().flat_map(|&id| &self.remainders[id as usize].branches);
        let listed: u64 = branches().map(|&(set, _)| self.sets[set as usize].len() as u64).sum();
        self.budget.spend(NEW_NODE_COST + LISTED_REMAINDER_COST * listed + LIST_COST * self.table.states as u64)?;
        let _lists_memory = self.budget.reserve(2 * listed * size_of::<RemainderId>() as u64)?;
        let mut by_state = vec![Vec::new(); self.table.states];
        for &(set, rest) in branches() {
            for &state in &self.sets[set as usize] {
                by_state[usize::from(state)].push(rest);
            }
        }
        // Most states are named by no transition, and so have the same list as the state before.
        let mut entries = Vec::with_capacity(self.table.states);
        for alike in by_state.chunk_by_mut(|a, b| a == b) {
            let child = self.node(std::mem::take(&mut alike[0]), inputs - 1)?;
            entries.resize(entries.len() + alike.len(), child);
        }
        let node = self.builder.add(&entries);
        list.shrink_to_fit();
        self.reserve(LIST_BYTES + size_of_val(&list[..]) as u64)?;
        self.nodes.insert(list, node);
        Ok(node)
    }

    /// Drops what cannot change the outcome, and sorts where the order cannot, so that more lists are equal.
    fn simplify(&mut self, list: &mut Vec<RemainderId>) -> Result<(), BudgetError> {
        self.lists_made += 1;
        let remainders = &mut self.remainders;
        list.retain(|&id| {
            std::mem::replace(&mut remainders[id as usize].last_list, self.lists_made) != self.lists_made
        });
        let output = |id: RemainderId| remainders[id as usize].output;
        if let Some(at) = list.iter().position(|&id| remainders[id as usize].is_certain) {
            let certain = list[at];
            let needed = list[..at].iter().rposition(|&id| output(id) != output(certain)).map_or(0, |last| last + 1);
            list.truncate(needed);
            list.push(certain);
        }
        for alike in list.chunk_by_mut(|&a, &b| output(a) == output(b)) {
            self.budget.spend(cost::sorting(alike.len()) / 2)?;
            alike.sort_unstable();
        }
        Ok(())
    }
}
