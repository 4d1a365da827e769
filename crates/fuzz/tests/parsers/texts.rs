//! Fitting text into LINE's messages.

use baton_messaging::message::{TEXT_UNITS, button, texts, units};
use baton_messaging::{check_messages, plain_text};

use super::*;

/// Long runs of one thing make the words and the graphemes that no message holds.
fn long_text(random: &mut Rng) -> String {
    some(random, 4, |random| text(random, 3).repeat(pick(random, &[1, 10, 1000, TEXT_UNITS / 2]))).concat()
}

#[test]
fn the_pieces_fit_and_rejoin_to_the_text() {
    check(long_text, |text| {
        let mut rest = text.trim_start();
        for message in texts(text) {
            let piece = message["text"].as_str().unwrap();
            assert!((1..=TEXT_UNITS).contains(&units(piece)), "a piece has {} units", units(piece));
            rest = rest.strip_prefix(piece).expect("a piece is not what comes next").trim_start();
        }
        assert_eq!(rest, "");
    });
}

#[test]
fn a_button_with_any_name_is_one_that_line_takes() {
    check(
        |random| format!("a{}", text(random, 400)),
        |name| {
            let message = json!({"type": "text", "text": "Choose", "quickReply": {"items": [button(name, "data")]}});
            check_messages(&[message]).unwrap();
        },
    );
}

#[test]
fn markdown_loses_none_of_its_words() {
    let markdown = |random: &mut Rng| {
        let shapes =
            ["W", "**W**", "`W`", "[W](x)", "\n# W\n", "\n- W", "\n   1. W", "\n> W", "\n\n|W|\n|-|\n\n", "\n\n"];
        let parts = some(random, 12, |random| pick(random, &shapes));
        Vec::from_iter(parts.iter().zip(0..).map(|(part, at)| part.replace('W', &format!("w{at}")))).join(" ")
    };
    let words = |text: &str| {
        Vec::from_iter(text.split(|c: char| !c.is_alphanumeric()).filter(|it| it.starts_with('w')).map(String::from))
    };
    check(markdown, |markdown| assert_eq!(words(&plain_text(markdown)), words(markdown)));
    check(|random| text(random, 40), |noise| assert!(plain_text(&format!("w0\n\n{noise}")).starts_with("w0")));
}
