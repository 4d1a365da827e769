//! Passwords: hashed with Argon2id, and set through a link that works once.

use argon2::password_hash::phc::PasswordHash;
use baton_error::{Error, Result};
use icu_normalizer::ComposingNormalizer;
use secrecy::{ExposeSecret, SecretString};
use serde::Serialize;
use sqlx::PgPool;
use url::Url;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::hasher::{self, Hasher};
use crate::token::{self, Kind, NewToken};
use crate::{User, roster};

const SHORTEST: usize = 8;
const LONGEST: usize = 256;
const LINK_LIFE_DAYS: i32 = 3;

#[derive(Serialize, ToSchema)]
pub struct PasswordLink {
    pub token: String,
    /// The console's page for it; only the path if `PUBLIC_URL` is not set.
    pub url: String,
}

/// Makes a link for setting the user's password. Their earlier links stop working.
pub async fn link(db: &PgPool, user_id: Uuid, public_url: Option<&Url>) -> Result<PasswordLink> {
    let mut tx = db.begin().await?;
    roster::lock(&mut tx, user_id).await?;
    let earlier = sqlx::query("DELETE FROM tokens WHERE user_id = $1 AND kind = 'password_link'");
    earlier.bind(user_id).execute(&mut *tx).await?;
    let token = token::issue(&mut tx, user_id, Kind::PasswordLink, NewToken::lasting(LINK_LIFE_DAYS)).await?.token;
    tx.commit().await?;
    let base = public_url.map_or("", |url| url.as_str().trim_end_matches('/'));
    Ok(PasswordLink { url: format!("{base}/password?token={token}"), token })
}

/// Spends the link, and signs the user out everywhere. A password that is refused leaves the link as it was.
pub async fn set(db: &PgPool, link_token: &str, password: &SecretString) -> Result<User> {
    let refusal = || Error::Unauthorized("This link has expired or was used. Ask an admin for a new one".into());
    let digest = token::digest(link_token.trim());
    // Looked up first, so that a stranger cannot make the server hash.
    let owner = sqlx::query_scalar::<_, Uuid>(
        "SELECT user_id FROM tokens WHERE digest = $1 AND kind = 'password_link' AND expires_at > now()",
    );
    let user_id = owner.bind(&digest).fetch_optional(db).await?.ok_or_else(refusal)?;
    let hash = hash(password).await?;

    // The user's row is taken first, as a login takes it, so the second statement sees every session.
    let mut tx = db.begin().await?;
    let user = sqlx::query_as("UPDATE users SET password_hash = $2, updated_at = now() WHERE id = $1 RETURNING *");
    let user = user.bind(user_id).bind(hash).fetch_optional(&mut *tx).await?.ok_or_else(refusal)?;
    let spent = sqlx::query_scalar::<_, Kind>(
        "DELETE FROM tokens WHERE user_id = $1 AND (kind = 'session' OR digest = $2) RETURNING kind",
    );
    if !spent.bind(user_id).bind(&digest).fetch_all(&mut *tx).await?.contains(&Kind::PasswordLink) {
        return Err(refusal());
    }
    tx.commit().await?;
    Ok(user)
}

pub(crate) async fn hash(password: &SecretString) -> Result<String> {
    if !(SHORTEST..=LONGEST).contains(&password.expose_secret().chars().count()) {
        return Err(Error::invalid("password", format!("must be from {SHORTEST} to {LONGEST} characters long")));
    }
    with_hasher(password, Hasher::hash).await
}

/// Takes as long without a hash as with one, so that the time does not tell which names exist.
pub(crate) async fn verify(password: &SecretString, hash: Option<String>) -> Result<bool> {
    with_hasher(password, move |hasher, password| match hash.and_then(|hash| PasswordHash::new(&hash).ok()) {
        Some(hash) => hasher.verify(password, &hash),
        None => std::hint::black_box(hasher.hash(password)).map(|_| false),
    })
    .await
}

/// The password is normalised, since keyboards encode the same letters in different ways.
async fn with_hasher<T: Send + 'static>(
    password: &SecretString,
    work: impl FnOnce(&mut Hasher, &[u8]) -> anyhow::Result<T> + Send + 'static,
) -> Result<T> {
    let typed = baton_text::cut(password.expose_secret(), LONGEST + 1);
    let password = SecretString::from(&*ComposingNormalizer::new_nfkc().normalize(typed));
    Ok(hasher::in_turn(move |hasher| work(hasher, password.expose_secret().as_bytes())).await?)
}
