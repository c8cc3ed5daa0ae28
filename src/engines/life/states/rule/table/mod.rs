//! Golly's `.rule` files: a name, a table or a tree, and perhaps colours.
//!
//! A table is read by [`transitions`] and turned into a tree by [`compile`], so the engines know only trees.

pub mod colours;
mod compile;
mod error;
mod symmetry;
#[cfg(test)]
mod tests;
mod transitions;
pub mod tree;
mod tree_reader;

use std::sync::{Arc, LazyLock};

pub use self::error::TableError;
use self::error::{Fault, TableMistake};
use self::tree::RuleTree;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::cost;
use crate::engines::grid::fence;
use crate::engines::text::{SourceText, is_line_end, lines};

const MOST_BYTES: usize = 4 << 20;
const LONGEST_NAME: usize = 100;
const FIRST_WORD: &str = "@RULE";

/// With one of these in it, a name could not be read back from a file's header.
const NOT_IN_NAMES: [char; 4] = [':', '=', '$', '!'];

/// Compiling may take one part in so many of a request's work, so that a hopeless table is refused soon.
const COMPILING_SHARE: u64 = 4;

#[derive(Debug)]
pub struct RuleTable {
    pub name: String,
    pub tree: RuleTree,
    /// The red, green and blue of each state, where the file gives them.
    pub colours: Vec<Option<[u8; 3]>>,
    /// The file as it was sent. A table that is built in has none.
    pub text: Option<String>,
    _memory: Reservation,
}

impl PartialEq for RuleTable {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.text == other.text
    }
}

impl Eq for RuleTable {}

impl RuleTable {
    /// `file` is a part of `sent`, in which the lines of errors are counted.
    pub fn read(file: &str, sent: &str, budget: &mut Budget) -> Result<Arc<Self>, TableError> {
        if file.len() > MOST_BYTES {
            return Err(TableError::TooLong { most_bytes: MOST_BYTES });
        }
        budget.spend(cost::BYTE_READ * file.len() as u64).map_err(TableError::Budget)?;
        let share = budget.allowance().work / COMPILING_SHARE;
        match budget.within(share, |budget| Self::read_sections(file, budget)) {
            Ok(table) => Ok(Arc::new(table)),
            Err(Fault::Mistake(part, mistake)) => {
                Err(TableError::Mistake { line: SourceText::new(sent).position_of(part).line, mistake })
            }
            Err(Fault::Budget(BudgetError::Work | BudgetError::Memory)) => Err(TableError::TooIntricate),
            Err(Fault::Budget(error)) => Err(TableError::Budget(error)),
        }
    }

    fn read_sections<'a>(file: &'a str, budget: &mut Budget) -> Result<Self, Fault<'a>> {
        let text = unwrapped(file);
        let first = content(text).next().unwrap_or(text);
        let name = read_name(first)?;
        let tree = match section(text, &["@TABLE", "@TREE"]).ok_or(TableMistake::NoTransitions.at(first))? {
            (heading, lines) if heading.starts_with("@TABLE") => {
                compile::compile(&transitions::read(heading, lines, budget)?, budget)?
            }
            (heading, lines) => tree_reader::read(heading, lines, budget)?,
        };
        let coloured = section(text, &["@COLORS"]).into_iter().flat_map(|(_, lines)| lines);
        let colours = colours::read(coloured, tree.states(), budget)?;
        let memory = budget.reserve(file.len() as u64)?;
        Ok(Self { name: name.into(), tree, colours, text: Some(file.into()), _memory: memory })
    }

    pub fn wireworld() -> Arc<Self> {
        const HEAD: u8 = 1;
        const TAIL: u8 = 2;
        const WIRE: u8 = 3;
        static WIREWORLD: LazyLock<Arc<RuleTable>> = LazyLock::new(|| {
            let tree = RuleTree::by_live_neighbours(4, |state, heads| match state {
                HEAD => TAIL,
                TAIL => WIRE,
                WIRE if matches!(heads.count_ones(), 1 | 2) => HEAD,
                unchanged => unchanged,
            });
            let colours = [[0x14, 0x14, 0x14], [0x4d, 0xb8, 0xff], [0xff, 0xff, 0xff], [0xc8, 0x75, 0x1e]];
            let colours = colours.map(Some).into();
            Arc::new(RuleTable { name: "WireWorld".into(), tree, colours, text: None, _memory: Reservation::default() })
        });
        WIREWORLD.clone()
    }

    /// The text that was sent, without any fence round it.
    pub fn file(&self) -> Option<&str> {
        self.text.as_deref().map(unwrapped)
    }

    /// Golly looks for the table of `B3/S23` in a file named `B3_S23`, and most systems ignore the case.
    pub fn has_name(&self, name: &str) -> bool {
        self.name.replace('/', "_").eq_ignore_ascii_case(&name.replace('/', "_"))
    }
}

fn unwrapped(text: &str) -> &str {
    fence::unwrapped(SourceText::new(text).text)
}

/// Splits a text into its pattern and the `.rule` file that follows it, if one does.
pub fn split_off(text: &str) -> (&str, Option<&str>) {
    let source = SourceText { text };
    let inside = unwrapped(text);
    for at in memchr::memmem::find_iter(inside.as_bytes(), FIRST_WORD) {
        let (before, file) = inside.split_at(at);
        let before = before.trim_end_matches([' ', '\t', '\u{feff}']);
        // `cat` leaves it on the last line of an RLE file that has no final line break.
        let follows_runs =
            before.strip_suffix('!').is_some_and(|runs| !runs.is_empty() && !runs.ends_with([' ', '\n']));
        if before.is_empty() || before.ends_with(is_line_end) || follows_runs {
            return (&text[..source.before(inside).len() + before.len()], Some(file));
        }
    }
    (text, None)
}

fn read_name(line: &str) -> Result<&str, Fault<'_>> {
    let mut words = line.split_whitespace();
    let name =
        words.next().filter(|&word| word == FIRST_WORD).and(words.next()).ok_or(TableMistake::NoName.at(line))?;
    if name.len() > LONGEST_NAME
        || name.contains(NOT_IN_NAMES)
        || name.contains(char::is_control)
        || name.ends_with(',')
    {
        return Err(TableMistake::BadName { most_bytes: LONGEST_NAME }.at(line));
    }
    Ok(name)
}

/// The lines that hold more than a comment, without it.
fn content(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(|line| line.split('#').next().unwrap_or(line).trim()).filter(|line| !line.is_empty())
}

/// The heading and the lines of the first section that has one of these names.
fn section<'a>(text: &'a str, names: &[&str]) -> Option<(&'a str, impl Iterator<Item = &'a str> + use<'a>)> {
    let mut lines = content(text);
    let heading = lines.find(|line| line.split_whitespace().next().is_some_and(|word| names.contains(&word)))?;
    Some((heading, lines.take_while(|line| !line.starts_with('@'))))
}
