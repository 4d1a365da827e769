//! Matches a whole message against many keywords at once. `*` at an end of a keyword matches anything there.

use std::collections::{BTreeMap, HashMap};

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::keyword_list::is_padding;
use crate::{Phrase, keyword_list};

/// Of one list in an account's hash.
pub const MAX_KEYWORDS: usize = 1000;
pub const MAX_KEYWORD_CHARS: usize = 300;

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
    /// For each of the searcher's patterns, the first keyword that has it with each kind of ends.
    keywords: Vec<Vec<(OpenEnds, usize)>>,
}

#[derive(Clone, Copy, PartialEq)]
struct OpenEnds {
    start: bool,
    end: bool,
}

impl Keywords {
    /// Of equal keywords, the first counts.
    pub fn new<'a>(keywords: impl IntoIterator<Item = (&'a str, usize)>) -> Self {
        let (mut found, mut partial) = (Self::default(), BTreeMap::<String, Vec<(OpenEnds, usize)>>::new());
        for (keyword, number) in keywords {
            let keyword = keyword.trim_matches(is_padding);
            let open = OpenEnds { start: keyword.starts_with(WILDCARDS), end: keyword.ends_with(WILDCARDS) };
            let phrase = Phrase::new(keyword.trim_matches(WILDCARDS));
            match (phrase.as_str(), open.start || open.end) {
                ("", false) => {}
                ("", true) => _ = found.catch_all.get_or_insert(number),
                (_, false) => _ = found.whole.entry(phrase).or_insert(number),
                (text, true) => {
                    let sharers = partial.entry(text.into()).or_default();
                    if sharers.iter().all(|&(ends, _)| ends != open) {
                        sharers.push((open, number));
                    }
                }
            }
        }
        found.longest = found.whole.keys().map(|phrase| phrase.as_str().chars().count()).max().unwrap_or_default();
        // Left to choose, it would make a table of hundreds of bytes for each byte of a short list.
        let mut builder = AhoCorasick::builder();
        builder.kind(Some(AhoCorasickKind::ContiguousNFA));
        found.partial = (!partial.is_empty()).then(|| Partial {
            searcher: builder.build(partial.keys()).expect("only gigabytes of keywords are refused"),
            keywords: partial.into_values().collect(),
        });
        found
    }

    /// From a list as a hash stores it; see [`keyword_list()`]. What is over the limits is left out.
    pub fn from_list(list: &str) -> Self {
        let keywords = keyword_list(list);
        let short = keywords.iter().filter(|keyword| keyword.chars().count() <= MAX_KEYWORD_CHARS);
        Self::new(short.take(MAX_KEYWORDS).map(|keyword| (keyword.as_str(), 0)))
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
            self.keywords[found.pattern()]
                .iter()
                .filter(move |(open, _)| (open.start || found.start() == 0) && (open.end || found.end() == text.len()))
        });
        matches.map(|&(_, number)| number).min()
    }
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
}
