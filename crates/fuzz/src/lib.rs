//! Makes input from a seed: first something well formed, and then damage to it. It never ships.
//!
//! `FUZZ_SEED` and `FUZZ_CASES` choose the cases. Each has a seed of its own, so one that fails can be run alone.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use fastrand::Rng;
use serde_json::{Value, json};

/// What means something to one parser or another, and the corners of Unicode.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "a", "B", "agent", "0", "7", "31", "60", "4294967296", "1e999", "null", "sun", "jan", "@daily",
    " ", "\n", "\r\n", "\n\n", "\t", "\0", "\u{a0}", "\u{3000}", "\u{200b}", "\u{200d}", "\u{feff}", "\u{fe0f}",
    "*", "＊", ",", "、", "-", "/", "?", ":", ".", "#", "`", "|", "<", ">", "(", ")", "[", "]", "{", "}", "\"", "'",
    "\\", "\\u0e44", "\\ud83e", "\\uD83E\\uDD28",
    "น้ำ", "เ", "\u{e49}", "\u{e35}", "๒", "字", "ｵﾍﾟ", "ß", "İ", "ﷺ", "™", "e\u{301}", "😀", "👨‍👩‍👧", "🇹", "❤",
];

/// Tries `property` on each input that `generate` makes.
pub fn check<T: Debug>(generate: impl Fn(&mut Rng) -> T, property: impl Fn(&T)) {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse::<u64>().expect(name));
    let first = setting("FUZZ_SEED", 1);
    for seed in (0..setting("FUZZ_CASES", 500)).map(|case| first.wrapping_add(case)) {
        let input = generate(&mut Rng::with_seed(seed));
        let outcome = catch_unwind(AssertUnwindSafe(|| property(&input)));
        assert!(outcome.is_ok(), "it fails with `just fuzz-parsers {seed} 1`, on {input:?}");
    }
}

pub fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

/// Up to `most` things from `make`.
pub fn some<T>(random: &mut Rng, most: usize, make: impl Fn(&mut Rng) -> T) -> Vec<T> {
    (0..random.usize(..=most)).map(|_| make(random)).collect()
}

/// Up to `most` fragments.
pub fn text(random: &mut Rng, most: usize) -> String {
    some(random, most, |random| pick(random, FRAGMENTS)).concat()
}

/// Inserts, removes or repeats a few stretches of the text, or none.
pub fn mutate(random: &mut Rng, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..random.usize(..4) {
        let start = text.floor_char_boundary(random.usize(..=text.len()));
        let stretch = start..text.floor_char_boundary(start + pick(random, &[0, 1, 1, 4, 30]));
        let replacement = match random.u8(..3) {
            0 => String::new(),
            1 => text[stretch.clone()].repeat(2),
            _ => pick(random, FRAGMENTS).into(),
        };
        text.replace_range(stretch, &replacement);
    }
    text
}

/// Drops some fields and gives others a value of any type, at any depth.
pub fn mutate_json(random: &mut Rng, value: Value) -> Value {
    match value {
        _ if random.u8(..20) == 0 => any_json(random, 2),
        Value::Array(items) => items.into_iter().map(|item| mutate_json(random, item)).collect(),
        Value::Object(mut fields) => {
            fields.retain(|_, _| random.u8(..20) > 0);
            fields.into_iter().map(|(name, value)| (name, mutate_json(random, value))).collect()
        }
        Value::String(text) if random.u8(..10) == 0 => mutate(random, &text).into(),
        value => value,
    }
}

pub fn any_json(random: &mut Rng, depth: u8) -> Value {
    match random.u8(..if depth == 0 { 3 } else { 5 }) {
        0 => pick(random, &[json!(null), json!(true), json!(0.5), json!(8.0), json!(1e300), json!(u64::MAX)]),
        1 => random.i64(-1..62).into(),
        2 => text(random, 4).into(),
        3 => some(random, 3, |random| any_json(random, depth - 1)).into(),
        _ => Value::from_iter(some(random, 3, |random| (text(random, 2), any_json(random, depth - 1)))),
    }
}

/// JSON as one sender or another would write it.
pub fn spell(random: &mut Rng, value: &Value) -> String {
    let json = if random.bool() { value.to_string() } else { format!("{value:#}") };
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(ascii @ ..0x80) => char::from(ascii).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    if random.bool() { json } else { json.encode_utf16().map(escape).collect() }
}
