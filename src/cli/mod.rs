//! The command: the same core as the page, for batch work.

mod columns;
mod compare;
mod console;
mod generate;
mod messages;
mod similar;
mod tables;

use clap::{Parser, Subcommand};
use console::Console;
use std::process::ExitCode;

/// Compare graphs by their NetSimile signatures, and nodes by their neighbors.
///
/// Tables go to stdout as CSV. Notes, warnings and errors go to stderr. A bad file does not stop
/// the others; the exit status is then 1.
#[derive(Parser)]
#[command(name = "netsimile", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// The 35-number signature of each graph
    Signatures(tables::Signatures),
    /// The seven features of each node of one graph
    Features(tables::Features),
    #[command(flatten)]
    Compare(compare::Command),
    /// The most similar nodes within one graph
    Similar(similar::Similar),
    /// The nodes, in the same graph or others, whose seven features are nearest to one node's
    Roles(similar::Roles),
    /// A random graph from one of four models, as an edge list
    Generate(generate::Generate),
    /// One graph as read and prepared, as an edge list or GraphML
    Convert(tables::Convert),
}

/// Runs the command on the program's arguments.
pub fn main() -> ExitCode {
    let command = Arguments::parse().command;
    let console = &Console::new();
    let out = &mut console.output();
    let result = match command {
        Command::Signatures(arguments) => arguments.run(console, out),
        Command::Features(arguments) => arguments.run(console, out),
        Command::Compare(command) => command.run(console, out),
        Command::Similar(arguments) => arguments.run(console, out),
        Command::Roles(arguments) => arguments.run(console, out),
        Command::Generate(arguments) => arguments.run(out),
        Command::Convert(arguments) => arguments.run(console, out),
    };
    console.finish(result)
}
