//! The body of a create or an update, and its rules.

use baton_backend::Backend;
use baton_error::{Error, Result};
use chrono::{DateTime, Utc};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Automation, DeliverTo, Input, Notify, Overlap, Target, Trigger, WorkBinding};

const NAME_LIMIT: usize = 200;
const INSTRUCTIONS_LIMIT: usize = 20_000;
const MODEL_LIMIT: usize = 256;

// The fields are loose JSON because the rules have an order, and because some wrong types count as absent.
/// An update replaces everything, except that it keeps an omitted `timezone`, `overlap`, `deliverTo` or `input`;
/// `null` clears those.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = AutomationDraft)]
pub struct Draft {
    #[serde(default)]
    #[schema(value_type = String, required, min_length = 1, max_length = 200)]
    name: Value,
    #[serde(default)]
    #[schema(value_type = String, required, min_length = 1, max_length = 20_000)]
    instructions: Value,
    #[serde(default)]
    #[schema(value_type = Vec<Trigger>, required, min_items = 1, max_items = 5)]
    triggers: Value,
    /// Leave it out for Auto: the owner's default model when the run starts.
    #[serde(default)]
    #[schema(value_type = Option<String>)]
    model: Value,
    /// `ollama` or `plugin:<id>`.
    #[serde(default)]
    #[schema(value_type = Option<String>)]
    provider: Value,
    #[serde(default)]
    #[schema(value_type = Option<Notify>)]
    notify: Value,
    #[serde(default)]
    #[schema(value_type = Option<Target>)]
    target: Value,
    /// For the target `work`: the task that each run continues, which makes it a routine.
    #[serde(default)]
    #[schema(value_type = Option<Uuid>)]
    work_task_id: Value,
    /// For the target `work` with no task: the policy of each run's new task.
    #[serde(default)]
    #[schema(value_type = Option<Uuid>)]
    work_policy_id: Value,
    /// An IANA zone, such as `Asia/Bangkok`.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    timezone: Option<Value>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<Overlap>)]
    overlap: Option<Value>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<DeliverTo>)]
    deliver_to: Option<Value>,
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<Input>)]
    input: Option<Value>,
}

/// A draft that keeps the rules.
pub(crate) struct Definition<'a> {
    pub name: &'a str,
    pub instructions: &'a str,
    pub triggers: Vec<Trigger>,
    pub model: Option<&'a str>,
    pub provider: Option<&'a str>,
    pub notify: Notify,
    pub target: Target,
    pub work: WorkBinding,
    pub timezone: Option<&'a str>,
    pub overlap: Overlap,
    pub deliver_to: Option<DeliverTo>,
    pub input: Option<Input>,
}

impl Draft {
    /// `current` is the automation that the draft would replace.
    pub(crate) fn check<'a>(&'a self, current: Option<&'a Automation>, now: DateTime<Utc>) -> Result<Definition<'a>> {
        let name = text("name", &self.name, NAME_LIMIT)?;
        let instructions = text("instructions", &self.instructions, INSTRUCTIONS_LIMIT)?;
        let triggers = Trigger::parse_all(&self.triggers)?;
        if triggers.iter().all(|trigger| matches!(*trigger, Trigger::Once { at } if at <= now.timestamp_millis())) {
            let problem = "are all in the past, so it would never run. A once trigger's `at` is in epoch milliseconds";
            return Err(Error::invalid("triggers", problem));
        }
        let current_input = current.and_then(|current| current.input.as_ref());
        let target = choice("target", &self.target, "chat or work")?;
        Ok(Definition {
            name,
            instructions,
            triggers,
            model: baton_text::optional("model", self.model.as_str(), MODEL_LIMIT)?,
            provider: baton_text::optional("provider", self.provider.as_str(), MODEL_LIMIT)?,
            notify: choice("notify", &self.notify, "app or off")?,
            target,
            work: match target {
                Target::Chat => WorkBinding::default(),
                Target::Work => WorkBinding::read(&self.work_task_id, &self.work_policy_id),
            },
            timezone: match &self.timezone {
                Some(name) => timezone(name)?,
                None => current.and_then(|current| current.timezone.as_deref()),
            },
            overlap: match &self.overlap {
                Some(overlap) => choice("overlap", overlap, "allow or skip")?,
                None => current.map(|current| current.overlap).unwrap_or_default(),
            },
            deliver_to: match &self.deliver_to {
                Some(fields) => DeliverTo::read(fields)?,
                None => current.and_then(|current| current.deliver_to.clone()),
            },
            input: match &self.input {
                Some(fields) => Input::read(fields, current_input)?,
                None => current_input.cloned(),
            },
        })
    }

    /// Checks the accounts and the URL that it names. That can be slow, so it is done before any lock is taken, and its
    /// verdict is given after that of [`Self::check`].
    pub(crate) async fn check_references(&self, backend: &Backend, user_id: Uuid) -> Result<()> {
        crate::event::check_accounts(backend, user_id, &Trigger::parse_all(&self.triggers)?).await?;
        if let Some(deliver_to) = DeliverTo::read(self.deliver_to.as_ref().unwrap_or(&Value::Null))? {
            deliver_to.check(backend, user_id).await?;
        }
        match Input::read(self.input.as_ref().unwrap_or(&Value::Null), None)? {
            Some(input) => input.check(backend).await,
            None => Ok(()),
        }
    }
}

/// Measured as the original API does, and as a browser's `maxlength` does: in UTF-16 units, before trimming.
fn text<'a>(field: &str, value: &'a Value, limit: usize) -> Result<&'a str> {
    let text = value.as_str().unwrap_or_default();
    if text.encode_utf16().count() > limit {
        return Err(Error::invalid(field, format!("must be at most {limit} characters long")));
    }
    baton_text::required(field, text, limit)
}

fn choice<T: DeserializeOwned + Default>(field: &str, value: &Value, choices: &str) -> Result<T> {
    let choice = Option::deserialize(value).map_err(|_| Error::invalid(field, format!("must be {choices}")))?;
    Ok(choice.unwrap_or_default())
}

fn timezone(name: &Value) -> Result<Option<&'static str>> {
    if name.is_null() || name == "" {
        return Ok(None);
    }
    let zone = name.as_str().and_then(baton_zone::Zone::named);
    Ok(Some(zone.ok_or_else(|| Error::invalid("timezone", "must be an IANA zone, such as Asia/Bangkok"))?.name()))
}

/// Tells a `null` from a field that was left out.
fn present<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(field).map(Some)
}
