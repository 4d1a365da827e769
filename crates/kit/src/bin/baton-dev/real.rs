//! `.env`: settings for the binaries, and the real services that replace simulators.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::env_file;

pub const LINE_API_URL: &str = "https://api.line.me";

/// A service's variables come all together, or not at all.
const LINE: [&str; 2] = ["LINE_CHANNEL_SECRET", "LINE_CHANNEL_ACCESS_TOKEN"];
const CHATWOOT: [&str; 5] =
    ["CHATWOOT_URL", "CHATWOOT_API_TOKEN", "CHATWOOT_ACCOUNT_ID", "CHATWOOT_INBOX_ID", "CHATWOOT_LINE_WEBHOOK_URL"];
const MODEL: [&str; 2] = ["LLM_BASE_URL", "LLM_MODEL"];

pub struct Real {
    variables: BTreeMap<String, String>,
    pub line: bool,
    pub chatwoot: bool,
    pub model: bool,
}

impl Real {
    pub fn load() -> Result<Self, String> {
        match std::fs::read(".env") {
            Ok(bytes) => Self::parse(&bytes),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Self::parse(b""),
            Err(error) => Err(format!("cannot be read: {error}")),
        }
        .map_err(|cause| format!(".env {cause}"))
    }

    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let variables = env_file::parse(bytes)?;
        let has = |names: &[&str]| match names.iter().partition::<Vec<&&str>, _>(|name| variables.contains_key(**name))
        {
            (given, missing) if given.is_empty() || missing.is_empty() => Ok(missing.is_empty()),
            (given, missing) => Err(format!("has {}, and so needs {}", given[0], missing[0])),
        };
        let (line, chatwoot, model) = (has(&LINE)?, has(&CHATWOOT)?, has(&MODEL)?);
        if chatwoot && !line {
            return Err("names a real Chatwoot, which works only with a real LINE channel".into());
        }
        if let Some(name) = CHATWOOT[2..4].iter().find(|name| chatwoot && variables[**name].parse::<u64>().is_err()) {
            return Err(format!("needs a number for {name}"));
        }
        Ok(Self { variables, line, chatwoot, model })
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.variables.get(name).map(String::as_str)
    }

    /// What the binaries get on top of the kit's settings.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        let line = self.line.then_some(("LINE_API_URL", LINE_API_URL));
        let model = self.model.then_some(("LLM_API_KEY", ""));
        line.into_iter().chain(model).chain(self.variables.iter().map(|(name, value)| (&**name, &**value)))
    }

    /// The fields of the demo account that do not point at simulators.
    pub fn account_fields(&self) -> Value {
        let number = |name| self.get(name).and_then(|text| text.parse::<u64>().ok());
        let mut fields = json!({
            "botWebhookUrl": self.get("BOT_WEBHOOK_URL"),
            "channelSecret": self.get("LINE_CHANNEL_SECRET"),
            "channelAccessToken": self.get("LINE_CHANNEL_ACCESS_TOKEN"),
            // The simulated Chatwoot cannot reach real LINE users.
            "mboxEnabled": self.line == self.chatwoot,
            "mboxBaseUrl": self.get("CHATWOOT_URL"),
            "mboxApiToken": self.get("CHATWOOT_API_TOKEN"),
            "mboxAccountId": number("CHATWOOT_ACCOUNT_ID"),
            "mboxInboxId": number("CHATWOOT_INBOX_ID"),
            "mboxLineWebhookUrl": self.get("CHATWOOT_LINE_WEBHOOK_URL"),
            "mboxWebhookSecret": self.get("CHATWOOT_WEBHOOK_SECRET"),
        });
        fields.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        fields
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_example_as_it_stands_keeps_every_simulator() {
        let real = Real::parse(include_bytes!("../../../../../.env.example")).unwrap();
        assert_eq!((real.settings().count(), real.account_fields()), (0, json!({"mboxEnabled": true})));
    }

    #[test]
    fn a_real_model_is_not_given_the_key_of_the_simulated_one() {
        let real = Real::parse(b"LLM_BASE_URL=http://localhost/v1\nLLM_MODEL=small\n").unwrap();
        let settings = [("LLM_API_KEY", ""), ("LLM_BASE_URL", "http://localhost/v1"), ("LLM_MODEL", "small")];
        assert_eq!(Vec::from_iter(real.settings()), settings);
    }

    #[test]
    fn half_a_service_names_what_is_missing() {
        let cause = Real::parse(b"LINE_CHANNEL_SECRET=abc").err().unwrap();
        assert_eq!(cause, "has LINE_CHANNEL_SECRET, and so needs LINE_CHANNEL_ACCESS_TOKEN");
    }
}
