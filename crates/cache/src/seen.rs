//! `baton:seen:{webhookId}:{scope}`: the ids of the events that were dealt with, so that a redelivery is not.
//!
//! Each scope has a current set and an old one. The current one takes over as the old one after an hour, or once it
//! is full. So a mark lasts an hour at least, and under extreme load the window shrinks where memory would grow.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use fred::types::Value;

use crate::script::lua;
use crate::{Cache, ModeKey};

const WINDOW_SECONDS: i64 = 3600;
const MARKS_PER_SET: i64 = 250_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// The bot, an agent or Baton itself: whoever has the conversation when a redelivery comes, it is a repeat.
    Conversation,
    Forward,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    pub webhook_id: Arc<str>,
    pub scope: Scope,
    pub event_id: Arc<str>,
}

pub struct Findings {
    /// For each mark that was asked about.
    pub seen: Vec<bool>,
    /// For each `agent_mode` key that was asked about.
    pub with_agent: Vec<bool>,
    pub has_marker: bool,
}

impl Cache {
    /// A partition's one round trip: sets the marks of what is `done`, and then looks up what has just arrived.
    pub async fn exchange(&self, partition: u8, done: &[Mark], asked: &[Mark], modes: &[ModeKey]) -> Result<Findings> {
        let script = lua!(
            "local window, capacity, sets, modes = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
             local found, at = {redis.call('GET', KEYS[1]) == 'whole' and 1 or 0}, 5
             for set = 1, sets do
               local current, old = KEYS[2 * set], KEYS[2 * set + 1]
               local done, asked = tonumber(ARGV[at]), tonumber(ARGV[at + 1])
               at = at + 2
               if done > 0 then
                 local life = redis.call('TTL', current)
                 if life >= 0 and (life < window or redis.call('SCARD', current) >= capacity) then
                   redis.call('UNLINK', old)
                   redis.call('RENAME', current, old)
                   redis.call('EXPIRE', old, window)
                 end
                 for from = at, at + done - 1, 1000 do
                   -- A Redis that is out of memory costs the marks, and stops no delivery.
                   redis.pcall('SADD', current, unpack(ARGV, from, math.min(from + 999, at + done - 1)))
                 end
                 if redis.call('TTL', current) < 0 then redis.call('EXPIRE', current, 2 * window) end
                 at = at + done
               end
               for from = at, at + asked - 1, 1000 do
                 local to = math.min(from + 999, at + asked - 1)
                 local earlier = redis.call('SMISMEMBER', old, unpack(ARGV, from, to))
                 for i, recent in ipairs(redis.call('SMISMEMBER', current, unpack(ARGV, from, to))) do
                   found[#found + 1] = math.max(recent, earlier[i])
                 end
               end
               at = at + asked
             end
             for i = 1, modes do found[#found + 1] = redis.call('EXISTS', KEYS[2 * sets + 1 + i]) end
             return found"
        );
        let mut sets = HashMap::<(&str, Scope), (Vec<&Mark>, Vec<usize>)>::new();
        for mark in done {
            sets.entry((&mark.webhook_id, mark.scope)).or_default().0.push(mark);
        }
        for (index, mark) in asked.iter().enumerate() {
            sets.entry((&mark.webhook_id, mark.scope)).or_default().1.push(index);
        }

        let mut keys = vec![self.marker_key(partition)];
        let mut args: Vec<Value> =
            vec![WINDOW_SECONDS.into(), MARKS_PER_SET.into(), sets.len().try_into()?, modes.len().try_into()?];
        for ((webhook_id, scope), (marks, indexes)) in &sets {
            let scope = if *scope == Scope::Forward { "forward" } else { "conversation" };
            keys.extend(["", ":old"].map(|age| self.key(format_args!("baton:seen:{webhook_id}:{scope}{age}"))));
            args.extend([marks.len().try_into()?, indexes.len().try_into()?]);
            let marks = marks.iter().copied().chain(indexes.iter().map(|&index| &asked[index]));
            args.extend(marks.map(|mark| Value::from(&*mark.event_id)));
        }
        keys.extend(modes.iter().map(|key| key.0.clone()));

        let mut found = self.run::<Vec<bool>>(script, keys, args).await?.into_iter();
        let has_marker = found.next() == Some(true);
        let mut seen = vec![false; asked.len()];
        for (&index, is_seen) in sets.values().flat_map(|(_, indexes)| indexes).zip(&mut found) {
            seen[index] = is_seen;
        }
        Ok(Findings { seen, with_agent: found.collect(), has_marker })
    }
}
