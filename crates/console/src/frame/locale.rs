//! The viewer's language and time zone, which the browser keeps in cookies.

use std::fmt::Display;

use axum::extract::FromRequestParts;
use axum::http::header::{self, HeaderMap};
use axum::http::request::Parts;
use baton_api::frame::Refusal;
use baton_zone::Zone;
use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, TimeDelta, Utc};
use serde::Serialize;
use serde_json::{Value, json};

use super::cookie;
use super::messages::{LANGUAGES, Language, fill};

#[derive(Clone, Copy)]
pub struct Locale {
    pub language: &'static Language,
    pub zone: Zone,
}

/// The features give times both as dates and as epoch milliseconds.
pub trait Instant {
    fn utc(&self) -> DateTime<Utc>;
}

impl Locale {
    pub fn of(headers: &HeaderMap) -> Self {
        let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|list| list.to_str().ok()).unwrap_or_default();
        let mut wanted = cookie(headers, "language").into_iter().chain(accepted.split([',', ';', '-', ' ']));
        let language = wanted.find_map(|code| LANGUAGES.iter().find(|language| language.code == code));
        let zone = cookie(headers, "zone").and_then(Zone::named);
        Self { language: language.unwrap_or(&LANGUAGES[0]), zone: zone.unwrap_or_default() }
    }

    pub fn find(&self, key: impl AsRef<str>) -> Option<&'static str> {
        self.language.messages.get(key.as_ref()).copied()
    }

    /// A missing message shows as its key in brackets, which the tests look for.
    pub fn say(&self, key: impl AsRef<str>) -> String {
        self.find(&key).map_or_else(|| format!("⟦{}⟧", key.as_ref()), Into::into)
    }

    pub fn with(&self, key: &str, value: impl Display) -> String {
        self.with_all(key, &[&value.to_string()])
    }

    pub fn with_all(&self, key: &str, values: &[&str]) -> String {
        fill(&self.say(key), values)
    }

    /// Takes the message `{key}.one` for a single thing, in a language that has it.
    pub fn count(&self, key: &str, count: impl Display) -> String {
        match self.find(format!("{key}.one")) {
            Some(message) if count.to_string() == "1" => message.into(),
            _ => self.with(key, self.number(count)),
        }
    }

    /// Digits in groups, and any `+` after them.
    pub fn number(&self, number: impl Display) -> String {
        let text = number.to_string();
        let (digits, suffix) = text.split_at(text.trim_end_matches('+').len());
        let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
        Vec::from_iter(groups).join(",") + suffix
    }

    /// A variant or a number, as the API spells it.
    pub fn word(&self, value: impl Serialize) -> String {
        match json!(value) {
            Value::String(word) => word,
            other => other.to_string(),
        }
    }

    /// The message `{family}.{word}`.
    pub fn name(&self, family: &str, value: impl Serialize) -> String {
        self.say(format!("{family}.{}", self.word(value)))
    }

    /// A sentence from a feature.
    pub fn translate(&self, english: impl AsRef<str>) -> String {
        self.language.sentences.translate(english.as_ref())
    }

    /// The same, for one that names fields as the API does. They get the labels that the forms give them.
    pub fn advise(&self, english: impl AsRef<str>) -> String {
        let sentence = self.translate(english);
        let words = sentence.split(' ').map(|word| {
            let name = word.trim_end_matches([',', '.']);
            match self.label(name).filter(|_| name.contains(char::is_uppercase)) {
                Some(label) => format!("“{label}”{}", &word[name.len()..]),
                None => word.into(),
            }
        });
        Vec::from_iter(words).join(" ")
    }

    /// A refusal's cause, after the label of its field.
    pub fn explain(&self, refusal: &Refusal) -> String {
        let Some(field) = &refusal.field else { return self.advise(&refusal.error) };
        let subject = self.label(field).map_or_else(|| self.translate(field), Into::into);
        format!("{subject} {}", self.advise(refusal.error.strip_prefix(field).unwrap_or_default().trim_start()))
    }

    /// Why a run failed. A few codes have words that suit the console better than those that the run recorded.
    pub fn cause(&self, code: &str, detail: &str) -> String {
        self.find(format!("cause.{code}")).map_or_else(|| self.translate(detail), Into::into)
    }

    fn label(&self, field: &str) -> Option<&'static str> {
        self.find(format!("field.{}", field.rsplit("].").next()?))
    }

    pub fn today(&self) -> NaiveDate {
        self.day_of(Utc::now())
    }

    pub fn day_of(&self, at: impl Instant) -> NaiveDate {
        at.utc().with_timezone(&self.zone).date_naive()
    }

    /// A few zones change their clocks at midnight, and then a day starts at one.
    pub fn start_of(&self, day: NaiveDate) -> DateTime<Utc> {
        let at =
            |hour| (day.and_time(NaiveTime::MIN) + TimeDelta::hours(hour)).and_local_timezone(self.zone).earliest();
        (0..=24).find_map(at).map_or_else(Utc::now, |start| start.to_utc())
    }

    /// Such as "Today 09:00", or "Mon 4 Jan 09:00".
    pub fn moment(&self, at: impl Instant) -> String {
        let day = self.day_of(&at);
        let near = self.find(format!("day.{}", (day - self.today()).num_days()));
        format!("{} {}", near.map_or_else(|| self.date(&day), Into::into), self.time(at))
    }

    pub fn time(&self, at: impl Instant) -> String {
        at.utc().with_timezone(&self.zone).format("%H:%M").to_string()
    }

    pub fn date(&self, day: &NaiveDate) -> String {
        let weekday = self.name("weekday.short", day.weekday().num_days_from_sunday());
        let date = format!("{weekday} {} {}", day.day(), self.name("month.short", day.month()));
        if day.year() == self.today().year() { date } else { format!("{date} {}", day.year() + self.language.era) }
    }

    pub fn month(&self, day: &NaiveDate) -> String {
        format!("{} {}", self.name("month", day.month()), day.year() + self.language.era)
    }
}

impl<S: Sync> FromRequestParts<S> for Locale {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        Ok(Self::of(&parts.headers))
    }
}

impl Instant for i64 {
    fn utc(&self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(*self).unwrap_or_default().utc()
    }
}

impl Instant for DateTime<Utc> {
    /// Far enough from the calendar's end that any zone can show it.
    fn utc(&self) -> DateTime<Utc> {
        (*self).min(Self::MAX_UTC - TimeDelta::days(2))
    }
}

impl<T: Instant> Instant for &T {
    fn utc(&self) -> DateTime<Utc> {
        T::utc(self)
    }
}
