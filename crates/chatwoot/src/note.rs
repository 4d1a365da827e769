//! Keeps users' text text in a note.

/// Chatwoot runs a note through Liquid, looks for `mention://` links in it, and draws it as Markdown.
/// A zero-width space defuses the first two and a code block the third, and the text still reads the same.
pub fn quote(text: &str) -> String {
    let defused = text.replace('{', "{\u{200b}").replace('`', "`\u{200b}").replace("mention:", "mention\u{200b}:");
    format!("```\n{}\n```", defused.replace('\0', ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_in_a_quote_is_evaluated() {
        let text = "{{contact.email}} {% endraw %} [@a](mention://user/1/a)\n```\n# big";
        let quoted = quote(text);
        assert!(["{{", "{%", "mention://"].iter().all(|syntax| !quoted.contains(syntax)), "{quoted}");
        assert_eq!(quoted.matches("```").count(), 2);
        assert_eq!(quoted.replace('\u{200b}', ""), format!("```\n{text}\n```"));
    }
}
