//! Limits on what people enter. Lengths are counted in characters.

use baton_error::{Error, Result};

/// Text that must say something. It comes back trimmed.
pub fn required<'a>(field: &str, text: &'a str, limit: usize) -> Result<&'a str> {
    optional(field, Some(text), limit)?.ok_or_else(|| Error::invalid(field, "is required"))
}

/// Text that may be left out, which blank text counts as. It comes back trimmed.
pub fn optional<'a>(field: &str, text: Option<&'a str>, limit: usize) -> Result<Option<&'a str>> {
    match text.map(trim) {
        None | Some("") => Ok(None),
        Some(text) if text.contains('\0') => Err(Error::invalid(field, "must not contain a NUL character")),
        Some(text) if cut(text, limit) != text => {
            Err(Error::invalid(field, format!("must be at most {limit} characters long")))
        }
        text => Ok(text),
    }
}

/// Without the white space at its ends, or what a paste or a file brings along there unseen.
pub fn trim(text: &str) -> &str {
    let is_unseen = |c| matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}');
    let is_direction_mark = |c| matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}');
    text.trim_matches(|c: char| c.is_whitespace() || is_unseen(c) || is_direction_mark(c))
}

/// The first `limit` characters.
pub fn cut(text: &str, limit: usize) -> &str {
    text.char_indices().nth(limit).map_or(text, |(end, _)| &text[..end])
}

/// A list's `limit`. One that is too large is refused, since a page that came back short would pass for the last.
pub fn page_size(limit: Option<impl Into<i64>>, default: i64, most: i64) -> Result<i64> {
    let limit = Some(limit.map_or(default, Into::into)).filter(|limit| (1..=most).contains(limit));
    limit.ok_or_else(|| Error::invalid("limit", format!("must be from 1 to {most}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_trimmed_and_counted_in_characters() {
        let check = |text| required("name", text, 3).map_err(|error| error.to_string());
        assert_eq!(check("\u{feff} ไทย\u{200b}\n"), Ok("ไทย"));
        assert_eq!(check("\u{202a}Ann\u{202c}"), Ok("Ann"));
        assert_eq!(check("ไทยๆ"), Err("name must be at most 3 characters long".into()));
        assert_eq!(check("\u{3000}"), Err("name is required".into()));
        assert_eq!(check("a\0"), Err("name must not contain a NUL character".into()));
    }
}
