//! The routes for LINE accounts.

use crate::frame::Routes;

pub fn routes() -> Routes {
    Routes::new()
}
