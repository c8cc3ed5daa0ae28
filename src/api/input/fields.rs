//! Reads an object's fields and the query string, and gathers every fault in them.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;

use actix_web::HttpRequest;

use super::Value;
use crate::api::problem::{Code, Fault, Problem};
use crate::games::refusal::{Refusal, quoted};

const MAX_FAULTS: usize = 20;

/// More than any object has, by at least [`MAX_FAULTS`]: the rest of a longer one is not read.
const MAX_MEMBERS: usize = 64;

pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn of(request: &HttpRequest) -> Self {
        Self(
            url::form_urlencoded::parse(request.query_string().as_bytes())
                .take(MAX_MEMBERS)
                .map(|(name, text)| (name.into(), text.into()))
                .collect(),
        )
    }

    /// For a route that has no parameters.
    pub fn refuse_any(request: &HttpRequest) -> Result<(), Problem> {
        RequestFields::of_query(&Self::of(request)).check()
    }
}

#[derive(Default)]
pub struct RequestFields<'a> {
    /// The path to this object, ending in a slash, or nothing for the body itself.
    prefix: String,
    /// The query's come first, and so override the body's.
    members: Vec<(Cow<'a, str>, Value<'a>)>,
    /// The names asked for so far, each with whether the query may give it.
    known: Vec<(&'static str, bool)>,
    faults: Vec<Fault>,
}

impl<'a> RequestFields<'a> {
    pub fn of_query(query: &'a Query) -> Self {
        let members = query.0.iter().map(|(name, text)| (name.into(), Value::parameter(text))).collect();
        Self { members, known: Vec::with_capacity(16), ..Self::default() }
    }

    pub fn new(body: Value<'a>, query: &'a Query) -> Result<Self, Problem> {
        let mut fields = Self::of_query(query);
        let members = body.members().ok_or_else(|| Refusal::invalid("", body.must_be("a JSON object")))?;
        fields.members.extend(members.take(MAX_MEMBERS));
        Ok(fields)
    }

