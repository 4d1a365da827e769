//! From a transcript to what the model is sent, and from its last words to how the run ends.

use baton_model::{Message, ToolCall};
use baton_sandbox::Limits;

use crate::transcript::{Call, Kind, Role, Step};

/// The result of a call whose run ended first.
const CUT_OFF: &str = "Error: the run ended before this call did. It may have had some effect, or none";

pub fn system_prompt(limits: &Limits, own: Option<&str>) -> String {
    let network = match limits.network {
        true => "Commands reach public web servers, on ports 80 and 443, through the proxy in their environment.",
        false => "Commands have no network.",
    };
    let prompt = format!(
        "You carry out the user's task with your tools, in a Linux sandbox. Only /workspace lasts, and it is the same \
         from one request to the next. You are not root. {network} Nobody may be watching, so make sensible choices \
         yourself. When you are done, reply with a short summary and no tool call. Only if you cannot go on without \
         the user, end your reply with a question and a question mark.\n\n{}",
        own.unwrap_or_default()
    );
    prompt.trim_end().into()
}

/// Every call gets a result and every result a call, whatever was cut off at either end of `steps`.
pub fn messages(steps: &[Step]) -> Vec<Message> {
    let mut messages = Vec::new();
    for round in rounds(steps) {
        match round {
            [first, ..] if first.role == Role::User => messages.push(Message::User(first.content.clone())),
            [first, ..] if first.kind == Kind::Error || first.role == Role::Tool => {}
            _ => {
                let said = round.iter().filter(|step| step.kind == Kind::Message).map(|step| &*step.content);
                let tool_calls = calls(round, Kind::ToolCall).map(|(call, arguments)| ToolCall {
                    id: call.tool_call_id.clone(),
                    name: call.name.clone(),
                    arguments: arguments.into(),
                });
                messages.push(Message::Assistant { text: said.collect(), tool_calls: tool_calls.collect() });
                let results = calls(round, Kind::ToolResult).map(|(_, text)| text).chain(std::iter::repeat(CUT_OFF));
                messages.extend(
                    calls(round, Kind::ToolCall).zip(results).map(|((call, _), text)| Message::Tool {
                        call_id: call.tool_call_id.clone(),
                        text: text.into(),
                    }),
                );
            }
        }
    }
    messages
}

/// The calls of the last round that have no result. Calls are made in order, so only the first can have begun.
pub fn unanswered(steps: &[Step]) -> Vec<Call> {
    let round = rounds(steps).last().unwrap_or_default();
    calls(round, Kind::ToolCall).skip(calls(round, Kind::ToolResult).count()).map(|(call, _)| call.clone()).collect()
}

/// Drops the older half of the rounds that follow the last request, or gives false if one at most is left.
pub fn shorten(messages: &mut Vec<Message>) -> bool {
    let request = messages.iter().rposition(|message| matches!(message, Message::User(_))).unwrap_or_default();
    let starts: Vec<_> =
        (request..messages.len()).filter(|&at| matches!(messages[at], Message::Assistant { .. })).collect();
    starts.len() > 1 && messages.drain(starts[0]..starts[starts.len() / 2]).count() > 0
}

pub fn is_question(text: &str) -> bool {
    text.trim_end_matches(|c: char| c.is_whitespace() || "*_\"'”」)".contains(c)).ends_with(['?', '？', '؟'])
}

/// A user's message alone, or an answer of the model with the results of its calls.
fn rounds(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.chunk_by(|before, step| match step.kind {
        Kind::ToolCall => before.role == Role::Assistant,
        Kind::ToolResult => true,
        Kind::Message | Kind::Error => false,
    })
}

fn calls(round: &[Step], kind: Kind) -> impl Iterator<Item = (&Call, &str)> {
    round
        .iter()
        .filter(move |step| step.kind == kind)
        .filter_map(|step| Some((step.metadata.as_ref()?, &*step.content)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter for each step: user, assistant, call, result, error.
    fn steps(letters: &str) -> Vec<Step> {
        let call = Step::call("id".into(), "tool".into(), "{}".into());
        let step = |letter| match letter {
            'u' => Step::said(Role::User, "x"),
            'a' => Step::said(Role::Assistant, "x"),
            'c' => call.clone(),
            'r' => Step::result(call.metadata.as_ref().unwrap(), Ok("x".into())),
            _ => Step::error("x"),
        };
        letters.chars().map(step).collect()
    }

    /// An answer shows as the number of its calls, and a result that had to be made up as `!`.
    fn letters(messages: &[Message]) -> String {
        let letter = |message: &Message| match message {
            Message::Assistant { tool_calls, .. } => tool_calls.len().to_string(),
            Message::Tool { text, .. } => if text == CUT_OFF { "!" } else { "r" }.into(),
            _ => "u".into(),
        };
        messages.iter().map(letter).collect()
    }

    #[test]
    fn calls_and_results_always_pair_up() {
        for (stored, sent) in
            [("uaccrrcra", "u2rr1r0"), ("uccreu", "u2r!u"), ("uccau", "u2!!0u"), ("rrcrau", "1r0u"), ("ueu", "uu")]
        {
            assert_eq!(letters(&messages(&steps(stored))), sent, "{stored}");
        }
        assert_eq!(["u", "ucr", "ucraccc", "ucccr"].map(|stored| unanswered(&steps(stored)).len()), [0, 0, 3, 2]);
    }

    #[test]
    fn shortening_keeps_the_request_and_the_last_round() {
        let mut sent = messages(&steps("ucrccrrcrcccrrr"));
        let shorter = std::iter::from_fn(|| shorten(&mut sent).then(|| letters(&sent)));
        assert_eq!(shorter.collect::<Vec<_>>(), ["u1r3rrr", "u3rrr"]);
    }

    #[test]
    fn a_question_is_known_by_its_mark() {
        assert!(["Which one?", "**どれですか？**\n", "ใช้ไฟล์ไหนคะ? "].into_iter().all(is_question));
        assert!(!["", "Why? It was late. Fixed."].into_iter().any(is_question));
    }
}
