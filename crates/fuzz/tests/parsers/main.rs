//! What must hold of Baton's own parsers, whatever they are given. `just fuzz-parsers` runs many more cases.

#![allow(clippy::unwrap_used)]

mod events;
mod keywords;
mod texts;
mod triggers;

use baton_fuzz::*;
use serde_json::{Value, json};
