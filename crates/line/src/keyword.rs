//! Matches a whole message against many keywords at once. `*` at an end of a keyword matches anything there.

use std::collections::{BTreeMap, HashMap};

use aho_corasick::AhoCorasick;

use crate::Phrase;

const WILDCARDS: [char; 2] = ['*', '＊'];

/// Each keyword stands for a number, such as a rule's place in its list.
#[derive(Default)]
pub struct Keywords {
    whole: HashMap<Phrase, usize>,
    /// The most characters that one of `whole` has.
    longest: usize,
    partial: Option<Partial>,
    catch_all: Option<usize>,
}

struct Partial {
    searcher: AhoCorasick,
    /// The keywords that share each of the searcher's patterns.
    keywords: Vec<Vec<Wildcard>>,
}

struct Wildcard {
    open_start: bool,
    open_end: bool,
    number: usize,
}

impl Keywords {
    /// Of equal keywords, the first counts.
    pub fn new<'a>(keywords: impl IntoIterator<Item = (&'a str, usize)>) -> Self {
        let (mut found, mut partial) = (Self::default(), BTreeMap::<String, Vec<Wildcard>>::new());
        for (keyword, number) in keywords {
            let keyword = keyword.trim();
            let (open_start, open_end) = (keyword.starts_with(WILDCARDS), keyword.ends_with(WILDCARDS));
            let phrase = Phrase::new(keyword.trim_matches(WILDCARDS));
            match (phrase.as_str(), open_start || open_end) {
                ("", false) => {}
                ("", true) => _ = found.catch_all.get_or_insert(number),
                (_, false) => _ = found.whole.entry(phrase).or_insert(number),
                (text, true) => partial.entry(text.into()).or_default().push(Wildcard { open_start, open_end, number }),
            }
        }
        found.longest = found.whole.keys().map(|phrase| phrase.as_str().chars().count()).max().unwrap_or_default();
        found.partial = (!partial.is_empty()).then(|| Partial {
            searcher: AhoCorasick::new(partial.keys()).expect("only gigabytes of keywords are refused"),
            keywords: partial.into_values().collect(),
        });
        found
    }

    /// From a list as a hash stores it; see [`keyword_list`].
    pub fn from_list(list: &str) -> Self {
        Self::new(keyword_list(list).iter().map(|keyword| (keyword.as_str(), 0)))
    }

    /// A whole keyword wins over a partial one, and that over a bare `*`. Among equals the lowest number wins.
    pub fn find(&self, text: &str) -> Option<usize> {
        if self.partial.is_none() && (self.whole.is_empty() || Phrase::is_surely_over(text, self.longest)) {
            return self.catch_all;
        }
        let phrase = Phrase::new(text);
        self.whole.get(&phrase).copied().or_else(|| self.partial.as_ref()?.find(phrase.as_str())).or(self.catch_all)
    }

    pub fn matches(&self, text: &str) -> bool {
        self.find(text).is_some()
    }
}

impl Partial {
    fn find(&self, text: &str) -> Option<usize> {
        let matches = self.searcher.find_overlapping_iter(text).flat_map(|found| {
            self.keywords[found.pattern()].iter().filter(move |keyword| {
                (keyword.open_start || found.start() == 0) && (keyword.open_end || found.end() == text.len())
            })
        });
        matches.map(|keyword| keyword.number).min()
    }
}

/// Reads a JSON array, or a list split by commas or line ends.
pub fn keyword_list(list: &str) -> Vec<String> {
    let items: Vec<String> = match serde_json::from_str::<Vec<serde_json::Value>>(list.trim_start_matches('\u{feff}')) {
        Ok(items) => items.iter().map(|item| item.as_str().map_or_else(|| item.to_string(), str::to_owned)).collect(),
        Err(_) => list.split([',', '，', '、', '\n', '\r']).map(str::to_owned).collect(),
    };
    items.iter().map(|item| item.trim()).filter(|item| !item.is_empty()).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_matches_the_whole_message_unless_it_has_a_wildcard() {
        for (keyword, text, expected) in [
            ("agent", "Agent!", true),
            ("agent", "an agent", false),
            ("*agent", "an agent?", true),
            ("*agent", "agent please", false),
            ("agent*", "agent please", true),
            ("agent*", "an agent", false),
            ("*แอดมิน＊", "ขอคุยกับแอดมินค่ะ", true),
            ("*", "anything", true),
            ("", "", false),
            ("0", "０", true),
        ] {
            assert_eq!(Keywords::from_list(keyword).matches(text), expected, "{keyword} on {text}");
        }
    }

    #[test]
    fn the_closest_keyword_wins() {
        let keywords = Keywords::new([("*", 0), ("*price*", 1), ("price*", 2), ("price list", 3), ("PRICE LIST", 4)]);
        assert_eq!(["price list", "prices", "hours"].map(|text| keywords.find(text)), [Some(3), Some(1), Some(0)]);
    }

    #[test]
    fn lists_are_read_as_people_save_them() {
        for list in [r#"["agent", " 0", ""]"#, r#"["agent",0]"#, "agent,0", "agent , 0,", "agent\r\n0\r\n", "agent、0"]
        {
            assert_eq!(keyword_list(list), ["agent", "0"], "{list}");
        }
    }
}
