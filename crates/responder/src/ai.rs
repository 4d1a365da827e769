//! The AI reply: one answer to what a user has just written, from the account owner's model.

use std::time::Duration;

use baton_account::{Account, AiReply, Department};
use baton_backend::Backend;
use baton_line::Phrase;
use baton_model::{Choice, Completion, Message, Tool};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{History, Turn};

const HAND_OVER: &str = "hand_over_to_human";
const MANNERS: &str =
    "You answer a customer in a LINE chat. Answer briefly, in the customer's language, and in plain text.";

pub enum Verdict {
    Say(String),
    HandOver {
        team_id: Option<i64>,
    },
    UserLimitReached,
    AccountLimitReached,
    /// With the cause, for the owner.
    Failed(String),
}

/// `burst` is what the user wrote since the last answer.
pub async fn answer(
    backend: &Backend,
    history: &History,
    account: &Account,
    ai: &AiReply,
    user_id: &str,
    burst: &[Turn],
) -> Verdict {
    let limit = Duration::from_millis(ai.timeout_millis.unsigned_abs());
    let ask = async {
        let owner_id = account.owner_id.ok_or_else(|| anyhow::anyhow!("The account has no owner"))?;
        if let Some(refusal) = count(backend, account, ai, owner_id, user_id).await? {
            return Ok(refusal);
        }
        let choice = Choice::new(ai.model.as_deref(), ai.provider.as_deref());
        let model = baton_model::resolve(backend, &mut *backend.db.acquire().await?, owner_id, &choice).await?;
        // The owner's own system message is for their own chats, and only a persona's is meant for customers.
        let persona =
            model.system_prompt.as_deref().filter(|_| model.choice.persona_id.is_some() && ai.model.is_some());
        let messages =
            conversation(ai.system_prompt.as_deref().or(persona), history.recent(account, user_id).await?, burst);
        let departments = &account.settings.departments;
        let tools = Vec::from_iter(account.routing.handoff_enabled.then(|| hand_over_tool(departments)));
        let completion = match model.complete_trimmed(backend, &messages, &tools, |_| {}).await {
            Err(baton_model::Error::NoTools) => model.complete_trimmed(backend, &messages, &[], |_| {}).await,
            completion => completion,
        };
        anyhow::Ok(verdict(&completion?, !tools.is_empty(), departments))
    };
    match tokio::time::timeout(limit, ask).await {
        Ok(verdict) => verdict.unwrap_or_else(|error| Verdict::Failed(error.to_string())),
        Err(_) => Verdict::Failed(format!("The model took longer than aiTimeoutSeconds ({limit:?})")),
    }
}

/// Counts a reply against today's limits, in UTC, unless it is refused.
async fn count(
    backend: &Backend,
    account: &Account,
    ai: &AiReply,
    owner_id: Uuid,
    user_id: &str,
) -> sqlx::Result<Option<Verdict>> {
    let mut transaction = backend.db.begin().await?;
    for (whose, limit, refusal) in [
        (user_id, ai.daily_limit_per_user, Verdict::UserLimitReached),
        ("", ai.daily_limit, Verdict::AccountLimitReached),
    ] {
        let replies = sqlx::query_scalar(
            "INSERT INTO ai_reply_counts AS counts SELECT $1, $2, (now() AT TIME ZONE 'UTC')::date, 1 FROM users WHERE id = $3 AND is_active
             ON CONFLICT (webhook_id, user_id) DO UPDATE
             SET replies = CASE WHEN counts.day = excluded.day THEN counts.replies + 1 ELSE 1 END, day = excluded.day
             RETURNING replies",
        );
        let replies: Option<i32> =
            replies.bind(&*account.webhook_id).bind(whose).bind(owner_id).fetch_optional(&mut *transaction).await?;
        match replies {
            None => return Ok(Some(Verdict::Failed("The account's owner is disabled".into()))),
            Some(replies) if i64::from(replies) > limit => return Ok(Some(refusal)),
            Some(_) => {}
        }
    }
    transaction.commit().await.map(|()| None)
}

/// Runs of turns by one side are joined, since many models insist that the sides take turns, the user first.
fn conversation(prompt: Option<&str>, mut recent: Vec<Turn>, burst: &[Turn]) -> Vec<Message> {
    recent.retain(|turn| burst.iter().all(|new| new.message_id != turn.message_id));
    let turns: Vec<&Turn> = recent.iter().skip_while(|turn| turn.message_id.is_none()).chain(burst).collect();
    let sides = turns.chunk_by(|one, next| one.message_id.is_some() == next.message_id.is_some()).map(|side| {
        let text = side.iter().map(|turn| &*turn.text).collect::<Vec<_>>().join("\n");
        if side[0].message_id.is_some() { Message::User(text) } else { Message::Assistant { text, tool_calls: vec![] } }
    });
    let system = prompt.map_or(MANNERS.into(), |prompt| format!("{MANNERS}\n\n{prompt}"));
    [Message::System(system)].into_iter().chain(sides).collect()
}

fn hand_over_tool(departments: &[Department]) -> Tool {
    let names: Vec<&str> = departments.iter().map(|department| &*department.name).collect();
    let department =
        json!({"department": {"type": "string", "enum": names, "description": "Leave it out if none fits"}});
    Tool {
        name: HAND_OVER,
        description: "Hands the chat to a human agent. Use it when the customer asks for a person, or you cannot help."
            .into(),
        parameters: json!({"type": "object", "properties": if names.is_empty() { json!({}) } else { department }}),
    }
}

fn verdict(completion: &Completion, may_hand_over: bool, departments: &[Department]) -> Verdict {
    if let Some(call) = completion.tool_calls.iter().find(|call| may_hand_over && call.name == HAND_OVER) {
        let arguments: Value = serde_json::from_str(&call.arguments).unwrap_or_default();
        let wanted = arguments["department"].as_str().map(Phrase::new);
        let department = departments.iter().find(|department| Some(Phrase::new(&department.name)) == wanted);
        return Verdict::HandOver { team_id: department.map(|department| department.team_id) };
    }
    match baton_messaging::plain_text(&completion.text) {
        text if text.is_empty() => Verdict::Failed("The model gave an empty answer".into()),
        text => Verdict::Say(text),
    }
}
