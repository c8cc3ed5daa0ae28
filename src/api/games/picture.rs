//! A game as a picture, or replayed as a GIF.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, get};
use garde::Validate;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::game::reveal;
use super::stored::{self, CACHING, History, LoadedGame};
use crate::api::boards::viewport::Viewport;
use crate::api::error::{ApiError, Code};
use crate::api::extract::{Jobs, Query};
use crate::api::middleware::access;
use crate::api::response::{Content, GIF, PNG, SVG};
use crate::api::schemas::Binary;
use crate::api::values::Choice;
use crate::config::Settings;
use crate::engines::budget::Budget;
use crate::engines::mines::play::{Game, Move};
use crate::engines::output::Output;
use crate::render::board::Faces;
use crate::render::{board, replay};
use crate::store::Store;

const ADVICE: &str = "show a smaller viewport, or ask for png";

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum PictureFormat {
    #[default]
    Png,
    Svg,
    Gif,
}

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct PictureQuery {
    /// `png`, which is the default, and `svg` show the game as it is. `gif` replays it move by move.
    #[garde(dive)]
    #[param(inline, value_type = Option<PictureFormat>)]
    format: Option<Choice<PictureFormat>>,
    /// `x,y,width,height`: this part alone. It lies inside the board.
    #[param(value_type = Option<String>, pattern = "^-?[0-9]+,-?[0-9]+,[0-9]+,[0-9]+$")]
    viewport: Option<Viewport>,
}

/// Draw a game
///
/// It shows only what the player may see. Large pictures drop detail, but one of up to 128x128 cells always has its
/// numbers.
#[utoipa::path(
    tag = "Games",
    security(("game_token" = [])),
    params(("id" = i64, Path, minimum = 1, description = "The game's id"), PictureQuery),
    responses((status = OK, description = "The picture", content(
        (inline(Binary) = "image/png"),
        (inline(Binary) = "image/gif"),
        (inline(Binary) = "image/svg+xml"),
    ))),
)]
#[get("/games/{id}/picture", wrap = "from_fn(access::key_or_game_token)")]
pub async fn read_game_picture(
    store: Data<Store>,
    settings: Data<Settings>,
    jobs: Jobs,
    id: Path<i64>,
    query: Query<PictureQuery>,
) -> Result<impl Responder, ApiError> {
    let Query(PictureQuery { format, viewport }) = query;
    let format = format.and_then(Choice::get).unwrap_or_default();
    let loaded = stored::load(&store, &jobs, *id).await?;
    let viewport = Viewport::on_board(viewport, loaded.info().size)?;
    let picture = if format == PictureFormat::Gif {
        let most = settings.limits.frames;
        if u64::from(loaded.info().progress.moves_played) >= most {
            return Err(ApiError::new(
                Code::WorkLimitExceeded,
                format!("a replay may have {most} frames, one for each move; ask for png"),
            ));
        }
        let history = History::load(&store, &jobs, loaded.info()).await?;
        jobs.run(ADVICE, move |budget| draw_replay(&loaded, &history, viewport, budget)).await?
    } else {
        jobs.run(ADVICE, move |budget| draw_still(&loaded, format, viewport, budget)).await?
    };
    Ok(picture.customize().insert_header(CACHING))
}

fn draw_still(
    loaded: &LoadedGame,
    format: PictureFormat,
    viewport: Viewport,
    budget: &mut Budget,
) -> Result<Content, ApiError> {
    let layout = loaded.layout(budget)?;
    let faces = Faces::of_game(&loaded.resume(&layout, budget)?, reveal(loaded.info()), viewport.corner, viewport.size);
    let mut out = Output::default();
    if format == PictureFormat::Svg {
        board::svg(&faces, &mut out, budget)?;
        return Ok(Content::file(SVG, out));
    }
    board::png(&faces, &mut out, budget)?;
    Ok(Content::file(PNG, out))
}

fn draw_replay(
    loaded: &LoadedGame,
    history: &History,
    viewport: Viewport,
    budget: &mut Budget,
) -> Result<Content, ApiError> {
    let layout = loaded.layout(budget)?;
    let game = Game::new(&layout, loaded.info().start, budget)?;
    let _memory = budget.reserve(u64::from(loaded.info().progress.moves_played) * size_of::<Move>() as u64)?;
    let moves: Vec<Move> = history.moves().map(|(played, _)| played).collect();
    let mut out = Output::default();
    replay::gif(game, moves.into_iter(), reveal(loaded.info()), (viewport.corner, viewport.size), &mut out, budget)?;
    Ok(Content::file(GIF, out))
}
