//! Keeps the states in PostgreSQL, for the partition's next owner and for a flushed Redis.

use anyhow::Result;
use baton_backend::Backend;
use baton_lease::Lease;
use baton_vault::Place;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::PgConnection;
use uuid::Uuid;

use crate::{Previous, Reason, Session, State};

/// Redis has the exact time of the last activity. PostgreSQL's is needed only if that is lost too.
const ACTIVITY_GRAIN_MILLIS: i64 = 10_000;

pub struct Stored<T> {
    pub webhook_id: String,
    pub user_id: String,
    pub value: T,
}

/// One conversation's change, which commits whole or not at all.
pub struct Change<'a> {
    pub webhook_id: &'a str,
    pub user_id: &'a str,
    /// The LINE event that caused it, if one did.
    pub event_id: Option<&'a str>,
    pub before: &'a State,
    pub after: &'a State,
    pub ended: &'a [(Session, Reason)],
    pub now: i64,
}

impl Change<'_> {
    pub fn is_worth_saving(&self) -> bool {
        let coarse = |session: &Session| Session {
            last_activity: session.last_activity / ACTIVITY_GRAIN_MILLIS,
            ..session.clone()
        };
        !self.ended.is_empty()
            || self.before.offer() != self.after.offer()
            || self.before.session().map(coarse) != self.after.session().map(coarse)
    }

    /// An end does even if it owes nothing, since `agent_mode` is still to be deleted.
    pub fn uses_outbox(&self, owed: &[impl Serialize]) -> bool {
        !(owed.is_empty() && self.ended.is_empty())
    }

    /// Saves the change with what it `owed`, which stays until [`settle`] is called with `id`. Safe to repeat.
    pub async fn save(&self, backend: &Backend, lease: &Lease, id: Uuid, owed: &[impl Serialize]) -> Result<()> {
        let mut transaction = lease.begin(&backend.db).await?;
        let partition = i16::from(lease.partition);
        for (session, reason) in self.ended {
            self.write_session(&mut transaction, partition, session, Some(*reason)).await?;
        }
        if let Some(session) = self.after.session() {
            self.write_session(&mut transaction, partition, session, None).await?;
        }
        if self.before.offer() != self.after.offer() {
            let withdraw = sqlx::query("DELETE FROM handoff_offers WHERE webhook_id = $1 AND user_id = $2");
            withdraw.bind(self.webhook_id).bind(self.user_id).execute(&mut *transaction).await?;
            if let Some(offer) = self.after.offer() {
                let insert = "INSERT INTO handoff_offers (id, webhook_id, partition, user_id, offer) VALUES ($1, $2, $3, $4, $5)";
                let sealed = backend.vault.seal_json(&Place::new(OFFER, offer.id), offer);
                self.insert(&mut transaction, insert, offer.id, partition, sealed).await?;
            }
        }
        if self.uses_outbox(owed) {
            let insert = "INSERT INTO handoff_outbox (id, webhook_id, partition, user_id, owed) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING";
            self.insert(&mut transaction, insert, id, partition, backend.vault.seal_json(&Place::new(OWED, id), &owed))
                .await?;
        }
        Ok(transaction.commit().await?)
    }

    async fn insert(
        &self,
        db: &mut PgConnection,
        sql: &'static str,
        id: Uuid,
        partition: i16,
        sealed: Vec<u8>,
    ) -> Result<()> {
        sqlx::query(sql)
            .bind(id)
            .bind(self.webhook_id)
            .bind(partition)
            .bind(self.user_id)
            .bind(sealed)
            .execute(db)
            .await?;
        Ok(())
    }

    async fn write_session(
        &self,
        db: &mut PgConnection,
        partition: i16,
        session: &Session,
        reason: Option<Reason>,
    ) -> Result<()> {
        sqlx::query(
            "INSERT INTO handoffs (id, webhook_id, partition, line_oa_id, user_id, origin, team_id, conversation_id,
               started_at, last_activity, answered, warned, last_reply_id, ended_at, end_reason, started_by, ended_by)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
             ON CONFLICT (id) DO UPDATE SET conversation_id = $8, last_activity = $10, answered = $11, warned = $12,
               last_reply_id = $13, ended_at = $14, end_reason = $15, ended_by = $17",
        )
        .bind(session.id)
        .bind(self.webhook_id)
        .bind(partition)
        .bind(session.line_oa_id)
        .bind(self.user_id)
        .bind(session.origin)
        .bind(session.team_id)
        .bind(session.conversation_id)
        .bind(session.started_at)
        .bind(session.last_activity)
        .bind(session.answered)
        .bind(session.warned)
        .bind(session.last_reply_id)
        .bind(reason.map(|_| self.now))
        .bind(reason)
        .bind(self.event_id)
        .bind(reason.and(self.event_id))
        .execute(db)
        .await?;
        Ok(())
    }
}

