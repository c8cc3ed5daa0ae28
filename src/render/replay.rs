//! A game of Minesweeper as a GIF. A frame holds only the part that its moves changed.
//!
//! Each move has a frame of its own, unless that would be too much. Then each frame has several.

use gif::{Encoder, Frame, Repeat};

use super::board::Faces;
use super::error::{RenderError, encoder_failed};
use super::tiles::{self, PALETTE};
use crate::engines::budget::Budget;
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::{Cell, Size};
use crate::engines::mines::play::{Game, GameStatus, Move, Reveal};
use crate::engines::output::Output;

/// In hundredths of a second.
const MOVE_DELAY: u16 = 30;
const LAST_DELAY: u16 = 300;

const FRAME_COST: u64 = 10_000;
const PIXEL_COST: u64 = 8;

/// Finding what one move changed, and joining that to the other changes of its frame for each grouping that is tried.
const PLANNING_COST: u64 = 100;

/// The most bytes that a frame takes beside its pixels, of which four take a byte at most.
const FRAME_BYTES: u64 = 40;
const PIXELS_PER_BYTE: u64 = 4;

pub struct Replay<'a> {
    pub layout: &'a Layout,
    pub start: Option<Cell>,
    pub moves: &'a [Move],
    pub is_lost: bool,
    pub reveal: Reveal,
    /// Only the rectangle of this size at this corner is shown.
    pub corner: Cell,
    pub size: Size,
    pub most_frames: u64,
}

/// A rectangle of cells.
#[derive(Clone, Copy)]
struct Part {
    first: Cell,
    last: Cell,
}

impl Part {
    fn joined(self, other: Self) -> Self {
        Self {
            first: [0, 1].map(|axis| self.first[axis].min(other.first[axis])),
            last: [0, 1].map(|axis| self.last[axis].max(other.last[axis])),
        }
    }

    /// The one cell of this part that is nearest to `cell`.
    fn nearest(self, cell: Cell) -> Self {
        let nearest = [0, 1].map(|axis| cell[axis].clamp(self.first[axis], self.last[axis]));
        Self { first: nearest, last: nearest }
    }

    fn size(self) -> Size {
        Size { width: self.last[0] - self.first[0] + 1, height: self.last[1] - self.first[1] + 1 }
    }
}

/// What each frame shows, after the first.
fn frames(changes: &[Part], moves_per_frame: usize) -> impl Iterator<Item = Part> {
    changes.chunks(moves_per_frame).filter_map(|changes| changes.iter().copied().reduce(Part::joined))
}

impl Replay<'_> {
    pub fn gif(&self, out: &mut Output, budget: &mut Budget) -> Result<(), RenderError> {
        let _memory = budget.reserve(((self.moves.len() + 1) * size_of::<Part>()) as u64)?;
        let changes = self.changes(budget)?;
        let mut game = Game::new(self.layout, self.start, budget)?;
        game.pay_for(self.moves.len(), budget)?;
        let moves_per_frame = self.moves_per_frame(&changes, budget);

        let cell_size = tiles::cell_size(self.size);
        let [width, height] = [self.size.width, self.size.height].map(|side| side * cell_size as u16);
        let mut encoder = Encoder::new(out, width, height, PALETTE.as_flattened()).map_err(encoder_failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(encoder_failed)?;
        let tiles = tiles::all(cell_size);

        let count = changes.len().div_ceil(moves_per_frame);
        self.add_frame(&mut encoder, &game, self.whole(), count == 0, &tiles, budget)?;
        let mut moves = self.moves.chunks(moves_per_frame);
        for (index, part) in frames(&changes, moves_per_frame).enumerate() {
            game.play(moves.next().unwrap_or_default());
            let is_last = index + 1 == count;
            if is_last && self.is_lost {
                game.resign();
            }
            self.add_frame(&mut encoder, &game, part, is_last, &tiles, budget)?;
        }
        encoder.into_inner().map(drop).map_err(encoder_failed)
    }

    fn whole(&self) -> Part {
        let [left, top] = self.corner;
        Part { first: self.corner, last: [left + self.size.width - 1, top + self.size.height - 1] }
    }

    /// The part that each move changes, and then that of a resignation. The end shows mines all over the board.
    fn changes(&self, budget: &mut Budget) -> Result<Vec<Part>, RenderError> {
        let whole = self.whole();
        let mut game = Game::new(self.layout, self.start, budget)?;
        game.pay_for(self.moves.len(), budget)?;
        budget.spend(PLANNING_COST * self.moves.len() as u64)?;
        let mut changes = Vec::with_capacity(self.moves.len() + 1);
        for &next in self.moves {
            game.play_move(next);
            let opened = game.last_opened().map(|cell| whole.nearest(cell));
            let changed = opened.fold(whole.nearest(next.cell), Part::joined);
            changes.push(if game.status() == GameStatus::Playing { changed } else { whole });
        }
        let is_resigned = self.is_lost && game.status() == GameStatus::Playing;
        changes.extend(is_resigned.then_some(whole));
        Ok(changes)
    }

    /// The least power of two with which the frames fit the limits.
    fn moves_per_frame(&self, changes: &[Part], budget: &Budget) -> usize {
        let fits = |moves_per_frame: usize| {
            let count = 1 + changes.len().div_ceil(moves_per_frame) as u64;
            let pixels: u64 =
                frames(changes, moves_per_frame).chain([self.whole()]).map(|part| self.pixels(part)).sum();
            count <= self.most_frames
                && FRAME_COST * count + PIXEL_COST * pixels <= budget.work_left()
                && FRAME_BYTES * count + pixels / PIXELS_PER_BYTE <= budget.free_response_bytes()
        };
        let mut moves_per_frame = 1;
        while moves_per_frame < changes.len() && !fits(moves_per_frame) {
            moves_per_frame *= 2;
        }
        moves_per_frame
    }

    fn pixels(&self, part: Part) -> u64 {
        (part.size().cells() * tiles::cell_size(self.size).pow(2)) as u64
    }

    fn add_frame(
        &self,
        encoder: &mut Encoder<&mut Output>,
        game: &Game,
        part: Part,
        is_last: bool,
        tiles: &[Vec<u8>],
        budget: &mut Budget,
    ) -> Result<(), RenderError> {
        let pixels = self.pixels(part);
        budget.spend(FRAME_COST + PIXEL_COST * pixels)?;
        let _memory = budget.reserve(2 * pixels)?;
        encoder.get_mut().reserve(pixels / PIXELS_PER_BYTE, budget)?;

        let cell_size = tiles::cell_size(self.size);
        let size = part.size();
        let mut buffer = vec![0; pixels as usize];
        let faces = Faces::of_game(game, self.reveal, part.first, size);
        for (line, pixels) in buffer.chunks_exact_mut(usize::from(size.width) * cell_size).enumerate() {
            faces.draw_line(line, tiles, pixels);
        }
        let [left, top] = [0, 1].map(|axis| (part.first[axis] - self.corner[axis]) * cell_size as u16);
        let [width, height] = [size.width, size.height].map(|cells| cells * cell_size as u16);
        let delay = if is_last { LAST_DELAY } else { MOVE_DELAY };
        let frame = Frame { left, top, width, height, delay, buffer: buffer.into(), ..Frame::default() };
        encoder.write_frame(&frame).map_err(encoder_failed)
    }
}
