//! Which encryption keys the database needs, and their rotation.
//!
//! Before a process writes anything it becomes a [`Holder`]: it must have every key that stored values need, and the
//! other processes must have the one that it encrypts with. Once all encrypt with the same key, [`reencrypt`] frees the
//! rest. Only PostgreSQL stores encrypted values.

mod column;
mod holder;
mod rotation;

pub use holder::Holder;
pub use rotation::reencrypt;
