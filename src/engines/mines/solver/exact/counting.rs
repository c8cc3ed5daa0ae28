//! Counts a part's layouts by their number of mines, and weighs each group.
//!
//! A forward pass counts the ways to reach each state with so many mines. A backward pass weighs the
//! ways to finish from there, given what the rest of the board makes of each count. Both only add and
//! multiply numbers that cannot underflow, so a weight is zero exactly when no layout is behind it.

use std::ops::{Add, Mul, Range};

use super::chance::Chance;
use super::layers::{Edge, Layers};
use super::totals::{OutsideWeights, Series};
use super::wide::Wide;
use crate::engines::budget::{Budget, BudgetError, Reservation};

/// A part of this many cells has at most 2^900 layouts, and its least weight is 2^-1000.
pub const MOST_CELLS_FOR_FLOATS: usize = 900;

/// A count that is possible weighs so little at the least, in bits, that all its layouts do not matter.
const NEGLIGIBLE_BITS: i64 = 100;

/// A larger graph keeps only some layers' counts, and works the others out again on the way back.
const MOST_STATES_KEPT: usize = 200_000;

const TABLE_COST: u64 = 120;
const EDGE_COST: u64 = 12;

pub trait Weight: Copy + From<f64> + Into<Wide> + Add<Output = Self> + Mul<Output = Self> {
    /// Of a multiplication and an addition.
    const COST: u64;

    fn from_wide(value: Wide) -> Self;
}

impl Weight for f64 {
    const COST: u64 = 1;

    fn from_wide(value: Wide) -> Self {
        value.to_f64()
    }
}

impl Weight for Wide {
    const COST: u64 = 8;

    fn from_wide(value: Wide) -> Self {
        value
    }
}

/// The counts of mines with which a state is reached, and where their values lie.
#[derive(Clone, Copy)]
struct Span {
    least_mines: u32,
    end_mines: u32,
    offset: u32,
}

impl Span {
    const EMPTY: Self = Self { least_mines: u32::MAX, end_mines: 0, offset: 0 };

    fn len(self) -> usize {
        self.end_mines.saturating_sub(self.least_mines) as usize
    }

    fn values(self) -> Range<usize> {
        self.offset as usize..self.offset as usize + self.len()
    }

    /// Where the values of `from` land in this span's, along an edge.
    fn landing(self, from: Self, edge: &Edge) -> Range<usize> {
        let start = (self.offset + from.least_mines + u32::from(edge.mines) - self.least_mines) as usize;
        start..start + from.len()
    }
}

/// For each state between two layers, a value for each count of mines so far.
struct CountTable<W> {
    spans: Vec<Span>,
    values: Vec<W>,
    _memory: Reservation,
}

impl<W: Weight> CountTable<W> {
    fn zeros(mut spans: Vec<Span>, budget: &mut Budget) -> Result<Self, BudgetError> {
        let length: usize = spans.iter().map(|span| span.len()).sum();
        let memory = budget.reserve((size_of::<Self>() + size_of_val(&spans[..]) + length * size_of::<W>()) as u64)?;
        // An edge passes over its state's values once, and a state has about two edges.
        budget.spend(TABLE_COST + 2 * W::COST * length as u64)?;
        let mut offset = 0;
        for span in &mut spans {
            span.offset = offset;
            offset += span.len() as u32;
        }
        Ok(Self { spans, values: vec![W::from(0.0); length], _memory: memory })
    }

    fn first(budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut table = Self::zeros(vec![Span { least_mines: 0, end_mines: 1, offset: 0 }], budget)?;
        table.values[0] = W::from(1.0);
        Ok(table)
    }

    /// The counts after a layer, from these before it.
    fn after(&self, graph: &Layers, index: usize, budget: &mut Budget) -> Result<Self, BudgetError> {
        let layer = &graph.layers[index];
        budget.spend(EDGE_COST * graph.edges(layer).len() as u64)?;
        let mut spans = vec![Span::EMPTY; layer.states_after];
        for edge in graph.edges(layer) {
            let from = self.spans[edge.from as usize];
            let to = &mut spans[edge.to as usize];
            to.least_mines = to.least_mines.min(from.least_mines + u32::from(edge.mines));
            to.end_mines = to.end_mines.max(from.end_mines + u32::from(edge.mines));
        }
        let mut next = Self::zeros(spans, budget)?;
        for edge in graph.edges(layer) {
            let from = self.spans[edge.from as usize];
            let ways = W::from(ways_to_place(edge.mines, layer.cells));
            let landing = next.spans[edge.to as usize].landing(from, edge);
            for (sum, &count) in next.values[landing].iter_mut().zip(&self.values[from.values()]) {
                *sum = *sum + ways * count;
            }
        }
        Ok(next)
    }
}

