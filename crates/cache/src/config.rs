//! `webhook_config:{webhookId}`: an account's settings, which another system may write instead of Baton.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use fred::prelude::{HashesInterface, KeysInterface};
use fred::types::Value;

use crate::Cache;
use crate::script::lua;

pub type Fields = BTreeMap<String, String>;

impl Cache {
    /// Some of the fields, in the order asked for.
    pub async fn config_fields(&self, webhook_id: &str, names: &[&'static str]) -> Result<Vec<Option<String>>> {
        let values: Vec<Value> = self.client()?.hmget(self.config_key(webhook_id), names.to_vec()).await?;
        Ok(values.iter().map(text).collect())
    }

    /// The whole hash, which is empty if there is none, and whether `partition` had its marker at that instant.
    pub async fn config(&self, webhook_id: &str, partition: u8) -> Result<(Fields, bool)> {
        let script = lua!(
            "local fields = redis.call('TYPE', KEYS[1]).ok == 'hash' and redis.call('HGETALL', KEYS[1]) or {}
             table.insert(fields, redis.call('GET', KEYS[2]) == 'whole' and '1' or '0')
             return fields"
        );
        let keys = vec![self.config_key(webhook_id), self.marker_key(partition)];
        let values: Vec<Value> = self.run(script, keys, vec![]).await?;
        let mut values: Vec<String> = values.iter().filter_map(text).collect();
        let has_marker = values.pop().is_some_and(|flag| flag == "1");
        Ok((values.as_chunks().0.iter().map(|[name, value]| (name.clone(), value.clone())).collect(), has_marker))
    }

    pub async fn configs_exist(&self, webhook_ids: &[&str]) -> Result<Vec<bool>> {
        let script = lua!(
            "local found = {}
             for i, key in ipairs(KEYS) do found[i] = redis.call('EXISTS', key) end
             return found"
        );
        self.run(script, webhook_ids.iter().map(|id| self.config_key(id)).collect(), vec![]).await
    }

    /// Sets `fields` and removes `unset` in one step. Fields that Baton doesn't know stay.
    pub async fn write_config(&self, id: &str, fields: &Fields, unset: &[&str], ttl: Option<Duration>) -> Result<()> {
        let script = lua!(
            "for name, value in pairs(cjson.decode(ARGV[1])) do redis.call('HSET', KEYS[1], name, value) end
             for _, name in ipairs(cjson.decode(ARGV[2])) do redis.call('HDEL', KEYS[1], name) end
             if ARGV[3] == '0' then redis.call('PERSIST', KEYS[1]) else redis.call('EXPIRE', KEYS[1], ARGV[3]) end
             return 1"
        );
        self.run(script, vec![self.config_key(id)], config_arguments(fields, unset, ttl)?).await
    }

    /// Writes the hash if there is none. One that exists gains only those of the `addable` fields that it lacks.
    pub async fn warm_config(&self, id: &str, fields: &Fields, addable: &[&str], ttl: Option<Duration>) -> Result<()> {
        let script = lua!(
            "local fields, kind = cjson.decode(ARGV[1]), redis.call('TYPE', KEYS[1]).ok
             if kind == 'none' then
               for name, value in pairs(fields) do redis.call('HSET', KEYS[1], name, value) end
               if ARGV[3] ~= '0' then redis.call('EXPIRE', KEYS[1], ARGV[3]) end
             elseif kind == 'hash' then
               for _, name in ipairs(cjson.decode(ARGV[2])) do
                 if fields[name] then redis.call('HSETNX', KEYS[1], name, fields[name]) end
               end
             end
             return 1"
        );
        self.run(script, vec![self.config_key(id)], config_arguments(fields, addable, ttl)?).await
    }

    pub async fn delete_config(&self, webhook_id: &str) -> Result<()> {
        Ok(self.client()?.del(self.config_key(webhook_id)).await?)
    }

    fn config_key(&self, webhook_id: &str) -> String {
        self.key(format_args!("webhook_config:{webhook_id}"))
    }
}

fn config_arguments(fields: &Fields, names: &[&str], ttl: Option<Duration>) -> Result<Vec<Value>> {
    let ttl = ttl.unwrap_or_default().as_secs().to_string();
    Ok(vec![serde_json::to_string(fields)?.into(), serde_json::to_string(names)?.into(), ttl.into()])
}

/// A value that was read from a file may have kept its byte order mark.
fn text(value: &Value) -> Option<String> {
    value.as_bytes().map(|bytes| String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').into())
}
