//! Takes a player's steps of one and two numbers for it, many at once, on a board of up to 32x32.
//!
//! Most boards that are drawn for a hard grade turn out too easy, and nearly all their steps are of these kinds. The scout
//! sees the mines, so it has no need to count: a number decides its cells if they are all alike. Since it does see them, it
//! only chooses boards. A player with no scout confirms each.

use fearless_simd::{Level, Simd, dispatch};

use super::cell_set::CellSet;
use crate::engines::bits::set_bits;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::minefield::{Cell, Minefield};
use crate::engines::mines::player::Player;
use crate::engines::mines::solver::few_clues::three_force_something;
use crate::engines::mines::solver::knowledge::{Cover, Knowledge, Queue};
use crate::engines::mines::solver::pairs::{self, Bitmap, CENTRE};

const OUTING_COST: u64 = 1500;
const DECIDED_CELL_COST: u64 = 25;

/// The most numbers that can share a cell with one.
const MOST_PARTNERS: usize = 24;

pub struct Scout {
    board: CellSet,
    mines: CellSet,
    undecided: CellSet,
    /// Until the first outing, the one cell that the player has opened.
    start: Option<CellSet>,
    vectors: Level,
}

impl Scout {
    /// There is none for a larger board.
    pub fn new(field: &Minefield, start: Cell) -> Option<Self> {
        let board = CellSet::whole(field.size())?;
        Some(Self {
            board,
            mines: CellSet::of(field.mines()),
            undecided: board,
            start: Some(CellSet::of(&[start])),
            vectors: Level::new(),
        })
    }

    /// Leaves the player where no one or two numbers decide anything. Only numbers that three may decide wait to be tried so.
    pub fn go_ahead_of(&mut self, player: &mut Player, budget: &mut Budget) -> Result<(), BudgetError> {
        let undecided = player.knowledge.undecided;
        dispatch!(self.vectors, simd => self.play_for(simd, player));
        budget.spend(OUTING_COST + (undecided - player.knowledge.undecided) as u64 * DECIDED_CELL_COST)
    }

    #[inline(always)]
    fn play_for<S: Simd>(&mut self, simd: S, player: &mut Player) {
        let news = self.catch_up_with(player);
        let undecided_at_first = self.undecided;
        let mut uncompared = news;
        loop {
            let undecided = self.undecided;
            self.play_singles(simd);
            let decided = self.decided_by_pairs(simd, (uncompared | (undecided ^ self.undecided)).dilated(simd));
            if decided.is_empty() {
                break;
            }
            self.undecided = self.undecided ^ decided;
            uncompared = decided;
        }
        let decided = undecided_at_first ^ self.undecided;
        self.report(simd, decided, &mut player.knowledge);
        self.queue_numbers(simd, news | decided, &mut player.knowledge);
    }

    /// Takes in the player's own steps, and the repairs. Gives the cells that those have changed.
    #[inline(always)]
    fn catch_up_with(&mut self, player: &Player) -> CellSet {
        let (mines, undecided) = (self.mines, self.undecided);
        let may_have_changed = self.start.take().unwrap_or(undecided);
        self.read(may_have_changed, player);
        // A repair may have breached a wall of mines that were known.
        let found_mines = self.mines & !self.undecided;
        if found_mines.count() != player.knowledge.found_mines {
            self.read(found_mines, player);
        }
        (self.mines ^ mines) | (self.undecided ^ undecided)
    }

    #[inline(always)]
    fn read(&mut self, cells: CellSet, player: &Player) {
        let mut mines = CellSet::default();
        let mut undecided = CellSet::default();
        for cell in cells.cells() {
            let index = player.knowledge.size.index(cell);
            mines.add_if(player.mines[index] == 1, cell);
            undecided.add_if(player.knowledge.cover(index) == Cover::Undecided, cell);
        }
        self.mines = (self.mines & !cells) | mines;
        self.undecided = (self.undecided & !cells) | undecided;
    }

