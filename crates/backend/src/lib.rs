//! The servers and clients that the worker and the scheduler stand on. Features take a [`Backend`] to do their I/O.

use std::ops::Deref;
use std::sync::Arc;

use anyhow::Result;
use baton_cache::Cache;
use baton_config::BackendSettings;
use baton_outbound::Outbound;
use baton_queue::Nats;
use baton_vault::Vault;
use sqlx::PgPool;

/// Cheap to clone.
#[derive(Clone)]
pub struct Backend(Arc<Parts>);

pub struct Parts {
    pub settings: BackendSettings,
    pub db: PgPool,
    pub vault: Vault,
    pub cache: Cache,
    pub nats: Nats,
    /// For URLs that users enter.
    pub outbound: Outbound,
    /// For URLs in the operator's settings.
    pub trusted: Outbound,
}

impl Backend {
    /// Waits for PostgreSQL and NATS.
    pub async fn connect(settings: &BackendSettings) -> Result<Self> {
        let (db, cache, nats) = tokio::try_join!(
            baton_database::connect(&settings.database),
            Cache::connect(&settings.redis),
            Nats::connect(&settings.nats),
        )?;
        let (outbound, trusted) = (Outbound::new(&settings.outbound)?, Outbound::trusted()?);
        let vault = Vault::new(&settings.encryption);
        Ok(Self(Arc::new(Parts { settings: settings.clone(), db, vault, cache, nats, outbound, trusted })))
    }

    /// Whether every server answers.
    pub async fn check(self) -> Result<()> {
        self.nats.check()?;
        tokio::try_join!(baton_database::ping(&self.db), self.cache.ping())?;
        Ok(())
    }
}

impl Deref for Backend {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}
