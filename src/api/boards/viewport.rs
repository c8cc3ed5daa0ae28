//! The part of a board that a picture or a layout shows.

use serde::Deserialize;

use crate::api::error::FieldError;
use crate::api::values::Numbers;
use crate::engines::mines::minefield::{Cell, Size};

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Numbers<4>")]
pub struct Viewport {
    pub corner: Cell,
    pub size: Size,
}

impl TryFrom<Numbers<4>> for Viewport {
    type Error = &'static str;

    fn try_from(Numbers(numbers): Numbers<4>) -> Result<Self, Self::Error> {
        if numbers.iter().any(|&number| number < 0) {
            return Err("must have no negative number");
        }
        let [x, y, width, height] = numbers.map(|number| u16::try_from(number).unwrap_or(u16::MAX));
        let size = Size::new(width.into(), height.into()).ok_or("must have a width and a height from 1 to 1000")?;
        Ok(Self { corner: [x, y], size })
    }
}

impl Viewport {
    /// Checks that the viewport lies inside the board. With none, it is the whole board.
    pub fn on_board(given: Option<Self>, board: Size) -> Result<Self, FieldError> {
        let viewport = given.unwrap_or(Self { corner: [0, 0], size: board });
        let Self { corner: [x, y], size } = viewport;
        if board.contains([x.saturating_add(size.width - 1), y.saturating_add(size.height - 1)]) {
            return Ok(viewport);
        }
        Err(FieldError::in_parameter(
            "viewport",
            format_args!("must lie inside the {}x{} board", board.width, board.height),
        ))
    }
}
