//! The transitions.

use baton_account::Account;
use baton_line::{Kind, Mode, Route, route};
use baton_messaging::message::texts;
use baton_messaging::{ReplyToken, Utterance};
use serde_json::Value;
use uuid::Uuid;

use crate::picker::{Choice, Menu};
use crate::{Effect, Errand, Heard, Input, Key, Observation, Offer, Origin, Outcome, Reason, Request, Session, State};

const OFFER_MILLIS: i64 = 10 * 60_000;

pub struct Context<'a> {
    pub account: &'a Account,
    pub user_id: &'a str,
    pub now: i64,
    /// For the session, the offer or the message that this step makes.
    pub new_id: Uuid,
}

pub fn step(state: State, input: Input, context: &Context) -> (State, Vec<Effect>) {
    let mut step = Step { context, effects: Vec::new() };
    let state = match state {
        State::Bot => step.with_bot(None, input),
        State::Choosing(offer) => step.with_bot(Some(offer), input),
        State::Opening(request) => step.opening(*request, input),
        State::Agent(session) => step.with_agent(session, input),
    };
    (state, step.effects)
}

pub(crate) struct Step<'a> {
    pub context: &'a Context<'a>,
    pub effects: Vec<Effect>,
}

impl Step<'_> {
    fn with_bot(&mut self, offer: Option<Box<Offer>>, input: Input) -> State {
        let offer = offer.filter(|offer| self.context.now < offer.expires_at);
        let is_enabled = self.context.account.routing.handoff_enabled;
        match input {
            Input::Event(heard) => self.hear(offer, heard),
            Input::Ask(request) if is_enabled => self.request(request),
            // Whoever wrote the key has an agent on it, for all that Baton knows.
            Input::Key(Key::Present { .. }) => self.start(Session { answered: true, ..self.session(Origin::Adopted) }),
            Input::Desk(seen) if is_enabled && self.is_takeover(&seen) => self.take_over(&seen),
            Input::End(_) => State::Bot,
            _ => offer.map_or(State::Bot, State::Choosing),
        }
    }

    fn hear(&mut self, offer: Option<Box<Offer>>, heard: Heard) -> State {
        let account = self.context.account;
        let Some(event) = heard.event() else { return offer.map_or(State::Bot, State::Choosing) };
        let menu = Menu::of(&account.settings).filter(|_| account.routing.handoff_enabled && !event.is_standby);
        let choice = menu.as_ref().zip(offer.as_ref()).and_then(|(menu, offer)| menu.read(offer.id, &event));
        let (route, reply) = (route(&account.routing, Mode::Bot, &event), heard.reply());
        let request = |team_id, asked| Request { origin: Origin::Keyword, team_id, asked, reply: reply.clone() };

        let (page, asked) = match (choice, route) {
            (Some(Choice::Team(team_id)), _) => {
                return self.request(request(team_id, offer.and_then(|offer| offer.asked)));
            }
            (Some(Choice::Page(page)), _) => (page, None),
            (None, Route::Handoff) if menu.is_none() || !self.is_open() => {
                return self.request(request(None, Some(heard)));
            }
            (None, Route::Handoff) => (0, Some(heard)),
            // A stale or invented tap starts nothing, and gets the real choices.
            (None, Route::Choice) if menu.is_some() => (0, None),
            _ => {
                self.effects.push(Effect::ToBot(heard));
                return offer.map_or(State::Bot, State::Choosing);
            }
        };
        let (id, earlier) = offer.map_or((self.context.new_id, None), |offer| (offer.id, offer.asked));
        self.send(menu.iter().map(|menu| menu.message(id, page)).collect(), reply);
        State::Choosing(Box::new(Offer { id, expires_at: self.context.now + OFFER_MILLIS, asked: asked.or(earlier) }))
    }

    fn request(&mut self, request: Request) -> State {
        if !self.is_open() {
            return self.file(request, Outcome::Closed);
        }
        self.effects.push(Effect::Open { team_id: request.team_id });
        State::Opening(Box::new(request))
    }

    fn opening(&mut self, request: Request, input: Input) -> State {
        let Input::Opened(conversation_id @ Some(_)) = input else { return self.file(request, Outcome::Unavailable) };
        let state = self.start(Session { conversation_id, team_id: request.team_id, ..self.session(request.origin) });
        self.say(self.context.account.settings.messages.greeting.as_deref(), request.reply);
        self.give_context(conversation_id);
        if !self.forward_first(request.asked) {
            self.note(
                conversation_id,
                if request.origin == Origin::Api {
                    "The bot asked for an agent."
                } else {
                    "The user asked for an agent."
                },
            );
        }
        state
    }

    /// The user stays with the bot, and an agent sees the request later.
    fn file(&mut self, request: Request, outcome: Outcome) -> State {
        let messages = &self.context.account.settings.messages;
        let (message, when) = match outcome {
            Outcome::Closed => (&messages.closed, "outside opening hours"),
            _ => (&messages.unavailable, "while Chatwoot could not be reached"),
        };
        self.say(Some(message), request.reply);
        self.effects.extend([Effect::Filed(outcome), Effect::Errand(Errand::Open { team_id: request.team_id })]);
        self.forward_first(request.asked);
        self.give_context(None);
        self.note(None, &format!("The user asked for an agent {when}, and is still with the bot. Reply to take over."));
        State::Bot
    }

    fn with_agent(&mut self, mut session: Session, input: Input) -> State {
        let Context { account, now, .. } = *self.context;
        match input {
            Input::Event(heard) => return self.hear_with_agent(session, heard),
            Input::End(reason) => return self.end(session, reason, None),
            Input::Key(Key::Removed) => return self.end(session, Reason::Removed, None),
            Input::Key(Key::Present { last_activity }) => session.touch(last_activity.unwrap_or(0).min(now)),
            Input::Desk(seen) => return self.observe(session, &seen),
            Input::Clock => {
                let timing = &account.settings.timing;
                let (ends_at, reason) = session.end(timing);
                if now >= ends_at {
                    return self.end(session, reason, None);
                }
                if session.warning_at(timing).is_some_and(|at| now >= at) {
                    session.warned = true;
                    self.say(account.settings.messages.warning.as_deref(), None);
                }
            }
            Input::Ask(_) | Input::Opened(_) => {}
        }
        State::Agent(session)
    }

    fn hear_with_agent(&mut self, mut session: Session, heard: Heard) -> State {
        let Some(event) = heard.event() else { return State::Agent(session) };
        if route(&self.context.account.routing, Mode::Agent, &event) == Route::Exit {
            return self.end(session, Reason::ExitKeyword, heard.reply());
        }
        if event.kind == Kind::Unfollow {
            let state = self.end(session, Reason::Unfollow, None);
            self.effects.push(Effect::ToBot(heard));
            return state;
        }
        if event.is_message() {
            session.touch(heard.accepted_at);
        }
        self.effects.push(Effect::Errand(Errand::Forward { body: heard.body, is_first: false }));
        State::Agent(session)
    }

    fn observe(&mut self, mut session: Session, seen: &Observation) -> State {
        let started = session.started_at / 1000;
        if let Some(reply) = seen.reply.filter(|reply| reply.id > session.last_reply_id && reply.at >= started) {
            (session.answered, session.last_reply_id) = (true, reply.id);
            session.touch((reply.at * 1000 + 999).min(self.context.now));
        }
        // An adopted session has no conversation yet, and an old one that was resolved is not its own.
        if seen.is_resolved && session.conversation_id.is_none() && seen.changed_at < started {
            return State::Agent(session);
        }
        session.conversation_id = Some(seen.conversation_id);
        if seen.is_resolved { self.end(session, Reason::Resolved, None) } else { State::Agent(session) }
    }

    fn is_takeover(&self, seen: &Observation) -> bool {
        seen.reply.is_some_and(|reply| {
            let is_recent = self.context.now < reply.at * 1000 + 999 + self.context.account.settings.timing.timeout;
            let is_new =
                seen.previous.is_none_or(|last| reply.id > last.last_reply_id && reply.at >= last.seen_until / 1000);
            is_recent && is_new && (reply.is_after_status || !seen.is_resolved)
        })
    }

    fn take_over(&mut self, seen: &Observation) -> State {
        if seen.is_resolved {
            self.effects.push(Effect::Reopen { conversation_id: seen.conversation_id });
        }
        let (conversation_id, last_reply_id) = (Some(seen.conversation_id), seen.reply.map_or(0, |reply| reply.id));
        self.start(Session { conversation_id, last_reply_id, answered: true, ..self.session(Origin::Agent) })
    }

    fn session(&self, origin: Origin) -> Session {
        let Context { account, now, new_id, .. } = *self.context;
        Session {
            id: new_id,
            line_oa_id: account.routing.line_oa_id,
            origin,
            team_id: None,
            conversation_id: None,
            started_at: now,
            last_activity: now,
            answered: false,
            warned: false,
            last_reply_id: 0,
        }
    }

    fn start(&mut self, session: Session) -> State {
        self.effects.push(Effect::Started(session.clone()));
        State::Agent(session)
    }

    /// Says whether there was a message to forward. Chatwoot ignores a tap.
    fn forward_first(&mut self, asked: Option<Heard>) -> bool {
        let message = asked.filter(|heard| heard.event().is_some_and(|event| event.is_message()));
        let is_message = message.is_some();
        self.effects.extend(message.map(|heard| Effect::Errand(Errand::Forward { body: heard.body, is_first: true })));
        is_message
    }

    fn give_context(&mut self, conversation_id: Option<i64>) {
        if self.context.account.settings.history_millis > 0 {
            self.effects.push(Effect::Errand(Errand::Context { conversation_id }));
        }
    }

    fn is_open(&self) -> bool {
        self.context.account.settings.hours.as_ref().is_none_or(|hours| hours.contains(self.context.now))
    }

    pub fn note(&mut self, conversation_id: Option<i64>, text: &str) {
        self.effects.push(Effect::Errand(Errand::Note { conversation_id, text: text.into() }));
    }

    pub fn say(&mut self, text: Option<&str>, reply: Option<ReplyToken>) {
        self.send(text.map(texts).unwrap_or_default(), reply);
    }

    fn send(&mut self, messages: Vec<Value>, reply: Option<ReplyToken>) {
        if !messages.is_empty() {
            self.effects.push(Effect::Say(Utterance::new(self.context.new_id, self.context.user_id, messages, reply)));
        }
    }
}
