//! What an account has, for checking Baton's settings against it.

use serde::Deserialize;

use crate::client::Payload;
use crate::{Desk, Error};

#[derive(Deserialize)]
pub struct Named {
    pub id: i64,
    pub name: String,
    /// For an inbox, such as `Channel::Line`.
    pub channel_type: Option<String>,
}

impl Desk<'_> {
    pub async fn inboxes(&self) -> Result<Vec<Named>, Error> {
        Ok(self.get::<Payload<_>>("inboxes", &[]).await?.payload)
    }

    pub async fn teams(&self) -> Result<Vec<Named>, Error> {
        self.get("teams", &[]).await
    }
}
