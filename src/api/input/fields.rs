//! The fields of one object and of the query string, and every fault found in them.

use std::borrow::Cow;
use std::fmt::Display;

use actix_web::HttpRequest;

use super::{BodyFile, Value};
use crate::api::problem::{Detail, Fault, Place, Problem, shown};
use crate::games::spelling;
use crate::games::text::Excerpt;

const MAX_FAULTS: usize = 20;

/// More than any object has, by at least [`MAX_FAULTS`]: a longer one is refused without reading on.
const MAX_MEMBERS: usize = 64;

pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn of(request: &HttpRequest) -> Self {
        let parameters = url::form_urlencoded::parse(request.query_string().as_bytes()).take(MAX_MEMBERS);
        Self(parameters.map(|(name, text)| (name.into(), text.into())).collect())
    }
}

/// Where a field may be given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Body,
    /// The query overrides the body.
    BodyOrQuery,
    /// In the body, as a leftover of an answer that is sent back. It is never suggested.
    Leftover,
}

#[derive(Default)]
pub struct RequestFields<'a> {
    /// Set when the body is a file, and so the fields are only the query's.
    pub file: Option<BodyFile<'a>>,
    /// The JSON pointer to this object.
    pointer: String,
    /// The query's come first.
    members: Vec<(Cow<'a, str>, Value<'a>)>,
    declared: Vec<(&'static str, Channel)>,
    faults: Vec<Fault>,
}

impl<'a> RequestFields<'a> {
    pub fn of_query(query: &'a Query) -> Self {
        let members = query.0.iter().map(|(name, text)| (name.into(), Value::parameter(text))).collect();
        Self { members, declared: Vec::with_capacity(24), ..Self::default() }
    }

    pub(super) fn add_body(&mut self, body: Value<'a>) -> Result<(), Fault> {
        let not_an_object =
            || Fault { place: Place::Body(String::new()), detail: body.must_be("a JSON object").into() };
        let members = body.members().ok_or_else(not_an_object)?;
        self.members.extend(members.take(MAX_MEMBERS));
        Ok(())
    }

    /// Passes over these fields of a body that has `population`, and so is an answer sent back.
    pub fn drop_from_an_answer(&mut self, names: &[&str]) {
        if self.members.iter().any(|(name, value)| name == "population" && !value.is_null()) {
            self.members.retain(|(name, value)| value.is_parameter || !names.contains(&name.as_ref()));
        }
    }

    /// Makes a name known, and gives its value unless that is left out or null.
    pub(super) fn declare(&mut self, name: &'static str, channel: Channel) -> Option<Value<'a>> {
        self.declared.push((name, channel));
        self.find(name)
    }

    fn accepts(&self, name: &str, value: Value) -> bool {
        let allows = |channel| channel == Channel::BodyOrQuery || !value.is_parameter;
        self.declared.iter().any(|&(declared, channel)| declared == name && allows(channel))
    }

    fn find(&self, name: &str) -> Option<Value<'a>> {
        let (_, value) = self.members.iter().find(|(given, value)| given == name && self.accepts(name, *value))?;
        Some(*value).filter(|value| !value.is_null())
    }

    /// Whether a declared field was given, validly or not.
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Gives the value, or else notes its fault under `path`, such as `swaps/3`.
    #[inline]
    pub fn record<T>(&mut self, path: impl Display, read: Result<T, String>) -> Option<T> {
        read.map_err(|detail| self.fault(path, detail)).ok()
    }

    #[cold]
    pub fn fault(&mut self, path: impl Display, detail: impl Into<Detail>) {
        if !self.is_full() {
            self.faults.push(self.locate(&path.to_string(), detail));
        }
    }

    /// Notes a fault if the field was given, for a field that means nothing in this request.
    pub fn forbid(&mut self, name: &str, detail: &str) {
        if self.has(name) {
            let fault = self.locate(name, detail);
            self.faults.retain(|earlier| earlier.place != fault.place);
            self.faults.push(fault);
        }
    }

    /// Once it is, there is no use in reading on.
    pub fn is_full(&self) -> bool {
        self.faults.len() >= MAX_FAULTS
    }

    /// A fault that points to the query or to the body, whichever gave the field.
    pub fn locate(&self, path: &str, detail: impl Into<Detail>) -> Fault {
        let place = match self.find(path) {
            Some(value) if value.is_parameter => Place::Parameter(path.to_owned()),
            _ => Place::Body(format!("{}/{path}", self.pointer)),
        };
        Fault { place, detail: detail.into() }
    }

    /// Reads an object within this one. Its faults join this one's.
    pub fn object<T>(
        &mut self,
        path: &dyn Display,
        value: Value<'a>,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let members = self.record(path, value.members().ok_or_else(|| value.must_be("an object")))?;
        let pointer = format!("{}/{path}", self.pointer);
        let mut inner = Self { pointer, members: members.take(MAX_MEMBERS).collect(), ..Self::default() };
        let object = read(&mut inner);
        self.faults.extend(inner.all_faults());
        object
    }

    /// The faults so far if there are any, since they are the easier to mend; and else `problem`.
    pub fn faults_or(&self, problem: impl Into<Problem>) -> Problem {
        self.check().err().unwrap_or_else(|| problem.into())
    }

    /// Call once a fault has been noted.
    pub fn problem(&self) -> Problem {
        Problem::invalid(self.all_faults())
    }

    /// Call once every field has been declared.
    pub fn check(&self) -> Result<(), Problem> {
        let faults = self.all_faults();
        if faults.is_empty() { Ok(()) } else { Err(Problem::invalid(faults)) }
    }

    /// Like [`Self::check`], for a request that is `None` only if a fault has been noted.
    pub fn finish<T>(&self, request: Option<T>) -> Result<T, Problem> {
        self.check()?;
        request.ok_or_else(|| Problem::internal("a request was not read, and no fault was noted"))
    }

    fn all_faults(&self) -> Vec<Fault> {
        let names = (0..self.members.len()).filter_map(|index| self.fault_in_name(index));
        names.chain(self.faults.iter().cloned()).take(MAX_FAULTS).collect()
    }

    fn fault_in_name(&self, index: usize) -> Option<Fault> {
        let (name, value) = &self.members[index];
        let is_same =
            |(earlier, other): &(Cow<str>, Value)| earlier == name && other.is_parameter == value.is_parameter;
        let detail = if !self.accepts(name, *value) {
            self.describe_unknown(name, *value)
        } else if self.members[..index].iter().any(is_same) {
            "is given more than once".into()
        } else {
            return None;
        };
        let name = shown(&Excerpt::of(name));
        let place = if value.is_parameter {
            Place::Parameter(name)
        } else {
            Place::Body(format!("{}/{}", self.pointer, name.replace('~', "~0").replace('/', "~1")))
        };
        Some(Fault { place, detail: detail.into() })
    }

    fn describe_unknown(&self, name: &str, value: Value) -> String {
        if self.declared.contains(&(name, Channel::Body)) {
            return "belongs in the JSON body, not in the query string".into();
        }
        let offered = self.declared.iter().filter(|&&(_, channel)| channel != Channel::Leftover);
        let known: Vec<&str> = offered.map(|&(known, _)| known).filter(|known| self.accepts(known, value)).collect();
        let kind = if value.is_parameter { "parameter" } else { "field" };
        match spelling::nearest(name, &known) {
            Some(nearest) => format!("is not a known {kind}; the nearest is \"{nearest}\""),
            None if known.is_empty() => format!("is not a known {kind}; this route has none"),
            None => format!("is not a known {kind}; the {kind}s are {}", known.join(", ")),
        }
    }
}
