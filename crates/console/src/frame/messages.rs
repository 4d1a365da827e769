//! The message files: a `key = text` on each line, with `{}` where a value goes.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::sentences::Sentences;

pub struct Language {
    pub code: &'static str,
    pub messages: HashMap<&'static str, &'static str>,
    pub sentences: Sentences,
    /// What its calendar adds to the Gregorian year.
    pub era: i32,
}

/// The first is the default.
pub static LANGUAGES: LazyLock<[Language; 2]> = LazyLock::new(|| {
    [
        Language { code: "en", messages: read(include_str!("../../messages/en.txt")), sentences: read(""), era: 0 },
        Language {
            code: "th",
            messages: read(include_str!("../../messages/th.txt")),
            sentences: read(include_str!("../../messages/th.sentences.txt")),
            era: 543,
        },
    ]
});

fn read<T: FromIterator<(&'static str, &'static str)>>(file: &'static str) -> T {
    file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = ")).collect()
}

pub fn fill(message: &str, values: &[&str]) -> String {
    let values = values.iter().copied().chain(std::iter::repeat(""));
    let mut pieces = message.split("{}");
    let first = pieces.next().unwrap_or_default();
    [first].into_iter().chain(values.zip(pieces).flat_map(|(value, piece)| [value, piece])).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_language_has_every_message_with_the_same_values() {
        let outline = |language: &Language| -> BTreeSet<_> {
            let messages = language.messages.iter().filter(|(key, _)| !key.ends_with(".one"));
            messages.map(|(key, text)| (*key, text.matches("{}").count())).collect()
        };
        for language in &*LANGUAGES {
            let (english, other) = (outline(&LANGUAGES[0]), outline(language));
            assert_eq!(Vec::from_iter(english.symmetric_difference(&other)), Vec::<&(&str, usize)>::new());
        }
    }

    #[test]
    fn a_value_is_not_filled_in_again() {
        assert_eq!(fill("{} at {}", &["{}", "9"]), "{} at 9");
    }
}
