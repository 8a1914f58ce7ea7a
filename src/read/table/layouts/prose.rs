//! Text that is no table at all.

use crate::read::paths::listed;
use crate::read::table::body::{Body, commonest};
use crate::read::table::sample::Sample;
use crate::read::values::vocabulary;

const COMMON_WORDS: &str =
    "the of and to in is are was for with this that from by on as it be we you not or an at these please";

pub fn is_common_word(word: &str) -> bool {
    listed(COMMON_WORDS, word)
}

pub fn is_prose(head: &[u8], sample: &Sample) -> bool {
    let rows = &sample.rows;
    let (width, agreeing) = commonest(rows.iter().map(|row| row.width));
    let has_header = || {
        rows.iter().take(20).any(|row| {
            row.width == width
                && row.cells().iter().all(|cell| cell.text.len() < 20)
                && !vocabulary::ends(&row.texts()).is_empty()
        })
    };
    if width >= 2 && agreeing >= 3 && agreeing * 10 >= rows.len() * 7 {
        return false;
    }
    let (mut in_sentences, mut all) = (0, 0);
    for row in rows {
        let line = String::from_utf8_lossy(&head[row.place.clone()]);
        let words = || {
            line.split_whitespace()
                .map(|word| word.trim_matches(|letter: char| letter.is_ascii_punctuation()))
        };
        let (count, common) =
            (words().count(), words().take(100).filter(|word| is_common_word(word)).count());
        let spelled = words().filter(|word| word.chars().all(char::is_alphabetic)).count();
        let is_sentence = count >= 4
            && spelled * 2 > count
            && (common * 7 >= count.min(100) || line.trim_end().ends_with(['.', '!', '?']));
        in_sentences += if is_sentence && !line.contains('\t') { count } else { 0 };
        all += count.max(row.len());
    }
    in_sentences * 2 > all
        && !(width >= 2
            && (has_header()
                || rows.len() > 2 && Body::new(sample, rows.len() / 2).column(1).kind.is_number()))
}
