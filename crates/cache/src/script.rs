//! Lua scripts, which Redis runs atomically.

use anyhow::Result;
use fred::types::scripts::Script;
use fred::types::{FromValue, Value};

use crate::Cache;

/// A script whose digest is worked out once.
macro_rules! lua {
    ($source:expr) => {{
        static SCRIPT: std::sync::LazyLock<fred::types::scripts::Script> =
            std::sync::LazyLock::new(|| fred::types::scripts::Script::from_lua($source));
        &*SCRIPT
    }};
}
pub(crate) use lua;

impl Cache {
    pub(crate) async fn run<T: FromValue>(&self, script: &Script, keys: Vec<String>, args: Vec<Value>) -> Result<T> {
        Ok(script.evalsha_with_reload(self.client()?, keys, args).await?)
    }
}
