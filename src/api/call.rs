//! What a handler is given: one request, and the means to read it and to run work for it.

use std::sync::Arc;

use actix_web::http::header::{self, ContentEncoding};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, web};

use super::answer::Answer;
use super::input::{BodyKind, Input, Query, Request, RequestFields};
use super::problem::Problem;
use super::route::Route;
use super::{State, compression};
use crate::games::budget::{Allowance, Budget};
use crate::jobs::Done;

pub struct Call<'a> {
    pub request: &'a HttpRequest,
    pub payload: &'a mut web::Payload,
    pub state: &'a State,
    pub route: &'a Route,
}

impl Call<'_> {
    /// Collects the body.
    pub async fn input(&mut self) -> Result<Input, Problem> {
        let kind = self.route.body_kind().unwrap_or(BodyKind::Json);
        Input::read(self.request, self.payload, kind, self.state).await
    }

    /// For a route with no body.
    pub fn query<R: for<'a> Request<'a>>(&self) -> Result<R, Problem> {
        let query = Query::of(self.request);
        let mut fields = RequestFields::of_query(&query);
        let request = R::read(&mut fields);
        fields.check()?;
        Ok(request)
    }

    /// `job` may be started several times, so it must have no effects. Dropping the future stops it.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl Fn(&mut Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<Done<T>, Problem> {
        let outcome = self.state.admission.run(self.state.limits.allowance(), job).await;
        outcome.map_err(|problem| problem.advised(self.route.advice))
    }

    /// Sends what a job wrote, gzipped if that is accepted and the request can still afford it.
    pub async fn send(&self, done: Done<Answer>, mut response: HttpResponseBuilder) -> HttpResponse {
        let Done { value: answer, mut memory, work_left } = done;
        let answer = Arc::new(answer);
        if !compression::applies_to(&answer) {
            return answer.send(memory, &mut response);
        }
        response.insert_header((header::VARY, "Accept-Encoding"));
        if !compression::is_accepted(self.request) {
            return answer.send(memory, &mut response);
        }
        memory.shrink_to(answer.len() as u64);
        let shared = answer.clone();
        let allowance = Allowance { work: work_left, ..self.state.limits.allowance() };
        match self.state.admission.run(allowance, move |budget| compression::gzip(&shared, budget)).await {
            Ok(packed) => {
                response.insert_header(ContentEncoding::Gzip);
                Arc::new(answer.encoded_as(packed.value)).send(packed.memory, &mut response)
            }
            Err(_) => answer.send(memory, &mut response),
        }
    }

    /// Answers 200 with what took no job to write.
    pub async fn ok(&self, answer: Answer) -> HttpResponse {
        self.send(self.without_work(answer), HttpResponse::Ok()).await
    }

    pub fn without_work(&self, answer: Answer) -> Done<Answer> {
        self.state.admission.without_work(answer, self.state.limits.allowance())
    }
}
