//! What a policy may change. A field that Baton cannot enforce is refused, so that nobody relies on it.

use std::ops::RangeInclusive;
use std::time::Duration;

use baton_error::{Error, Result};
use baton_sandbox::Limits;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::Draft;

const MEMORY: RangeInclusive<u64> = 6 << 20..=1 << 40;
const WORKSPACE: RangeInclusive<u64> = 1 << 20..=1 << 44;
const PROCESSES: RangeInclusive<u64> = 16..=100_000;
const IDLE_MS: RangeInclusive<u64> = 0..=30 * 24 * 3_600_000;
const DEFAULT_IDLE: Duration = Duration::from_secs(30 * 60);

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = WorkPolicyOverrides)]
pub struct Overrides {
    /// From `6m` to `1024g`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory_limit: Option<String>,
    /// Over 0, up to 256.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_limit: Option<String>,
    /// From 16 to 100,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pids_limit: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub network_default: Option<bool>,
    /// Such as `5Gi`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workspace_size: Option<String>,
    /// How long a preview lasts with no visitor, up to 30 days; 0 is for ever.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_timeout_ms: Option<u64>,
}

impl Overrides {
    pub fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            memory_bytes: self.memory_limit.as_deref().and_then(bytes).unwrap_or(default.memory_bytes),
            cpus: self.cpu_limit.as_deref().and_then(cpus).unwrap_or(default.cpus),
            processes: self.pids_limit.unwrap_or(default.processes),
            workspace_bytes: self.workspace_size.as_deref().and_then(bytes).unwrap_or(default.workspace_bytes),
            network: self.network_default.unwrap_or(default.network),
        }
    }

    pub fn idle_timeout(&self) -> Duration {
        match self.idle_timeout_ms {
            None => DEFAULT_IDLE,
            Some(0) => Duration::MAX,
            Some(milliseconds) => Duration::from_millis(milliseconds),
        }
    }

    /// Takes numbers with or without quotes. `null` and blank text mean the default.
    pub(super) fn read(draft: Draft) -> Result<Self> {
        let mut overrides = Self::default();
        for (field, value) in draft {
            let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
            if value.is_null() || text.is_empty() {
                continue;
            }
            overrides
                .set(&field, &value, text)
                .map_err(|problem| Error::invalid(baton_text::cut(&field, 100), problem))?;
        }
        Ok(overrides)
    }

    fn set(&mut self, field: &str, value: &Value, text: String) -> Result<(), &'static str> {
        let size = |range: RangeInclusive<u64>| bytes(&text).filter(|size| range.contains(size)).map(|_| text.clone());
        let whole = |range: RangeInclusive<u64>| text.parse().ok().filter(|number| range.contains(number));
        match field {
            "memoryLimit" => self.memory_limit = Some(size(MEMORY).ok_or("must be a size from 6m to 1024g")?),
            "workspaceSize" => self.workspace_size = Some(size(WORKSPACE).ok_or("must be a size from 1Mi to 16Ti")?),
            "cpuLimit" => self.cpu_limit = Some(cpus(&text).map(|_| text).ok_or("must be over 0, and 256 at most")?),
            "pidsLimit" => self.pids_limit = Some(whole(PROCESSES).ok_or("must be from 16 to 100000")? as u32),
            "idleTimeoutMs" => self.idle_timeout_ms = Some(whole(IDLE_MS).ok_or("must be from 0 to 30 days")?),
            "networkDefault" => self.network_default = Some(value.as_bool().ok_or("must be true or false")?),
            "image" => return Err("cannot be enforced: commands use the programs of the worker's host"),
            "guiEnabled" | "takeoverEnabled" | "approvalsRequired" if *value == false => {}
            "guiEnabled" | "takeoverEnabled" | "approvalsRequired" => {
                return Err("cannot be enforced: Baton has no GUI, takeover or approvals");
            }
            // A client may send back the policy that it read.
            "id" | "createdAt" | "updatedAt" => {}
            _ => return Err("is not a field of a policy"),
        }
        Ok(())
    }
}

/// Docker's `512m` and Kubernetes' `5Gi` alike. Every unit is a power of 1,024.
fn bytes(text: &str) -> Option<u64> {
    let text = Some(text).filter(|text| text.len() <= 32)?.to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = ["", "k", "m", "g", "t"].iter().position(|name| *name == unit.trim_end_matches(['i', 'b']))?;
    Some((number.trim().parse::<f64>().ok()? * 1024_f64.powi(power as i32)) as u64)
}

fn cpus(text: &str) -> Option<f64> {
    text.parse().ok().filter(|&cpus| cpus > 0.0 && cpus <= 256.0 && text.len() <= 32)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(draft: Value) -> Result<Overrides> {
        Overrides::read(serde_json::from_value(draft).unwrap())
    }

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for text in ["1536m", "1.5g", "1.5 GB", "1.5Gi", "1.5GiB", "1610612736"] {
            assert_eq!(bytes(text), Some(1536 << 20), "{text}");
        }
        for text in ["", "g", "1x", "1e9", "1 000", "inf", "๑g"] {
            assert_eq!(bytes(text), None, "{text}");
        }
    }

    #[test]
    fn what_is_left_out_has_its_default() {
        let limits =
            read(json!({"cpuLimit": 0.5, "pidsLimit": "32", "memoryLimit": " ", "image": null})).unwrap().limits();
        assert_eq!((limits.cpus, limits.processes, limits.memory_bytes, limits.network), (0.5, 32, 2 << 30, false));
    }

    #[test]
    fn a_refusal_names_its_field() {
        let bad = json!({
            "memoryLimit": "5m", "cpuLimit": "NaN", "pidsLimit": 15, "workspaceSize": "-1Gi", "idleTimeoutMs": -1,
            "networkDefault": "yes", "image": "node:22", "guiEnabled": true, "approvalsRequired": true, "memory": "1g",
        });
        for (field, value) in bad.as_object().unwrap() {
            let error = read(json!({field: value})).unwrap_err().to_string();
            assert!(error.starts_with(&format!("{field} ")), "{error}");
        }
    }
}
