//! The users, groups and rooms that an account has heard from, so that nobody has to hunt for an id.

use std::time::Duration;

use baton_account::Record;
use baton_backend::Backend;
use baton_error::Result;
use baton_line::Chat;
use futures::future::join_all;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

const NAME_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Serialize, sqlx::FromRow, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct KnownChat {
    /// What `deliverTo.to` takes.
    pub id: String,
    pub kind: ChatKind,
    /// To within ten minutes.
    pub heard_at: i64,
    /// Asked of LINE each time, and never stored.
    #[sqlx(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, sqlx::Type, ToSchema)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "text", rename_all = "lowercase")]
pub enum ChatKind {
    Group,
    Room,
    User,
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    pub kind: Option<ChatKind>,
    #[param(format = Int64)]
    pub offset: Option<u32>,
    /// 50 by default.
    #[param(minimum = 1, maximum = 100)]
    pub limit: Option<u32>,
}

/// Groups and rooms first, and of each kind the latest first.
pub async fn list(backend: &Backend, account: &Record, filter: &Filter) -> Result<Vec<KnownChat>> {
    let chats = sqlx::query_as(
        "SELECT chat_id AS id, kind, (extract(epoch FROM heard_at) * 1000)::bigint AS heard_at FROM line_chats chat
         WHERE webhook_id = $1 AND ($2::text IS NULL OR kind = $2) ORDER BY kind, chat.heard_at DESC, chat_id OFFSET $3 LIMIT $4",
    );
    let chats = chats.bind(&account.webhook_id).bind(filter.kind).bind(i64::from(filter.offset.unwrap_or(0)));
    Ok(chats.bind(baton_text::page_size(filter.limit, 50, 100)?).fetch_all(&backend.db).await?)
}

/// Adds the names that LINE gives within two seconds.
pub async fn name(backend: &Backend, account: &Record, chats: &mut [KnownChat]) {
    let account = account.account();
    let line = &account.line(backend);
    let names = chats.iter_mut().map(|chat| async move {
        chat.name = match chat.kind {
            ChatKind::User => line.user_name(&chat.id).await.ok(),
            ChatKind::Group => line.group_name(&chat.id).await.ok(),
            ChatKind::Room => None,
        };
    });
    tokio::time::timeout(NAME_TIMEOUT, join_all(names)).await.ok();
}

impl ChatKind {
    pub(crate) fn of(chat: &Chat) -> Option<Self> {
        match chat {
            Chat::User(_) => Some(Self::User),
            Chat::Group(_) => Some(Self::Group),
            Chat::Room(_) => Some(Self::Room),
            Chat::Unknown => None,
        }
    }
}
