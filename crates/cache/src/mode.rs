//! `agent_mode:{lineOaId}:{userId}`: while it exists, a human has the conversation. It never has a TTL.

use anyhow::Result;
use fred::prelude::KeysInterface;

use crate::Cache;
use crate::script::lua;

#[derive(Clone)]
pub struct ModeKey(pub(crate) String);

#[derive(Clone, Debug, Default)]
pub struct AgentMode {
    /// Absent if another system wrote the hash.
    pub session_id: Option<String>,
    pub last_activity: Option<i64>,
}

impl Cache {
    pub fn mode_key(&self, line_oa_id: i64, user_id: &str) -> ModeKey {
        ModeKey(self.key(format_args!("agent_mode:{line_oa_id}:{user_id}")))
    }

    /// The gateway's step: says which keys exist, and moves `lastActivity` in those of them that come with `true`.
    /// It never creates a key, which would silence the bot for good if the worker had just deleted it.
    pub async fn touch_modes(&self, keys: Vec<(ModeKey, bool)>, now: i64) -> Result<Vec<bool>> {
        let script = lua!(
            "local found = {}
             if #KEYS < 1000 and redis.call('EXISTS', unpack(KEYS)) == 0 then return found end
             for i, key in ipairs(KEYS) do
               if redis.call('EXISTS', key) == 1 then
                 found[#found + 1] = i - 1
                 if ARGV[2]:byte(i) == 49 then redis.pcall('HSET', key, 'lastActivity', ARGV[1]) end
               end
             end
             return found"
        );
        let (keys, touches): (_, String) = keys.into_iter().map(|(key, touch)| (key.0, flag(touch))).unzip();
        let mut exists = vec![false; touches.len()];
        let found: Vec<usize> = self.run(script, keys, vec![now.into(), touches.into()]).await?;
        found.into_iter().for_each(|index| exists[index] = true);
        Ok(exists)
    }

    /// The hash, and whether `partition` had its marker at that instant.
    pub async fn mode(&self, key: &ModeKey, partition: u8) -> Result<(Option<AgentMode>, bool)> {
        let script = lua!(
            "local fields = redis.call('TYPE', KEYS[1]).ok == 'hash' and redis.call('HMGET', KEYS[1], 'batonSessionId', 'lastActivity') or {}
             return {redis.call('EXISTS', KEYS[1]), fields[1] or '', fields[2] or '', redis.call('GET', KEYS[2]) == 'whole' and 1 or 0}"
        );
        let (exists, session_id, last_activity, has_marker): (bool, Vec<u8>, Vec<u8>, bool) =
            self.run(script, vec![key.0.clone(), self.marker_key(partition)], vec![]).await?;
        let text = |bytes| String::from_utf8(bytes).ok().filter(|text| !text.is_empty());
        let last_activity = text(last_activity).and_then(|millis| millis.parse().ok());
        Ok((exists.then(|| AgentMode { session_id: text(session_id), last_activity }), has_marker))
    }

    /// Creates each hash, or moves its `lastActivity` forward. An entry is the key, the session's id and that time.
    pub async fn write_modes(&self, modes: &[(ModeKey, String, i64)]) -> Result<()> {
        let script = lua!(
            "for i, key in ipairs(KEYS) do
               local last = redis.pcall('HGET', key, 'lastActivity')
               if type(last) == 'table' then redis.call('DEL', key) end
               redis.call('HSET', key, 'batonSessionId', ARGV[2 * i - 1])
               if (tonumber(last) or 0) < tonumber(ARGV[2 * i]) then redis.call('HSET', key, 'lastActivity', ARGV[2 * i]) end
             end
             return 1"
        );
        for modes in modes.chunks(1000) {
            let keys = modes.iter().map(|(key, ..)| key.0.clone()).collect();
            let args = modes.iter().flat_map(|(_, session_id, at)| [session_id.into(), (*at).into()]).collect();
            self.run::<()>(script, keys, args).await?;
        }
        Ok(())
    }

    pub async fn delete_mode(&self, key: &ModeKey) -> Result<()> {
        Ok(self.client()?.del(&key.0).await?)
    }
}

fn flag(on: bool) -> char {
    if on { '1' } else { '0' }
}
