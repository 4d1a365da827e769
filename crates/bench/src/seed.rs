//! Large data sets, written straight into the database.

use baton_config::EncryptionSettings;
use baton_kit::{ENCRYPTION_KEY, Stack};
use baton_vault::{Place, Vault};
use chrono::{DurationRound, TimeDelta, Utc};
use uuid::Uuid;

const PER_USER: u32 = 50;
const INSTRUCTIONS: &str = "Write the morning briefing for the shop's staff: yesterday's sales, today's bookings, \
    stock that is running low, and one tip. Keep it under 150 words, and end with the weather.";

/// Daily automations of new users. Those that are due lie evenly over the users and the table, and the rest are hours away.
pub async fn automations(stack: &Stack, due: u32, total: u32) {
    let (vault, minute) = (vault(), Utc::now().duration_trunc(TimeDelta::minutes(1)).unwrap());
    let users = Vec::from_iter((0..total.div_ceil(PER_USER)).map(|_| Uuid::new_v4()));
    let insert = sqlx::query("INSERT INTO users (id, username, is_admin) SELECT id, id, false FROM unnest($1) AS id");
    insert.bind(&users).execute(&stack.db).await.unwrap();

    for numbers in Vec::from_iter(0..total).chunks(10_000) {
        let rows = numbers.iter().map(|&number| {
            let id = Uuid::new_v4();
            let is_due = u64::from(number) * u64::from(due) % u64::from(total) < u64::from(due);
            let next = minute + TimeDelta::minutes(if is_due { 0 } else { fastrand::i64(120..1380) });
            let name = vault.seal(&Place::new("automation_texts.name", id), format!("Briefing {number}"));
            let instructions = vault.seal(&Place::new("automation_texts.instructions", id), INSTRUCTIONS);
            (id, users[(number / PER_USER) as usize], next, name, instructions)
        });
        let (ids, users, nexts, names, instructions): (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = rows.collect();
        let insert = sqlx::query(
            "WITH texts AS (INSERT INTO automation_texts (id, name, instructions) SELECT * FROM unnest($1, $4, $5))
             INSERT INTO automations (id, user_id, next_run_at, target, notify, overlap, triggers)
             SELECT *, 'chat', 'app', 'allow', jsonb_build_array(jsonb_build_object(
                 'kind', 'daily', 'hour', extract(hour FROM next), 'minute', extract(minute FROM next)))
             FROM unnest($1, $2, $3) AS seeds (id, user_id, next)",
        );
        insert.bind(ids).bind(users).bind(nexts).bind(names).bind(instructions).execute(&stack.db).await.unwrap();
    }
}

/// Leaves the tables as a database that has been running for a while would have them.
pub async fn settle(stack: &Stack) {
    for statement in ["VACUUM ANALYZE", "CHECKPOINT"] {
        sqlx::query(statement).execute(&stack.db).await.unwrap();
    }
}

/// A value that Baton encrypted. Copying it spares a benchmark from knowing its format.
pub struct Specimen {
    column: &'static str,
    plain: Vec<u8>,
}

impl Specimen {
    /// From the first row of `table.column`.
    pub async fn of(stack: &Stack, column: &'static str) -> Self {
        let (table, _) = column.split_once('.').unwrap();
        let first = sqlx::query_as(sqlx::AssertSqlSafe(format!("SELECT id, {column}::bytea FROM {table} LIMIT 1")));
        let first = first.fetch_optional(&stack.db);
        let (id, sealed): (Uuid, Vec<u8>) = first.await.unwrap().unwrap_or_else(|| panic!("{table} is empty"));
        Self { column, plain: vault().open(&Place::new(column, id), &sealed).unwrap() }
    }

    /// `insert` reads `count` rows from `copies`: a new `id`, the value `sealed` for it, and a `number` from 1.
    pub async fn copy(&self, stack: &Stack, count: u32, insert: &str) {
        let (vault, ids) = (vault(), Vec::from_iter((0..count).map(|_| Uuid::now_v7())));
        let sealed = Vec::from_iter(ids.iter().map(|id| vault.seal(&Place::new(self.column, id), &self.plain)));
        let copies = "WITH copies AS (SELECT * FROM unnest($1, $2) WITH ORDINALITY AS copy (id, sealed, number))";
        let insert = sqlx::query(sqlx::AssertSqlSafe(format!("{copies} {insert}")));
        insert.bind(ids).bind(sealed).execute(&stack.db).await.unwrap();
    }
}

fn vault() -> Vault {
    Vault::new(&EncryptionSettings { encryption_key: ENCRYPTION_KEY.parse().unwrap() })
}
