//! The encrypted columns, which are those of the type `sealed`. Every name in these statements is from the catalogue.

use std::fmt::{self, Display};

use baton_vault::KEY_ID;
use sqlx::{AssertSqlSafe, PgConnection, PgExecutor, PgPool, Result};

const PAGE: usize = 500;

/// Its rows are named by the text of their primary key, as in a value's place.
#[derive(sqlx::FromRow)]
pub struct Column {
    table: String,
    name: String,
    primary_key: String,
    key_type: String,
}

impl Column {
    pub async fn all(db: impl PgExecutor<'_>) -> Result<Vec<Self>> {
        let all = sqlx::query_as(
            r#"SELECT relname::text AS "table", its.attname::text AS name, key.attname::text AS primary_key,
                   format_type(key.atttypid, NULL) AS key_type
               FROM pg_attribute its JOIN pg_class ON pg_class.oid = its.attrelid AND relkind = 'r'
               LEFT JOIN pg_index ON indrelid = its.attrelid AND indisprimary AND indnkeyatts = 1
               LEFT JOIN pg_attribute key ON key.attrelid = indrelid AND key.attnum = indkey[0]
               WHERE its.atttypid = 'sealed'::regtype ORDER BY 1, 2"#,
        );
        all.fetch_all(db).await
    }

    pub async fn uses(&self, db: &mut PgConnection, key_id: &str) -> Result<bool> {
        let uses = format!(r#"SELECT EXISTS (SELECT FROM "{}" WHERE {} = $1)"#, self.table, self.key_id());
        sqlx::query_scalar(AssertSqlSafe(uses)).bind(key_id).fetch_one(db).await
    }

    /// The next rows by the primary key's index, each with its value's size if that is under one of `key_ids`.
    pub async fn page(
        &self,
        db: &PgPool,
        after: Option<&str>,
        key_ids: &[String],
    ) -> Result<Vec<(String, Option<i32>)>> {
        let (Self { table, name, primary_key, key_type }, key_id) = (self, self.key_id());
        let filter = if after.is_some() { format!(r#""{primary_key}" > $1::{key_type}"#) } else { "$1 IS NULL".into() };
        let page = format!(
            r#"SELECT "{primary_key}"::text, CASE WHEN {key_id} = ANY($2) THEN octet_length("{name}") END
               FROM "{table}" its WHERE {filter} ORDER BY its."{primary_key}" LIMIT {PAGE}"#
        );
        sqlx::query_as(AssertSqlSafe(page)).bind(after).bind(key_ids).fetch_all(db).await
    }

    /// It waits for no row, so it can be in no deadlock. `rows` and the answer are in the order of the primary key.
    pub async fn lock(&self, tx: &mut PgConnection, rows: &[&str]) -> Result<Vec<(String, Vec<u8>)>> {
        let (Self { table, name, primary_key, key_type }, span) = (self, self.span());
        let lock = format!(
            r#"SELECT "{primary_key}"::text, "{name}" FROM "{table}" its
               WHERE {span} AND "{primary_key}" = ANY($1::{key_type}[]) AND "{name}" IS NOT NULL
               ORDER BY its."{primary_key}" FOR NO KEY UPDATE SKIP LOCKED"#
        );
        sqlx::query_as(AssertSqlSafe(lock)).bind(rows).fetch_all(tx).await
    }

    pub async fn write(&self, tx: &mut PgConnection, rows: &[String], values: &[Vec<u8>]) -> Result<()> {
        let (Self { table, name, primary_key, key_type }, span) = (self, self.span());
        let write = format!(
            r#"UPDATE "{table}" its SET "{name}" = new.value FROM unnest($1, $2) AS new (key, value)
               WHERE {span} AND its."{primary_key}" = new.key::{key_type}"#
        );
        sqlx::query(AssertSqlSafe(write)).bind(rows).bind(values).execute(tx).await.map(drop)
    }

    /// From the first row of `$1` to its last. Given only the list, the planner may scan the table for every batch.
    fn span(&self) -> String {
        let Self { primary_key, key_type, .. } = self;
        format!(r#"its."{primary_key}" BETWEEN $1[1]::{key_type} AND $1[cardinality($1)]::{key_type}"#)
    }

    fn key_id(&self) -> String {
        format!(r#"encode(substring("{}" FROM {} FOR {}), 'hex')"#, self.name, KEY_ID.start + 1, KEY_ID.len())
    }
}

impl Display for Column {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.table, self.name)
    }
}
