//! Tidies the text of a cell, so that names that look the same are equal.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Spaces that pasted text brings along, visible or not.
const SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}'];
/// What programs write for a missing value.
const BLANKS: [&str; 11] =
    ["-", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "null", "NULL"];

/// Returns `text` trimmed, with composed accents and single spaces, and without the apostrophe that
/// stops a spreadsheet from running it as a formula.
#[must_use]
pub fn tidy(text: &str) -> Cow<'_, str> {
    let mut text =
        Cow::Borrowed(text.trim_matches(|c: char| c.is_whitespace() || SPACES.contains(&c)));
    let is_ascii = text.is_ascii();
    if !is_ascii && !is_nfc(&text) {
        text = text.nfc().collect();
    }
    if text.contains("  ") || (!is_ascii && text.contains(&SPACES[1..])) {
        let words: Vec<_> = text.split(SPACES).filter(|word| !word.is_empty()).collect();
        text = words.join(" ").into();
    }
    if let [b'\'', b'=' | b'+' | b'-' | b'@', ..] = text.as_bytes() {
        text.to_mut().remove(0);
    }
    text
}

/// Returns the number in an id such as `501` or `501.0`. One with leading zeros is text.
#[must_use]
pub fn whole_id(text: &str) -> Option<i64> {
    let (whole, zeros) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_plain =
        whole == "0" || (digits.starts_with(|c| matches!(c, '1'..='9')) && digits.len() <= 18);
    let is_whole = !zeros.is_empty() && zeros.bytes().all(|digit| digit == b'0');
    whole.parse().ok().filter(|_| is_plain && is_whole)
}

/// Whether tidy `text` stands for a missing value.
#[must_use]
pub fn is_blank(text: &str) -> bool {
    BLANKS.contains(&text)
}
