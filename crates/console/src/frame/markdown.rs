//! A model's Markdown as HTML that can do no harm.

use std::sync::LazyLock;

use ammonia::{Builder, UrlRelative};
use askama::filters::Safe;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);
const GIST_LENGTH: usize = 140;

static CLEANER: LazyLock<Builder> = LazyLock::new(|| {
    let mut cleaner = Builder::default();
    cleaner.rm_tags(["img"]).url_schemes(["http", "https", "mailto"].into()).url_relative(UrlRelative::Deny);
    cleaner
});

/// HTML in it stays text. An image becomes a link, since loading one would send its URL to a stranger unasked.
pub fn markdown(text: &str) -> Safe<String> {
    let events = Parser::new_ext(text, OPTIONS).map(|event| match event {
        Event::Html(html) | Event::InlineHtml(html) => Event::Text(html),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
            Event::Start(Tag::Link { link_type, dest_url, title, id })
        }
        Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
        Event::SoftBreak => Event::HardBreak,
        event => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    Safe(CLEANER.clean(&html).to_string())
}

/// Its first words, with no markup.
pub fn gist(text: &str) -> String {
    let words = Parser::new_ext(text, OPTIONS).map(|event| match event {
        Event::Text(words) | Event::Code(words) | Event::Html(words) | Event::InlineHtml(words) => words,
        Event::Start(_) | Event::End(TagEnd::Strong | TagEnd::Emphasis | TagEnd::Link) => "".into(),
        _ => " ".into(),
    });
    words.flat_map(|words| Vec::from_iter(words.chars())).take(GIST_LENGTH).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_gist_has_only_the_words() {
        assert_eq!(super::gist("## Sales\n\nThey were **up**.").trim(), "Sales They were up.");
    }

    #[test]
    fn only_harmless_markup_is_left() {
        for (text, html) in [
            ("**a** `<b>`", "<strong>a</strong> <code>&lt;b&gt;</code>"),
            ("<script>a()</script>", "&lt;script&gt;a()&lt;/script&gt;"),
            ("a <b hx-get=/x>b", "a &lt;b hx-get=/x&gt;b"),
            ("![a](https://example.com/)", r#"<a href="https://example.com/" rel="noopener noreferrer">a</a>"#),
            ("[a](javascript:b())", r#"<a rel="noopener noreferrer">a</a>"#),
            ("[a](/sign-in/link)", r#"<a rel="noopener noreferrer">a</a>"#),
        ] {
            assert_eq!(super::markdown(text).0, format!("<p>{html}</p>\n"));
        }
    }
}