    fn find(&self, name: &str) -> Option<Value<'a>> {
        let is_scalar = self.known.contains(&(name, true));
        let mut given =
            self.members.iter().filter(|(other, value)| other == name && (is_scalar || !value.is_parameter));
        given.next().map(|&(_, value)| value).filter(|value| !value.is_null())
    }

    /// Whether a field that has been asked for was given, validly or not.
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// A field of the body, still to be read.
    pub fn take(&mut self, name: &'static str) -> Option<Value<'a>> {
        self.known.push((name, false));
        self.find(name)
    }

    /// A field of the body. Gives `None` if it is left out or at fault.
    pub fn field<T>(&mut self, name: &'static str, read: impl FnOnce(Value<'a>) -> Result<T, String>) -> Option<T> {
        let value = self.take(name)?;
        self.keep(name, read(value))
    }

    /// Like [`Self::field`], but the query string may give it too.
    pub fn scalar<T>(&mut self, name: &'static str, read: impl FnOnce(Value<'a>) -> Result<T, String>) -> Option<T> {
        self.known.push((name, true));
        let value = self.find(name)?;
        self.keep(name, read(value))
    }

    pub fn require(&mut self, names: &[&str]) {
        for name in names {
            if !self.has(name) {
                self.fault(name, "is required");
            }
        }
    }

    /// Reads each item of an array. `read` notes an item's faults under the path that it is given.
    pub fn list<T>(
        &mut self,
        name: &'static str,
        most: usize,
        mut read: impl FnMut(&mut Self, &dyn Display, Value<'a>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items = self.field(name, |list| list.items().ok_or_else(|| list.must_be("an array")))?;
        let mut list = Vec::new();
        for (index, item) in items.enumerate() {
            if index == most {
                self.fault(name, format!("must have at most {most} items"));
            }
            if index == most || self.is_full() {
                return None;
            }
            list.extend(read(self, &format_args!("{name}/{index}"), item));
        }
        Some(list)
    }

    /// Reads a cell or a swap: two whole numbers, each in its own range.
    #[inline]
    pub fn pair<T>(
        &mut self,
        path: &dyn Display,
        value: Value,
        [first, second]: [RangeInclusive<T>; 2],
    ) -> Option<[T; 2]>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let Some([Some(a), Some(b), None]) = value.items().map(|mut items| [(); 3].map(|()| items.next())) else {
            self.fault(path, value.must_be("an array of two whole numbers"));
            return None;
        };
        let a = self.keep(format_args!("{path}/0"), a.whole(first));
        let b = self.keep(format_args!("{path}/1"), b.whole(second));
        Some([a?, b?])
    }

    /// Reads an object within this one.
    pub fn object<T>(
        &mut self,
        path: &dyn Display,
        value: Value<'a>,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let members = self.keep(path, value.members().ok_or_else(|| value.must_be("an object")))?;
        let (prefix, members) = (format!("{}{path}/", self.prefix), members.take(MAX_MEMBERS).collect());
        let mut inner = Self { prefix, members, ..Self::default() };
        let object = read(&mut inner);
        self.faults.extend(inner.all_faults());
        object
    }

    #[inline]
    pub fn keep<T>(&mut self, path: impl Display, read: Result<T, String>) -> Option<T> {
        read.map_err(|detail| self.fault(path, detail)).ok()
    }

    /// Notes a game's objection to a field. Any other refusal ends the reading.
    pub fn absorb<T>(&mut self, outcome: Result<T, Refusal>) -> Result<Option<T>, Problem> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(Refusal::Invalid { field, detail }) => Ok(self.keep(field, Err(detail))),
            Err(refusal) => Err(self.check().err().unwrap_or_else(|| self.blame(refusal))),
        }
    }

    #[cold]
    pub fn fault(&mut self, path: impl Display, detail: impl Into<String>) {
        if !self.is_full() {
            self.faults.push(self.locate(&path.to_string(), detail.into()));
        }
    }

    pub fn is_full(&self) -> bool {
        self.faults.len() >= MAX_FAULTS
    }

    fn locate(&self, path: &str, detail: String) -> Fault {
        match self.find(path) {
            Some(value) if value.is_parameter => Fault::in_parameter(path, detail),
            _ => Fault::in_body(&format!("{}{path}", self.prefix), detail),
        }
    }

    /// A refusal, pointing to wherever its field was given.
    pub fn blame(&self, refusal: Refusal) -> Problem {
        Problem::of_refusal(refusal, |path, detail| self.locate(path, detail))
    }

    /// Call once every field has been asked for.
    pub fn check(&self) -> Result<(), Problem> {
        let faults = self.all_faults();
        if faults.is_empty() { Ok(()) } else { Err(Problem::faults(Code::InvalidRequest, faults)) }
    }

    /// Like [`Self::check`], for a request that is `None` only if a fault has been noted.
    pub fn finish<T>(&self, request: Option<T>) -> Result<T, Problem> {
        self.check()?;
        request.ok_or_else(|| Problem::internal("a request was not read, and no fault was noted"))
    }

    fn all_faults(&self) -> Vec<Fault> {
        let misfits = self.members.iter().enumerate().filter_map(|(index, (name, value))| {
            let in_query = value.is_parameter;
            let is_known = self.known.iter().any(|&(known, is_scalar)| known == name && (is_scalar || !in_query));
            let is_repeated =
                self.members[..index].iter().any(|(other, value)| other == name && value.is_parameter == in_query);
            let detail = if is_known {
                is_repeated.then(|| "is given more than once".into())?
            } else {
                self.unknown(name, in_query)
            };
            let shown = quoted(name);
            let shown = &shown[1..shown.len() - 1];
            let path = format!("{}{}", self.prefix, shown.replace('~', "~0").replace('/', "~1"));
            Some(if in_query { Fault::in_parameter(shown, detail) } else { Fault::in_body(&path, detail) })
        });
        misfits.chain(self.faults.iter().cloned()).take(MAX_FAULTS).collect()
    }

    fn unknown(&self, name: &str, in_query: bool) -> String {
        if self.known.contains(&(name, false)) {
            return "belongs in the JSON body, not in the query string".into();
        }
        let name: String = name.chars().take(40).flat_map(char::to_lowercase).collect();
        let likeness =
            |known: &str| strsim::jaro_winkler(&name, known) + strsim::normalized_damerau_levenshtein(&name, known);
        let candidates = self.known.iter().filter(|&&(_, is_scalar)| is_scalar || !in_query);
        let kind = if in_query { "parameter" } else { "field" };
        match candidates.map(|&(known, _)| known).max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            Some(nearest) => format!("is not a known {kind}; the nearest is \"{nearest}\""),
            None => format!("is not a known {kind}; this route has none"),
        }
    }
}
