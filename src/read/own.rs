//! What marks a file as written by this program, and how such a file spells names that its format cannot hold.
//! Only a file with the mark is read that way, so nobody else's names change.

use std::borrow::Cow;
use std::fmt::Write;

/// The heading of an edge list's last, empty column.
pub const MARK: &str = "saved by NetSimile";
/// The name of a GraphML graph's attribute.
pub const ATTRIBUTE: &str = "netsimile";
/// That attribute's value where the graph's file did not say whether it is directed. GraphML must say.
pub const UNSTATED: &str = "direction unstated";

const NO_NAME: &str = "_x_";

/// Writes `_x000B_`, as Excel does, for each character that `is_barred` or that XML cannot hold.
pub fn escape<'a>(name: &'a str, is_barred: &dyn Fn(usize, char) -> bool) -> Cow<'a, str> {
    let must_go = |(at, letter): (usize, char)| {
        (letter < ' ' && !matches!(letter, '\t' | '\n' | '\r'))
            || matches!(letter, '\u{FFFE}' | '\u{FFFF}')
            || is_barred(at, letter)
            || (letter == '_' && (name == NO_NAME || code_at(&name[at..]).is_some()))
    };
    if name.is_empty() {
        return NO_NAME.into();
    } else if !name.char_indices().any(must_go) {
        return name.into();
    }
    let mut escaped = String::new();
    for (at, letter) in name.char_indices() {
        _ = if must_go((at, letter)) {
            write!(escaped, "_x{:04X}_", letter as u32)
        } else {
            escaped.write_char(letter)
        };
    }
    escaped.into()
}

pub fn unescape(written: &str) -> Cow<'_, str> {
    if written == NO_NAME {
        return "".into();
    } else if !written.contains("_x") {
        return written.into();
    }
    let (mut name, mut rest) = (String::new(), written);
    while let Some(letter) = rest.chars().next() {
        let code = code_at(rest).filter(|_| rest[6..].starts_with('_'));
        name.push(code.unwrap_or(letter));
        rest = &rest[if code.is_some() { 7 } else { letter.len_utf8() }..];
    }
    name.into()
}

/// The character that `_x000B` at the start stands for.
fn code_at(text: &str) -> Option<char> {
    let digits = text
        .strip_prefix("_x")?
        .get(..4)
        .filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}
