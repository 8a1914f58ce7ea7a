//! Messages about files and graphs, held back so that they come out in order, and with routine notes summed up.

use crate::console::Console;
use netsimile::read::{Level, Report, counted};
use std::collections::HashMap;

/// More notes of one kind than this are summed up in one line.
const MOST_ALIKE: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Note,
    Warning,
    Error,
}

#[derive(Clone)]
pub enum About {
    File(String),
    /// By its place among the graphs, since its name is only settled once all of them are read.
    Graph(usize),
}

struct Message {
    kind: Kind,
    about: About,
    text: String,
}

pub struct Messages {
    /// What the messages from here on are about.
    pub about: About,
    said: Vec<Message>,
}

impl Messages {
    pub fn new() -> Self {
        Self { about: About::Graph(0), said: Vec::new() }
    }

    pub fn note(&mut self, text: impl ToString) {
        self.say(Kind::Note, text.to_string());
    }

    pub fn warning(&mut self, text: impl ToString) {
        self.say(Kind::Warning, text.to_string());
    }

    pub fn error(&mut self, text: impl ToString) {
        self.say(Kind::Error, text.to_string());
    }

    fn say(&mut self, kind: Kind, text: String) {
        self.said.push(Message { kind, about: self.about.clone(), text });
    }

    pub fn report(&mut self, report: &Report) {
        for notice in &report.notices {
            let other = notice
                .alternative
                .as_ref()
                .map(|other| format!(" [{}: {}]", other.label, other.options.flags()));
            let kind = if notice.level == Level::Note { Kind::Note } else { Kind::Warning };
            self.say(kind, format!("{}{}", notice.message, other.unwrap_or_default()));
        }
    }

    /// Takes over those of `other`, whose graphs start at this place.
    pub fn append(&mut self, other: Self, first_graph: usize) {
        self.said.extend(other.said.into_iter().map(|message| match message.about {
            About::Graph(graph) => Message { about: About::Graph(first_graph + graph), ..message },
            About::File(_) => message,
        }));
    }

    pub fn print(&self, names: &[String], console: &Console) {
        let name = |message: &Message| match &message.about {
            About::File(path) => path.clone(),
            About::Graph(graph) => names[*graph].clone(),
        };
        let mut alike: HashMap<String, Vec<&Message>> = HashMap::new();
        for note in self.said.iter().filter(|message| message.kind == Kind::Note) {
            alike.entry(pattern(&note.text)).or_default().push(note);
        }
        for message in &self.said {
            let line = format!("{}: {}", name(message), message.text);
            match (message.kind, alike.get(&pattern(&message.text))) {
                (Kind::Error, _) => console.error(line),
                (Kind::Warning, _) => console.warning(line),
                (Kind::Note, Some(notes)) if notes.len() > MOST_ALIKE => {
                    if std::ptr::eq(notes[0], message) {
                        let thing = if matches!(message.about, About::File(_)) {
                            "other file"
                        } else {
                            "other graph"
                        };
                        console.note(format!(
                            "{} and {}: {}",
                            name(message),
                            counted(notes.len() - 1, thing),
                            summed(notes)
                        ));
                    }
                }
                (Kind::Note, _) => console.note(line),
            }
        }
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
fn summed(notes: &[&Message]) -> String {
    let split = |text: &str| {
        text.split_once(' ')
            .and_then(|(count, rest)| Some((count.replace(',', "").parse::<usize>().ok()?, rest.to_string())))
    };
    let counts: Option<Vec<_>> = notes.iter().map(|note| split(&note.text)).collect();
    match counts
        .as_ref()
        .and_then(|counts| Some((counts.iter().map(|count| count.0).sum(), counts.iter().max()?)))
    {
        Some((total, (2.., rest))) => format!("in all, {}{rest}", counted(total, "").trim_end_matches('s')),
        _ if notes.iter().all(|note| note.text == notes[0].text) => format!("for each, {}", notes[0].text),
        _ => format!("{}, and the like for the others", notes[0].text),
    }
}
