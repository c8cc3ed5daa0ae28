//! Making a board, to keep or only to see.

use std::sync::Arc;

use actix_web::http::header;
use actix_web::{HttpRequest, HttpResponse, post, web};

use super::answer::{Board, BoardFacts, BoardPreview, BoardSummary, MineFields};
use super::read::{cache_headers, whole_board};
use super::request::{BoardRequest, BoardSpec, PreviewRequest};
use crate::api::State;
use crate::api::admission::Done;
use crate::api::answer::Answer;
use crate::api::input::{Content, Input};
use crate::api::problem::{Code, Fault, Problem};
use crate::api::routes::call::{Call, serve};
use crate::games::budget::Budget;
use crate::games::mines::MineSource;
use crate::games::mines::layout::Layout;
use crate::games::mines::minefield::Minefield;
use crate::games::mines::stats::Stats;
use crate::games::seed::Seed;
use crate::store::{Facts, Idempotency, PackedMines, Summary};

const ADVICE: &str = "ask for a smaller board";

/// Create a board
///
/// Makes a random board or takes your design, and stores it. A 201 means that it is durably committed.
#[utoipa::path(
    tag = "Boards",
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, min_length = 1, max_length = 255,
        description = "Repeating a request with the same key answers with the same board. The key lasts as long as its board.")),
    request_body(content((BoardRequest = "application/json", examples(
        ("random" = (value = json!({"name": "First board", "email": "ada@example.com", "width": 9, "height": 9, "mines": 10}))),
        ("daily puzzle with no guessing" = (value = json!({
            "name": "Daily", "email": "ada@example.com", "preset": "expert", "no_guess": true, "seed": "2027-01-01"
        }))),
        ("design by positions" = (value = json!({
            "name": "Corners", "email": "ada@example.com", "width": 4, "height": 3, "mine_positions": [[0, 0], [3, 2]]
        }))),
    )))),
    responses((status = 201, description = "The stored board", body = Board, headers(
        ("Location" = String, description = "The board's path"),
        ("ETag" = String, description = "For `If-None-Match`"),
    ))),
)]
#[post("/boards")]
pub async fn create_board(
    request: HttpRequest,
    body: web::Payload,
    state: web::Data<State>,
) -> Result<HttpResponse, Problem> {
    let input = Arc::new(Input::read(&request, body, Content::Json, &state).await?);
    let idempotency = idempotency(&request, &input, &state).await?;
    // A second turn is needed only when another request takes or frees the key between these steps.
    for _ in 0..3 {
        if let Some(idempotency) = &idempotency
            && let Some((summary, request_hash)) = state.store.made_with_key(&idempotency.key).await?
        {
            if request_hash != idempotency.request_hash {
                return Err(Code::IdempotencyMismatch.into());
            }
            match whole_board(&summary, &state).await {
                Err(problem) if problem.code == Code::NotFound => continue,
                board => return Ok(created(&summary, board?)),
            }
        }
        let (input, drawn) = (input.clone(), Seed::from_entropy(rand::random()));
        let job = move |budget: &mut Budget| {
            let mut order = read_order(&input, budget)?;
            let owner = order.owner.take().ok_or_else(|| Problem::internal("a board has no owner"))?;
            let GeneratedBoard { facts, field, fields } = make(order, &drawn, budget)?;
            Ok((owner, facts, PackedMines::of(&field), fields))
        };
        let Done { value: (owner, facts, mines, fields), memory } =
            state.admission.run(job).await.map_err(|problem| problem.advised(ADVICE))?;
        if let Some(summary) = state.store.insert(owner, facts, mines, idempotency.clone()).await? {
            let value = fields.after(&BoardSummary::from(summary.clone()))?;
            return Ok(created(&summary, Done { value, memory }));
        }
    }
    Err(Code::Overloaded.into())
}

/// Preview a board
///
/// Makes a board as creating one does, and stores nothing. `name` and `email` may be sent too.
#[utoipa::path(
    tag = "Boards",
    request_body(content((PreviewRequest = "application/json", examples(
        ("no guessing" = (value = json!({"preset": "beginner", "no_guess": true, "start": [0, 0]}))),
        ("drawn design" = (value = json!({"layout": ["*...", "....", "...*"]}))),
    )))),
    responses((status = 200, description = "The board", body = BoardPreview)),
)]
#[post("/boards/preview")]
pub async fn preview_board(
    request: HttpRequest,
    body: web::Payload,
    state: web::Data<State>,
) -> Result<HttpResponse, Problem> {
    let drawn = Seed::from_entropy(rand::random());
    let play = move |call: &mut Call, budget: &mut Budget| {
        let made = make(BoardSpec::read(&mut call.fields, false, budget)?, &drawn, budget)?;
        made.fields.after(&BoardFacts::from(made.facts))
    };
    serve(request, body, &state, Content::Json, ADVICE, play).await
}

fn read_order(input: &Input, budget: &mut Budget) -> Result<BoardSpec, Problem> {
    let text = input.text(budget)?;
    BoardSpec::read(&mut input.fields(&text)?, true, budget)
}

struct GeneratedBoard {
    facts: Facts,
    field: Minefield,
    fields: MineFields,
}

fn make(
    BoardSpec { recipe, seed, .. }: BoardSpec,
    drawn: &Seed,
    budget: &mut Budget,
) -> Result<GeneratedBoard, Problem> {
    let seed = seed.as_ref().unwrap_or(drawn);
    let shown_seed = matches!(recipe.source, MineSource::Random { .. }).then(|| seed.as_str().to_owned());
    let (start, no_guess) = (recipe.start, recipe.no_guess);
    let field = recipe.make(seed, budget)?;
    let layout = Layout::of(&field, budget)?;
    let (mines, stats) = (field.mines().len() as u32, Stats::of(&layout, budget)?);
    let facts = Facts { size: field.size(), mines, seed: shown_seed, start, no_guess, stats };
    Ok(GeneratedBoard { facts, fields: MineFields::write(&field, &layout, budget)?, field })
}

async fn idempotency(request: &HttpRequest, input: &Arc<Input>, state: &State) -> Result<Option<Idempotency>, Problem> {
    const NAME: &str = "Idempotency-Key";
    let mut given = request.headers().get_all(NAME);
    let Some(key) = given.next() else { return Ok(None) };
    let key = str::from_utf8(key.as_bytes()).ok().filter(|key| (1..=255).contains(&key.chars().count()));
    let Some(key) = key.filter(|_| given.next().is_none()) else {
        let fault = Fault::in_parameter(NAME, "must be given once, as 1 to 255 characters");
        return Err(Problem::faults(Code::InvalidRequest, vec![fault]));
    };
    let input = input.clone();
    let request_hash = state.admission.run(move |budget| Ok(read_order(&input, budget)?.fingerprint())).await?.value;
    Ok(Some(Idempotency { key: key.to_owned(), request_hash }))
}

fn created(summary: &Summary, board: Done<Answer>) -> HttpResponse {
    let mut response = HttpResponse::Created();
    response.insert_header((header::LOCATION, format!("/boards/{}", summary.id)));
    board.send(cache_headers(&mut response, summary))
}
