//! Every field of an account: its type in the API, where it is kept, and how it becomes a string and back.

use std::borrow::Cow;

use baton_cache::Fields;
use baton_error::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, Schema, SchemaType, Type};

use Home::*;
use Kind::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    Secret,
    Link,
    Flag,
    Integer,
    Number,
    Words,
    List,
    Object,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    /// In the hash, where another system may be its writer.
    Hash,
    /// In the hash, to which Baton adds it if another system left it out.
    HashAddition,
    /// Baton writes it to PostgreSQL alone.
    Database,
}

pub struct Field {
    pub name: &'static str,
    pub kind: Kind,
    pub home: Home,
    about: &'static str,
}

const fn field(name: &'static str, kind: Kind, home: Home, about: &'static str) -> Field {
    Field { name, kind, home, about }
}

#[rustfmt::skip]
pub const FIELDS: &[Field] = &[
    field("name", Text, Database, "What people call the account"),
    field("channelSecret", Secret, HashAddition, "Verifies and signs webhooks"),
    field("channelAccessToken", Secret, Database, "Lets Baton send messages"),
    field("botWebhookUrl", Link, HashAddition, "Gets the events routed to the bot"),
    field("forwardWebhookUrl", Link, Hash, "Gets every body, byte for byte, in either mode"),
    field("mboxEnabled", Flag, Hash, "Whether users can be handed to an agent"),
    field("mboxBaseUrl", Link, Hash, "Where Chatwoot is"),
    field("mboxApiToken", Secret, Database, "A Chatwoot user's access token"),
    field("mboxAccountId", Integer, Hash, "The Chatwoot account"),
    field("mboxInboxId", Integer, Hash, "Its LINE inbox"),
    field("mboxLineWebhookUrl", Link, Hash, "That inbox's webhook URL, which gets the events of users who are with an agent"),
    field("mboxWebhookSecret", Secret, HashAddition, "Proves Chatwoot's webhooks"),
    field("mboxAgentKeywords", Words, Hash, "Ask for an agent"),
    field("mboxExitKeywords", Words, Hash, "Go back to the bot"),
    field("mboxTimeoutMinutes", Number, Hash, "Idle minutes until a session ends; 30 by default"),
    field("mboxWarningMinutes", Number, Hash, "Idle minutes until the one warning; none by default"),
    field("mboxWaitMinutes", Number, HashAddition, "Minutes until a session that no agent has answered ends; 30 by default"),
    field("mboxGreetingMessage", Text, Hash, "Sent when a handoff starts"),
    field("mboxWarningMessage", Text, Hash, "Sent as the warning"),
    field("mboxEndMessage", Text, Hash, "Sent when a session is ended"),
    field("mboxTimeoutMessage", Text, Hash, "Sent when a session times out"),
    field("mboxUnavailableMessage", Text, HashAddition, "Sent when a handoff cannot start"),
    field("mboxClosedMessage", Text, HashAddition, "Sent outside mboxHours"),
    field("mboxHours", Object, HashAddition, "When agents are in, as {timezone, ranges: [{days, from, to}]}; always by default"),
    field("mboxDepartmentPickerEnabled", Flag, Hash, "Whether a user chooses a department first"),
    field("mboxDepartmentPickerHeaderText", Text, Hash, "The picker's question"),
    field("mboxDepartmentPickerGeneralLabel", Text, Hash, "The choice that names no department"),
    field("mboxDepartments", List, Hash, "Each as {name, teamId}"),
    field("aiReplyEnabled", Flag, Database, "Whether a model answers what nobody else does"),
    field("aiSystemPrompt", Text, Database, "What the model should know and do"),
    field("aiModel", Text, Database, "The owner's default model if absent"),
    field("aiProvider", Text, Database, "That model's provider, as for an automation"),
    field("aiFallbackMessage", Text, Database, "Sent when the model cannot answer"),
    field("aiTimeoutSeconds", Number, Database, "How long the model may take; 30 by default"),
    field("aiDailyLimitPerUser", Integer, Database, "AI replies a day for one user; 50 by default"),
    field("aiDailyLimit", Integer, Database, "AI replies a day for the account; 2,000 by default"),
    field("historyDays", Number, Database, "How long recent turns are kept; 7 by default, and 0 keeps none"),
];

