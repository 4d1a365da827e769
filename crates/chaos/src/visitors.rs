//! Customers who go through one handoff each, and the agents who answer them.
//!
//! A visitor writes on without waiting for the greeting, so the mode changes in the midst of their messages.

use baton_kit::{Account, Inbox, sleep_ms};
use fastrand::Rng;
use fred::prelude::KeysInterface;
use futures::StreamExt;
use futures::future::join_all;

use crate::checker::Reader;
use crate::shops::{self, Customer, TURNED_AWAY, UNATTENDED, number_in};
use crate::trial::Trial;

const REPLY: &str = "How can I help?";

pub struct Visitor<'a> {
    trial: &'a Trial<'a>,
    customer: Customer,
}

#[derive(Clone, Copy)]
enum Ending {
    /// They exit before any agent has answered.
    Haste,
    Exit,
    Resolve,
    Timeout,
}

pub async fn come<'a>(trial: &'a Trial<'a>) -> Vec<Visitor<'a>> {
    let mut random = Rng::with_seed(!trial.options.seed);
    let queues = (0..trial.options.handoffs).map(|_| one_after_another(trial, random.fork()));
    join_all(queues).await.into_iter().flatten().collect()
}

/// Once the faults are over, each writes again. Whoever is stuck with an agent does not reach the bot.
pub async fn come_back(visitors: &[Visitor<'_>]) {
    let return_of = async |visitor: &Visitor| _ = visitor.say("Me again", Reader::Bot).await;
    futures::stream::iter(visitors).for_each_concurrent(16, return_of).await;
}

/// Adds to each visitor's chat what Chatwoot, LINE and Baton's stores hold of it.
pub async fn gather(trial: &Trial<'_>, visitors: &[Visitor<'_>]) {
    let stack = &trial.rig.stack;
    let live = sqlx::query_scalar("SELECT user_id FROM handoffs WHERE ended_at IS NULL");
    let (live, redis): (Vec<String>, _) = (live.fetch_all(&stack.db).await.unwrap(), stack.redis_client().await);
    for visitor in visitors {
        let user = &visitor.customer.user;
        let has_key: bool = redis.exists(visitor.account().mode_key(stack, user)).await.unwrap();
        trial.shops.chat(&visitor.customer, |chat| {
            chat.agent = visitor.inbox().texts_from(user).iter().map(|text| number_in(text)).collect();
            chat.heard = user.texts();
            chat.was_turned_away = visitor.has_heard(TURNED_AWAY);
            chat.is_stuck |= has_key || live.contains(&user.id);
        });
    }
}

async fn one_after_another<'a>(trial: &'a Trial<'a>, mut random: Rng) -> Vec<Visitor<'a>> {
    let mut visitors = Vec::new();
    sleep_ms(random.u64(..1000)).await;
    while !trial.is_over() {
        let visitor = Visitor { trial, customer: trial.shops.customer(random.usize(..shops::COUNT)) };
        let ending = match visitor.customer.shop {
            UNATTENDED => Ending::Timeout,
            _ => random.choice([Ending::Haste, Ending::Exit, Ending::Resolve]).unwrap(),
        };
        if visitor.visit(ending).await.is_none() {
            trial.shops.chat(&visitor.customer, |chat| chat.is_stuck = true);
        }
        visitors.push(visitor);
        sleep_ms(random.u64(..2000)).await;
    }
    visitors
}

impl Visitor<'_> {
    /// `None` if they waited in vain.
    async fn visit(&self, ending: Ending) -> Option<()> {
        let farewell = if let Ending::Timeout = ending { Account::TIMEOUT } else { Account::END };
        self.trial.shops.chat(&self.customer, |chat| chat.owed = vec![Account::GREETING.into(), farewell.into()]);
        self.chatter(Reader::Bot).await?;
        self.say("agent", Reader::Agent).await?;
        match ending {
            Ending::Haste => self.chatter(Reader::Agent).await?,
            Ending::Exit => self.talk().await?,
            Ending::Resolve => {
                self.talk().await?;
                self.wait_until(|| self.resolve_until_heard()).await?;
            }
            Ending::Timeout => self.wait_until(|| self.has_heard(farewell)).await?,
        }
        if !self.has_heard(farewell) {
            self.say("exit", Reader::Nobody).await?;
        }
        self.chatter(Reader::Bot).await?;
        self.wait_until(|| self.has_heard(farewell)).await
    }

    /// The agent answers once they have read it all, and the visitor takes a moment to read that.
    async fn talk(&self) -> Option<()> {
        self.chatter(Reader::Agent).await?;
        self.wait_until(|| self.is_all_read()).await?;
        if !self.has_heard(TURNED_AWAY) {
            self.inbox().reply(&self.customer.user, REPLY);
            sleep_ms(1000).await;
        }
        self.chatter(Reader::Agent).await?;
        self.wait_until(|| self.is_all_read()).await
    }

    /// A repeated message opens the conversation again, and then the agent resolves it again.
    fn resolve_until_heard(&self) -> bool {
        let has_heard = self.has_heard(Account::END);
        if !has_heard {
            self.inbox().resolve(&self.customer.user);
        }
        has_heard
    }

    async fn chatter(&self, reader: Reader) -> Option<()> {
        for _ in 0..3 {
            self.say("Hello", reader).await?;
        }
        Some(())
    }

    async fn say(&self, text: &str, reader: Reader) -> Option<()> {
        self.trial.shops.post(&[(&self.customer, text, reader)]).await.then_some(())
    }

    /// One who was turned away has nothing to wait for.
    async fn wait_until(&self, check: impl Fn() -> bool) -> Option<()> {
        self.trial.rig.wait_until(async || self.has_heard(TURNED_AWAY) || check()).await.then_some(())
    }

    fn is_all_read(&self) -> bool {
        let newest = self.trial.shops.chat(&self.customer, |chat| chat.sent.len() - 1);
        self.inbox().texts_from(&self.customer.user).iter().any(|text| number_in(text) == newest)
    }

    fn has_heard(&self, text: &str) -> bool {
        self.customer.user.texts().iter().any(|heard| heard == text)
    }

    fn account(&self) -> &Account {
        &self.trial.shops.accounts[self.customer.shop]
    }

    fn inbox(&self) -> &Inbox {
        &self.account().inbox
    }
}
