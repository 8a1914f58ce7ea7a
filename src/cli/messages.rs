//! What loading has to say, on stderr, with routine notes summed up.

use super::console::Console;
use crate::Level;
use crate::dataset::load::{Loaded, Message, Says};
use crate::graph::Step;
use crate::words::counted;
use std::collections::HashMap;

/// More notes of one kind than this are summed up in one line.
const MOST_ALIKE: usize = 3;

/// With no level, it is an error.
fn line(says: &Says) -> (Option<Level>, String) {
    match says {
        Says::Error(error) => (None, error.to_string()),
        Says::Step(step @ Step::Strongest { by_default: true, .. }) => {
            (Some(Level::Note), format!("{step} (choose another share with --density; 1 keeps all)"))
        }
        Says::Step(step) => (Some(Level::Note), step.to_string()),
        Says::Notice(notice) => {
            let other = notice
                .alternative
                .as_ref()
                .map(|other| format!(" [{}: {}]", other.label, other.options.flags()));
            (Some(notice.level), format!("{}{}", notice.message, other.unwrap_or_default()))
        }
    }
}

impl Console {
    /// Prints what loading said, and hands on what it gave.
    pub fn loaded<T>(&self, loaded: Loaded<T>) -> Loaded<T> {
        loaded.missing.iter().for_each(|error| self.error(error));
        let lines: Vec<_> = loaded.messages.iter().map(|message| line(&message.says)).collect();
        let mut alike: HashMap<String, Vec<&str>> = HashMap::new();
        for (_, note) in lines.iter().filter(|(level, _)| *level == Some(Level::Note)) {
            alike.entry(pattern(note)).or_default().push(note);
        }
        for (Message { about, is_about_file, .. }, (level, text)) in loaded.messages.iter().zip(&lines) {
            match (level, alike.get(&pattern(text))) {
                (None, _) => self.error(format!("{about}: {text}")),
                (Some(Level::Warning), _) => self.warning(format!("{about}: {text}")),
                (_, Some(notes)) if notes.len() > MOST_ALIKE => {
                    if std::ptr::eq(notes[0], &**text) {
                        let others = counted(
                            notes.len() - 1,
                            if *is_about_file { "other file" } else { "other graph" },
                        );
                        self.note(format!("{about} and {others}: {}", summed(notes)));
                    }
                }
                _ => self.note(format!("{about}: {text}")),
            }
        }
        loaded
    }
}

/// A note without its numbers, plurals and quotations.
fn pattern(text: &str) -> String {
    text.split('"')
        .step_by(2)
        .flat_map(str::chars)
        .filter(|letter| !letter.is_ascii_digit() && !",.s".contains(*letter))
        .collect()
}

/// The notes' own words if they are all the same, with their total if they start with a count, and else the first.
fn summed(notes: &[&str]) -> String {
    let split = |text: &str| {
        text.split_once(' ')
            .and_then(|(count, rest)| Some((count.replace(',', "").parse::<usize>().ok()?, rest.to_string())))
    };
    let counts: Option<Vec<_>> = notes.iter().map(|note| split(note)).collect();
    match counts
        .as_ref()
        .and_then(|counts| Some((counts.iter().map(|count| count.0).sum(), counts.iter().max()?)))
    {
        Some((total, (2.., rest))) => format!("in all, {}{rest}", counted(total, "").trim_end_matches('s')),
        _ if notes.iter().all(|note| *note == notes[0]) => format!("for each, {}", notes[0]),
        _ => format!("{}, and the like for the others", notes[0]),
    }
}
