//! An account's strings as typed settings. A field that is wrong is reported, and takes its default.

mod reader;
mod whole;

use std::collections::HashSet;

use baton_cache::Fields;
use baton_chatwoot::Inbox;
use baton_line::{MAX_KEYWORD_CHARS, MAX_KEYWORDS, Phrase, keyword_list};
use baton_messaging::message::TEXT_UNITS;
use secrecy::SecretString;
use serde::Deserialize;
use url::Url;

use self::reader::{Reader, require};
pub(crate) use self::whole::Whole;
use crate::Hours;

const MINUTE: f64 = 60_000.0;
const MAX_DEPARTMENTS: usize = 500;

const CLOSED: &str = "Our team is away right now. We have your request, and will answer when we are back.";
const UNAVAILABLE: &str =
    "We can't connect you to our team right now. We have your request, and will answer as soon as we can.";
const PICKER_HEADER: &str = "Who would you like to talk to?";
const AI_FALLBACK: &str = "Sorry, I can't answer that right now. Please try again later.";

pub struct Settings {
    pub name: Option<String>,
    pub access_token: Option<SecretString>,
    pub bot_url: Option<Url>,
    pub forward_url: Option<Url>,
    pub agent_url: Option<Url>,
    pub inbox: Option<Inbox>,
    pub timing: Timing,
    pub messages: Messages,
    pub hours: Option<Hours>,
    pub departments: Vec<Department>,
    /// Absent while it is off, or has no departments to offer.
    pub picker: Option<Picker>,
    pub ai: Option<AiReply>,
    pub history_millis: i64,
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub timeout: i64,
    pub warning: Option<i64>,
    pub wait: i64,
}

pub struct Messages {
    pub greeting: Option<String>,
    pub warning: Option<String>,
    pub end: Option<String>,
    pub timeout: Option<String>,
    pub closed: String,
    pub unavailable: String,
}

pub struct Picker {
    pub header: String,
    pub general: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Department {
    pub name: String,
    #[serde(deserialize_with = "team_id")]
    pub team_id: i64,
}

pub struct AiReply {
    pub system_prompt: Option<String>,
    pub model: Option<String>,
    pub provider: Option<String>,
    pub fallback: String,
    pub timeout_millis: i64,
    pub daily_limit_per_user: i64,
    pub daily_limit: i64,
}

pub struct Problem {
    pub field: &'static str,
    /// Continues a sentence that starts with the field's name. It never quotes a credential.
    pub problem: String,
}

impl Settings {
    pub fn read(fields: &Fields) -> (Self, Vec<Problem>) {
        let mut reader = Reader { fields, problems: Vec::new() };
        let departments = reader.parse("mboxDepartments", departments).unwrap_or_default();
        let settings = Self {
            name: reader.text("name", 200),
            access_token: reader.token("channelAccessToken"),
            bot_url: reader.url("botWebhookUrl"),
            forward_url: reader.url("forwardWebhookUrl"),
            agent_url: reader.url("mboxLineWebhookUrl"),
            inbox: reader.inbox(),
            timing: reader.timing(),
            messages: reader.messages(),
            hours: reader.parse("mboxHours", Hours::parse),
            picker: reader.picker().filter(|_| !departments.is_empty()),
            departments,
            ai: reader.ai(),
            history_millis: (reader.number("historyDays", 0.0..=365.0).unwrap_or(7.0) * 24.0 * 60.0 * MINUTE) as i64,
        };
        reader.check_routing();
        (settings, reader.problems)
    }
}

impl Reader<'_> {
    /// The gateway reads these, and has nobody to tell.
    fn check_routing(&mut self) {
        self.token("channelSecret");
        self.token("mboxWebhookSecret");
        self.flag("mboxEnabled");
        self.parse("lineOaId", |id| id.parse::<i64>().map_err(|_| "must be a whole number".into()));
        for field in ["mboxAgentKeywords", "mboxExitKeywords"] {
            self.parse(field, |list| {
                let keywords = keyword_list(list);
                let fit = keywords.len() <= MAX_KEYWORDS
                    && keywords.iter().all(|keyword| keyword.chars().count() <= MAX_KEYWORD_CHARS);
                require(fit, (), format!("takes {MAX_KEYWORDS} keywords of {MAX_KEYWORD_CHARS} characters at most"))
            });
        }
    }

    fn inbox(&mut self) -> Option<Inbox> {
        let (base_url, token) = (self.url("mboxBaseUrl"), self.token("mboxApiToken"));
        let (account_id, id) = (self.integer("mboxAccountId", 1), self.integer("mboxInboxId", 1));
        Some(Inbox { base_url: base_url?, token: token?, account_id: account_id?, id: id? })
    }

    fn timing(&mut self) -> Timing {
        let mut millis =
            |name, least| self.number(name, least..=43_200.0).map(|minutes| (minutes * MINUTE).round() as i64);
        let half_an_hour = 30 * MINUTE as i64;
        let timeout = millis("mboxTimeoutMinutes", 0.001).unwrap_or(half_an_hour);
        let wait = millis("mboxWaitMinutes", 0.001).unwrap_or(half_an_hour);
        let mut warning = millis("mboxWarningMinutes", 0.0).filter(|&warning| warning > 0);
        if warning.take_if(|warning| *warning >= timeout).is_some() {
            self.problems
                .push(Problem { field: "mboxWarningMinutes", problem: "must be less than mboxTimeoutMinutes".into() });
        }
        Timing { timeout, warning, wait }
    }

