//! Numbers and lists as they stand in a sentence.

/// The seven features as a reader would say them.
pub const FEATURE_LABELS: [&str; 7] = [
    "degree",
    "clustering",
    "neighbor degree",
    "neighbor clustering",
    "egonet edges",
    "edges leaving the egonet",
    "nodes two steps away",
];

/// To three significant digits, or to the nearest whole number from 1,000 up.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - libm::log10(value.abs()).floor()).clamp(0.0, 12.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// "a", "a and b", "a, b and c".
pub fn list(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}
