//! Settings. Each is a flag and an environment variable, and is checked before anything starts.

mod api;
mod binaries;
mod jobs;
mod line;
mod model;
mod outbound;
mod parse;
mod retention;
mod schedule;
mod server_url;
mod servers;
mod work;

pub use api::*;
pub use binaries::*;
pub use jobs::*;
pub use line::*;
pub use model::*;
pub use outbound::*;
pub use parse::{command, load};
pub use retention::*;
pub use schedule::*;
pub use servers::*;
pub use work::*;
