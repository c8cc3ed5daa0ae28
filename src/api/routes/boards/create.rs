//! Making a board, and storing it.

use std::sync::Arc;

use actix_web::HttpResponse;
use actix_web::http::{Method, StatusCode, header};
use serde_json::json;

use super::answer::Board;
use super::idempotency::{self, fingerprint};
use super::owner::{Email, Name};
use super::spec::{ADVICE, GeneratedBoard, SpecFields};
use super::stored;
use crate::api::answer::Answer;
use crate::api::call::Call;
use crate::api::input::{BodyKind, Request, RequestFields, flattened, request, required};
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Fault, Problem};
use crate::api::route::Route;
use crate::api::schema;
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::mines::spec::BoardSpec;
use crate::jobs::Done;
use crate::store::{Idempotency, Owner, PackedMines, Summary};

const KEY_HEADER: &str = "Idempotency-Key";
const LONGEST_KEY: usize = 255;

/// Another attempt is needed only when another request takes or frees the key in the meantime.
const ATTEMPTS: usize = 3;

pub fn route() -> Route {
    let description = "Makes a random board or takes your design, and stores it. A 201 means that it is durably committed. \
        A board's file may be the whole body, with `name` and `email` in the query string.";
    let doc = OperationDoc::new(Tag::Boards, "create_board", "Create a board", description)
        .header(
            KEY_HEADER,
            "Repeating a request with the same key answers with the same board. The key lasts as long as its board.",
            schema::text().min_length(Some(1)).max_length(Some(LONGEST_KEY)),
        )
        .body::<BoardRequest>(BodyKind::JsonOrFile)
        .example(
            "random",
            json!({"name": "First board", "email": "ada@example.com", "width": 9, "height": 9, "mines": 10}),
        )
        .example(
            "daily puzzle with no guessing",
            json!({"name": "Daily", "email": "ada@example.com", "preset": "expert", "difficulty": "medium", "seed": "2027-01-01"}),
        )
        .example(
            "design by positions",
            json!({"name": "Corners", "email": "ada@example.com", "width": 4, "height": 3, "mine_positions": [[0, 0], [3, 2]]}),
        )
        .json_answer::<Board>(StatusCode::CREATED, "The stored board")
        .answer_header("Location", "The board's path")
        .answer_header("ETag", "For `If-None-Match`");
    Route::new(Method::POST, "/boards", create_board)
        .advice(ADVICE)
        .may_fail([Code::NoGuessUnreachable, Code::IdempotencyMismatch, Code::DatabaseUnavailable])
        .documented(doc)
}

request! {
    /// The mines come from one source: `width`, `height` and `mines`; `preset`; `width`, `height` and
    /// `mine_positions`; or `layout`. A field that repeats what the source says must agree with it.
    struct BoardRequest<'a> {
        /// Trimmed, with no control characters.
        name: Option<String> = required(Name).or_in_query(),
        /// Trimmed, with a dot in its domain.
        email: Option<String> = required(Email).or_in_query(),
        board: SpecFields<'a> = flattened(),
    }
}

fn parse(fields: &mut RequestFields, _: &Limits, budget: &mut Budget) -> Result<Option<(Owner, BoardSpec)>, Problem> {
    let BoardRequest { name, email, board } = BoardRequest::read(fields);
    let owner = name.zip(email).map(|(name, email)| Owner { name, email });
    Ok(owner.zip(board.into_recipe(fields, budget)?))
}

async fn create_board(mut call: Call<'_>) -> Result<HttpResponse, Problem> {
    let input = call.input().await?;
    let key = idempotency_key(&call)?;
    let drawn_seed = input.drawn_seed();
    let parse_job = move |budget: &mut Budget| {
        let (owner, recipe) = input.parse_with_files(crate::games::mines::formats::mbf::fits, budget, parse)?;
        let idempotency = key.clone().map(|key| Idempotency { key, request_hash: fingerprint(&owner, &recipe) });
        Ok((idempotency, owner, recipe))
    };
    let Done { value: (idempotency, owner, recipe), memory: _recipe_memory, .. } = call.run(parse_job).await?;
    let recipe = Arc::new(recipe);

    for _ in 0..ATTEMPTS {
        if let Some(idempotency) = &idempotency
            && let Some(response) = earlier_answer(&call, idempotency).await?
        {
            return Ok(response);
        }
        let recipe = recipe.clone();
        let drawn_seed = drawn_seed.clone();
        let make_job = move |budget: &mut Budget| {
            let GeneratedBoard { facts, field, mines } = GeneratedBoard::of(&recipe, &drawn_seed, budget)?;
            Ok((facts, PackedMines::of(&field), mines))
        };
        let Done { value: (facts, packed, mines), memory, work_left } = call.run(make_job).await?;
        if let Some(summary) = call.state.store.insert(owner.clone(), facts, packed, idempotency.clone()).await? {
            let value = Answer::json(Board::new(summary.clone(), mines));
            return Ok(created(&call, &summary, Done { value, memory, work_left }).await);
        }
    }
    Err(Code::Overloaded.into())
}

fn idempotency_key(call: &Call) -> Result<Option<String>, Fault> {
    let mut given = call.request.headers().get_all(KEY_HEADER);
    let Some(first) = given.next() else { return Ok(None) };
    match str::from_utf8(first.as_bytes()).map(idempotency::bare_key) {
        Ok(key) if (1..=LONGEST_KEY).contains(&key.chars().count()) && given.next().is_none() => Ok(Some(key)),
        _ => Err(Fault::in_parameter(KEY_HEADER, format!("must be given once, as 1 to {LONGEST_KEY} characters"))),
    }
}

/// The answer to a repeat, if the key has a board.
async fn earlier_answer(call: &Call<'_>, idempotency: &Idempotency) -> Result<Option<HttpResponse>, Problem> {
    let boards = call.state.store.made_with_keys(idempotency::spellings(&idempotency.key)).await?;
    if boards.is_empty() {
        return Ok(None);
    }
    let same = boards.into_iter().find(|(_, request_hash)| *request_hash == idempotency.request_hash);
    let (summary, _) = same.ok_or(Code::IdempotencyMismatch)?;
    match stored::whole_board(call, &summary).await {
        Ok(board) => Ok(Some(created(call, &summary, board).await)),
        Err(problem) if problem.code == Code::NotFound => Ok(None),
        Err(problem) => Err(problem),
    }
}

async fn created(call: &Call<'_>, summary: &Summary, board: Done<Answer>) -> HttpResponse {
    let mut response = stored::response(StatusCode::CREATED, summary);
    response.insert_header((header::LOCATION, format!("{}/boards/{}", call.state.path_prefix, summary.id)));
    call.send(board, response).await
}