    fn messages(&mut self) -> Messages {
        let mut message = |name| self.text(name, TEXT_UNITS);
        Messages {
            greeting: message("mboxGreetingMessage"),
            warning: message("mboxWarningMessage"),
            end: message("mboxEndMessage"),
            timeout: message("mboxTimeoutMessage"),
            closed: message("mboxClosedMessage").unwrap_or_else(|| CLOSED.into()),
            unavailable: message("mboxUnavailableMessage").unwrap_or_else(|| UNAVAILABLE.into()),
        }
    }

    fn picker(&mut self) -> Option<Picker> {
        let header = self.text("mboxDepartmentPickerHeaderText", 1000).unwrap_or_else(|| PICKER_HEADER.into());
        let general = self.text("mboxDepartmentPickerGeneralLabel", TEXT_UNITS).unwrap_or_else(|| "General".into());
        self.flag("mboxDepartmentPickerEnabled").then_some(Picker { header, general })
    }

    fn ai(&mut self) -> Option<AiReply> {
        let ai = AiReply {
            system_prompt: self.text("aiSystemPrompt", 20_000),
            model: self.text("aiModel", 200),
            provider: self.text("aiProvider", 210),
            fallback: self.text("aiFallbackMessage", TEXT_UNITS).unwrap_or_else(|| AI_FALLBACK.into()),
            timeout_millis: (self.number("aiTimeoutSeconds", 0.1..=300.0).unwrap_or(30.0) * 1000.0) as i64,
            daily_limit_per_user: self.integer("aiDailyLimitPerUser", 0).unwrap_or(50),
            daily_limit: self.integer("aiDailyLimit", 0).unwrap_or(2000),
        };
        self.flag("aiReplyEnabled").then_some(ai)
    }
}

fn departments(json: &str) -> Result<Vec<Department>, String> {
    let mut departments: Vec<Department> = serde_json::from_str(json)
        .map_err(|error| format!(r#"must be like [{{"name":"Billing","teamId":7}}]: {error}"#))?;
    let mut names = HashSet::new();
    for department in &mut departments {
        department.name = department.name.trim().into();
        if department.name.is_empty() || !names.insert(Phrase::new(&department.name)) {
            return Err(format!("needs a different name for each department, but has {:?}", department.name));
        }
    }
    require(
        departments.len() <= MAX_DEPARTMENTS,
        departments,
        format!("must have {MAX_DEPARTMENTS} departments or fewer"),
    )
}

fn team_id<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<i64, D::Error> {
    let team_id = Whole::deserialize(deserializer).ok().map(|Whole(id)| id).filter(|id| (1..1 << 53).contains(id));
    team_id.ok_or_else(|| serde::de::Error::custom("teamId is not a whole number from 1 to 2^53"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(fields: &[(&str, &str)]) -> (Settings, Vec<&'static str>) {
        let (settings, problems) =
            Settings::read(&fields.iter().map(|&(name, value)| (name.into(), value.into())).collect());
        (settings, problems.iter().map(|problem| problem.field).collect())
    }

    #[test]
    fn values_are_read_as_other_systems_write_them() {
        let (settings, problems) = read(&[
            ("mboxTimeoutMinutes", " 0.5\r\n"),
            ("mboxWarningMinutes", "0"),
            ("mboxWaitMinutes", ""),
            ("mboxDepartments", r#"[{"name":" Billing ","teamId":"7","color":"red"}]"#),
            ("mboxHours", r#"{"timezone":"UTC","ranges":[{"days":[1.0,"2"],"from":"09:00","to":"18:00"}]}"#),
        ]);
        assert_eq!(settings.timing, Timing { timeout: 30_000, warning: None, wait: 1_800_000 });
        assert_eq!((&*settings.departments[0].name, settings.departments[0].team_id), ("Billing", 7));
        assert!(problems.is_empty());
    }

    #[test]
    fn what_the_gateway_would_pass_over_is_reported() {
        let too_many = "a,".repeat(MAX_KEYWORDS + 1);
        for field in
            [("mboxEnabled", "true"), ("mboxEnabled", "1\n"), ("lineOaId", "1,234"), ("mboxExitKeywords", &too_many)]
        {
            assert_eq!(read(&[field]).1, [field.0]);
        }
    }

    #[test]
    fn a_team_is_a_whole_number_over_zero() {
        for bad in ["7.5", "0", "-7", "1e300", "null", r#""seven""#] {
            let departments = format!(r#"[{{"name":"Billing","teamId":{bad}}}]"#);
            assert_eq!(read(&[("mboxDepartments", &departments)]).1, ["mboxDepartments"], "{bad}");
        }
    }

    #[test]
    fn a_bad_field_takes_its_default_and_costs_no_other() {
        for bad in ["soon", "-1", "0", "NaN", "inf", "1,5"] {
            let (settings, problems) = read(&[("mboxTimeoutMinutes", bad), ("mboxWarningMinutes", "5")]);
            assert_eq!((settings.timing.timeout, settings.timing.warning), (1_800_000, Some(300_000)), "{bad}");
            assert_eq!(problems, ["mboxTimeoutMinutes"]);
        }
    }
}
