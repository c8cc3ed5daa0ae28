//! The query string of a route that has no body.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use garde::Validate;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;

use super::fields::Fields;
use super::parse;
use crate::api::error::ApiError;

/// Unlike actix's own, it validates, and its errors name the parameter.
pub struct Query<T>(pub T);

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
pub struct NoParameters {}

impl<T: DeserializeOwned + Validate<Context = ()> + IntoParams> FromRequest for Query<T> {
    type Error = ApiError;
    type Future = Ready<Result<Self, ApiError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let mut fields = Fields::of_query_alone();
        let query = parse::query(request.query_string(), &mut fields);
        ready(fields.validate_and_check(query, |query, _| Ok(Self(query))))
    }
}
