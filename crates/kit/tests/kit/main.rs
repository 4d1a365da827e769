//! The kit's own promises, on which every other test rests.

#![allow(clippy::unwrap_used)]

mod stack;
