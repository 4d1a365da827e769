//! The features speak English, and store what they say. This finds such a sentence among a language's patterns.
//!
//! In a pattern `{}` stands for a value, such as a name or a provider's own words, which stays as it is. `{sentence}`
//! stands for more of Baton's words, which are translated in turn.

use std::cmp::Reverse;

use super::messages::fill;

const NESTED: &str = "{sentence}";

/// The most exact come first.
pub struct Sentences(Vec<Pattern>);

struct Pattern {
    start: &'static str,
    /// Each says whether it is a sentence, and has the words that follow it.
    gaps: Vec<(bool, &'static str)>,
    translation: String,
}

impl Sentences {
    /// One that fits no pattern stays in English.
    pub fn translate(&self, english: &str) -> String {
        let translated = self.0.iter().find_map(|pattern| {
            let values = pattern.values_in(english)?.into_iter().zip(&pattern.gaps);
            let values =
                values.map(|(value, (is_sentence, _))| if *is_sentence { self.translate(value) } else { value.into() });
            Some(fill(&pattern.translation, &Vec::from_iter(Vec::from_iter(values).iter().map(String::as_str))))
        });
        translated.unwrap_or_else(|| english.into())
    }
}

impl FromIterator<(&'static str, &'static str)> for Sentences {
    fn from_iter<T: IntoIterator<Item = (&'static str, &'static str)>>(lines: T) -> Self {
        let mut patterns = Vec::from_iter(lines.into_iter().map(|(english, translation)| {
            let mut pieces = english.split('{');
            let start = pieces.next().unwrap_or_default();
            let gaps = pieces.filter_map(|piece| piece.split_once('}')).map(|(name, words)| (!name.is_empty(), words));
            Pattern { start, gaps: gaps.collect(), translation: translation.replace(NESTED, "{}") }
        }));
        // What starts a sentence is Baton's own, while a quote further on could hold any words.
        patterns.sort_by_key(|pattern| Reverse((pattern.start.len(), pattern.words().map(str::len).sum::<usize>())));
        Self(patterns)
    }
}

impl Pattern {
    /// A cause gets a capital when it stands alone, so the case of the first words does not count.
    fn values_in<'a>(&self, english: &'a str) -> Option<Vec<&'a str>> {
        let (_, mut rest) =
            english.split_at_checked(self.start.len()).filter(|(start, _)| start.eq_ignore_ascii_case(self.start))?;
        let mut values = Vec::new();
        for (index, (_, words)) in self.gaps.iter().enumerate() {
            let is_last = index + 1 == self.gaps.len();
            let (value, after) = if is_last { (rest.strip_suffix(words)?, "") } else { rest.split_once(words)? };
            values.push(value);
            rest = after;
        }
        rest.is_empty().then_some(values)
    }

    fn words(&self) -> impl Iterator<Item = &'static str> {
        self.gaps.iter().map(|(_, words)| *words).chain([self.start])
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::super::messages::LANGUAGES;

    #[test]
    fn values_stay_and_causes_are_translated_in_turn() {
        for (english, thai) in [
            ("must be from 1 to 3650", "ต้องอยู่ระหว่าง 1 ถึง 3650"),
            ("must be from 8 to 99 characters long", "ต้องยาว 8 ถึง 99 ตัวอักษร"),
            ("Automation failed: is required", "งานอัตโนมัติล้มเหลว: is required"),
            ("The provider is not answering: no answer in time", "ผู้ให้บริการโมเดลไม่ตอบ: ไม่ตอบภายในเวลาที่กำหนด"),
            ("The provider refused the request (HTTP 400: a {} (b))", "ผู้ให้บริการโมเดลปฏิเสธคำขอ (HTTP 400: a {} (b))"),
            ("No answer in time", "ไม่ตอบภายในเวลาที่กำหนด"),
            ("สวัสดี, says nobody", "สวัสดี, says nobody"),
        ] {
            assert_eq!(LANGUAGES[1].sentences.translate(english), thai);
        }
    }

    #[test]
    fn every_pattern_keeps_its_values_and_is_something_that_baton_says() {
        let sources = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).replace("\\\"", "\"");
        let sources = String::from_iter(sources.split("\\\n").map(str::trim_start));
        let mut stale = Vec::new();
        for pattern in LANGUAGES.iter().flat_map(|language| &language.sentences.0) {
            assert_eq!(pattern.gaps.len(), pattern.translation.matches("{}").count(), "{}", pattern.translation);
            stale.extend(pattern.words().filter(|words| !sources.contains(words)));
        }
        assert!(stale.is_empty(), "no feature says {stale:#?} now: reword them in messages/*.sentences.txt");
    }

    /// The Rust under `path`, without its tests.
    fn sources(path: &Path) -> String {
        match path.read_dir() {
            Ok(_) if path.ends_with("tests") => String::new(),
            Ok(entries) => entries.map(|entry| sources(&entry.unwrap().path())).collect(),
            Err(_) if path.extension().is_some_and(|extension| extension == "rs") => {
                std::fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().into()
            }
            Err(_) => String::new(),
        }
    }
}
