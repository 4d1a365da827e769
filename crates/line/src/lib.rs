//! LINE's events, signatures and keywords, and where each event goes. Nothing here does I/O.

mod body;
mod event;
mod keyword;
mod keyword_list;
mod phrase;
mod route;
mod signature;

pub use body::{Body, BodyError, MAX_BODY_BYTES};
pub use event::{Chat, Event, Kind, is_id};
pub use keyword::{Keywords, MAX_KEYWORD_CHARS, MAX_KEYWORDS};
pub use keyword_list::{keyword_lines, keyword_list};
pub use phrase::Phrase;
pub use route::{CHOICE_PREFIX, Mode, Route, Routing, route, whole_number};
pub use signature::{ChannelSecret, Signature};
