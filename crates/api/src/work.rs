//! The routes for Work.

use crate::frame::Routes;

pub fn routes() -> Routes {
    Routes::new()
}
