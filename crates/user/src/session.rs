//! Logging in with a password.
//!
//! A try is counted before the password is checked, so parallel guesses get no more tries than others. The tight limit
//! is for a name from one address, so that a stranger elsewhere cannot lock its owner out with a few guesses.
//! The counts belong to the password, so whoever forgot theirs and sets another can log in at once.

use std::net::IpAddr;

use baton_error::{Error, Result};
use secrecy::SecretString;
use sqlx::PgPool;

use crate::token::{self, Kind, NewToken};
use crate::{User, password, roster};

const TRIES_FROM_ONE_ADDRESS: i32 = 5;
const TRIES_FROM_ANYWHERE: i32 = 50;
const WINDOW_MINUTES: i32 = 15;
const LIFE_DAYS: i32 = 30;

pub const DISABLED: &str = "This user is disabled. Ask an admin";

#[derive(sqlx::FromRow)]
struct Login {
    #[sqlx(flatten)]
    user: User,
    password_hash: Option<String>,
}

/// Gives the user and a session token. To log out, [`token::revoke`] it.
pub async fn log_in(db: &PgPool, username: &str, password: &SecretString, from: IpAddr) -> Result<(User, String)> {
    let wrong = || Error::Unauthorized("Wrong username or password".into());
    let username = roster::username(username)?;
    let name = username.to_uppercase();
    let login: Option<Login> = sqlx::query_as(roster::BY_NAME).bind(&username).fetch_optional(db).await?;
    // PostgreSQL may fold more spellings onto one user than the counters do, and each would have tries of its own.
    let login = login.filter(|login| login.user.username.to_uppercase() == name);
    let hash = login.as_ref().and_then(|login| login.password_hash.clone());

    let guessed = format!("{name}\0{}", hash.as_deref().unwrap_or_default());
    let counters = [token::digest(&format!("{from}\0{guessed}")), token::digest(&guessed)];
    count_try(db, &counters[0], TRIES_FROM_ONE_ADDRESS).await?;
    count_try(db, &counters[1], TRIES_FROM_ANYWHERE).await?;
    let is_right = password::verify(password, hash).await?;
    let Login { user, password_hash } = login.filter(|_| is_right).ok_or_else(wrong)?;
    if !user.is_active {
        return Err(Error::Forbidden(DISABLED.into()));
    }
    sqlx::query("DELETE FROM login_tries WHERE digest = ANY($1)").bind(&counters[..]).execute(db).await?;

    // A password that was replaced during the check must not open a session that outlasts the change.
    let mut tx = db.begin().await?;
    let unchanged = sqlx::query("SELECT FROM users WHERE id = $1 AND password_hash = $2 FOR NO KEY UPDATE");
    unchanged.bind(user.id).bind(password_hash).fetch_optional(&mut *tx).await?.ok_or_else(wrong)?;
    let issued = token::issue(&mut tx, user.id, Kind::Session, NewToken::lasting(LIFE_DAYS)).await?;
    tx.commit().await?;
    Ok((user, issued.token))
}

async fn count_try(db: &PgPool, counter: &[u8], limit: i32) -> Result<()> {
    sqlx::query("DELETE FROM login_tries WHERE resets_at < now()").execute(db).await?;
    let count = sqlx::query_as(
        "INSERT INTO login_tries VALUES ($1, 1, now() + make_interval(mins => $2))
         ON CONFLICT (digest) DO UPDATE SET tries = login_tries.tries + 1
         RETURNING tries, ceil(extract(epoch FROM resets_at - now()) / 60)::integer",
    );
    let (tries, minutes): (i32, i32) = count.bind(counter).bind(WINDOW_MINUTES).fetch_one(db).await?;
    if tries > limit {
        Err(Error::TooMany(format!("Too many wrong passwords. Try again in {minutes} min")))
    } else {
        Ok(())
    }
}
