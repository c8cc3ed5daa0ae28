//! A gun, puffer or rake, as a census shows it.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::schemas::Pair;
use crate::engines::life::analysis::census::{Tally, emitters};
use crate::engines::life::analysis::names::name_of;
use crate::engines::life::area::Point;
use crate::engines::life::rule::Rule;

/// A part that comes again every `period` generations, moved by `displacement`, and leaves objects behind.
#[derive(Serialize, ToSchema)]
pub struct Emitter {
    kind: EmitterKind,
    /// The least such period.
    period: u64,
    #[schema(value_type = Pair)]
    displacement: Point,
    /// What it leaves in one period.
    emits: Vec<EmittedObject>,
}

/// A `gun` stays put. One that moves is a `rake` if it leaves only ships, and else a `puffer`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum EmitterKind {
    Gun,
    Puffer,
    Rake,
}

#[derive(Serialize, ToSchema)]
struct EmittedObject {
    apgcode: String,
    #[schema(required)]
    name: Option<&'static str>,
    count: u64,
}

impl Emitter {
    pub fn new(emitter: emitters::Emitter, rule: &Rule) -> Self {
        let kind = match emitter.displacement {
            [0, 0] => EmitterKind::Gun,
            _ if emitter.emits_only_ships() => EmitterKind::Rake,
            _ => EmitterKind::Puffer,
        };
        let object = |Tally { apgcode, count, .. }| EmittedObject { name: name_of(&apgcode, rule), apgcode, count };
        let emits = emitter.emits.into_iter().map(object).collect();
        Self { kind, period: emitter.period, displacement: emitter.displacement, emits }
    }
}
