//! The routes for LINE accounts, and for what belongs to them.

mod accounts;
mod auto_responses;
mod deliveries;
mod handoffs;

use serde::{Deserialize, Deserializer};

use crate::frame::Routes;

pub fn routes() -> Routes {
    accounts::routes().merge(auto_responses::routes()).merge(deliveries::routes()).merge(handoffs::routes())
}

/// A `lineOaId` in a path. A malformed one reads as an id that no account has.
struct LineOaId(i64);

impl<'de> Deserialize<'de> for LineOaId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(String::deserialize(deserializer)?.parse().unwrap_or(-1)))
    }
}