/// An account's fields as JSON. In a request, `null` clears one.
#[derive(Default, Serialize, Deserialize)]
pub struct AccountFields(pub Map<String, Value>);

impl AccountFields {
    /// Without the secrets.
    pub(crate) fn of(fields: &Fields) -> Self {
        let shown = FIELDS.iter().filter(|field| field.kind != Secret).filter_map(|field| {
            let value = fields.get(field.name).map(|text| field.to_json(text));
            Some((field.name.into(), value.or((field.kind == Flag).then_some(false.into()))?))
        });
        Self(shown.collect())
    }

    /// Writes these over `fields`. Names in `ignored` are skipped, so that an answer can be sent back as a request.
    pub(crate) fn apply(&self, fields: &mut Fields, ignored: &[&str]) -> Result<()> {
        for (name, value) in self.0.iter().filter(|(name, _)| !ignored.contains(&name.as_str())) {
            let field = FIELDS.iter().find(|field| field.name == name);
            let field = field.ok_or_else(|| Error::invalid(name, "is not a field of an account"))?;
            match field.to_text(value).map_err(|expected| Error::invalid(name, format!("must be {expected}")))? {
                text if text.is_empty() => fields.remove(name),
                text => fields.insert(name.clone(), text),
            };
        }
        Ok(())
    }
}

impl Field {
    fn to_text(&self, value: &Value) -> Result<String, &'static str> {
        match (self.kind, value) {
            (_, Value::Null) => Ok(String::new()),
            (Text | Secret | Link, Value::String(text)) => Ok(baton_text::trim(text).into()),
            (Flag, Value::Bool(on)) => Ok(u8::from(*on).to_string()),
            (Integer | Number, Value::Number(_)) | (List, Value::Array(_)) | (Object, Value::Object(_)) => {
                Ok(value.to_string())
            }
            (Words, Value::Array(words)) if words.iter().all(Value::is_string) => Ok(value.to_string()),
            (Text | Secret | Link, _) => Err("a string"),
            (Flag, _) => Err("true or false"),
            (Integer | Number, _) => Err("a number"),
            (Words, _) => Err("an array of strings"),
            (List, _) => Err("an array"),
            (Object, _) => Err("an object"),
        }
    }

    fn to_json(&self, text: &str) -> Value {
        match self.kind {
            Text | Secret | Link => text.into(),
            Flag => (text == "1").into(),
            Words => baton_line::keyword_list(text).into(),
            // An adopted hash may spell a number as JSON does not, such as `.5`.
            Integer | Number => serde_json::from_str(text).unwrap_or_else(|_| text.trim().parse::<f64>().ok().into()),
            List | Object => serde_json::from_str(text).unwrap_or_default(),
        }
    }

    fn schema(&self) -> Schema {
        let or_null = |kind| SchemaType::from_iter([kind, Type::Null]);
        let plain = |kind| ObjectBuilder::new().schema_type(or_null(kind)).description(Some(self.about));
        let array = |item| {
            let items = ObjectBuilder::new().schema_type(item);
            ArrayBuilder::new().schema_type(or_null(Type::Array)).items(items).description(Some(self.about))
        };
        match self.kind {
            Text | Link => plain(Type::String).into(),
            Secret => plain(Type::String).write_only(true).into(),
            Flag => plain(Type::Boolean).into(),
            Integer => plain(Type::Integer).into(),
            Number => plain(Type::Number).into(),
            Object => plain(Type::Object).into(),
            Words => array(Type::String).into(),
            List => array(Type::Object).into(),
        }
    }
}

impl utoipa::PartialSchema for AccountFields {
    fn schema() -> RefOr<Schema> {
        FIELDS.iter().fold(ObjectBuilder::new(), |object, field| object.property(field.name, field.schema())).into()
    }
}

impl utoipa::ToSchema for AccountFields {
    fn name() -> Cow<'static, str> {
        "LineAccountFields".into()
    }
}

pub fn names(wanted: impl Fn(&Field) -> bool) -> Vec<&'static str> {
    FIELDS.iter().filter(|field| wanted(field)).map(|field| field.name).collect()
}
