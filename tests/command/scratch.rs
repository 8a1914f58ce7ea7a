//! A folder in which the command is run, and what it printed.

use std::path::PathBuf;

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], within: f64) {
    let close = actual.iter().zip(expected).all(|(a, e)| (a - e).abs() <= within);
    assert!(close && actual.len() == expected.len(), "{actual:?}\nis not\n{expected:?}");
}

pub struct Scratch(pub PathBuf);

pub struct Run {
    pub text: String,
    pub messages: String,
    pub succeeded: bool,
}

impl Scratch {
    pub fn new(name: &str) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("compare").join(name);
        let _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    pub fn write(&self, path: &str, text: &str) -> &Self {
        std::fs::create_dir_all(self.0.join(path).parent().unwrap()).unwrap();
        std::fs::write(self.0.join(path), text).unwrap();
        self
    }

    pub fn attempt(&self, line: &str) -> Run {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_netsimile"));
        let output = command.current_dir(&self.0).args(line.split(' ')).output().unwrap();
        let [text, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { text, messages, succeeded: output.status.success() }
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Run {
        let run = self.attempt(line);
        assert!(run.succeeded, "{line}: {}", run.messages);
        run
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let run = self.attempt(line);
        assert!(
            !run.succeeded && run.messages.contains("error: ") && run.messages.contains(cause),
            "{}",
            run.messages
        );
    }

    /// ba/ba1.txt to ba3.txt, and the same under ws/.
    pub fn with_two_families(self) -> Self {
        for (folder, model) in [("ba", "barabasi-albert"), ("ws", "watts-strogatz")] {
            for seed in 1..=3 {
                self.write(
                    &format!("{folder}/{folder}{seed}.txt"),
                    &self.run(&format!("generate {model} --nodes 300 --seed {seed}")).text,
                );
            }
        }
        self
    }
}

impl Run {
    pub fn column(&self, name: &str) -> Vec<String> {
        let mut reader = csv::Reader::from_reader(self.text.as_bytes());
        let place = reader.headers().unwrap().iter().position(|header| header == name).unwrap();
        reader.records().map(|record| record.unwrap()[place].into()).collect()
    }

    pub fn numbers(&self, name: &str) -> Vec<f64> {
        self.column(name).iter().map(|cell| cell.parse().unwrap()).collect()
    }
}
