//! A game of Minesweeper as a GIF, with a frame for each move. A frame holds only the part that the move changed.

use gif::{Encoder, Frame, Repeat};

use super::board::Faces;
use super::error::{RenderError, encoder_failed};
use super::tiles::{self, PALETTE};
use crate::engines::budget::Budget;
use crate::engines::mines::minefield::{Cell, Size};
use crate::engines::mines::play::{Game, GameStatus, Move, Reveal};
use crate::engines::output::Output;

/// In hundredths of a second.
const MOVE_DELAY: u16 = 30;
const LAST_DELAY: u16 = 300;

const FRAME_COST: u64 = 10_000;
const PIXEL_COST: u64 = 8;

/// `game` is before its first move. Only the rectangle at `corner` is shown.
pub fn gif(
    mut game: Game,
    moves: impl ExactSizeIterator<Item = Move>,
    reveal: Reveal,
    (corner, size): (Cell, Size),
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), RenderError> {
    let cell_size = tiles::cell_size(size);
    let [width, height] = [size.width, size.height].map(|side| side * cell_size as u16);
    let mut encoder = Encoder::new(out, width, height, PALETTE.as_flattened()).map_err(encoder_failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(encoder_failed)?;
    let tiles = tiles::all(cell_size);
    let last_cell = [corner[0] + size.width - 1, corner[1] + size.height - 1];

    let mut add_frame = |game: &Game, [first, last]: [Cell; 2], is_last: bool, budget: &mut Budget| {
        let part = Size { width: last[0] - first[0] + 1, height: last[1] - first[1] + 1 };
        let pixels = (part.cells() * cell_size * cell_size) as u64;
        budget.spend(FRAME_COST + PIXEL_COST * pixels)?;
        let _memory = budget.reserve(2 * pixels)?;
        encoder.get_mut().reserve(pixels / 4, budget)?;
        let mut buffer = vec![0; pixels as usize];
        let faces = Faces::of_game(game, reveal, first, part);
        for (line, pixels) in buffer.chunks_exact_mut(usize::from(part.width) * cell_size).enumerate() {
            faces.draw_line(line, &tiles, pixels);
        }
        let [left, top, width, height] =
            [first[0] - corner[0], first[1] - corner[1], part.width, part.height].map(|cells| cells * cell_size as u16);
        let delay = if is_last { LAST_DELAY } else { MOVE_DELAY };
        let frame = Frame { left, top, width, height, delay, buffer: buffer.into(), ..Frame::default() };
        encoder.write_frame(&frame).map_err(encoder_failed)
    };

    let count = moves.len();
    add_frame(&game, [corner, last_cell], count == 0, budget)?;
    for (index, next) in moves.enumerate() {
        game.play_move(next, budget)?;
        let clamped = |cell: Cell| [0, 1].map(|axis| cell[axis].clamp(corner[axis], last_cell[axis]));
        let mut changed = [clamped(next.cell); 2];
        for cell in game.last_opened().map(clamped) {
            changed = [
                [0, 1].map(|axis| cell[axis].min(changed[0][axis])),
                [0, 1].map(|axis| cell[axis].max(changed[1][axis])),
            ];
        }
        // The end shows mines all over the board.
        if game.status() != GameStatus::Playing {
            changed = [corner, last_cell];
        }
        add_frame(&game, changed, index + 1 == count, budget)?;
    }
    encoder.into_inner().map(drop).map_err(encoder_failed)
}
