//! The kit's own promises, on which every other test rests.

#![allow(clippy::unwrap_used)]

mod chatwoot;
mod dev;
mod line;
mod model;
mod proxy;
mod stack;
