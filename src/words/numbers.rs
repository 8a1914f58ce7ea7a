//! Numbers, names and lists as they stand in a sentence.

const LONGEST_NAME: usize = 60;

/// To three significant digits, but whole numbers and those from 1,000 up in full.
pub fn figure(value: f64) -> String {
    let size = value.abs();
    let digits = if size < 1e-13 {
        return "0".into();
    } else if size < 1e-4 {
        format!("{size:.2e}")
    } else if size >= 999.5 || size.fract() == 0.0 {
        with_commas(format!("{size:.0}"))
    } else {
        // Nudged, so that 0.9996 counts as the 1.00 that it rounds to.
        let decimals = (2.0 - libm::log10(size / 0.9995).floor()) as usize;
        format!("{size:.decimals$}")
    };
    format!("{}{digits}", if value < 0.0 { "-" } else { "" }).replace('-', "−")
}

fn with_commas(mut digits: String) -> String {
    (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    digits
}

/// Only all is 100%, and only none is 0%.
pub fn percent(share: f64) -> String {
    let rounded = (100.0 * share).round() + 0.0;
    let is_near_end = (rounded == 100.0 && share < 1.0) || (rounded == 0.0 && share > 0.0);
    if is_near_end { format!("{:.1}%", 100.0 * share) } else { format!("{rounded}%") }
}

pub fn p_phrase(p: f64) -> String {
    if p < 0.001 { "p < 0.001".into() } else { format!("p = {p:.3}") }
}

/// `1 row`, `12,345 rows`.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{} {thing}{}", with_commas(count.to_string()), if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match &items[..] {
        [] => String::new(),
        [only] => only.to_string(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

/// "a, b and 5 more", where there are over `most`.
pub fn shortlist(items: &[String], most: usize) -> String {
    if items.len() <= most {
        return list(items);
    }
    list(&[&items[..most - 1], &[format!("{} more", figure((items.len() - most + 1) as f64))]].concat())
}

/// A very long name would swamp its sentence.
pub fn short(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    if letters.len() <= LONGEST_NAME {
        return name.into();
    }
    letters[..LONGEST_NAME - 21].iter().chain(&['…']).chain(&letters[letters.len() - 20..]).collect()
}

pub fn uncapitalized(text: &str) -> String {
    text.char_indices()
        .map(|(at, letter)| if at == 0 { letter.to_ascii_lowercase() } else { letter })
        .collect()
}
