//! Golly's macrocell format: a quadtree, with a line for each distinct square.
//!
//! A line is an 8x8 picture, or a level and the line numbers of four quarters. The last is the root.

use foldhash::HashMap;

use super::Format;
use super::recognise::{FLATTENED, File};
use crate::games::budget::{Budget, BudgetError, Purpose};
use crate::games::life::cells::{CellsBuilder, MAX_COORDINATE};
use crate::games::life::pattern::{Anchor, Content, Pattern};
use crate::games::life::plane::leaf::{self, Leaf};
use crate::games::life::plane::nodes::{EMPTY, Id, NodeStore, quarter_offsets};
use crate::games::life::plane::quadtree::{CENTRE, Quadtree};
use crate::games::life::plane::summary::Summaries;
use crate::games::life::rule::Rule;
use crate::games::output::Output;
use crate::games::refusal::{Refusal, quoted};
use crate::games::text::{SourceText, lines};

const PICTURE_LEVEL: u8 = 3;

/// Coordinates within a square of this level still fit in 64 bits.
const MAX_LEVEL: u8 = 60;

pub fn read(file: &mut File, budget: &mut Budget) -> Result<Pattern, Refusal> {
    let source = file.source;
    let mut filled = lines(source.text).map(str::trim).filter(|line| !line.is_empty());
    if let Some(first) = filled.next().filter(|first| first.contains(['$', '#'])) {
        return Err(source.fault(first, format!("the first line runs on into the pattern; {FLATTENED}")));
    }
    let mut reader = Reader { source, store: NodeStore::default(), squares: Vec::new() };
    let mut last = "";
    for line in filled {
        if let Some(rule) = line.strip_prefix("#R") {
            file.note_rule(rule);
        } else if !line.starts_with('#') {
            budget.spend(250)?;
            budget.hold(Purpose::Engine, reader.store.bytes() + size_of_val(&reader.squares[..]) as u64)?;
            let square = if line.starts_with(['.', '*', '$']) { reader.picture(line)? } else { reader.node(line)? };
            reader.squares.push(square);
            last = line;
        }
    }
    let pattern = reader.finish(budget)?;
    if !pattern.area.is_on_the_plane() {
        return Err(source.fault(last, format!("this square has live cells beyond ±{MAX_COORDINATE}")));
    }
    Ok(pattern)
}

struct Reader<'a> {
    source: SourceText<'a>,
    store: NodeStore,
    /// Each line's level and id. A square smaller than a leaf fills the top left of one.
    squares: Vec<(u8, Id)>,
}

impl Reader<'_> {
    fn picture(&mut self, line: &str) -> Result<(u8, Id), Refusal> {
        let mut leaf = Leaf::default();
        let (mut x, mut y) = (0, 0);
        for (at, sign) in line.char_indices() {
            match sign {
                '$' => (x, y) = (0, y + 1),
                '.' => x += 1,
                '*' if x < 8 && y < 8 => {
                    leaf.add(y, 1 << x);
                    x += 1;
                }
                '*' => return Err(self.source.fault(&line[at..], "this cell lies outside its 8x8 square")),
                _ => return Err(self.source.stray(&line[at..], "a sign of an 8x8 square, which has ., * and $")),
            }
        }
        Ok((PICTURE_LEVEL, self.store.add_leaf(&leaf)))
    }

    fn node(&mut self, line: &str) -> Result<(u8, Id), Refusal> {
        let source = self.source;
        let mut words = line.split_whitespace();
        let mut number = || {
            let word = words.next().ok_or_else(|| source.fault(line, "a node is a level and four quarters"))?;
            let number =
                word.parse().map_err(|_| source.fault(word, format!("{} is not a node's number", quoted(word))))?;
            Ok::<(usize, &str), Refusal>((number, word))
        };
        let level = u8::try_from(number()?.0).ok().filter(|level| (1..=MAX_LEVEL).contains(level));
        let level = level.ok_or_else(|| source.fault(line, format!("a node's level must be from 1 to {MAX_LEVEL}")))?;
        let mut quarters = [EMPTY; 4];
        for quarter in &mut quarters {
            let (number, word) = number()?;
            *quarter = self.quarter(level - 1, number).map_err(|fault| source.fault(word, fault))?;
        }
        if let Some(extra) = words.next() {
            return Err(source.fault(extra, "a node has only four quarters"));
        }
        if level > leaf::LEVEL {
            return Ok((level, self.store.join(level, quarters)));
        }
        let mut leaf = Leaf::default();
        for (quarter, [dx, dy]) in quarters.into_iter().zip(quarter_offsets(level)) {
            (0..1 << (level - 1)).for_each(|y| leaf.add(y + dy as usize, self.store.leaf(quarter).row(y) << dx));
        }
        Ok((level, self.store.add_leaf(&leaf)))
    }

    /// At level 0 the number is a cell's state, as Golly's many-state algorithms write it.
    fn quarter(&mut self, level: u8, number: usize) -> Result<Id, String> {
        match (level, number.checked_sub(1).map(|index| self.squares.get(index))) {
            (_, None) => Ok(EMPTY),
            (0, _) if number == 1 => {
                let mut cell = Leaf::default();
                cell.add(0, 1);
                Ok(self.store.add_leaf(&cell))
            }
            (0, _) => Err(format!("state {number} is neither dead nor live")),
            (_, Some(Some(&(found, id)))) if found == level => Ok(id),
            (_, Some(Some((found, _)))) => Err(format!("node {number} has level {found}, not {level}")),
            (_, Some(None)) => Err(format!("node {number} has not been defined yet")),
        }
    }

    fn finish(self, budget: &mut Budget) -> Result<Pattern, BudgetError> {
        let (level, root) = self.squares.last().copied().unwrap_or((PICTURE_LEVEL, EMPTY));
        let mut cells = CellsBuilder::default();
        if level <= leaf::LEVEL {
            let [left, top] = CENTRE.map(|middle| middle - (1 << (level - 1)));
            for (y, bits) in self.store.leaf(root).live_rows() {
                cells.add([left, top + y as i64], bits.into(), budget)?;
            }
        }
        let small = Pattern::scattered(Format::Macrocell, cells.finish(), Anchor::Middle);
        if level <= leaf::LEVEL {
            return Ok(small);
        }
        let mut square = Quadtree { store: self.store, root, level }.compacted();
        square.grow();
        square.shrink();
        let area = square.summary(&mut Summaries::default(), budget)?.bounds;
        Ok(Pattern { content: Content::Tree(Box::new(square)), area, ..small })
    }
}

