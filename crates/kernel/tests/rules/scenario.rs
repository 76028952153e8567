//! Sets up a small game and plays one scripted duel in it.

use seatrial_config::UncheckedGame;
use seatrial_kernel::dice::{Script, ScriptedRoll};
use seatrial_kernel::{Outcome, ScriptedDuel};

/// A game with ships `a`, `b` and `c`, each under an empty policy of its own name.
pub struct Scenario {
    game: UncheckedGame,
    sides: [&'static str; 2],
    turns_each: u32,
    initiative: Option<Vec<i32>>,
}

impl Scenario {
    pub fn new(ruleset: &str, ship: &str, turns_each: u32) -> Self {
        let entries = ["a", "b", "c"]
            .map(|name| format!("[ships.{name}]\n{ship}\npolicy = '{name}'\n[policies.{name}]\npilot = []\ncrew = []\n"));
        let text = format!("ruleset = '{ruleset}'\nfight.round_limit = 1\n{}", entries.concat());
        Self {
            game: UncheckedGame::parse("test", &text).unwrap(),
            sides: ["a", "b"],
            turns_each,
            initiative: None,
        }
    }

    /// Applies settings as `--set` does, separated by `;`. A key that starts with a ship's name is that ship's.
    pub fn set(mut self, settings: &str) -> Self {
        for setting in settings.split(';').map(str::trim) {
            let section = if setting[1..].starts_with('.') { "ships." } else { "" };
            self.game.set("test", &format!("{section}{setting}"));
        }
        self
    }

    pub fn pilot(self, ship: &str, lines: &[&str]) -> Self {
        self.set(&format!("policies.{ship}.pilot={lines:?}"))
    }

    pub fn crew(self, ship: &str, lines: &[&str]) -> Self {
        self.set(&format!("policies.{ship}.crew={lines:?}"))
    }

    pub fn rounds(self, rounds: u32) -> Self {
        self.set(&format!("fight.round_limit={rounds}"))
    }

    pub fn sides(self, a: &'static str, b: &'static str) -> Self {
        Self { sides: [a, b], ..self }
    }

    /// Scripts the rolls for initiative. Without this, turns come in the order in which the ships are listed.
    pub fn initiative(self, faces: &[i32]) -> Self {
        Self { initiative: Some(faces.to_vec()), ..self }
    }

    #[track_caller]
    pub fn play(&self, rolls: &[&[ScriptedRoll]]) -> PlayedDuel {
        let game = self.game.clone().check().unwrap();
        let [a, b] = self.sides.map(|side| game.lineup(&game.side(side).unwrap(), None));
        let turns = ((a.ships() + b.ships()) * self.turns_each) as i32;
        let faces =
            self.initiative.clone().unwrap_or((0..turns).map(|turn| 20 - 2 * turn).collect());
        let script = Script::new(faces.into_iter().map(ScriptedRoll::D20).chain(rolls.concat()));
        let duel = game.rules().matchup([&a, &b]).run_scripted(0, &script);
        assert_eq!(script.left_over(), [], "rolls are left over after {:#?}", duel.log);
        PlayedDuel(duel)
    }
}

pub struct PlayedDuel(ScriptedDuel);

impl PlayedDuel {
    /// Reads a gauge at the end of the duel. Ships count from 0, through side a and then side b.
    pub fn gauge(&self, ship: usize, gauge: &str) -> i64 {
        self.0.ships[ship].iter().find(|(name, _)| *name == gauge).unwrap().1
    }

    pub fn each(&self, gauge: &str) -> Vec<i64> {
        (0..self.0.ships.len()).map(|ship| self.gauge(ship, gauge)).collect()
    }

    pub fn ending(&self) -> (Outcome, u32) {
        (self.0.ending.outcome, self.0.ending.rounds)
    }

    pub fn outcome(&self) -> Outcome {
        self.0.ending.outcome
    }

    /// Counts the lines of the replay that contain `words`.
    pub fn lines_with(&self, words: &str) -> usize {
        self.lines_with_all(&[words])
    }

    pub fn lines_with_all(&self, parts: &[&str]) -> usize {
        self.0.log.iter().filter(|line| parts.iter().all(|part| line.text.contains(part))).count()
    }
}

pub const MISS: &[ScriptedRoll] = &[ScriptedRoll::D20(1)];

/// A plain attack roll that hits any ship here, with these damage dice.
pub fn hit(dice: i32) -> [ScriptedRoll; 2] {
    [ScriptedRoll::D20(19), ScriptedRoll::Sum(dice)]
}
