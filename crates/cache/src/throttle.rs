//! The rate limiter that replicas share: a count for each fixed window, under `throttle:app:*`.

use std::time::Duration;

use anyhow::Result;

use crate::Cache;
use crate::script::lua;

pub struct Allowance {
    pub granted: bool,
    /// What the window has left after this call.
    pub remaining: u32,
    pub resets_in: Duration,
}

impl Cache {
    /// Takes `cost` from the `limit` that `name` has in each `window`. A refusal takes nothing.
    pub async fn throttle(&self, name: &str, cost: u32, limit: u32, window: Duration) -> Result<Allowance> {
        let script = lua!(
            "local cost, limit, window = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
             local used = tonumber(redis.call('GET', KEYS[1]) or 0)
             local granted = used + cost <= limit
             if granted then
               used = redis.call('INCRBY', KEYS[1], cost)
               if redis.call('PTTL', KEYS[1]) < 0 then redis.call('PEXPIRE', KEYS[1], window) end
             end
             return {granted and 1 or 0, math.max(limit - used, 0), math.max(redis.call('PTTL', KEYS[1]), 0)}"
        );
        let keys = vec![self.key(format_args!("throttle:app:{name}"))];
        let args = vec![cost.into(), limit.into(), window.as_millis().try_into()?];
        let (granted, remaining, millis) = self.run(script, keys, args).await?;
        Ok(Allowance { granted, remaining, resets_in: Duration::from_millis(millis) })
    }
}
