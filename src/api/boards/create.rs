//! Making a board, and storing it.

use std::sync::Arc;

use actix_web::http::{StatusCode, header};
use actix_web::middleware::from_fn;
use actix_web::web::Data;
use actix_web::{HttpRequest, Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::board::{Board, BoardMines, BoardStats};
use super::owner;
use super::source::{DesignFields, MOST_MINES, SizeFields};
use super::spec::{self, ADVICE, GeneratedBoard, SpecFields};
use super::{idempotency, stored};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Fields, Jobs, JsonOrFile, List};
use crate::api::idempotency::key_of;
use crate::api::json;
use crate::api::middleware::access;
use crate::api::names::board_name;
use crate::api::response::{self, Content};
use crate::api::schemas::{Binary, DrawnBoard, Pair};
use crate::api::seed::{SeedValue, random_seed};
use crate::api::values::{Choice, Flag, Numbers, Whole};
use crate::config::Settings;
use crate::engines::budget::Budget;
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::minefield::MAX_SIDE;
use crate::engines::mines::spec::{BoardSpec, Preset};
use crate::engines::seed::Seed;
use crate::jobs::Done;
use crate::store::{Idempotency, Owner, PackedMines, Store, Summary};

/// Another attempt is needed only when another request takes or frees the key in the meantime.
const ATTEMPTS: usize = 3;

/// The mines come from one source: `width`, `height` and `mines`; `preset`; `width`, `height` and `mine_positions`; or
/// `layout`. A field that repeats what the source says must agree with it.
#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct BoardRequest<'a> {
    /// It is trimmed, has a visible character, and has none that is a control or overrides the direction of writing.
    #[garde(required)]
    #[schema(required, value_type = String, min_length = 1, max_length = 160)]
    name: Option<String>,
    /// It is trimmed, and has a dot in its domain.
    #[garde(required)]
    #[schema(required, value_type = String, format = Email, max_length = 254)]
    email: Option<String>,
    /// In cells.
    #[garde(range(min = 1, max = MAX_SIDE.into()))]
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
    width: Option<Whole>,
    /// In cells.
    #[garde(range(min = 1, max = MAX_SIDE.into()))]
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
    height: Option<Whole>,
    /// For a random board, from 1 to one fewer than the cells.
    #[garde(range(max = MOST_MINES))]
    #[schema(value_type = Option<u32>, maximum = 1000000)]
    mines: Option<Whole>,
    #[garde(dive)]
    #[schema(value_type = Option<Preset>)]
    preset: Option<Choice<Preset>>,
    /// Your own design: any number of mines, and no cell twice.
    #[serde(borrow)]
    #[schema(value_type = Option<Vec<Pair>>)]
    #[param(ignore, value_type = String)]
    mine_positions: Option<List<'a>>,
    /// Your own design, drawn.
    #[schema(value_type = Option<DrawnBoard>)]
    #[param(ignore, value_type = String)]
    layout: Option<&'a RawValue>,
    /// For a random board. The same size, mines, `start` and seed give the same board in every release, or with
    /// `no_guess` within one release. If it is left out, one is drawn. Beside a design it must give that design.
    #[garde(dive)]
    seed: Option<SeedValue>,
    /// The first click. A random board keeps it and its neighbours free, and in a design it must be safe.
    #[schema(value_type = Option<Pair>)]
    #[param(value_type = Option<String>)]
    start: Option<Numbers<2>>,
    /// If true, deduction alone clears the board from `start`, which is by default the middle. On a design it is a check.
    #[schema(value_type = Option<bool>)]
    no_guess: Option<Flag>,
    /// Asks for a `no_guess` board of just this grade. On a design it is a check.
    #[garde(dive)]
    #[schema(value_type = Option<Difficulty>)]
    difficulty: Option<Choice<Difficulty>>,
    /// Not used. It lets a preview be sent back to be stored.
    #[schema(value_type = Option<BoardStats>)]
    #[param(ignore, value_type = String)]
    stats: Option<&'a RawValue>,
    /// Only null, which lets a preview be sent back to be stored. `PATCH` closes a board.
    #[garde(custom(spec::is_left_out))]
    #[schema(value_type = Option<String>, format = DateTime)]
    #[param(ignore, value_type = String)]
    closed_at: Option<&'a RawValue>,
}

