//! What every route that plays from a body does before and after it plays.

use actix_web::{HttpRequest, HttpResponse, web};

use crate::api::State;
use crate::api::answer::Answer;
use crate::api::input::{Content, Input, RequestFields};
use crate::api::problem::Problem;
use crate::config::Limits;
use crate::games::budget::Budget;

/// A request whose fields are ready to be read.
pub struct Call<'a> {
    pub fields: RequestFields<'a>,
    /// The whole body, unpacked.
    pub text: &'a str,
    /// If so, the fields are only the query's.
    pub is_file: bool,
    pub may_be_flattened: bool,
    pub limits: Limits,
}

/// `advice` says what to lower when the request is too much. `play` may be started twice.
pub async fn serve(
    request: HttpRequest,
    body: web::Payload,
    state: &State,
    content: Content,
    advice: &str,
    play: impl Fn(&mut Call, &mut Budget) -> Result<Answer, Problem> + Send + 'static,
) -> Result<HttpResponse, Problem> {
    let (input, limits) = (Input::read(&request, body, content, state).await?, state.limits);
    let job = move |budget: &mut Budget| {
        let text = &input.text(budget)?;
        let is_file = input.is_file(text);
        let fields = if is_file { RequestFields::of_query(&input.query) } else { input.fields(text)? };
        play(&mut Call { fields, text, is_file, may_be_flattened: input.may_be_flattened(), limits }, budget)
    };
    let done = state.admission.run(job).await.map_err(|problem| problem.advised(advice))?;
    Ok(done.send(&mut HttpResponse::Ok()))
}