pub fn write(square: &Quadtree, rule: Rule, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    out.text("[M2] (parlor)").end_line().text(&format!("#R {rule}")).end_line();
    let mut writer = Writer { store: &square.store, out, budget, numbers: HashMap::default(), written: 0 };
    writer.square(square.level, square.root).map(drop)
}

/// What makes a line the same as an earlier one.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Picture([u8; 8]),
    InLeaf(u8, [u32; 4]),
    InTree(u8, Id),
}

/// Its methods write a square unless it is written already, and give its number.
struct Writer<'a, 'job> {
    store: &'a NodeStore,
    out: &'a mut Output,
    budget: &'a mut Budget<'job>,
    numbers: HashMap<Key, u32>,
    written: u32,
}

impl Writer<'_, '_> {
    fn square(&mut self, level: u8, id: Id) -> Result<u32, BudgetError> {
        if id == EMPTY {
            return Ok(0);
        }
        if let Some(&number) = self.numbers.get(&Key::InTree(level, id)) {
            return Ok(number);
        }
        let mut quarters = [0; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = match level {
                leaf::LEVEL => self.part(self.store.leaf(id), level - 1, quarter_offsets(level)[index])?,
                _ => self.square(level - 1, self.store.quarters(id)[index])?,
            };
        }
        self.node(level, quarters, Key::InTree(level, id))
    }

    fn part(&mut self, leaf: &Leaf, level: u8, [x, y]: [i64; 2]) -> Result<u32, BudgetError> {
        self.budget.spend(20)?;
        if level == PICTURE_LEVEL {
            return self.picture(std::array::from_fn(|row| (leaf.row(y as usize + row) >> x) as u8));
        }
        let mut quarters = [0; 4];
        for (quarter, [dx, dy]) in quarters.iter_mut().zip(quarter_offsets(level)) {
            *quarter = self.part(leaf, level - 1, [x + dx, y + dy])?;
        }
        match self.numbers.get(&Key::InLeaf(level, quarters)) {
            _ if quarters == [0; 4] => Ok(0),
            Some(&number) => Ok(number),
            None => self.node(level, quarters, Key::InLeaf(level, quarters)),
        }
    }

    fn picture(&mut self, rows: [u8; 8]) -> Result<u32, BudgetError> {
        let Some(last) = rows.iter().rposition(|&bits| bits != 0) else { return Ok(0) };
        if let Some(&number) = self.numbers.get(&Key::Picture(rows)) {
            return Ok(number);
        }
        for bits in &rows[..=last] {
            self.out.bytes.extend((0..8 - bits.leading_zeros()).map(|x| if bits >> x & 1 == 1 { b'*' } else { b'.' }));
            self.out.text("$");
        }
        self.end_line(Key::Picture(rows))
    }

    fn node(&mut self, level: u8, quarters: [u32; 4], key: Key) -> Result<u32, BudgetError> {
        self.out.number(level);
        for quarter in quarters {
            self.out.text(" ").number(quarter);
        }
        self.end_line(key)
    }

    fn end_line(&mut self, key: Key) -> Result<u32, BudgetError> {
        self.out.end_line().pay(80, self.budget)?;
        self.written += 1;
        self.budget.hold(Purpose::Cells, u64::from(self.written) * 2 * size_of::<(Key, u32)>() as u64)?;
        self.numbers.insert(key, self.written);
        Ok(self.written)
    }
}
