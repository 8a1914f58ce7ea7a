//! The fast path for lines of two numbers, which is what most large files are.
//!
//! It takes eight bytes at a time, and stops at the first line that is anything else. That line is
//! left to the general reader, which gives the same result for the lines that this one takes.

/// Enough for two numbers of eight digits and all that may stand around them.
const REACH: usize = 24;

/// Gives each leading line's two numbers to `pair` until it declines. Returns the bytes taken.
/// A space as `separator` stands for a tab too.
#[inline]
pub fn scan(bytes: &[u8], separator: u8, mut pair: impl FnMut(u32, u32) -> bool) -> usize {
    let other = if separator == b' ' { b'\t' } else { separator };
    let mut rest = bytes;
    while let Some(line) = rest.first_chunk::<REACH>() {
        let Some((source, mut at)) = number(line, 0) else { break };
        if line[at] != separator && line[at] != other {
            break;
        }
        at += 1;
        let Some((target, mut at)) =
            number(line, at).or_else(|| number(line, at + 1).filter(|_| line[at] == b' '))
        else {
            break;
        };
        if line[at] != b'\n' {
            at += usize::from(line[at] == b' ');
            at += usize::from(line[at] == b'\r');
            if line[at] != b'\n' {
                break;
            }
        }
        if !pair(source, target) {
            break;
        }
        rest = &rest[at + 1..];
    }
    bytes.len() - rest.len()
}

/// Up to eight digits with no leading zero, and where they end.
#[inline(always)]
fn number(line: &[u8; REACH], start: usize) -> Option<(u32, usize)> {
    let digits = u64::from_le_bytes(*line[start..].first_chunk()?) ^ 0x3030_3030_3030_3030;
    // A byte over 9 gets its top bit set. A carry only spoils bytes after the first such one.
    let others = (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080;
    let length = others.trailing_zeros() as usize / 8;
    if length == 0 || (digits as u8 == 0 && length > 1) {
        return None;
    }
    let digits = digits << (64 - 8 * length);
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some(((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32, start + length))
}
