//! Tries an account's settings against LINE and Chatwoot, and says what is wrong and how to fix it.

use baton_backend::Backend;
use baton_chatwoot::{Desk, Named};
use baton_messaging::{Endpoint, Line, Quota};
use serde::Serialize;
use url::Url;
use utoipa::ToSchema;

use crate::{Department, Record};

#[derive(Serialize, ToSchema)]
#[schema(as = LineAccountCheck)]
pub struct Report {
    pub ok: bool,
    pub checks: Vec<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quota: Option<PushQuota>,
}

#[derive(Serialize, ToSchema)]
pub struct Finding {
    /// `token`, `webhook`, `quota`, `chatwoot`, `inbox` or `teams`.
    pub name: &'static str,
    pub ok: bool,
    /// What was found, and for a fault its fix.
    pub detail: String,
}

#[derive(Serialize, ToSchema)]
pub struct PushQuota {
    /// Absent for a plan with no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<i64>,
    pub used: i64,
}

type Verdict = Result<String, String>;

pub async fn check(backend: &Backend, record: &Record, public_url: Option<&Url>) -> Report {
    let (account, webhook_url) = (record.account(), record.gateway_url("line", public_url));
    let (line, desk) = (account.line(backend), account.desk(backend));
    let chatwoot = async {
        match &desk {
            Some(desk) => check_chatwoot(desk, &account.settings.departments).await,
            None => vec![],
        }
    };
    let ((mut checks, quota), more) = tokio::join!(check_line(&line, &record.webhook_id, &webhook_url), chatwoot);
    checks.extend(more);
    Report { ok: checks.iter().all(|finding| finding.ok), checks, quota }
}

async fn check_line(line: &Line<'_>, webhook_id: &str, webhook_url: &str) -> (Vec<Finding>, Option<PushQuota>) {
    let name = match line.own_name().await {
        Ok(name) => name,
        Err(error) => return (vec![finding("token", Err(sentence(error)))], None),
    };
    let (webhook, quota) = tokio::join!(check_webhook(line, webhook_id, webhook_url), line.quota());
    let room = match &quota {
        Ok(Quota { limit: None, used }) => Ok(format!("{used} messages pushed this month, with no limit")),
        Ok(Quota { limit: Some(limit), used }) if used < limit => {
            Ok(format!("{used} of {limit} messages pushed this month"))
        }
        Ok(Quota { used, .. }) => Err(format!(
            "All {used} of this month's pushes are spent, so agents' answers cannot be sent. Choose a larger LINE plan"
        )),
        Err(error) => Err(sentence(error)),
    };
    let findings = vec![
        finding("token", Ok(format!("The token belongs to {name}"))),
        finding("webhook", webhook),
        finding("quota", room),
    ];
    (findings, quota.ok().map(|Quota { limit, used }| PushQuota { limit, used }))
}

async fn check_webhook(line: &Line<'_>, webhook_id: &str, webhook_url: &str) -> Verdict {
    let fix = format!("Set it to {webhook_url} in the LINE Developers console");
    let Endpoint { endpoint, active } =
        line.endpoint().await.map_err(sentence)?.ok_or_else(|| format!("LINE has no webhook URL. {fix}"))?;
    if !endpoint.trim_end_matches('/').ends_with(&format!("/line/{webhook_id}")) {
        return Err(format!("LINE's webhook URL is {endpoint}. {fix}"));
    }
    if !active {
        return Err(
            "LINE has the URL, but does not use it. Turn on \"Use webhook\" in the LINE Developers console".into()
        );
    }
    match line.test_endpoint().await.map_err(sentence)? {
        None => Ok(format!("LINE reaches {endpoint}")),
        Some(fault) if fault.contains("401") => {
            Err("The gateway refused LINE's signature. Save the channel's current secret as channelSecret".into())
        }
        Some(fault) => {
            Err(format!("LINE's test of {endpoint} failed with {fault}. It must reach the gateway over HTTPS"))
        }
    }
}

async fn check_chatwoot(desk: &Desk<'_>, departments: &[Department]) -> Vec<Finding> {
    let inboxes = match desk.inboxes().await {
        Ok(inboxes) => inboxes,
        Err(error) => return vec![finding("chatwoot", Err(sentence(error)))],
    };
    let line_inboxes: Vec<Named> =
        inboxes.into_iter().filter(|inbox| inbox.channel_type.as_deref() == Some("Channel::Line")).collect();
    let inbox = match line_inboxes.iter().find(|inbox| inbox.id == desk.inbox.id) {
        Some(inbox) => Ok(format!("Conversations go to {}", inbox.name)),
        None => Err(format!(
            "mboxInboxId {} is not a LINE inbox that the token can see. Those are: {}",
            desk.inbox.id,
            choices(&line_inboxes)
        )),
    };
    let teams = desk.teams().await.map_err(sentence).and_then(|teams| {
        match departments.iter().find(|department| !teams.iter().any(|team| team.id == department.team_id)) {
            Some(Department { name, team_id }) => {
                Err(format!("{name} has teamId {team_id}, which is no team. The teams are: {}", choices(&teams)))
            }
            None => Ok("Every department has its team".into()),
        }
    });
    vec![finding("chatwoot", Ok("Chatwoot takes the token".into())), finding("inbox", inbox), finding("teams", teams)]
}

fn finding(name: &'static str, verdict: Verdict) -> Finding {
    Finding { name, ok: verdict.is_ok(), detail: verdict.unwrap_or_else(|fault| fault) }
}

fn choices(things: &[Named]) -> String {
    let names: Vec<_> = things.iter().map(|thing| format!("{} ({})", thing.id, thing.name)).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

fn sentence(error: impl ToString) -> String {
    let mut text = error.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
