//! Run-length encoding, the usual format of Golly and LifeWiki.

mod header;
mod runs;
mod writer;

pub use self::header::is_header;
pub use self::runs::{is_runs, read as read_runs};
pub use self::writer::write;
use super::error::ReadError;
use super::file::OpenFile;
use super::states::States;
use crate::engines::budget::Budget;
use crate::engines::life::pattern::{Pattern, PatternKind};
use crate::engines::text::filled_lines;

pub fn read(file: &mut OpenFile, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let header = header::read(file, budget)?;
    // With nothing to say that it is RLE, a text with `.` or `A` is more likely a picture with a mistake.
    let states = Some(file.states()).filter(|&states| header.size.is_some() || states != States::Two);
    let lines = filled_lines(header.body).filter(|line| !line.starts_with('#'));
    let [_, promised_rows] = header.size.unwrap_or_default();
    let cells = read_runs(file, lines, states, promised_rows, budget)?;

    let pattern = Pattern::from_top_left(cells, header.size.unwrap_or_default());
    Ok(match header.position {
        Some(position) => Pattern::new(
            PatternKind::PositionedFile,
            pattern.cells.moved(position, budget)?,
            pattern.area.moved(position),
        ),
        None => Pattern { header_size: header.size, ..pattern },
    })
}
