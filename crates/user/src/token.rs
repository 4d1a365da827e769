//! Tokens: 32 random bytes behind a prefix, shown once and stored as SHA-256.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use baton_error::{Error, Result};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sqlx::{PgConnection, PgPool};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Scope, User, roster};

const LIVE_API_TOKENS: i64 = 25;
/// For each user and kind. Past it, those that no longer work go first, and then the oldest.
const KEPT: i64 = 100;
const NAME_LIMIT: usize = 100;
const LONGEST_LIFE_DAYS: i32 = 3650;

/// A user who has shown a token that works.
#[derive(Clone, sqlx::FromRow)]
pub struct Credential {
    #[sqlx(flatten)]
    pub user: User,
    pub token_id: Uuid,
    pub kind: Kind,
    pub scopes: Vec<Scope>,
}

#[derive(Clone, Copy, PartialEq, sqlx::Type)]
#[sqlx(type_name = "token_kind", rename_all = "snake_case")]
pub enum Kind {
    Api,
    Session,
    PasswordLink,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewToken {
    pub name: String,
    #[serde(default)]
    pub scopes: Vec<Scope>,
    pub expires_in_days: Option<i32>,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedToken {
    pub token: String,
    pub record: TokenRecord,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
#[serde(rename_all = "camelCase")]
pub struct TokenRecord {
    pub id: Uuid,
    pub name: String,
    pub token_prefix: String,
    pub scopes: Vec<Scope>,
    pub created_at: DateTime<Utc>,
    pub expires_at: Option<DateTime<Utc>>,
    /// To the minute.
    pub last_used_at: Option<DateTime<Utc>>,
    pub revoked_at: Option<DateTime<Utc>>,
}

/// Who holds this API or session token. The user may be a disabled one.
pub async fn authenticate(db: &PgPool, token: &str) -> Result<Option<Credential>> {
    if ![Kind::Api, Kind::Session].iter().any(|kind| token.starts_with(kind.prefix())) {
        return Ok(None);
    }
    let credential = sqlx::query_as(
        "WITH found AS (
             SELECT * FROM tokens WHERE digest = $1 AND revoked_at IS NULL AND coalesce(expires_at > now(), true)
         ), used AS (
             UPDATE tokens SET last_used_at = now()
             WHERE id = (SELECT id FROM found) AND coalesce(last_used_at < now() - interval '1 minute', true)
         )
         SELECT users.*, found.id AS token_id, kind, scopes FROM found JOIN users ON users.id = user_id",
    );
    Ok(credential.bind(digest(token)).fetch_optional(db).await?)
}

pub async fn create(db: &PgPool, user: &User, mut new: NewToken) -> Result<IssuedToken> {
    new.name = baton_text::required("name", &new.name, NAME_LIMIT)?.into();
    new.scopes.sort();
    new.scopes.dedup();
    if new.expires_in_days.is_some_and(|days| !(1..=LONGEST_LIFE_DAYS).contains(&days)) {
        return Err(Error::invalid("expiresInDays", format!("must be from 1 to {LONGEST_LIFE_DAYS}")));
    }
    if new.scopes.contains(&Scope::Admin) && !user.is_admin {
        return Err(Error::Forbidden("Only an admin can make a token with the admin scope".into()));
    }
    let mut tx = db.begin().await?;
    roster::lock(&mut tx, user.id).await?;
    let live = sqlx::query_scalar::<_, i64>(
        "SELECT count(*) FROM tokens
         WHERE user_id = $1 AND kind = 'api' AND revoked_at IS NULL AND coalesce(expires_at > now(), true)",
    );
    if live.bind(user.id).fetch_one(&mut *tx).await? >= LIVE_API_TOKENS {
        return Err(Error::Conflict(format!("A user can have {LIVE_API_TOKENS} tokens. Revoke one first")));
    }
    let issued = issue(&mut tx, user.id, Kind::Api, new).await?;
    tx.commit().await?;
    Ok(issued)
}

pub async fn list(db: &PgPool, user: &User) -> Result<Vec<TokenRecord>> {
    let tokens = sqlx::query_as("SELECT * FROM tokens WHERE user_id = $1 AND kind = 'api' ORDER BY created_at DESC");
    Ok(tokens.bind(user.id).fetch_all(db).await?)
}

pub async fn revoke(db: &PgPool, user: &User, id: Uuid) -> Result<()> {
    let revoke = sqlx::query(
        "UPDATE tokens SET revoked_at = coalesce(revoked_at, now()) WHERE id = $1 AND user_id = $2 RETURNING id",
    );
    revoke.bind(id).bind(user.id).fetch_optional(db).await?.map(drop).ok_or(Error::NotFound("Token"))
}

pub(crate) async fn issue(db: &mut PgConnection, user_id: Uuid, kind: Kind, new: NewToken) -> Result<IssuedToken> {
    let token = format!("{}{}", kind.prefix(), BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()));
    let record = sqlx::query_as(
        "WITH pruned AS (
             DELETE FROM tokens WHERE id IN (
                 SELECT id FROM tokens WHERE user_id = $2 AND kind = $3
                 ORDER BY revoked_at IS NULL AND coalesce(expires_at > now(), true) DESC, created_at DESC OFFSET $9 - 1)
         )
         INSERT INTO tokens (id, user_id, kind, digest, token_prefix, name, scopes, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, now() + make_interval(days => $8)) RETURNING *",
    )
    .bind(Uuid::new_v4())
    .bind(user_id)
    .bind(kind)
    .bind(digest(&token))
    .bind(&token[..12])
    .bind(new.name)
    .bind(new.scopes)
    .bind(new.expires_in_days)
    .bind(KEPT)
    .fetch_one(db)
    .await?;
    Ok(IssuedToken { token, record })
}

pub(crate) fn digest(text: &str) -> Vec<u8> {
    Sha256::digest(text).to_vec()
}

impl NewToken {
    pub(crate) fn lasting(days: i32) -> Self {
        Self { expires_in_days: Some(days), ..Self::default() }
    }
}

impl Kind {
    fn prefix(self) -> &'static str {
        match self {
            Self::Api => "lwk_",
            Self::Session => "lws_",
            Self::PasswordLink => "lwp_",
        }
    }
}
