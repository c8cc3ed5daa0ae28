//! A game as a picture, or replayed as a GIF.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, get};
use garde::Validate;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::game::reveal;
use super::stored::{self, History, LoadedGame};
use crate::api::boards::viewport::Viewport;
use crate::api::error::ApiError;
use crate::api::extract::{Jobs, Query};
use crate::api::middleware::access;
use crate::api::response::{Content, GIF, NO_STORE, PNG, SVG};
use crate::api::schemas::Binary;
use crate::api::values::Choice;
use crate::config::Settings;
use crate::engines::budget::Budget;
use crate::engines::mines::play::GameStatus;
use crate::engines::output::Output;
use crate::render::board::{self, Faces};
use crate::render::replay::Replay;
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
    /// `png`, which is the default, and `svg` show the game as it is. `gif` replays it, with several moves to a frame
    /// if there are too many.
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
    let viewport = Viewport::on_board(viewport, loaded.info().setup.size)?;
    let picture = if format == PictureFormat::Gif {
        let most_frames = settings.limits.frames;
        let history = History::load(&store, &jobs, loaded.info()).await?;
        jobs.run(ADVICE, move |budget| draw_replay(&loaded, &history, viewport, most_frames, budget)).await?
    } else {
        jobs.run(ADVICE, move |budget| draw_still(&loaded, format, viewport, budget)).await?
    };
    Ok(picture.customize().insert_header(NO_STORE))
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
    Viewport { corner, size }: Viewport,
    most_frames: u64,
    budget: &mut Budget,
) -> Result<Content, ApiError> {
    let info = loaded.info();
    let (moves, _memory) = history.moves(budget)?;
    let replay = Replay {
        layout: &loaded.layout(budget)?,
        start: info.setup.start,
        moves: &moves,
        is_lost: info.progress.status == GameStatus::Lost,
        reveal: reveal(info),
        corner,
        size,
        most_frames,
    };
    let mut out = Output::default();
    replay.gif(&mut out, budget)?;
    Ok(Content::file(GIF, out))
}
