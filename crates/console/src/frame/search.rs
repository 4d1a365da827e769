//! What a list's search box holds, and which page of the matches is wanted.

use serde::Deserialize;
use url::form_urlencoded::byte_serialize;

const PAGE: usize = 50;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    #[serde(rename = "search")]
    pub text: String,
    from: usize,
}

impl Search {
    pub fn finds(&self, words: &str) -> bool {
        words.to_lowercase().contains(&self.text.trim().to_lowercase())
    }

    /// How many of the list the page needs. A search needs them all.
    pub fn reach(&self) -> Option<usize> {
        self.text.trim().is_empty().then(|| self.from.saturating_add(PAGE + 1))
    }

    /// With the query of the next page, if there is one.
    pub fn page<T>(&self, matches: impl Iterator<Item = T>) -> (Vec<T>, Option<String>) {
        let mut rest = matches.skip(self.from);
        let page = rest.by_ref().take(PAGE).collect();
        let text = String::from_iter(byte_serialize(self.text.as_bytes()));
        (page, rest.next().map(|_| format!("?search={text}&from={}", self.from + PAGE)))
    }
}
