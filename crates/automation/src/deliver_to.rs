//! The LINE chat that an automation's answers are pushed to.

use baton_account::{Record, manage};
use baton_backend::Backend;
use baton_error::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeliverTo {
    pub line_oa_id: i64,
    /// The id of a user, a group or a room, as the account's list of chats gives it.
    pub to: String,
}

impl DeliverTo {
    pub(crate) fn read(fields: &Value) -> Result<Option<Self>> {
        if fields.is_null() {
            return Ok(None);
        }
        let line_oa_id = account_id(&fields["lineOaId"]).ok_or_else(unknown_account)?;
        let to =
            fields["to"].as_str().map(str::trim).filter(|to| baton_line::is_id(to) && to.starts_with(['U', 'C', 'R']));
        let problem = "must be the id of a LINE user, group or room, which starts with U, C or R";
        Ok(Some(Self { line_oa_id, to: to.ok_or_else(|| Error::invalid("deliverTo.to", problem))?.into() }))
    }

    pub(crate) async fn check(&self, backend: &Backend, user_id: Uuid) -> Result<()> {
        usable_account(backend, user_id, self.line_oa_id).await?.map(drop).ok_or_else(unknown_account)
    }
}

/// `None` if there is no such account, or the user may not use it.
pub(crate) async fn usable_account(backend: &Backend, user_id: Uuid, line_oa_id: i64) -> Result<Option<Record>> {
    match manage::get(backend, &baton_user::roster::get(&backend.db, user_id).await?, line_oa_id).await {
        Err(Error::NotFound(_)) => Ok(None),
        account => account.map(Some),
    }
}

/// A `lineOaId` is long enough that people paste it between quotes.
pub(crate) fn account_id(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn unknown_account() -> Error {
    Error::invalid("deliverTo.lineOaId", "names none of your LINE accounts")
}
