//! The program, run as a designer runs it.

mod advice;
mod fights;
mod files;
mod findings;
mod honesty;
mod house_rules;
mod money;
mod parts;
mod released;
mod studies;
mod table_talk;

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// An empty folder to run in.
struct Desk(TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

type Row = HashMap<String, String>;

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(name: &str, text: &str) -> Self {
        let desk = Self::new();
        desk.write(name, text);
        desk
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

    fn files(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// `line` is split as a shell would split it.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_seatrial"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    #[track_caller]
    fn ends(&self, status: i32, line: &str) -> Run {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let run = Run { status: output.status.code().unwrap(), stdout, stderr };
        assert_eq!(run.status, status, "{line}\n{}{}", run.stdout, run.stderr);
        run
    }

    #[track_caller]
    fn run(&self, line: &str) -> Run {
        self.ends(0, line)
    }

    #[track_caller]
    fn rows(&self, line: &str) -> Vec<Row> {
        self.run(&format!("{line} --out -")).rows()
    }
}

impl Run {
    fn rows(&self) -> Vec<Row> {
        csv::Reader::from_reader(self.stdout.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    /// On either stream, however the lines were wrapped.
    #[track_caller]
    fn says(self, words: &str) -> Self {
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
const EVERY_COMMAND: [&str; 12] = [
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
    "audit A B",
    "tactics A@standard B",
];
