//! Going back to an earlier generation, whose squares are still in the store.

use super::Id;
use crate::engines::life::plane::Plane;

#[derive(Clone, Copy)]
pub struct Bookmark {
    root: Id,
    level: u8,
    store_edition: u64,
}

impl Plane {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark { root: self.tree.root, level: self.tree.level, store_edition: self.tree.store.edition }
    }

    /// False once the store has been compacted.
    pub fn has(&self, bookmark: Bookmark) -> bool {
        bookmark.store_edition == self.tree.store.edition
    }

    /// `bookmark` is one that this plane made, and still has.
    pub fn return_to(&mut self, bookmark: Bookmark) {
        self.tree.root = bookmark.root;
        self.tree.level = bookmark.level;
    }
}
