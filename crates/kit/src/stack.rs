//! A whole Baton: its servers, its binaries and the simulators, wired together and gone on drop.

use std::sync::atomic::{AtomicUsize, Ordering};

use fred::prelude::ClientLike;
use futures::future::join_all;
use sqlx::PgPool;
use sqlx::postgres::PgPoolOptions;

use crate::binary::Settings;
use crate::{Api, Binary, Chatwoot, Line, Model, Output, Port, Replica, Server, Storage};

/// Every test's key, so that a test of rotation can name it as the old one.
pub const ENCRYPTION_KEY: &str = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f";

/// All three binaries are set up, and those that the builder named are running.
pub struct Stack {
    pub gateway: Replica,
    pub worker: Replica,
    pub scheduler: Replica,
    pub line: Line,
    pub chatwoot: Chatwoot,
    pub model: Model,
    pub db: PgPool,
    pub redis: Server,
    pub nats: Server,
    pub postgres: Server,
    pub storage: Storage,
    settings: Settings,
    replicas: AtomicUsize,
}

pub struct StackBuilder {
    binaries: Vec<Binary>,
    settings: Settings,
    storage: Option<Storage>,
    ports: Option<[Port; 2]>,
}

impl Stack {
    /// All three binaries, with the default settings.
    pub async fn start() -> Self {
        Self::builder().start().await
    }

    pub fn builder() -> StackBuilder {
        StackBuilder { binaries: Binary::ALL.into(), settings: Settings::new(), storage: None, ports: None }
    }

    /// Makes a user, and calls the API as them.
    pub async fn user(&self, name: &str) -> Api {
        self.add_user(name, false).await
    }

    /// Makes the admin `admin`, and calls the API as them.
    pub async fn admin(&self) -> Api {
        self.add_user("admin", true).await
    }

    /// Calls the API with no token.
    pub fn stranger(&self) -> Api {
        Api::new(self.scheduler.url())
    }

    pub async fn add_user(&self, name: &str, is_admin: bool) -> Api {
        let arguments = Vec::from_iter(["user", "add", name].into_iter().chain(is_admin.then_some("--admin")));
        let output = self.run(Binary::Scheduler, &arguments, &[]).await;
        assert!(output.success, "scheduler {} failed: {}", arguments.join(" "), output.stderr);
        self.stranger().with_token(output.stdout.lines().last().unwrap().trim())
    }

