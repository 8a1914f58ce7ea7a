//! Messages and progress on stderr, results on stdout, and the exit status.

use crate::words::Wording;
use crate::{Error, ErrorKind, Level, Remark, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const STEPS: f64 = 1000.0;

pub struct Console {
    /// It draws only on a terminal.
    bar: ProgressBar,
    failed: AtomicBool,
    reader_left: AtomicBool,
}

impl Console {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed}")
            .expect("the template is valid");
        Self {
            bar: ProgressBar::new(STEPS as u64).with_style(style),
            failed: false.into(),
            reader_left: false.into(),
        }
    }

    /// As a `Progress`: `&|done| console.progress(done)`.
    pub fn progress(&self, done: f64) {
        self.bar.set_position((done * STEPS) as u64);
    }

    pub fn note(&self, message: impl Display) {
        self.say("note", message);
    }

    pub fn warning(&self, message: impl Display) {
        self.say("warning", message);
    }

    pub fn remarks<'a>(&self, remarks: impl IntoIterator<Item = &'a Remark>) {
        for Remark { level, text } in remarks {
            if *level == Level::Note { self.note(text) } else { self.warning(text) }
        }
    }

    pub fn verdict(&self, Wording { headline, detail }: Wording) {
        self.note(format!("{headline} {detail}").trim_end());
    }

    pub fn error(&self, message: impl Display) {
        self.failed.store(true, Relaxed);
        self.say("error", message);
    }

    fn say(&self, level: &str, message: impl Display) {
        // A file's own text could otherwise break the line or steer the terminal.
        let line = format!("{level}: {}\n", message.to_string().replace(char::is_control, " "));
        self.bar.suspend(|| _ = io::stderr().write_all(line.as_bytes()));
    }

    pub fn output(&self) -> impl Write {
        Output(self)
    }

    pub fn finish(&self, result: Result<()>) -> ExitCode {
        self.bar.finish_and_clear();
        if let (Err(error), false) = (result, self.reader_left.load(Relaxed)) {
            self.error(format!("{error}{}", advice(&error)));
        }
        if self.failed.load(Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

/// What the command's own options can do about an error.
fn advice(error: &Error) -> String {
    match &error.kind {
        ErrorKind::NeedsTwoGroups => {
            ": put each group's graphs in a folder of its own, or give --metadata and --by".into()
        }
        ErrorKind::EmptyCells { .. } => " with --skip-empty".into(),
        ErrorKind::MixedColumn { .. } | ErrorKind::DiffersInCase { .. } => " (--categories)".into(),
        ErrorKind::NotOneGraph { first, .. } => format!("; choose one, as in --graph '{first}'"),
        ErrorKind::NotTwoGraphs(3..) => ": choose them with --graph NAME --graph NAME".into(),
        ErrorKind::OneSnapshot => ": cut a graph that has times with --window".into(),
        ErrorKind::TooManyBlockNodes => "; name them with --among".into(),
        _ => String::new(),
    }
}

struct Output<'a>(&'a Console);

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.0.bar.is_finished() {
            self.0.bar.finish_and_clear();
        }
        // A closed pipe, as after `| head`, is no error.
        io::stdout()
            .write(bytes)
            .inspect_err(|error| self.0.reader_left.store(error.kind() == io::ErrorKind::BrokenPipe, Relaxed))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
