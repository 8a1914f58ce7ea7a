//! The command, run on files in a scratch folder.
#![cfg(feature = "cli")]

mod analyses;
mod files;
mod groups;
mod scratch;
