//! The program, run as a designer runs it.

mod advice;
mod explanations;
mod fights;
mod files;
mod findings;
mod house_rules;
mod meta;
mod parts;
mod prices;
mod released;
mod studies;
mod warnings;

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// A temporary folder to run the program in.
struct Sandbox(TempDir);

struct Output {
    status: i32,
    stdout: String,
    stderr: String,
}

type Row = HashMap<String, String>;

impl Sandbox {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_file(name: &str, text: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, text);
        sandbox
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// Builds a command from `line`, which is split as a shell would split it.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_seatrial"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// Runs a command, and asserts its exit status.
    #[track_caller]
    fn run_expecting(&self, status: i32, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let run = Output { status: output.status.code().unwrap(), stdout, stderr };
        assert_eq!(run.status, status, "{line}\n{}{}", run.stdout, run.stderr);
        run
    }

    #[track_caller]
    fn run(&self, line: &str) -> Output {
        self.run_expecting(0, line)
    }

    /// Runs a command, and returns the rows of its CSV output.
    #[track_caller]
    fn rows(&self, line: &str) -> Vec<Row> {
        self.run(&format!("{line} --out -")).rows()
    }

    /// Runs a command, and returns its JSON output.
    #[track_caller]
    fn json(&self, line: &str) -> serde_json::Value {
        self.run(&format!("{line} --out answer.json"));
        serde_json::from_str(&self.read("answer.json")).unwrap()
    }
}

impl Output {
    fn rows(&self) -> Vec<Row> {
        csv::Reader::from_reader(self.stdout.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    /// Asserts that the words are on standard output or standard error, however the lines were
    /// wrapped.
    #[track_caller]
    fn assert_says(self, words: &str) -> Self {
        let all = format!("{} {}", self.stdout, self.stderr);
        assert!(
            all.split_whitespace().collect::<Vec<_>>().join(" ").contains(words),
            "`{words}` is not in\n{all}"
        );
        self
    }
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

const OUTCOMES: [&str; 6] = ["a_wins", "b_wins", "a_fled", "b_fled", "draws", "timeouts"];

/// A small run of every command that fights, for a game with ships `A` and `B`.
const EVERY_COMMAND: [&str; 13] = [
    "duel A B",
    "matrix",
    "replay A B",
    "value A B",
    "value A B --table break-even",
    "value A B --table budget",
    "value A B --table scale",
    "diff A B --change ships.A.other_worth=1",
    "sweep ships.A.hp=100,200 A B",
    "tune ships.A.hp=100..200 A B",
    "meta A B",
    "audit A B",
    "tactics A@standard B",
];
