//! What cells and attributes hold, and what their names mean.

pub mod date;
pub mod number;
pub mod vocabulary;
