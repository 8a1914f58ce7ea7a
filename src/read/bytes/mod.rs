//! The layers between a file and its parser: blocks, decompression, then text.

mod blocks;
mod decode;
mod packed;
mod text;

pub use blocks::{Blocks, sought};
pub use packed::{Allowance, MAX_HELD, Packing, hold};
pub use text::Text;
