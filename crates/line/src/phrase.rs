//! Text with the differences that people don't mean taken out.

use icu_casemap::CaseMapper;
use icu_normalizer::ComposingNormalizer;
use icu_properties::props::{DefaultIgnorableCodePoint, ExtendedPictographic, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};

/// Two texts are the same phrase if they differ only in case, character width, zero-width characters, runs of
/// spaces, Thai typing slips, or the spaces, punctuation and emoji at either end.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase(String);

impl Phrase {
    pub fn new(text: &str) -> Self {
        // Trimmed before folding as well, since that turns some emoji, such as ™, into letters.
        let words = fold(trim(text));
        match trim(&words) {
            "" => Self(fold(text)),
            trimmed if trimmed.len() == words.len() => Self(words),
            trimmed => Self(trimmed.into()),
        }
    }

    /// Whether the phrase of `text` surely has over `most` characters, found without the cost of making it.
    pub fn is_surely_over(text: &str, most: usize) -> bool {
        // Folding keeps each ASCII letter and digit, and at most joins three other letters into one, as in Hangul.
        let mut thirds = 0;
        text.chars().any(|c| {
            thirds += match c {
                'a'..='z' | 'A'..='Z' | '0'..='9' => 3,
                // Hangul's fillers are invisible, and some presentation forms fold into bare marks.
                '\0'..='\x7f' | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{fb00}'.. => 0,
                _ => usize::from(category(c) == GeneralCategory::OtherLetter),
            };
            thirds > 3 * most
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

fn trim(text: &str) -> &str {
    let is_mark = |c| matches!(category(c), GeneralCategory::NonspacingMark | GeneralCategory::SpacingMark);
    let is_base = |c| {
        let is_letter = GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Number).contains(category(c));
        is_letter && !CodePointSetData::new::<ExtendedPictographic>().contains(c)
    };
    // Thai tones and vowels are marks, so one may end a word, though none starts it.
    text.trim_start_matches(|c| !is_base(c)).trim_end_matches(|c| is_invisible(c) || !(is_base(c) || is_mark(c)))
}

fn fold(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| c.is_ascii() || !is_invisible(c)).collect();
    let plain = ComposingNormalizer::new_nfkc().normalize(&visible);
    let mut folded = String::with_capacity(plain.len());
    for word in CaseMapper::new().fold_string(&plain).split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        word.chars().for_each(|c| push_mending_thai(&mut folded, c));
    }
    folded
}

/// Mends what looks the same on the screen: SARA E twice for SARA AE, and a tone mark typed before its vowel.
fn push_mending_thai(text: &mut String, next: char) {
    match (text.chars().next_back(), next) {
        (Some('เ'), 'เ') => text.replace_range(text.len() - 'เ'.len_utf8().., "แ"),
        (Some(tone @ '\u{e48}'..='\u{e4b}'), '\u{e31}' | '\u{e34}'..='\u{e37}' | '\u{e4d}') => {
            text.insert(text.len() - tone.len_utf8(), next);
        }
        (_, '๐'..='๙') => text.extend(char::from_digit(u32::from(next) - u32::from('๐'), 10)),
        _ => text.push(next),
    }
}

fn is_invisible(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_people_dont_mean_is_ignored() {
        for (typed, clean) in [
            ("  AGENT!! 🙏🏽", "agent"),
            ("「ａｇｅｎｔ」", "agent"),
            ("a\u{200b}gent\u{feff}", "agent"),
            ("agent ❤️ ™", "agent"),
            ("talk \n to\u{3000}us", "talk to us"),
            ("STRASSE", "straße"),
            ("ｵﾍﾟﾚｰﾀｰ。", "オペレーター"),
            ("เเอดมิน", "แอดมิน"),
            ("เจ้าหน้าท\u{e48}\u{e35}", "เจ้าหน้าที่"),
            ("น\u{e4d}\u{e49}า", "น้ำ"),
            ("๒.", "2"),
            (" 🙋\u{fe0f} ", "🙋"),
        ] {
            assert_eq!(Phrase::new(typed), Phrase::new(clean), "{typed}");
        }
    }

    #[test]
    fn what_they_mean_is_kept() {
        for (one, other) in [("ที่", "ที"), ("オペレーター", "オペレータ"), ("🙋", "👍"), ("a-b", "ab"), ("?", "")]
        {
            assert_ne!(Phrase::new(one), Phrase::new(other), "{one}");
        }
    }

    #[test]
    fn a_phrase_is_never_wrongly_taken_for_too_long() {
        let letters = ('\0'..=char::MAX).filter(|&c| c.is_ascii() || category(c) == GeneralCategory::OtherLetter);
        let few: Vec<char> = "aZ9 !เเแอ่ำｶﾞ\u{1100}\u{1161}\u{11a8}\u{3164}\u{301}😀".chars().collect();
        let mut random = fastrand::Rng::with_seed(11);
        let mixed = (0..5000).map(|_| (0..random.usize(..9)).filter_map(|_| random.choice(&few)).collect());
        for text in letters
            .filter(|c| matches!(c, ..'\u{3400}' | '\u{f900}'..='\u{ffff}'))
            .map(|c| format!("{c}{c}{c}{c}a"))
            .chain(mixed)
        {
            assert!(!Phrase::is_surely_over(&text, Phrase::new(&text).as_str().chars().count()), "{text:?}");
        }
        assert!(Phrase::is_surely_over("Hello, an agent!", 11) && Phrase::is_surely_over("注文について", 1));
    }
}
