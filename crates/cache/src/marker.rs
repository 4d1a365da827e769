//! `baton:marker:{partition}`: tells a key that was deleted on purpose from one that a flush took.
//!
//! The marker says `whole` only if nothing was flushed since the partition's owner began to restore its keys.

use anyhow::Result;
use fred::prelude::KeysInterface;
use fred::types::SetOptions;

use crate::Cache;

impl Cache {
    pub async fn has_marker(&self, partition: u8) -> Result<bool> {
        let marker: Option<String> = self.client()?.get(self.marker_key(partition)).await?;
        Ok(marker.is_some_and(|marker| marker == "whole"))
    }

    pub async fn begin_restoring(&self, partition: u8) -> Result<()> {
        Ok(self.client()?.set(self.marker_key(partition), "restoring", None, Some(SetOptions::NX), false).await?)
    }

    pub async fn finish_restoring(&self, partition: u8) -> Result<()> {
        Ok(self.client()?.set(self.marker_key(partition), "whole", None, Some(SetOptions::XX), false).await?)
    }

    pub(crate) fn marker_key(&self, partition: u8) -> String {
        self.key(format_args!("baton:marker:{partition}"))
    }
}