    #[inline(always)]
    fn open(&self) -> CellSet {
        self.board & !self.mines & !self.undecided
    }

    #[inline(always)]
    fn frontier<S: Simd>(&self, simd: S) -> CellSet {
        self.open() & self.undecided.dilated(simd)
    }

    #[inline(always)]
    fn play_singles<S: Simd>(&mut self, simd: S) {
        loop {
            let with_both_kinds =
                (self.undecided & self.mines).dilated(simd) & (self.undecided & !self.mines).dilated(simd);
            let decided = (self.open() & !with_both_kinds).dilated(simd) & self.undecided;
            if decided.is_empty() {
                return;
            }
            self.undecided = self.undecided ^ decided;
        }
    }

    /// Two numbers decide the cells that they do not share, if one's are all mines and the other's all safe.
    #[inline(always)]
    fn decided_by_pairs<S: Simd>(&self, simd: S, numbers: CellSet) -> CellSet {
        let frontier = self.frontier(simd);
        let mut all_decided = CellSet::default();
        for number in (numbers & frontier).cells() {
            let near = self.surroundings(number, &frontier);
            let mut decided = 0;
            for other in near.partners() {
                let unshared = near.own ^ other;
                let against = unshared & (near.own ^ near.mines);
                decided |= if against == 0 || against == unshared { unshared } else { 0 };
            }
            if decided != 0 {
                all_decided.add_around(number, decided);
            }
        }
        all_decided
    }

    #[inline(always)]
    fn surroundings(&self, number: Cell, frontier: &CellSet) -> Surroundings {
        let undecided = self.undecided.around(number, CENTRE);
        let own = undecided & pairs::dilated(pairs::CENTRE_CELL);
        let others = frontier.around(number, CENTRE - 1) & pairs::dilated(own) & !pairs::CENTRE_CELL;
        Surroundings { undecided, mines: self.mines.around(number, CENTRE), own, others }
    }

    #[inline(always)]
    fn report<S: Simd>(&self, simd: S, decided: CellSet, knowledge: &mut Knowledge) {
        let size = knowledge.size;
        let found_mines = self.mines & !self.undecided;
        knowledge.undecided = self.undecided.count();
        knowledge.found_mines = found_mines.count();
        let cover = |cell| match (self.undecided.has(cell), self.mines.has(cell)) {
            (true, _) => Cover::Undecided,
            (false, true) => Cover::Mine,
            (false, false) => Cover::Open,
        };
        let changed = decided.dilated(simd) & self.board;
        let in_play = self.undecided.dilated(simd);
        for cell in (changed & !in_play).cells() {
            knowledge.overwrite(size.index(cell), if self.mines.has(cell) { Cover::Mine } else { Cover::Open }, 0, 0);
        }
        for cell in (changed & in_play).cells() {
            let undecided = pairs::neighbours_of_centre(self.undecided.around(cell, 1));
            let mines = pairs::neighbours_of_centre(self.mines.around(cell, 1));
            let shown = if cover(cell) == Cover::Open { mines.count_ones() } else { 0 };
            let need = shown as i8 - (mines & !undecided).count_ones() as i8;
            knowledge.overwrite(size.index(cell), cover(cell), undecided, need);
        }
    }

    /// Any three linked numbers have one in the middle, which shares cells with both the others.
    #[inline(always)]
    fn queue_numbers<S: Simd>(&self, simd: S, news: CellSet, knowledge: &mut Knowledge) {
        let size = knowledge.size;
        let frontier = self.frontier(simd);
        let changed = news.dilated(simd) & frontier;
        knowledge.forget_singles_and_pairs();
        for number in changed.cells() {
            knowledge.enqueue(size.index(number), Queue::Windows);
        }
        for middle in ((changed.dilated(simd) & self.undecided).dilated(simd) & frontier).cells() {
            if self.surroundings(middle, &frontier).has_a_deciding_three() {
                knowledge.enqueue(size.index(middle), Queue::Triples);
            }
        }
    }
}

