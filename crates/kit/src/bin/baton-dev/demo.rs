//! The demo's admin and LINE account. They last from one run to the next, while the simulators start empty.

use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use baton_kit::{Account, Api, Binary, Bot, Reply, Stack};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::FOLDER;
use crate::real::{LINE_API_URL, Real};

const NAME: &str = "Demo shop";
const ACCOUNTS: &str = "/api/line/accounts";

pub async fn account(stack: &Stack, real: &Real) -> Result<Account, String> {
    let token = remembered("token", async || stack.admin().await.token.unwrap()).await;
    let admin = stack.stranger().with_token(&token);

    let mut account = Account::prepare(stack, real.account_fields());
    if let Some((secret, token)) = real.get("LINE_CHANNEL_SECRET").zip(real.get("LINE_CHANNEL_ACCESS_TOKEN")) {
        let secret = secret.to_owned();
        account.bot = Bot::with_secret(move || secret.clone());
        account.bot.answer_through(LINE_API_URL, token);
        account.fields["botWebhookUrl"] = real.get("BOT_WEBHOOK_URL").map_or(account.bot.url(), String::from).into();
    } else {
        account.bot.answer_through(&stack.line.url(), &account.channel.token());
    }

    let saved = save(&admin, &account).await?;
    account.take_ids(&saved);
    account.connect(stack);
    Ok(account)
}

/// A link that opens the console as the admin.
pub async fn sign_in_link(stack: &Stack) -> Result<String, String> {
    let password = remembered("password", async || Uuid::new_v4().simple().to_string()).await;
    let api = stack.stranger();
    let log_in = async || api.post("/api/auth/login", json!({"username": "admin", "password": password})).await;
    let mut session = log_in().await;
    if session.status != 200 {
        let link = stack.run(Binary::Scheduler, &["user", "link", "admin"], &[]).await.stdout;
        let token = link.trim().rsplit("token=").next();
        data(api.post("/api/auth/password", json!({"token": token, "password": password})).await)?;
        session = log_in().await;
    }
    Ok(format!("{}/sign-in/link?token={}", api.url, data(session)?["token"].as_str().unwrap()))
}

/// Makes the account, or points the one from an earlier run at this run's services and leaves its texts alone.
async fn save(admin: &Api, account: &Account) -> Result<Value, String> {
    let mut fields = account.fields.as_object().unwrap().clone();
    fields.remove("forwardWebhookUrl");
    let accounts = data(admin.get(ACCOUNTS).await)?;
    data(match accounts.as_array().unwrap().iter().find(|account| account["name"] == NAME) {
        Some(earlier) => {
            fields.retain(|name, _| !name.ends_with("Message") && !name.ends_with("Keywords"));
            admin.patch(format!("{ACCOUNTS}/{}", earlier["lineOaId"]), fields.into()).await
        }
        None => {
            fields.insert("name".into(), json!(NAME));
            admin.post(ACCOUNTS, fields.into()).await
        }
    })
}

fn data(reply: Reply) -> Result<Value, String> {
    match reply.status {
        200 => Ok(reply.data()),
        status => Err(format!("The demo cannot be set up ({status} {}). See {FOLDER}/logs.", reply.text)),
    }
}

/// A secret that is made once, and kept in a file that only its owner can read.
pub async fn remembered(name: &str, make: impl AsyncFnOnce() -> String) -> String {
    let path = Path::new(FOLDER).join(name);
    if let Ok(value) = std::fs::read_to_string(&path) {
        return value.trim().into();
    }
    let value = make().await;
    let mut file = std::fs::File::options().write(true).create_new(true).mode(0o600).open(path).unwrap();
    writeln!(file, "{value}").unwrap();
    value
}
