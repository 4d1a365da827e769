//! Reads a list of keywords as people save or paste it. The items of a JSON array are taken as they are.

use serde_json::Value;

const SEPARATORS: &[char] = &[',', '，', '、', '､', '\t', '\n'];
/// What is left around the items of a CSV row, of Markdown, or of an array that is not quite JSON.
const WRAPPING: &str = "[]{}\"'“”‘’`";

/// Reads a JSON array, or a list split by commas, tabs or line ends.
pub fn keyword_list(list: &str) -> Vec<String> {
    let list = without_markup(list);
    match serde_json::from_str(&list) {
        Ok(Value::Null) => Vec::new(),
        // A list that was encoded twice.
        Ok(Value::String(list)) => keyword_list(&list),
        Ok(Value::Array(items)) => {
            let items = items.iter().filter(|item| !item.is_null());
            filled(items.map(|item| item.as_str().map_or_else(|| item.to_string(), str::to_owned)))
        }
        _ => {
            // Some spreadsheets write semicolons for commas, but so does a postback's data, as in `a=1;b=2`.
            let separators = if list.contains(SEPARATORS) || list.contains('=') { SEPARATORS } else { &[';'] };
            filled(list.split(separators).map(|item| item.trim_matches(|c| is_padding(c) || WRAPPING.contains(c))))
        }
    }
}

/// Reads a keyword from each line, commas and all, unless the text is an array.
pub fn keyword_lines(text: &str) -> Vec<String> {
    let text = without_markup(text);
    if text.starts_with("[\"") || text.starts_with("[\n") { keyword_list(&text) } else { filled(text.lines()) }
}

/// A line that stands alone is surely the list, whatever it looks like.
fn without_markup(text: &str) -> String {
    match &filled(text.split(['\n', '\r', '\0']))[..] {
        [only] => only.clone(),
        lines => Vec::from_iter(lines.iter().filter(|line| !is_remark(line)).map(|line| unbulleted(line))).join("\n"),
    }
}

/// A code fence, a heading, a comment, or Excel's hint. `#sale` is none of them.
fn is_remark(line: &str) -> bool {
    let is_fence = line.starts_with("```") && line.trim_start_matches('`').chars().all(|c| c.is_ascii_alphanumeric());
    let is_comment = line.split_once(' ').is_some_and(|(mark, _)| mark == "//" || mark.chars().all(|c| c == '#'));
    is_fence || is_comment || matches!(line, "sep=," | "sep=;")
}

/// A bullet would hide a wildcard, or pass for one. In `* word *` it is one.
fn unbulleted(line: &str) -> &str {
    match line.split_once(' ') {
        Some(("-" | "•", item)) => item,
        Some(("*", item)) if !item.ends_with(" *") => item,
        _ => line,
    }
}

fn filled(items: impl Iterator<Item = impl AsRef<str>>) -> Vec<String> {
    items.map(|item| item.as_ref().trim_matches(is_padding).to_owned()).filter(|item| !item.is_empty()).collect()
}

/// What comes along unseen with a paste or a file, and would hide a `*` behind it.
pub(crate) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_read_as_people_save_them() {
        for list in [
            r#"["*agent*", " 0", "", null]"#,
            r#"["*agent*",0]"#,
            r#"["*agent*", "0",]"#,
            r#""[\"*agent*\",\"0\"]""#,
            r#""*agent*","0""#,
            "['*agent*', '0']",
            "[“*agent*”, “0”]",
            "{*agent*,0}",
            "*agent* , 0,",
            "*agent*\t0\0",
            "*agent*、0",
            "sep=;\r\n*agent*;0\r\n",
            "`*agent*`, `0`",
            "```*agent*,0```",
            "```csv\n*agent*,0\n```\n",
            "\u{200b}*agent*\u{a0}\r0",
        ] {
            assert_eq!(keyword_list(list), ["*agent*", "0"], "{list}");
        }
        assert!(["", "[]", "null", r#""""#].iter().all(|list| keyword_list(list).is_empty()));
    }

    #[test]
    fn what_comes_along_with_a_paste_is_no_keyword() {
        for text in [
            "\u{feff}*agent*\r\n#sale\r\n",
            "```\n*agent*\n#sale\n```",
            "```json\r\n[\"*agent*\", \"#sale\"]\r\n```\r\n",
            "// Exported today, by hand\n[\n  \"*agent*\",\n  \"#sale\",\n]",
            "## Keywords\n\n- *agent*\n- #sale",
            "* *agent*\n* #sale",
            "# Source: the old bot\n•  *agent*\n• #sale",
        ] {
            assert_eq!([keyword_list(text), keyword_lines(text)], [["*agent*", "#sale"]; 2], "{text}");
        }
    }

    #[test]
    fn what_only_looks_like_markup_is_kept() {
        for keywords in [&["# 1"][..], &["* agent"], &["a=1;b=2"], &["* agent *", "#1", ";)", "1. Billing", "-"]] {
            let text = keywords.join("\n");
            assert_eq!([keyword_list(&text), keyword_lines(&text)], [keywords; 2]);
        }
        assert_eq!(keyword_list(r##"["# 1", "```", "- a"]"##), ["# 1", "```", "- a"]);
        assert_eq!(keyword_lines("[new] yes, please\nnull"), ["[new] yes, please", "null"]);
    }
}