/// The cells round a number of the frontier.
struct Surroundings {
    undecided: Bitmap,
    mines: Bitmap,
    /// Its undecided neighbours, and the other numbers that touch those.
    own: Bitmap,
    others: Bitmap,
}

impl Surroundings {
    /// The undecided neighbours of each of the other numbers.
    #[inline(always)]
    fn partners(&self) -> impl Iterator<Item = Bitmap> {
        set_bits(self.others).map(|bit| pairs::dilated(1 << bit) & self.undecided)
    }

    #[inline(always)]
    fn has_a_deciding_three(&self) -> bool {
        let mut partners = [0; MOST_PARTNERS];
        for (index, second) in self.partners().enumerate() {
            partners[index] = second;
            for &third in &partners[..index] {
                if self.decides_with(second, third) {
                    return true;
                }
            }
        }
        false
    }

    /// Three numbers decide something only if one, taken from the sum of the others, does. The exception is a ring, in which
    /// each two share a cell that the third lacks.
    #[inline(always)]
    fn decides_with(&self, b: Bitmap, c: Bitmap) -> bool {
        let a = self.own;
        let is_ring = (a & b & !c != 0) & (a & c & !b != 0) & (b & c & !a != 0);
        if is_ring {
            let need = |cells: Bitmap| (cells & self.mines).count_ones() as i8;
            return three_force_something([a, b, c], [need(a), need(b), need(c)]);
        }
        self.difference_decides(a, b, c) | self.difference_decides(b, c, a) | self.difference_decides(c, a, b)
    }

    /// Whether the cells that count for `a + b - c` are all of one kind, and those that count against it all of the other.
    #[inline(always)]
    fn difference_decides(&self, a: Bitmap, b: Bitmap, c: Bitmap) -> bool {
        let added = (a & b) | ((a | b) & !c);
        let unbalanced = added | (c & !a & !b);
        let against = unbalanced & (added ^ self.mines);
        (unbalanced != 0) & ((against == 0) | (against == unbalanced))
    }
}

#[cfg(test)]
mod tests {
    use super::super::placement::scatter;
    use super::*;
    use crate::engines::mines::difficulty::Difficulty;
    use crate::engines::mines::minefield::Size;
    use crate::engines::seed::Seed;

    #[test]
    fn a_player_gets_just_as_far_with_a_scout_as_alone() {
        let rng = &mut Seed::from_entropy(1).rng("test");
        let mut hard_boards = 0;
        for round in 0..1500 {
            let (width, height, mines) = [(30, 16, 99), (32, 32, 200), (9, 9, 20), (32, 3, 15), (1, 32, 4)][round % 5];
            let size = Size { width, height };
            let start = [rng.below(width.into()) as u16, rng.below(height.into()) as u16];
            let field = scatter(size, mines, Some(start), rng);
            let budget = &mut Budget::ample();
            let mut alone = Player::new(&field, start, budget).unwrap();
            alone.play_locally(Difficulty::Hard, budget).unwrap();

            let mut helped = Player::new(&field, start, budget).unwrap();
            let mut scout = Scout::new(&field, start);
            let is_cleared = super::super::is_cleared_by(&mut helped, &mut scout, Difficulty::Hard, budget).unwrap();
            assert_eq!(is_cleared, alone.is_cleared(), "{field:?}");
            assert!(is_cleared || helped.knowledge.position() == alone.knowledge.position(), "{field:?}");
            assert_eq!(helped.hardest == Difficulty::Hard, alone.hardest == Difficulty::Hard, "{field:?}");
            hard_boards += usize::from(alone.hardest == Difficulty::Hard);
        }
        assert!(hard_boards > 100, "{hard_boards}");
    }

    #[test]
    fn a_board_of_over_32_cells_either_way_has_no_scout() {
        for (width, height) in [(33, 5), (5, 33)] {
            assert!(Scout::new(&Minefield::empty(Size { width, height }), [0, 0]).is_none());
        }
    }
}