    /// Runs a command of a binary to its end, with the stack's settings and `env` on top.
    pub async fn run(&self, binary: Binary, arguments: &[&str], env: &[(&str, &str)]) -> Output {
        let mut command = tokio::process::Command::from(binary.command(&self.settings_with(env)));
        let output = command.args(arguments).kill_on_drop(true).output();
        let output = tokio::time::timeout(std::time::Duration::from_secs(120), output).await;
        let output = output.expect("the command did not end").unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Output { success: output.status.success(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Starts one more process of a binary, with `env` on top of the stack's settings. It ends when it is dropped.
    pub async fn replica(&self, binary: Binary, env: &[(&str, &str)]) -> Replica {
        let name = format!("{}-{}", binary.name(), self.replicas.fetch_add(1, Ordering::Relaxed) + 2);
        let replica = Replica::new(binary, &name, Port::reserve(), self.settings_with(env), &self.storage);
        replica.start().await;
        replica
    }

    /// The value that the binaries were given for a setting.
    pub fn setting(&self, name: &str) -> &str {
        self.settings.get(name).map_or("", String::as_str)
    }

    fn settings_with(&self, env: &[(&str, &str)]) -> Settings {
        let mut settings = self.settings.clone();
        settings.extend(env.iter().map(|&(name, value)| (name.into(), value.into())));
        settings
    }

    /// A new connection to Redis.
    pub async fn redis_client(&self) -> fred::clients::Client {
        let config = fred::prelude::Config::from_url(&self.redis.url()).unwrap();
        let client = fred::clients::Client::new(config, None, None, None);
        client.init().await.unwrap();
        client
    }

    /// A name as Baton spells it in Redis, with the namespace.
    pub fn redis_key(&self, name: &str) -> String {
        let namespace = self.settings.get("REDIS_NAMESPACE").map_or("LINE_MANAGEMENT", String::as_str);
        format!("{}:{name}", namespace.trim_end_matches(':'))
    }

    /// A new connection to NATS.
    pub async fn nats_client(&self) -> async_nats::Client {
        async_nats::connect(self.nats.url()).await.unwrap()
    }

    pub async fn jetstream(&self) -> async_nats::jetstream::Context {
        async_nats::jetstream::new(self.nats_client().await)
    }

    /// All that the three first replicas have logged.
    pub fn logs(&self) -> String {
        [&self.gateway, &self.worker, &self.scheduler].map(|replica| replica.log()).concat()
    }
}

impl StackBuilder {
    /// Starts only these. The others can be started later, as in `stack.worker.start()`.
    pub fn only(mut self, binaries: impl IntoIterator<Item = Binary>) -> Self {
        self.binaries = binaries.into_iter().collect();
        self
    }

    /// Gives all binaries a setting. An empty value unsets one of the kit's defaults.
    pub fn env(mut self, name: &str, value: impl ToString) -> Self {
        self.settings.insert(name.into(), value.to_string());
        self
    }

    pub fn storage(mut self, storage: Storage) -> Self {
        self.storage = Some(storage);
        self
    }

    /// Chooses the public ports.
    pub fn ports(mut self, gateway: Port, scheduler: Port) -> Self {
        self.ports = Some([gateway, scheduler]);
        self
    }

    pub async fn start(self) -> Stack {
        let storage = self.storage.unwrap_or_else(Storage::temporary);
        let [redis, nats, postgres] = [Server::redis, Server::nats, Server::postgres].map(|new| new(&storage, &[]));
        tokio::join!(redis.start(), nats.start(), postgres.start());
        let (line, model) = (Line::start(), Model::start());

        let defaults = [
            ("REDIS_URL", redis.url()),
            ("NATS_URL", nats.url()),
            ("DATABASE_URL", postgres.url()),
            ("ENCRYPTION_KEY", ENCRYPTION_KEY.into()),
            ("LINE_API_URL", line.url()),
            ("LLM_BASE_URL", model.url()),
            ("LLM_API_KEY", Model::KEY.into()),
            ("LLM_MODEL", Model::NAME.into()),
            ("OUTBOUND_ALLOW", "127.0.0.1".into()),
            ("TZ", "UTC".into()),
            ("WORK_DIR", storage.root().join("work").display().to_string()),
        ];
        let mut settings: Settings = defaults.into_iter().map(|(name, value)| (name.into(), value)).collect();
        settings.extend(self.settings);

        let [gateway_port, scheduler_port] = self.ports.unwrap_or_else(|| [Port::reserve(), Port::reserve()]);
        let replica = |binary: Binary, port| Replica::new(binary, binary.name(), port, settings.clone(), &storage);
        let stack = Stack {
            gateway: replica(Binary::Gateway, gateway_port),
            worker: replica(Binary::Worker, Port::reserve()),
            scheduler: replica(Binary::Scheduler, scheduler_port),
            line,
            chatwoot: Chatwoot::start(),
            model,
            db: PgPoolOptions::new().connect_lazy(&postgres.url()).unwrap(),
            redis,
            nats,
            postgres,
            storage,
            settings,
            replicas: AtomicUsize::new(0),
        };

        // A worker waits for the schema, which only the scheduler makes.
        if self.binaries.contains(&Binary::Worker) && !self.binaries.contains(&Binary::Scheduler) {
            let output = stack.run(Binary::Scheduler, &["migrate"], &[]).await;
            assert!(output.success, "scheduler migrate failed: {}", output.stderr);
        }
        let replicas = [&stack.gateway, &stack.worker, &stack.scheduler].into_iter();
        join_all(replicas.filter(|replica| self.binaries.contains(&replica.binary)).map(Replica::start)).await;
        stack
    }
}
