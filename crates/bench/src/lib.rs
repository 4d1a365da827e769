//! What the benchmarks share. Each benchmark is a file in `src/bin/`, which `just bench NAME` runs. It never ships.

#![allow(clippy::unwrap_used)]

mod bot;
mod figures;
mod load;
mod peer;
pub mod seed;
mod traffic;

use baton_kit::{Stack, StackBuilder, Storage};
pub use bot::{CountingBot, Tally};
pub use figures::{Latencies, cpu_time, machine, median, memory_mb, peak_memory_mb};
pub use load::{Load, Outcome};
pub use peer::{Peer, PeerCommand};
pub use traffic::{Traffic, webhook_id};

/// A fresh stack of release binaries, on servers that are as durable as they are by default.
pub fn stack() -> StackBuilder {
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build, so its figures mean nothing. Use `just bench`.");
    }
    Stack::builder().storage(Storage::temporary().durable())
}

/// Runs `work` on a thread and a runtime of its own, so that it and the caller cannot delay each other.
fn apart<T: Send + 'static>(work: impl AsyncFnOnce() -> T + Send + 'static) -> tokio::task::JoinHandle<T> {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    tokio::task::spawn_blocking(move || runtime().block_on(work()))
}
