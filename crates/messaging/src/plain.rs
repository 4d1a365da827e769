//! Models write Markdown, and LINE shows plain text.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub fn plain_text(markdown: &str) -> String {
    let mut page = Page::default();
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS).for_each(|event| page.add(event));
    page.text.trim().into()
}

#[derive(Default)]
struct Page {
    text: String,
    /// The next number of each open list, or `None` for bullets.
    lists: Vec<Option<u64>>,
    links: Vec<String>,
    /// A list item's first paragraph stays on the line of its bullet.
    bullet_end: usize,
}

impl Page {
    fn add(&mut self, event: Event) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.text.push_str(&text)
            }
            Event::SoftBreak | Event::HardBreak => self.text.push('\n'),
            Event::TaskListMarker(is_done) => self.text.push_str(if is_done { "☑ " } else { "☐ " }),
            Event::Start(Tag::List(first)) => {
                self.start_block();
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => _ = self.lists.pop(),
            Event::Start(Tag::Item) => self.start_item(),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                self.links.push(dest_url.into_string())
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let url = self.links.pop().filter(|url| !self.text.ends_with(url));
                self.text.extend(url.map(|url| format!(" ({url})")));
            }
            Event::Start(Tag::TableRow) => self.end_lines(1),
            Event::Start(Tag::TableCell) if !(self.text.is_empty() || self.text.ends_with('\n')) => {
                self.text.push_str(" | ")
            }
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::Table(_) | Tag::HtmlBlock) => {
                self.start_block()
            }
            _ => {}
        }
    }

    fn start_block(&mut self) {
        if self.text.len() != self.bullet_end {
            self.end_lines(if self.lists.is_empty() { 2 } else { 1 });
        }
    }

    fn start_item(&mut self) {
        self.end_lines(1);
        self.text.push_str(&"  ".repeat(self.lists.len().clamp(1, 8) - 1));
        match self.lists.last_mut() {
            Some(Some(number)) => self.text.push_str(&format!("{}. ", std::mem::replace(number, *number + 1))),
            _ => self.text.push_str("• "),
        }
        self.bullet_end = self.text.len();
    }

    fn end_lines(&mut self, count: usize) {
        while !self.text.is_empty() && !self.text.ends_with(&"\n".repeat(count)) {
            self.text.push('\n');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_goes_and_everything_else_stays() {
        for (markdown, plain) in [
            ("# Sales\n**Up** by `5%`,\n2 * 3 < 7", "Sales\n\nUp by 5%,\n2 * 3 < 7"),
            ("Top:\n\n1. tea\n\n2. rice\n   - white\n\nEnd", "Top:\n\n1. tea\n2. rice\n  • white\n\nEnd"),
            ("[menu](https://a.example/m) <https://b.example>", "menu (https://a.example/m) https://b.example"),
            ("| item | ฿ |\n|---|---|\n| ชา | 40 |", "item | ฿\nชา | 40"),
            ("```sh\nls *.txt\n```\ndone", "ls *.txt\n\ndone"),
        ] {
            assert_eq!(plain_text(markdown), plain);
        }
    }
}
