//! Builds message objects within LINE's limits. Texts count UTF-16 units, and labels count graphemes.

use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;

pub(crate) const MESSAGES_PER_CALL: usize = 5;
pub const TEXT_UNITS: usize = 5000;
pub const QUICK_REPLIES: usize = 13;
pub(crate) const LABEL_GRAPHEMES: usize = 20;
pub(crate) const DISPLAY_TEXT_GRAPHEMES: usize = 300;

pub fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// As many text messages as it takes, with nothing cut off.
pub fn texts(text: &str) -> Vec<Value> {
    split(text, TEXT_UNITS).into_iter().map(|text| json!({"type": "text", "text": text})).collect()
}

/// A quick-reply button that sends `data`, and shows `name` as the user's words.
pub fn button(name: &str, data: &str) -> Value {
    let (label, shown) = (shorten(name, LABEL_GRAPHEMES, |_| 1), shorten(name, DISPLAY_TEXT_GRAPHEMES, |_| 1));
    json!({"type": "action", "action": {"type": "postback", "label": label, "data": data, "displayText": shown}})
}

/// Cuts to `limit` between graphemes, each of which counts as `size` says, and marks the cut.
pub fn shorten(text: &str, limit: usize, size: impl Fn(&str) -> usize) -> String {
    if fit(text, limit, &size) == text.len() {
        text.into()
    } else {
        format!("{}…", &text[..fit(text, limit.saturating_sub(1), &size)])
    }
}

/// Splits after a paragraph, a line or a word if one ends in the later half of a piece, and else between graphemes.
fn split(text: &str, limit: usize) -> Vec<&str> {
    let (mut pieces, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let end = match fit(rest, limit, units) {
            end if end == rest.len() => end,
            // One grapheme can be longer than a message.
            0 => rest.floor_char_boundary(limit),
            end => {
                let gaps = ["\n\n", "\n", " "].into_iter().filter_map(|gap| rest[..end].rfind(gap));
                gaps.into_iter().find(|&gap| gap > end / 2).unwrap_or(end)
            }
        };
        pieces.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
    pieces
}

/// The length in bytes of the longest start of `text` that fits.
fn fit(text: &str, limit: usize, size: impl Fn(&str) -> usize) -> usize {
    let mut used = 0;
    let too_much = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += size(grapheme);
        used > limit
    });
    too_much.map_or(text.len(), |(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_split_where_a_reader_would() {
        assert_eq!(split("one two\nthree four", 14), ["one two\nthree", "four"]);
        assert_eq!(split("one two 3\n\nfour five", 16), ["one two 3", "four five"]);
        assert_eq!(split("ที่นี่😀😀", 5), ["ที่", "นี่😀", "😀"]);
        assert!(split(" \n", 5).is_empty());
    }

    #[test]
    fn labels_count_graphemes() {
        assert_eq!(shorten(&"ที่".repeat(20), 20, |_| 1), "ที่".repeat(20));
        assert_eq!(shorten(&"ที่".repeat(21), 20, |_| 1), "ที่".repeat(19) + "…");
    }
}
