//! Run-length encoding, the usual format of Golly and LifeWiki.

mod header;
mod runs;
mod writer;

pub use self::header::is_header;
use self::runs::States;
pub use self::runs::is_runs;
pub use self::writer::write;
use super::error::ReadError;
use super::file::OpenFile;
use crate::games::budget::Budget;
use crate::games::life::area::Area;
use crate::games::life::pattern::{Pattern, PatternKind};

pub fn read(file: &mut OpenFile, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let header = header::read(file, budget)?;
    let states = if header.size.is_some() { States::Lettered } else { States::Plain };
    let cells = runs::read(file, header.body, states, budget)?;

    // A header that is too small is enlarged.
    let [width, height] = header.size.unwrap_or_default();
    let [right, bottom] = cells.bounds().end();
    let area = Area::sized(width.max(right as u64), height.max(bottom as u64));
    Ok(match header.position {
        Some(position) => Pattern::new(PatternKind::PositionedFile, cells.moved(position), area.moved(position)),
        None => Pattern::new(PatternKind::File, cells, area),
    })
}
