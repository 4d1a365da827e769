//! The LINE accounts, one in each partition, with LINE's side of their webhook and a bot that notes what it gets.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use baton_kit::{Account, Api, Binary, LineUser, Listener, Proxy, event, line, sleep_ms};
use baton_queue::{PARTITIONS, partition_of};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::json;

use crate::checker::{Chat, Reader};
use crate::rig::{Rig, proxy_to, url_of};

pub const COUNT: usize = PARTITIONS as usize;
/// The shop whose agents never answer, so that its sessions time out.
pub const UNATTENDED: usize = 0;
/// The shop that has a forward URL.
const TAPPED: usize = 1;
/// The shop that Chatwoot sends webhooks to. The others poll.
const HINTED: usize = 2;
pub const TURNED_AWAY: &str = "No agent can be reached.";
const LINE_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Shops {
    pub accounts: Vec<Account>,
    pub to_bot: Proxy,
    pub acknowledged: Cell<u64>,
    /// Requests that got no 200, and were sent again.
    pub refused: Cell<u64>,
    book: Arc<Mutex<Book>>,
    gateways: Vec<String>,
    client: reqwest::Client,
    patience: Duration,
    _bot: Listener,
}

pub struct Customer {
    pub user: LineUser,
    pub shop: usize,
    /// Their chat's place in the book, which their LINE id spells.
    page: usize,
}

#[derive(Default)]
struct Book {
    chats: Vec<Chat>,
    secrets: Vec<String>,
    /// When each shop's bot last got a message that it had not seen.
    news_at: [Option<Instant>; COUNT],
}

impl Shops {
    pub async fn open(rig: &Rig, admin: &Api) -> Self {
        let book = Arc::<Mutex<Book>>::default();
        let bot = Listener::serve(Router::new().route("/{shop}/{reader}", post(receive)).with_state(book.clone()));
        let to_bot = proxy_to(&bot.url());
        let gateways = Vec::from_iter(rig.all(Binary::Gateway).iter().map(|gateway| gateway.replica.url()));
        let mut accounts = Vec::new();
        for shop in 0..COUNT {
            let account = open_account(rig, admin, shop, &url_of(&to_bot)).await;
            book.lock().secrets.push(account.channel.secret());
            accounts.push(account);
        }
        let Account { webhook_id, fields, .. } = &accounts[HINTED];
        let secret = fields["mboxWebhookSecret"].as_str().unwrap();
        rig.stack.chatwoot.add_webhook(&format!("{}/chatwoot/{webhook_id}", gateways[0]), secret);

        let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).timeout(LINE_TIMEOUT).build().unwrap();
        let (acknowledged, refused) = Default::default();
        Self { accounts, to_bot, acknowledged, refused, book, gateways, client, patience: rig.patience, _bot: bot }
    }

    pub fn customer(&self, shop: usize) -> Customer {
        let chats = &mut self.book.lock().chats;
        let (page, id) = (chats.len(), format!("U{:032}", chats.len()));
        chats.push(Chat {
            name: format!("{id} of shop {shop}"),
            tap: (shop == TAPPED).then(Vec::new),
            ..Chat::default()
        });
        Customer { user: self.accounts[shop].channel.user_with_id(&id, "Customer"), shop, page }
    }

    pub fn chat<T>(&self, customer: &Customer, change: impl FnOnce(&mut Chat) -> T) -> T {
        change(&mut self.book.lock().chats[customer.page])
    }

    /// Posts one body, in which each text is followed by its number in its chat. As LINE does with redelivery on, it
    /// sends again whatever got no 200 in time. If patience runs out, the messages were never promised, and it is false.
    pub async fn post(&self, messages: &[(&Customer, &str, Reader)]) -> bool {
        let stamp = |&(customer, text, reader): &(&Customer, &str, Reader)| {
            let number = self.chat(customer, |chat| {
                chat.sent.push(reader);
                chat.sent.len() - 1
            });
            customer.user.stamp(event::text(&format!("{text} {number}")))
        };
        let Account { channel, webhook_id, .. } = &self.accounts[messages[0].0.shop];
        let (mut body, start) = (channel.body(messages.iter().map(stamp)), Instant::now());
        while start.elapsed() < self.patience {
            let gateway = fastrand::choice(&self.gateways).unwrap();
            let request = self.client.post(format!("{gateway}/line/{webhook_id}"));
            let request = request.header("x-line-signature", line::sign(&channel.secret(), body.as_bytes()));
            if request.body(body.clone()).send().await.is_ok_and(|answer| answer.status() == 200) {
                self.acknowledged.update(|events| events + messages.len() as u64);
                return true;
            }
            self.refused.update(|requests| requests + 1);
            body = body.replace(r#""isRedelivery":false"#, r#""isRedelivery":true"#);
            sleep_ms(100).await;
        }
        messages.iter().for_each(|(customer, ..)| _ = self.chat(customer, |chat| chat.sent.pop()));
        false
    }

    /// A shop whose bot has had no new message since `instant`.
    pub fn silent_since(&self, instant: Instant) -> Option<usize> {
        self.book.lock().news_at.iter().position(|&news_at| news_at < Some(instant))
    }

    pub fn chats(&self) -> Vec<Chat> {
        self.book.lock().chats.clone()
    }
}

