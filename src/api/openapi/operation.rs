//! What a route says of itself in the OpenAPI document.

use std::collections::BTreeMap;

use actix_web::http::StatusCode;
use serde_json::Value;
use strum::IntoStaticStr;
use utoipa::openapi::example::{Example, ExampleBuilder};
use utoipa::openapi::extensions::ExtensionsBuilder;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{Content, Header, RefOr, Required, Response};

use crate::api::answer::{BINARY, JSON, TEXT};
use crate::api::input::{BodyKind, Request, RequestSchema};
use crate::api::json::JsonValue;
use crate::api::schema::{self, AnySchema, Schemas};

const PLAIN_TEXT: &str = "text/plain";

#[derive(Clone, Copy, IntoStaticStr)]
pub enum Tag {
    Boards,
    Life,
    Shells,
    Operations,
}

type Examples = BTreeMap<String, RefOr<Example>>;

#[derive(Default)]
pub struct OperationDoc {
    pub body_kind: Option<BodyKind>,
    /// Whether it reads a body or a query string, and so can find fault with one.
    pub has_fields: bool,
    operation: Operation,
    schemas: Schemas,
    parameters: Vec<ParameterBuilder>,
    body: Option<AnySchema>,
    json_examples: Examples,
    file_examples: Examples,
    status: StatusCode,
    answer: Response,
}

impl OperationDoc {
    /// Generated clients name their functions by `id`, so it never changes.
    pub fn new(tag: Tag, id: &str, summary: &str, description: &str) -> Self {
        let mut operation = Operation::new();
        operation.tags = Some(vec![<&str>::from(tag).to_owned()]);
        operation.operation_id = Some(id.to_owned());
        operation.summary = Some(summary.to_owned());
        operation.description = Some(description.to_owned());
        Self { operation, ..Self::default() }
    }

    /// The route reads a body of this kind, with the fields of `R`.
    pub fn body<R: Request<'static>>(mut self, kind: BodyKind) -> Self {
        self.body_kind = Some(kind);
        self.body = Some(R::schema(&mut self.schemas));
        self.query::<R>()
    }

    /// The route reads the fields of `R` that the query string may give.
    pub fn query<R: Request<'static>>(mut self) -> Self {
        let mut request = RequestSchema::default();
        R::describe(&mut request, &mut self.schemas);
        self.has_fields = true;
        for field in request.parameters {
            self.parameters.push(parameter(field.name, ParameterIn::Query, &field.description, field.schema));
        }
        self
    }

    pub fn header(mut self, name: &str, description: &str, schema: impl Into<AnySchema>) -> Self {
        self.parameters.push(parameter(name, ParameterIn::Header, description, schema.into()));
        self
    }

    pub fn id_in_path(mut self, description: &str, example_name: &str, example: i64) -> Self {
        let id = parameter("id", ParameterIn::Path, description, schema::int64().minimum(Some(1)).into());
        let examples = serde_json::json!({example_name: {"value": example}});
        // utoipa has no field for a parameter's named examples. Extensions are written beside its fields.
        let mut extensions = ExtensionsBuilder::new().build();
        extensions.insert("examples".into(), examples);
        self.parameters.push(id.required(Required::True).extensions(Some(extensions)));
        self
    }

    pub fn example(mut self, name: &str, body: Value) -> Self {
        self.json_examples.insert(name.to_owned(), example_of(body));
        self
    }

    pub fn file_example(mut self, name: &str, file: &str) -> Self {
        self.file_examples.insert(name.to_owned(), example_of(file.into()));
        self
    }

    /// The successful answer, whose body other calls describe.
    pub fn answer(mut self, status: StatusCode, description: &str) -> Self {
        self.status = status;
        self.answer.description = description.to_owned();
        self
    }

    pub fn json_answer<T: JsonValue>(mut self, status: StatusCode, description: &str) -> Self {
        let schema = T::schema(&mut self.schemas);
        self.answer(status, description).answer_as(JSON, schema)
    }

    /// A client may take the first type's schema for them all, so a binary type should be first.
    pub fn file_answer<const N: usize>(mut self, description: &str, media_types: [&str; N]) -> Self {
        for media_type in media_types {
            self = match media_type {
                TEXT => self.answer_as(PLAIN_TEXT, schema::text()),
                _ => self.answer_as(media_type, schema::binary()),
            };
        }
        self.answer(StatusCode::OK, description)
    }

    pub fn answer_as(mut self, media_type: &str, schema: impl Into<AnySchema>) -> Self {
        self.answer.content.insert(media_type.to_owned(), Content::new(Some(schema)).into());
        self
    }

    /// For a route with no request to give an example of.
    pub fn answer_example(mut self, name: &str, body: Value) -> Self {
        if let Some((_, RefOr::T(content))) = self.answer.content.last_mut() {
            content.examples.insert(name.to_owned(), example_of(body));
        }
        self
    }

    pub fn answer_header(mut self, name: &str, description: &str) -> Self {
        let mut header = Header::new(schema::text());
        header.description = Some(description.to_owned());
        self.answer.headers.insert(name.to_owned(), header.into());
        self
    }

    pub fn or_answer(mut self, status: StatusCode, description: &str) -> Self {
        self.operation.responses.responses.insert(status.as_str().to_owned(), Response::new(description).into());
        self
    }

    /// `shared` has the route's key and errors.
    pub(super) fn finish(self, shared: Operation, schemas: &mut Schemas) -> Operation {
        let mut operation = self.operation;
        schemas.0.extend(self.schemas.0);
        operation.security = shared.security;
        operation.responses.responses.extend(shared.responses.responses);
        operation.responses.responses.insert(self.status.as_str().to_owned(), self.answer.into());
        if !self.parameters.is_empty() {
            operation.parameters = Some(self.parameters.into_iter().map(|built| built.build().into()).collect());
        }
        if let Some((kind, schema)) = self.body_kind.zip(self.body) {
            let required = if kind == BodyKind::OptionalJson { Required::False } else { Required::True };
            let mut body = RequestBodyBuilder::new().required(Some(required));
            body = body.content(JSON, content_with(schema, self.json_examples));
            if kind == BodyKind::JsonOrFile {
                body = body.content(PLAIN_TEXT, content_with(schema::text().into(), self.file_examples));
                body = body.content(BINARY, Content::new(Some(schema::binary())));
            }
            operation.request_body = Some(body.build().into());
        }
        operation
    }
}

fn parameter(name: &str, place: ParameterIn, description: &str, schema: AnySchema) -> ParameterBuilder {
    let parameter = ParameterBuilder::new().name(name).parameter_in(place).required(Required::False);
    parameter.description(Some(description).filter(|text| !text.is_empty())).schema(Some(schema))
}

fn example_of(value: Value) -> RefOr<Example> {
    ExampleBuilder::new().value(Some(value)).into()
}

fn content_with(schema: AnySchema, examples: Examples) -> Content {
    let mut content = Content::new(Some(schema));
    content.examples = examples;
    content
}
