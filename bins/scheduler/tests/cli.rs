//! The command line. Having this test also makes Cargo build the binary for the end-to-end tests.

#[path = "../../../crates/kit/cli_checks.rs"]
mod checks;

const PROGRAM: &str = env!("CARGO_BIN_EXE_scheduler");
const REQUIRED: &[&str] = &["REDIS_URL", "NATS_URL", "DATABASE_URL", "ENCRYPTION_KEY"];