/// The binomial coefficient, for a group's few cells.
#[inline]
fn ways_to_place(mines: u8, cells: u8) -> f64 {
    const FACTORIALS: [u32; 9] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];
    if mines == 0 || mines == cells {
        return 1.0;
    }
    let factorial = |count: u8| FACTORIALS[usize::from(count)];
    (factorial(cells) / (factorial(mines) * factorial(cells - mines))).into()
}

pub struct PartCounts<W> {
    graph: Layers,
    /// The counts before every `stride`-th layer.
    kept: Vec<CountTable<W>>,
    stride: usize,
    last: CountTable<W>,
}

impl<W: Weight> PartCounts<W> {
    pub fn of(graph: Layers, budget: &mut Budget) -> Result<Self, BudgetError> {
        let states: usize = graph.layers.iter().map(|layer| layer.states_after).sum();
        let is_large = states > MOST_STATES_KEPT || graph.layers.len() > MOST_CELLS_FOR_FLOATS;
        let stride = if is_large { graph.layers.len().isqrt() } else { 1 };
        let mut kept = Vec::new();
        let mut table = CountTable::first(budget)?;
        for index in 0..graph.layers.len() {
            let next = table.after(&graph, index, budget)?;
            let before = std::mem::replace(&mut table, next);
            if index % stride == 0 {
                kept.push(before);
            }
        }
        Ok(Self { graph, kept, stride, last: table })
    }

    pub fn by_mines(&self) -> Series {
        let weights = self.last.values.iter().map(|&count| count.into()).collect();
        Series { first: self.last.spans[0].least_mines as usize, weights }
    }

    /// Each group's index, and the chance of each of its cells. `layouts` counts the whole board's.
    pub fn chances(
        self,
        outside: &OutsideWeights,
        layouts: Wide,
        budget: &mut Budget,
    ) -> Result<Vec<(usize, Chance)>, BudgetError> {
        let Self { graph, mut kept, stride, last } = self;
        let cells: i64 = graph.layers.iter().map(|layer| i64::from(layer.cells)).sum();
        let least_weight = Wide::two_to_the(-cells - NEGLIGIBLE_BITS);
        let mut later = last;
        let first_count = later.spans[0].least_mines as usize;
        for (mines, value) in (first_count..).zip(&mut later.values) {
            let is_reached = !(*value).into().is_zero();
            let weight = outside.weight(mines).filter(|_| is_reached).map(|weight| weight / layouts + least_weight);
            *value = W::from_wide(weight.unwrap_or(Wide::ZERO));
        }

        let mut chances = Vec::with_capacity(graph.layers.len());
        let mut segment = Vec::new();
        while let Some(first) = kept.pop() {
            let start = kept.len() * stride;
            let end = (start + stride).min(graph.layers.len());
            segment.push(first);
            for index in start..end - 1 {
                segment.push(segment[index - start].after(&graph, index, budget)?);
            }
            for (index, counts) in (start..end).zip(segment.drain(..)).rev() {
                let (earlier, chance) = weigh_layer(&graph, index, counts, &later, budget)?;
                chances.push((graph.layers[index].group, chance));
                later = earlier;
            }
        }
        Ok(chances)
    }
}

/// From the counts before a layer and the weights after it, gives the weights before it and its chance.
fn weigh_layer<W: Weight>(
    graph: &Layers,
    index: usize,
    counts: CountTable<W>,
    later: &CountTable<W>,
    budget: &mut Budget,
) -> Result<(CountTable<W>, Chance), BudgetError> {
    let layer = &graph.layers[index];
    budget.spend(EDGE_COST * graph.edges(layer).len() as u64)?;
    let mut weights = CountTable::<W>::zeros(counts.spans, budget)?;
    let mut with_mine = W::from(0.0);
    let mut without_mine = W::from(0.0);
    for edge in graph.edges(layer) {
        let from = weights.spans[edge.from as usize];
        let ways = W::from(ways_to_place(edge.mines, layer.cells));
        let finishing = &later.values[later.spans[edge.to as usize].landing(from, edge)];
        let mut through_edge = W::from(0.0);
        for ((weight, &count), &finish) in
            weights.values[from.values()].iter_mut().zip(&counts.values[from.values()]).zip(finishing)
        {
            *weight = *weight + ways * finish;
            through_edge = through_edge + count * finish;
        }
        with_mine = with_mine + through_edge * ways * W::from(edge.mines.into());
        without_mine = without_mine + through_edge * ways * W::from((layer.cells - edge.mines).into());
    }
    Ok((weights, Chance::of(with_mine.into(), without_mine.into())))
}