/// The number that ends a customer's text.
pub fn number_in(text: &str) -> usize {
    text.rsplit(' ').next().unwrap().parse().unwrap()
}

async fn open_account(rig: &Rig, admin: &Api, shop: usize, bot_url: &str) -> Account {
    let webhook_id = (0..).map(|number| format!("{number:032}")).find(|id| usize::from(partition_of(id)) == shop);
    let (chatwoot, proxy) = (rig.stack.chatwoot.url(), url_of(&rig.to_chatwoot));
    let fields = json!({
        "name": format!("Shop {shop}"),
        "webhookId": webhook_id,
        "botWebhookUrl": format!("{bot_url}/{shop}/bot"),
        "forwardWebhookUrl": (shop == TAPPED).then(|| format!("{bot_url}/{shop}/tap")),
        "mboxBaseUrl": proxy,
        "mboxAgentKeywords": ["agent*"],
        "mboxExitKeywords": ["exit*"],
        "mboxUnavailableMessage": TURNED_AWAY,
        "mboxWaitMinutes": (shop == UNATTENDED).then_some(0.05),
    });
    let mut account = Account::prepare(&rig.stack, fields);
    account.fields["mboxLineWebhookUrl"] = account.inbox.line_webhook_url.replace(&chatwoot, &proxy).into();
    account.take_ids(&admin.post("/api/line/accounts", account.fields.clone()).await.data());
    account
}

#[derive(Deserialize)]
struct Body {
    events: Vec<Event>,
}

#[derive(Deserialize)]
struct Event {
    source: Source,
    message: Message,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Source {
    user_id: String,
}

#[derive(Deserialize)]
struct Message {
    text: String,
}

async fn receive(
    State(book): State<Arc<Mutex<Book>>>,
    Path((shop, reader)): Path<(usize, String)>,
    headers: HeaderMap,
    body: Bytes,
) -> StatusCode {
    let Book { chats, secrets, news_at } = &mut *book.lock();
    if headers.get("x-line-signature").is_none_or(|signature| *signature != line::sign(&secrets[shop], &body)) {
        return StatusCode::UNAUTHORIZED;
    }
    for Event { source, message } in serde_json::from_slice::<Body>(&body).unwrap().events {
        let (chat, number) = (&mut chats[source.user_id[1..].parse::<usize>().unwrap()], number_in(&message.text));
        if reader == "tap" {
            chat.tap.get_or_insert_default().push(number);
        } else {
            if !chat.bot.iter().rev().any(|&earlier| earlier == number) {
                news_at[shop] = Some(Instant::now());
            }
            chat.bot.push(number);
        }
    }
    StatusCode::OK
}
