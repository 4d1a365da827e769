//! Keywords, their lists, and the phrases that they are compared as.

use baton_line::{Keywords, Phrase, keyword_list};

use super::*;

/// From few letters, so that words often overlap.
fn word(random: &mut Rng) -> String {
    let letter = |random: &mut Rng| pick(random, &["a", "A", "b", "9", "é", "ก", "เ", "ﾀ", "字"]);
    format!("{}{}", letter(random), some(random, 2, letter).concat())
}

fn keyword(random: &mut Rng) -> String {
    format!("{}{}{}", pick(random, &["", "*"]), word(random), pick(random, &["", "*"]))
}

#[test]
fn the_matcher_agrees_with_trying_each_keyword_in_turn() {
    let case = |random: &mut Rng| {
        let message = some(random, 3, word).concat();
        (some(random, 40, keyword), mutate(random, &message))
    };
    check(case, |(keywords, message)| {
        let phrase = Phrase::new(message);
        let matches = |keyword: &String| {
            let (text, wanted) = (phrase.as_str(), Phrase::new(keyword.trim_matches('*')));
            match (keyword.starts_with('*'), keyword.ends_with('*')) {
                (true, true) => text.contains(wanted.as_str()),
                (true, false) => text.ends_with(wanted.as_str()),
                (false, true) => text.starts_with(wanted.as_str()),
                (false, false) => text == wanted.as_str(),
            }
        };
        let whole = keywords.iter().position(|keyword| !keyword.contains('*') && matches(keyword));
        let found = Keywords::new(keywords.iter().map(String::as_str).zip(0..)).find(message);
        assert_eq!(found, whole.or_else(|| keywords.iter().position(matches)));
    });
}

#[test]
fn whoever_types_a_keyword_matches_it() {
    check(
        |random| text(random, 6).replace(['*', '＊'], ""),
        |keyword| {
            let says_something = !Phrase::new(keyword).as_str().is_empty();
            assert_eq!(Keywords::from_list(&json!([keyword]).to_string()).matches(keyword), says_something);
        },
    );
}

#[test]
fn decoration_never_changes_a_phrase() {
    let decoration = |random: &mut Rng| {
        let mark =
            |random: &mut Rng| pick(random, &[" ", "\n", "!", "。", "…", "😀", "❤", "\u{fe0f}", "\u{200b}", "~"]);
        some(random, 3, mark).concat()
    };
    check(
        |random| (decoration(random), word(random), decoration(random)),
        |(before, word, after)| assert_eq!(Phrase::new(&format!("{before}{word}{after}")), Phrase::new(word)),
    );
}

#[test]
fn a_list_is_the_same_however_it_was_saved() {
    let case = |random: &mut Rng| {
        let (keywords, quote) = (some(random, 5, keyword), pick(random, &["", "\"", "'", " "]));
        let items = Vec::from_iter(keywords.iter().map(|keyword| format!("{quote}{keyword}{quote}")));
        let row = items.join(pick(random, &[",", ", ", "\t", "\n", "\r\n", "、"]));
        let (start, end) =
            pick(random, &[("", ""), ("[", "]"), ("[", ",]"), ("\u{feff}", "\r\n"), ("# A\n```csv\n", "\n```")]);
        (keywords, format!("{start}{row}{end}"))
    };
    check(case, |(keywords, saved)| assert_eq!(keyword_list(saved), *keywords));
}

#[test]
fn any_list_reads_the_same_once_baton_has_saved_it() {
    check(
        |random| text(random, 20),
        |list| assert_eq!(keyword_list(&json!(keyword_list(list)).to_string()), keyword_list(list)),
    );
}
