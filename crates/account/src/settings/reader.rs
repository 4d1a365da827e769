//! Reads one field at a time as its type, and keeps a list of those that were wrong.

use std::ops::RangeInclusive;

use baton_cache::Fields;
use baton_messaging::message::units;
use secrecy::SecretString;
use url::Url;

use super::Problem;

/// The hash is read twice a second.
const MAX_FIELD_BYTES: usize = 256 << 10;

pub struct Reader<'a> {
    pub fields: &'a Fields,
    pub problems: Vec<Problem>,
}

impl Reader<'_> {
    pub fn flag(&mut self, field: &'static str) -> bool {
        let is_on = self.fields.get(field).is_some_and(|value| value == "1");
        self.parse(field, |text| {
            let is_plain = is_on || text == "0" || text.eq_ignore_ascii_case("false");
            require(is_plain, (), "must be exactly 1 to be on".into())
        });
        is_on
    }

    pub fn text(&mut self, field: &'static str, limit: usize) -> Option<String> {
        self.parse(field, |text| {
            require(units(text) <= limit, text.into(), format!("must be {limit} characters or fewer"))
        })
    }

    pub fn token(&mut self, field: &'static str) -> Option<SecretString> {
        self.parse(field, |text| {
            let is_token = text.len() <= 2048 && text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
            require(is_token, text.into(), "must be one line of at most 2048 ASCII characters".into())
        })
    }

    pub fn url(&mut self, field: &'static str) -> Option<Url> {
        self.parse(field, |text| {
            let url =
                Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https") && text.len() <= 2048);
            url.ok_or_else(|| "must be a URL of at most 2048 characters that starts with https:// or http://".into())
        })
    }

    pub fn number(&mut self, field: &'static str, range: RangeInclusive<f64>) -> Option<f64> {
        self.parse(field, |text| {
            let number = text.parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| format!("must be a number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn integer(&mut self, field: &'static str, least: i32) -> Option<i64> {
        self.parse(field, |text| {
            let number =
                baton_line::whole_number(text).filter(|&number| (least.into()..=i32::MAX.into()).contains(&number));
            number.ok_or_else(|| format!("must be a whole number from {least} to {}", i32::MAX))
        })
    }

    /// A blank field is an absent one.
    pub fn parse<T>(&mut self, field: &'static str, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        let text = self.fields.get(field).map(|text| baton_text::trim(text)).filter(|text| !text.is_empty())?;
        let text =
            require(text.len() <= MAX_FIELD_BYTES, text, format!("must be at most {MAX_FIELD_BYTES} bytes long"));
        text.and_then(parse).map_err(|problem| self.problems.push(Problem { field, problem })).ok()
    }
}

pub fn require<T>(holds: bool, value: T, problem: String) -> Result<T, String> {
    if holds { Ok(value) } else { Err(problem) }
}