/// Create a board
///
/// Makes a random board or takes your design, and stores it. A 201 means that it is durably committed. A board's file
/// may be the whole body, with `name` and `email` in the query string.
#[utoipa::path(
    tag = "Boards",
    params(
        (
            "Idempotency-Key" = Option<String>, Header, min_length = 1, max_length = 255,
            description = "Repeating a request with the same key returns the same board. The key lasts as long as its board.",
        ),
        BoardRequest,
    ),
    request_body(content(
        (BoardRequest = "application/json", examples(
            ("random" = (value = json!({"name": "First board", "email": "ada@example.com", "width": 9, "height": 9, "mines": 10}))),
            ("daily puzzle with no guessing" = (value = json!({
                "name": "Daily", "email": "ada@example.com", "preset": "expert", "difficulty": "medium", "seed": "2027-01-01",
            }))),
            ("design by positions" = (value = json!({
                "name": "Corners", "email": "ada@example.com", "width": 4, "height": 3, "mine_positions": [[0, 0], [3, 2]],
            }))),
        )),
        (String = "text/plain"),
        (inline(Binary) = "application/octet-stream"),
    )),
    responses(
        (status = CREATED, description = "The stored board", body = Board, headers(
            ("Location" = String, description = "The board's path"),
            ("ETag" = String, description = "For `If-None-Match`"),
        )),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::NoGuessUnreachable, Code::IdempotencyMismatch])),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
    ),
)]
#[post("/boards", wrap = "from_fn(access::write)", wrap = "from_fn(access::key)")]
pub async fn create_board(
    store: Data<Store>,
    settings: Data<Settings>,
    jobs: Jobs,
    http: HttpRequest,
    body: JsonOrFile,
) -> Result<impl Responder, ApiError> {
    let key = key_of(&http)?;
    let drawn_seed = random_seed();
    let read = move |budget: &mut Budget| {
        let (owner, spec) =
            spec::unpack(&body, budget)?.read_with_query(|request, fields| check(request, fields, budget))?;
        let idempotency =
            key.clone().map(|key| Idempotency { key, request_hash: idempotency::fingerprint(&owner, &spec) });
        Ok(Arc::new(Creation { owner, spec, drawn_seed: drawn_seed.clone(), idempotency }))
    };
    let creation = jobs.run(ADVICE, read).await?;

    for _ in 0..ATTEMPTS {
        let found = match find_earlier(&store, &jobs, &creation.value).await? {
            Some(earlier) => Some(earlier),
            None => generate_and_store(&store, &jobs, &creation.value).await?,
        };
        if let Some((summary, board)) = found {
            let location = (header::LOCATION, format!("{}/boards/{}", settings.path_prefix(), summary.id));
            return Ok(stored::with_cache_headers(board, &summary)
                .with_status(StatusCode::CREATED)
                .insert_header(location));
        }
    }
    Err(Code::Overloaded.into())
}

fn check(request: BoardRequest, fields: &mut Fields, budget: &mut Budget) -> Result<(Owner, BoardSpec), ApiError> {
    let name = board_name(request.name.as_deref(), fields);
    let email = owner::email(request.email.as_deref(), fields);
    let BoardRequest {
        width, height, mines, preset, mine_positions, layout, seed, start, no_guess, difficulty, ..
    } = request;
    let size = SizeFields { width, height, mines, preset };
    let design = DesignFields { mine_positions, layout };
    let is_a_preview = request.stats.is_some();
    let spec =
        SpecFields { size, design, seed, start, no_guess, difficulty, is_a_preview }.into_spec(fields, budget)?;
    let (name, email) = fields.require(name.zip(email))?;
    Ok((Owner { name, email }, spec))
}

/// A valid request.
struct Creation {
    owner: Owner,
    spec: BoardSpec,
    drawn_seed: Seed,
    idempotency: Option<Idempotency>,
}

/// The board that the request's key has already made, if there is one.
async fn find_earlier(
    store: &Store,
    jobs: &Jobs,
    creation: &Creation,
) -> Result<Option<(Summary, Done<Content>)>, ApiError> {
    let Some(Idempotency { key, request_hash }) = &creation.idempotency else { return Ok(None) };
    let boards = store.boards.made_with_keys(idempotency::spellings(key)).await?;
    if boards.is_empty() {
        return Ok(None);
    }
    let (id, _) = boards.into_iter().find(|(_, hash)| hash == request_hash).ok_or(Code::IdempotencyMismatch)?;
    let Some(board) = store.boards.find(id).await? else { return Ok(None) };
    let summary = board.summary.clone();
    match stored::whole_board(store, jobs, board).await {
        Err(error) if error.code() == Code::NotFound => Ok(None),
        board => Ok(Some((summary, board?))),
    }
}

/// Returns `None` if the key has been taken in the meantime.
async fn generate_and_store(
    store: &Store,
    jobs: &Jobs,
    creation: &Arc<Creation>,
) -> Result<Option<(Summary, Done<Content>)>, ApiError> {
    let shared = creation.clone();
    // The response is paid for first, so that nothing can refuse the request once the board is stored.
    let generate = move |budget: &mut Budget| {
        const SUMMARY_BYTES: u64 = 3000;
        let board = GeneratedBoard::of(&shared.spec, &shared.drawn_seed, budget)?;
        let bytes = SUMMARY_BYTES + json::rows_bytes(board.field.size()) + json::cells_bytes(board.field.mines().len());
        response::pay_for(bytes, budget)?;
        Ok(board)
    };
    let generated = jobs.run(ADVICE, generate).await?;
    let GeneratedBoard { facts, field, .. } = &generated.value;
    let inserted = store.boards.insert(
        creation.owner.clone(),
        facts.clone(),
        PackedMines::of(field),
        creation.idempotency.clone(),
    );
    let Some(summary) = inserted.await? else { return Ok(None) };
    let shown = summary.clone().into();
    let write = move |GeneratedBoard { facts, field, layout }| {
        Content::small_json(&Board { summary: shown, mines: BoardMines::new(&facts, &field, &layout) })
    };
    Ok(Some((summary, generated.then(write).await?)))
}
