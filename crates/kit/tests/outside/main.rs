//! What Baton calls does not always behave: it goes silent, never stops, or is not what its URL says.

#![allow(clippy::unwrap_used)]

mod database;