const OFFER: &str = "handoff_offers.offer";
const OWED: &str = "handoff_outbox.owed";

/// Every conversation of the partition that is not simply with the bot.
pub async fn states(backend: &Backend, partition: u8) -> Result<Vec<Stored<State>>> {
    #[derive(sqlx::FromRow)]
    struct Row {
        webhook_id: String,
        user_id: String,
        #[sqlx(flatten)]
        session: Session,
    }

    let sessions = sqlx::query_as("SELECT * FROM handoffs WHERE partition = $1 AND ended_at IS NULL");
    let sessions: Vec<Row> = sessions.bind(i16::from(partition)).fetch_all(&backend.db).await?;
    let sessions = sessions.into_iter().map(|row| Stored {
        webhook_id: row.webhook_id,
        user_id: row.user_id,
        value: State::Agent(row.session),
    });
    let offers = "SELECT id, webhook_id, user_id, offer FROM handoff_offers WHERE partition = $1";
    let offers = open_all(backend, offers, OFFER, partition, |_, offer| State::Choosing(offer)).await?;
    Ok(sessions.chain(offers).collect())
}

/// What the partition's last owner still owed, oldest first.
pub async fn owed<T: DeserializeOwned>(backend: &Backend, partition: u8) -> Result<Vec<Stored<(Uuid, Vec<T>)>>> {
    let owed = "SELECT id, webhook_id, user_id, owed FROM handoff_outbox WHERE partition = $1 ORDER BY id";
    open_all(backend, owed, OWED, partition, |id, owed| (id, owed)).await
}

pub async fn settle(backend: &Backend, ids: &[Uuid]) -> Result<()> {
    sqlx::query("DELETE FROM handoff_outbox WHERE id = ANY($1)")
        .persistent(false)
        .bind(ids)
        .execute(&backend.db)
        .await?;
    Ok(())
}

pub async fn previous(backend: &Backend, webhook_id: &str, user_id: &str) -> Result<Option<Previous>> {
    let previous = sqlx::query_as(
        "SELECT CASE WHEN end_reason IN ('timeout', 'unanswered') THEN started_at ELSE ended_at END AS seen_until, last_reply_id
         FROM handoffs WHERE user_id = $1 AND webhook_id = $2 AND ended_at IS NOT NULL
         ORDER BY started_at DESC LIMIT 1",
    );
    Ok(previous.bind(user_id).bind(webhook_id).fetch_optional(&backend.db).await?)
}

/// Whether `session_id`, as an `agent_mode` hash has it, is a session that is over.
pub async fn has_ended(backend: &Backend, session_id: &str) -> Result<bool> {
    let ended = sqlx::query_scalar("SELECT EXISTS (SELECT FROM handoffs WHERE id = $1 AND ended_at IS NOT NULL)");
    Ok(ended.bind(session_id.parse::<Uuid>().ok()).fetch_one(&backend.db).await?)
}

/// Whether this event has started or ended one of the user's sessions.
pub async fn has_obeyed(backend: &Backend, webhook_id: &str, user_id: &str, event_id: &str) -> Result<bool> {
    let obeyed = sqlx::query_scalar(
        "SELECT EXISTS (SELECT FROM handoffs WHERE user_id = $1 AND webhook_id = $2 AND $3 IN (started_by, ended_by))",
    );
    Ok(obeyed.bind(user_id).bind(webhook_id).bind(event_id).fetch_one(&backend.db).await?)
}

/// Removes a user's past sessions, and what they owed.
pub async fn erase(backend: &Backend, lease: &Lease, webhook_id: &str, user_id: &str) -> Result<()> {
    let mut transaction = lease.begin(&backend.db).await?;
    let erase = sqlx::query(
        "WITH owed AS (DELETE FROM handoff_outbox WHERE webhook_id = $1 AND user_id = $2)
         DELETE FROM handoffs WHERE webhook_id = $1 AND user_id = $2 AND ended_at IS NOT NULL",
    );
    erase.persistent(false).bind(webhook_id).bind(user_id).execute(&mut *transaction).await?;
    Ok(transaction.commit().await?)
}

async fn open_all<Sealed: DeserializeOwned, T>(
    backend: &Backend,
    sql: &'static str,
    column: &str,
    partition: u8,
    value: impl Fn(Uuid, Sealed) -> T,
) -> Result<Vec<Stored<T>>> {
    let rows: Vec<(Uuid, String, String, Vec<u8>)> =
        sqlx::query_as(sql).bind(i16::from(partition)).fetch_all(&backend.db).await?;
    let open = |(id, webhook_id, user_id, sealed): (_, _, _, Vec<u8>)| {
        let opened = backend.vault.open_json(&Place::new(column, id), &sealed);
        let opened = opened.inspect_err(|error| tracing::error!("skipping a row: {error}")).ok()?;
        Some(Stored { webhook_id, user_id, value: value(id, opened) })
    };
    Ok(rows.into_iter().filter_map(open).collect())
}
