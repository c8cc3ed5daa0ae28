//! Sets of numbered items that can be joined: union-find.

pub struct Links {
    parents: Vec<usize>,
}

impl Links {
    pub fn new(items: usize) -> Self {
        Self { parents: (0..items).collect() }
    }

    /// The lowest item of its set.
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    /// Whether the two were apart until now.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    /// The number of each item's set. Sets are numbered from 0, in the order of their lowest items.
    pub fn into_sets(mut self) -> Vec<usize> {
        let mut sets = Vec::with_capacity(self.parents.len());
        let mut next_number = 0;
        for item in 0..self.parents.len() {
            let root = self.root(item);
            if root == item {
                sets.push(next_number);
                next_number += 1;
            } else {
                sets.push(sets[root]);
            }
        }
        sets
    }
}
