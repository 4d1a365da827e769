//! Redis, NATS and PostgreSQL that ask for TLS and a password.

use baton_kit::{Port, Server, Stack, StackBuilder, Storage};
use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};

use crate::authority::Authority;

/// `baton` is the kit's own way in. Baton itself comes as `shop`, who owns a database and is no superuser.
const POSTGRES_ACCESS: &str = "host all baton 127.0.0.1/32 trust\nhostssl shop shop 127.0.0.1/32 scram-sha-256\n";

pub struct Guarded {
    pub authority: Authority,
    pub redis: Server,
    pub nats: Server,
    pub postgres: Server,
    redis_tls: Port,
}

impl Guarded {
    pub async fn start(password: &str) -> Self {
        let (authority, storage, redis_tls) = (Authority::new("ours"), Storage::temporary(), Port::reserve());
        let (certificate, key, port) = (authority.certificate(), authority.key(), redis_tls.number().to_string());
        let access = storage.root().join("pg_hba.conf").display().to_string();
        std::fs::write(&access, POSTGRES_ACCESS).unwrap();

        let redis = options(&[
            ["--requirepass", password],
            ["--tls-port", &port],
            ["--tls-cert-file", &certificate],
            ["--tls-key-file", &key],
            ["--tls-auth-clients", "no"],
        ]);
        let nats =
            options(&[["--user", "shop"], ["--pass", password], ["--tlscert", &certificate], ["--tlskey", &key]]);
        let postgres = [("ssl", "on"), ("ssl_cert_file", &certificate), ("ssl_key_file", &key), ("hba_file", &access)];
        let redis = Server::redis(&storage, &redis);
        let nats = Server::nats(&storage, &[nats, vec!["--tls".into()]].concat());
        let postgres = Server::postgres(&storage, &postgres.map(|(name, value)| format!("--{name}={value}")));
        tokio::join!(redis.start(), nats.start(), postgres.start());

        let mut admin = PgConnection::connect(&postgres.url()).await.unwrap();
        admin.execute(AssertSqlSafe(format!("CREATE USER shop PASSWORD $it${password}$it$"))).await.unwrap();
        admin.execute("CREATE DATABASE shop OWNER shop").await.unwrap();
        Self { authority, redis, nats, postgres, redis_tls }
    }

    pub fn urls(&self, password: &str, host: &str) -> [(&'static str, String); 3] {
        let (redis, nats, postgres) = (self.redis_tls.number(), self.nats.address(), self.postgres.address());
        [
            ("REDIS_URL", format!("rediss://:{password}@{host}:{redis}")),
            ("NATS_URL", format!("tls://shop:{password}@{host}:{}", nats.port())),
            ("DATABASE_URL", format!("postgres://shop:{password}@{host}:{}/shop?sslmode=verify-full", postgres.port())),
        ]
    }

    /// A stack that trusts the CA, and uses these servers in place of its own.
    pub fn stack(&self, password: &str) -> StackBuilder {
        let builder = Stack::builder().env("SSL_CERT_DIR", self.authority.folder());
        self.urls(password, "localhost").into_iter().fold(builder, |builder, (name, url)| builder.env(name, url))
    }
}

fn options(pairs: &[[&str; 2]]) -> Vec<String> {
    pairs.concat().into_iter().map(String::from).collect()
}
