//! The routes for automations.

use crate::frame::Routes;

pub fn routes() -> Routes {
    Routes::new()
}
