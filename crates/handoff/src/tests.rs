//! Plays random interleavings against the machine, and holds it to its invariants.

use std::collections::HashSet;

use baton_account::Account;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::*;

const TEAMS: [Option<i64>; 3] = [None, Some(7), Some(8)];

fn account(picker: bool) -> Account {
    let fields = [
        ("mboxEnabled", "1"),
        ("mboxAgentKeywords", "agent"),
        ("mboxExitKeywords", "bye"),
        ("mboxTimeoutMinutes", "10"),
        ("mboxWarningMinutes", "8"),
        ("mboxWaitMinutes", "15"),
        ("mboxWarningMessage", "warning"),
        ("mboxEndMessage", "farewell"),
        ("mboxTimeoutMessage", "farewell"),
        ("mboxDepartmentPickerEnabled", if picker { "1" } else { "0" }),
        ("mboxDepartments", r#"[{"name":"Billing","teamId":7},{"name":"Sales","teamId":8}]"#),
    ];
    Account::read("w", &fields.into_iter().map(|(name, value)| (name.into(), value.into())).collect()).0
}

/// The world outside the machine: Redis's key, the buttons on the user's phone, and what was recorded.
#[derive(Default)]
struct World {
    state: State,
    now: i64,
    has_key: bool,
    buttons: Vec<String>,
    live: Option<Uuid>,
    ended: HashSet<Uuid>,
    warned_since_activity: bool,
    reasons: Vec<Reason>,
}

impl World {
    fn random_input(&mut self, random: &mut fastrand::Rng) -> Input {
        self.now += random.choice([1, 1, 1000, 60_000, 300_000]).unwrap();
        let (now, second) = (self.now, self.now / 1000);
        let event = |mut event: Value| {
            event["source"] = json!({"type": "user", "userId": "U1"});
            Input::Event(Heard { body: json!({"events": [event]}).to_string(), accepted_at: now })
        };
        let tap = |data: &str| event(json!({"type": "postback", "postback": {"data": data}}));
        match random.u8(..16) {
            0..6 => {
                let text = random.choice(["hello", "agent", "agent", "bye", "2", "billing", "9"]);
                event(json!({"type": "message", "message": {"type": "text", "text": text}}))
            }
            6 => tap(random.choice(&self.buttons).map_or("menu", |data| data)),
            7 => tap(&self.buttons.last().map_or("baton:handoff:".into(), |data| data.replace("general", "team=666"))),
            8 => random.choice([event(json!({"type": "unfollow"})), Input::End(Reason::Api)]).unwrap(),
            9 => Input::Ask(Request { origin: Origin::Api, team_id: None, asked: None, reply: None }),
            10 | 11 => Input::Desk(Observation {
                conversation_id: 1,
                is_resolved: random.u8(..3) == 0,
                changed_at: second,
                reply: random.bool().then(|| Reply { id: now, at: second, is_after_status: random.bool() }),
                previous: None,
            }),
            12 => Input::Key(if random.bool() { Key::Present { last_activity: None } } else { Key::Removed }),
            _ => Input::Clock,
        }
    }

    fn play(&mut self, account: &Account, input: Input, random: &mut fastrand::Rng) {
        let context = Context { account, user_id: "U1", now: self.now, new_id: Uuid::from_u128(random.u128(..)) };
        let activity = self.state.session().map(|session| session.last_activity);
        let (state, effects) = step(self.state.clone(), input.clone(), &context);
        self.warned_since_activity &= activity == state.session().map(|session| session.last_activity);
        self.state = state;
        let said = |text: &str| {
            effects.iter().filter(|it| matches!(it, Effect::Say(say) if say.messages[0]["text"] == text)).count()
        };
        let ends = effects.iter().filter(|effect| matches!(effect, Effect::Ended(..))).count();
        assert!(said("farewell") <= ends, "a farewell without an end");
        assert!(said("warning") == 0 || !std::mem::replace(&mut self.warned_since_activity, true), "warned twice");

        if let Input::Event(heard) = &input {
            let takers = effects.iter().filter(|effect| match effect {
                Effect::ToBot(taken) => taken == heard,
                Effect::Errand(Errand::Forward { body, .. }) => *body == heard.body,
                Effect::Ended(_, reason) => *reason == Reason::ExitKeyword,
                Effect::Open { .. } => true,
                Effect::Say(say) => say.messages[0].get("quickReply").is_some(),
                _ => false,
            });
            assert_eq!(takers.count(), 1, "{input:?} gave {effects:?}");
        }
        for effect in effects {
            self.apply(account, effect, random);
        }
        assert_eq!(self.has_key, self.state.session().is_some());
        if let Input::Clock = input {
            assert!(self.state.deadline(&account.settings.timing).is_none_or(|deadline| deadline > self.now));
        }
    }

    fn apply(&mut self, account: &Account, effect: Effect, random: &mut fastrand::Rng) {
        match effect {
            Effect::ToBot(_) => assert!(!self.has_key, "the bot heard a user who is with an agent"),
            Effect::Open { team_id } => {
                assert!(!self.has_key && TEAMS.contains(&team_id), "opened twice, or for {team_id:?}");
                self.play(account, Input::Opened((random.u8(..5) > 0).then_some(1)), random);
            }
            Effect::Started(session) => {
                assert_eq!(self.live.replace(session.id), None, "started twice");
                self.has_key = true;
            }
            Effect::Ended(session, reason) => {
                assert!(self.live.take() == Some(session.id) && self.ended.insert(session.id), "ended twice");
                self.has_key = false;
                self.reasons.push(reason);
            }
            Effect::Say(say) => {
                let items = say.messages[0]["quickReply"]["items"].as_array().into_iter().flatten();
                self.buttons.extend(items.map(|item| item["action"]["data"].as_str().unwrap().to_owned()));
            }
            _ => {}
        }
    }
}

#[test]
fn the_bot_never_talks_over_a_human_and_every_session_ends_once() {
    let mut reasons = Vec::new();
    for seed in 0..200 {
        let (account, mut random, mut world) =
            (account(seed % 2 == 0), fastrand::Rng::with_seed(seed), World::default());
        for _ in 0..150 {
            let input = world.random_input(&mut random);
            world.play(&account, input, &mut random);
        }
        for _ in 0..2 {
            world.now = world.now.max(world.state.deadline(&account.settings.timing).unwrap_or(0));
            world.play(&account, Input::Clock, &mut random);
        }
        assert_eq!((world.state, world.live), (State::Bot, None), "seed {seed} is stuck");
        reasons.extend(world.reasons);
    }
    use Reason::*;
    for reason in [ExitKeyword, Timeout, Unanswered, Resolved, Api, Unfollow, Removed] {
        assert!(reasons.contains(&reason), "no run ended with {reason:?}");
    }
}
