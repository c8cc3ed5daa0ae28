//! What a handler is given: one request, and the means to read it and to run work for it.

use actix_web::{HttpRequest, web};

use super::State;
use super::admission::Done;
use super::input::{BodyKind, Input, Query, Request, RequestFields};
use super::problem::Problem;
use super::route::Route;
use crate::games::budget::Budget;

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

    /// `job` may be started twice, so it must have no effects. Dropping the future stops it.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl Fn(&mut Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<Done<T>, Problem> {
        self.state.admission.run(job).await.map_err(|problem| problem.advised(self.route.advice))
    }
}
