//! The job ledger, and the runner that works through it.
