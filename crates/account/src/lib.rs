//! LINE accounts.
