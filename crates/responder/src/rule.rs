//! Auto-responses, as their owner keeps them.

use baton_account::{Record, manage};
use baton_backend::Backend;
use baton_error::{Error, Result};
use baton_line::{MAX_KEYWORD_CHARS, Phrase};
use baton_messaging::Line;
use baton_user::User;
use baton_vault::Place;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;
use uuid::Uuid;

const MAX_RULES: i64 = 10_000;
const MAX_BYTES: i64 = 32 << 20;
const MAX_KEYWORDS: usize = 100;
/// Over all of an account's rules. A worker's matcher takes many times as much.
const MAX_KEYWORD_BYTES: i64 = 2 << 20;
/// Five of LINE's largest messages, twice over.
const MAX_MESSAGES_BYTES: usize = 512 << 10;

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = AutoResponseRule)]
pub struct Rule {
    pub keywords: Vec<String>,
    /// One to five of LINE's message objects.
    #[schema(value_type = Vec<Object>)]
    pub messages: Vec<Value>,
}

#[derive(Serialize, ToSchema)]
pub struct AutoResponse {
    pub id: Uuid,
    #[serde(flatten)]
    pub rule: Rule,
}

/// Oldest first.
pub async fn list(backend: &Backend, user: &User, line_oa_id: i64) -> Result<Vec<AutoResponse>> {
    manage::get(backend, user, line_oa_id).await?;
    Ok(load(backend, line_oa_id).await?.into_iter().collect::<anyhow::Result<_>>()?)
}

/// Newest first, and with no `limit` all of them.
pub async fn latest(backend: &Backend, account: &Record, limit: Option<usize>) -> Result<Vec<AutoResponse>> {
    let rows = sqlx::query_as("SELECT id, rule FROM auto_responses WHERE line_oa_id = $1 ORDER BY id DESC LIMIT $2");
    let rows = rows.bind(account.line_oa_id).bind(limit.and_then(|limit| i64::try_from(limit).ok()));
    rows.fetch_all(&backend.db).await?.into_iter().map(|row| Ok(open(backend, row)?)).collect()
}

pub async fn get(backend: &Backend, account: &Record, id: Uuid) -> Result<AutoResponse> {
    let row = sqlx::query_as("SELECT id, rule FROM auto_responses WHERE line_oa_id = $1 AND id = $2");
    let row = row.bind(account.line_oa_id).bind(id).fetch_optional(&backend.db).await?;
    Ok(open(backend, row.ok_or(Error::NotFound("Auto-response"))?)?)
}

/// Replaces the rule with `id`, or adds one.
pub async fn save(
    backend: &Backend,
    user: &User,
    line_oa_id: i64,
    id: Option<Uuid>,
    rule: Rule,
) -> Result<AutoResponse> {
    let account = manage::get(backend, user, line_oa_id).await?.account();
    let rule = rule.checked()?;
    if account.settings.access_token.is_none() {
        return Err(Error::Conflict("The account needs a channelAccessToken before it can answer".into()));
    }
    ask_line(&account.line(backend), &rule.messages).await?;
    let (mut transaction, record) = manage::lock(backend, user, line_oa_id).await?;
    let statement = match id {
        Some(_) => "UPDATE auto_responses SET rule = $3, keyword_bytes = $4 WHERE id = $1 AND line_oa_id = $2",
        None => "INSERT INTO auto_responses (id, line_oa_id, rule, keyword_bytes) VALUES ($1, $2, $3, $4)",
    };
    let id = id.unwrap_or_else(Uuid::now_v7);
    let saved = sqlx::query(statement).bind(id).bind(line_oa_id).bind(backend.vault.seal_json(&place(id), &rule));
    if saved.bind(rule.keyword_bytes()).execute(&mut *transaction).await?.rows_affected() == 0 {
        return Err(Error::NotFound("Auto-response"));
    }
    let totals =
        sqlx::query_as("SELECT count(*), sum(size), sum(keyword_bytes) FROM auto_responses WHERE line_oa_id = $1")
            .bind(line_oa_id);
    let (rules, bytes, keyword_bytes): (i64, i64, i64) = totals.fetch_one(&mut *transaction).await?;
    if rules > MAX_RULES || bytes > MAX_BYTES || keyword_bytes > MAX_KEYWORD_BYTES {
        return Err(Error::Conflict(format!(
            "An account can have {MAX_RULES} auto-responses, of {} MiB in all and with {} MiB of keywords",
            MAX_BYTES >> 20,
            MAX_KEYWORD_BYTES >> 20
        )));
    }
    manage::publish(backend, transaction, record).await?;
    Ok(AutoResponse { id, rule })
}

pub async fn delete(backend: &Backend, user: &User, line_oa_id: i64, id: Uuid) -> Result<()> {
    let (mut transaction, record) = manage::lock(backend, user, line_oa_id).await?;
    let delete = sqlx::query("DELETE FROM auto_responses WHERE id = $1 AND line_oa_id = $2").bind(id).bind(line_oa_id);
    if delete.execute(&mut *transaction).await?.rows_affected() == 0 {
        return Err(Error::NotFound("Auto-response"));
    }
    manage::publish(backend, transaction, record).await
}

/// Only LINE knows all its rules for what is more than a text. If it cannot say, the limits have to do.
async fn ask_line(line: &Line<'_>, messages: &[Value]) -> Result<()> {
    if messages.iter().all(|message| *message == json!({"type": "text", "text": message["text"]})) {
        return Ok(());
    }
    match line.validate(messages).await {
        Err(baton_messaging::Error::Refused { status: 400, message }) => {
            Err(Error::invalid("messages", format!("must be as LINE takes them: {message}")))
        }
        _ => Ok(()),
    }
}

/// A rule that does not open is an error by itself.
pub(crate) async fn load(backend: &Backend, line_oa_id: i64) -> sqlx::Result<Vec<anyhow::Result<AutoResponse>>> {
    let rows = sqlx::query_as("SELECT id, rule FROM auto_responses WHERE line_oa_id = $1 ORDER BY id").bind(line_oa_id);
    Ok(rows.fetch_all(&backend.db).await?.into_iter().map(|row| open(backend, row)).collect())
}

fn open(backend: &Backend, (id, rule): (Uuid, Vec<u8>)) -> anyhow::Result<AutoResponse> {
    Ok(AutoResponse { id, rule: backend.vault.open_json(&place(id), &rule)? })
}

impl Rule {
    fn checked(self) -> Result<Self> {
        let keywords = self
            .keywords
            .iter()
            .filter_map(|keyword| baton_text::optional("keywords", Some(keyword), MAX_KEYWORD_CHARS).transpose());
        let keywords: Vec<String> = keywords.map(|keyword| keyword.map(Into::into)).collect::<Result<_>>()?;
        if !(1..=MAX_KEYWORDS).contains(&keywords.len()) {
            return Err(Error::invalid("keywords", format!("must have 1 to {MAX_KEYWORDS} keywords")));
        }
        baton_messaging::check_messages(&self.messages)?;
        if serde_json::json!(self.messages).to_string().len() > MAX_MESSAGES_BYTES {
            return Err(Error::invalid("messages", format!("must be at most {MAX_MESSAGES_BYTES} bytes of JSON")));
        }
        Ok(Self { keywords, ..self })
    }

    /// As they are matched: folding can make a character ten times as long.
    fn keyword_bytes(&self) -> i32 {
        self.keywords.iter().map(|keyword| Phrase::new(keyword).as_str().len() as i32).sum()
    }
}

fn place(id: Uuid) -> Place {
    Place::new("auto_responses.rule", id)
}
