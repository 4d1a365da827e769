//! Adding, changing and deleting users. These are an admin's to call.

use baton_error::{Error, Result};
use icu_normalizer::ComposingNormalizer;
use secrecy::SecretString;
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgPool};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{User, password};

pub(crate) const BY_NAME: &str = r#"SELECT * FROM users WHERE lower(username) COLLATE "C" = lower($1)"#;
const USERNAME_LIMIT: usize = 100;
const EMAIL_LIMIT: usize = 254;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Admin,
    #[default]
    User,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = UserStatus)]
pub enum Status {
    Active,
    Disabled,
}

#[derive(Default, Deserialize, ToSchema)]
pub struct NewUser {
    pub username: String,
    #[serde(default)]
    pub role: Role,
    pub email: Option<String>,
    #[schema(value_type = Option<String>)]
    pub password: Option<SecretString>,
}

/// What is left out stays as it is. A blank `email` removes it.
#[derive(Deserialize, ToSchema)]
pub struct UserChange {
    pub role: Option<Role>,
    pub status: Option<Status>,
    pub email: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Filter {
    /// Only names that start with this, in any case.
    pub search: Option<String>,
    /// The last `username` of the page before.
    pub after: Option<String>,
    /// 100 by default.
    #[param(minimum = 1, maximum = 1000)]
    pub limit: Option<i64>,
}

pub async fn add(db: &PgPool, new: NewUser) -> Result<User> {
    let username = username(&new.username)?;
    if username.contains(char::is_control) {
        return Err(Error::invalid("username", "must be one line of text"));
    }
    let email = email(new.email.as_deref())?;
    let hash = match &new.password {
        Some(password) => Some(password::hash(password).await?),
        None => None,
    };
    let insert = sqlx::query_as(
        "INSERT INTO users (id, username, is_admin, email, password_hash) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT DO NOTHING RETURNING *",
    );
    let insert = insert.bind(Uuid::new_v4()).bind(&username).bind(new.role == Role::Admin).bind(email).bind(hash);
    insert.fetch_optional(db).await?.ok_or_else(|| Error::Conflict(format!("There is already a user named {username}")))
}

/// By name. A page is one range of the index, however many users there are.
pub async fn list(db: &PgPool, Filter { search, after, limit }: Filter) -> Result<Vec<User>> {
    let start = composed(baton_text::trim(search.as_deref().unwrap_or_default()));
    let users = sqlx::query_as(
        r#"SELECT * FROM users
           WHERE lower(username) COLLATE "C" BETWEEN lower($1) AND lower($1) || $2
               AND lower(username) COLLATE "C" > lower($3)
           ORDER BY lower(username) COLLATE "C" LIMIT $4"#,
    );
    let users = users.bind(start).bind(char::MAX.to_string()).bind(after.unwrap_or_default());
    Ok(users.bind(baton_text::page_size(limit, 100, 1000)?).fetch_all(db).await?)
}

pub async fn get(db: &PgPool, id: Uuid) -> Result<User> {
    let user = sqlx::query_as("SELECT * FROM users WHERE id = $1").bind(id);
    user.fetch_optional(db).await?.ok_or(Error::NotFound("User"))
}

pub async fn named(db: &PgPool, name: &str) -> Result<User> {
    sqlx::query_as(BY_NAME).bind(username(name)?).fetch_optional(db).await?.ok_or(Error::NotFound("User"))
}

pub async fn change(db: &PgPool, id: Uuid, change: UserChange) -> Result<User> {
    let email = email(change.email.as_deref())?;
    let mut tx = db.begin().await?;
    if change.role == Some(Role::User) || change.status == Some(Status::Disabled) {
        ensure_not_last_admin(&mut tx, id).await?;
    }
    let user = sqlx::query_as(
        "UPDATE users SET is_admin = coalesce($2, is_admin), is_active = coalesce($3, is_active),
             email = CASE WHEN $4 THEN $5 ELSE email END, updated_at = now()
         WHERE id = $1 RETURNING *",
    )
    .bind(id)
    .bind(change.role.map(|role| role == Role::Admin))
    .bind(change.status.map(|status| status == Status::Active))
    .bind(change.email.is_some())
    .bind(email)
    .fetch_optional(&mut *tx)
    .await?;
    tx.commit().await?;
    user.ok_or(Error::NotFound("User"))
}

/// Deletes the user with all that they own, unless a table's foreign key holds them back.
pub async fn delete(db: &PgPool, id: Uuid) -> Result<()> {
    let mut tx = db.begin().await?;
    ensure_not_last_admin(&mut tx, id).await?;
    match sqlx::query("DELETE FROM users WHERE id = $1").bind(id).execute(&mut *tx).await {
        Ok(done) if done.rows_affected() == 0 => Err(Error::NotFound("User")),
        Ok(_) => Ok(tx.commit().await?),
        // SQLSTATE class 23 is a broken constraint.
        Err(sqlx::Error::Database(error)) if error.code().is_some_and(|code| code.starts_with("23")) => {
            let things = error.table().unwrap_or("things").replace('_', " ");
            Err(Error::Conflict(format!("This user still owns {things}. Delete those first, or disable the user")))
        }
        Err(error) => Err(error.into()),
    }
}

/// Holds the user's row until the transaction ends, so that what they own can be counted against a quota.
pub async fn lock(tx: &mut PgConnection, id: Uuid) -> Result<()> {
    let row = sqlx::query("SELECT FROM users WHERE id = $1 FOR NO KEY UPDATE").bind(id).fetch_optional(tx).await?;
    row.map(drop).ok_or(Error::NotFound("User"))
}

/// The admins stay locked, so that two cannot remove each other at once.
async fn ensure_not_last_admin(tx: &mut PgConnection, id: Uuid) -> Result<()> {
    let admins = sqlx::query_scalar("SELECT id FROM users WHERE is_admin AND is_active ORDER BY id FOR NO KEY UPDATE");
    let admins: Vec<Uuid> = admins.fetch_all(tx).await?;
    if admins == [id] { Err(Error::Conflict("This is the last admin. Make another one first".into())) } else { Ok(()) }
}

pub(crate) fn username(text: &str) -> Result<String> {
    baton_text::required("username", &composed(text), USERNAME_LIMIT).map(Into::into)
}

/// An accent may be typed with its letter or after it, and both must be one name.
fn composed(text: &str) -> String {
    ComposingNormalizer::new_nfc().normalize(text).into()
}

fn email(text: Option<&str>) -> Result<Option<&str>> {
    match baton_text::optional("email", text, EMAIL_LIMIT)? {
        Some(email) if !email.contains('@') => Err(Error::invalid("email", "must be an e-mail address")),
        email => Ok(email),
    }
}
