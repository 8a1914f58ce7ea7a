//! Messages and progress on stderr, results on stdout, and the exit status.

use indicatif::{ProgressBar, ProgressStyle};
use netsimile::Result;
use std::fmt::Display;
use std::io::{ErrorKind, Write};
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

    pub fn error(&self, message: impl Display) {
        self.failed.store(true, Relaxed);
        self.say("error", message);
    }

    fn say(&self, level: &str, message: impl Display) {
        // A file's own text could otherwise break the line or steer the terminal.
        let line = format!("{level}: {}\n", message.to_string().replace(char::is_control, " "));
        self.bar.suspend(|| _ = std::io::stderr().write_all(line.as_bytes()));
    }

    pub fn output(&self) -> impl Write {
        Output(self)
    }

    pub fn finish(&self, result: Result<()>) -> ExitCode {
        self.bar.finish_and_clear();
        if let (Err(error), false) = (result, self.reader_left.load(Relaxed)) {
            self.error(error);
        }
        if self.failed.load(Relaxed) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

struct Output<'a>(&'a Console);

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if !self.0.bar.is_finished() {
            self.0.bar.finish_and_clear();
        }
        // A closed pipe, as after `| head`, is no error.
        std::io::stdout()
            .write(bytes)
            .inspect_err(|error| self.0.reader_left.store(error.kind() == ErrorKind::BrokenPipe, Relaxed))
    }

    fn flush(&mut self) -> std::io::Result<()> {
        std::io::stdout().flush()
    }
}
