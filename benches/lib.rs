//! The fights that seatrial's benchmarks time.

use seatrial_config::{Game, Side};

/// A pairing in a stock game with some edits.
pub struct Case {
    /// Its benchmark's group and name.
    pub name: &'static str,
    game: &'static str,
    sides: [&'static str; 2],
    edits: &'static [&'static str],
}

impl Case {
    /// Its game and its two sides.
    pub fn open(&self) -> (Game, [Side; 2]) {
        let edit =
            |game: Game, edit: &&str| game.with("the benchmark", edit).expect("a valid edit");
        let game = self.edits.iter().fold(Game::open(self.game).expect("a stock game"), edit);
        let sides = self.sides.map(|side| game.side(side).expect("a valid side"));
        (game, sides)
    }
}

const fn case(
    name: &'static str,
    game: &'static str,
    sides: [&'static str; 2],
    edits: &'static [&'static str],
) -> Case {
    Case { name, game, sides, edits }
}

/// Two shots a turn at +5 against AC 15, for 3d10, on 200 HP, with nothing else happening.
const BARE: &[&str] = &[
    "fight.start_range=150",
    "rules.damage_table={}",
    "rulings.helps_per_round=0",
    "ships.raider={ threshold = 0, guns = { light = 4 }, policy = 'brawl' }",
];

/// A hundred rounds of shots that never sink anything.
const ENDLESS: &[&str] =
    &["fight.start_range=150", "rules.damage_table={}", "ships.raider.hp=1000000"];

/// A hundred rounds of orders with conditions, and no shots.
const DITHERING: &[&str] = &[
    "policies.standard.pilot=['flee if self.hp_percent < foe.hp_percent', 'sail to 100 + round * 10 if distance < 5000']",
    "policies.standard.crew=['fire if self.crew < foe.crew / 2', 'fix_gun if max(self.fires, foe.breaches) > round']",
];

/// The pairing that is timed on one thread and on two.
pub const THREADED: Case = case("threads", "runegun", ["raider", "lantern"], &[]);

/// Each is timed duel by duel, on one thread.
pub const CASES: [Case; 13] = [
    case("damage_loop/100_rounds", "runegun", ["raider", "raider"], ENDLESS),
    case("policy_step/100_rounds", "runegun", ["raider", "raider"], DITHERING),
    case("runegun/bare_duel", "runegun", ["raider", "raider"], BARE),
    case("runegun/raider_v_lantern", "runegun", ["lantern", "raider"], &[]),
    case("runegun/warship_mirror", "runegun", ["warship", "warship"], &[]),
    case("runegun/rams", "runegun", ["lantern@kite", "raider@ram"], &[]),
    case("vessel/corsair_v_reaver", "vessel", ["corsair", "reaver"], &[]),
    case("vessel/turtle_v_snipe", "vessel", ["corsair@snipe", "lancer@turtle"], &[]),
    case("fleets/20_skiffs_v_warship", "runegun", ["skiff:20", "warship"], &[]),
    case("fleets/10_raiders_mirror", "runegun", ["raider:10", "raider:10"], &[]),
    case("fleets/100_raiders_mirror", "runegun", ["raider:100", "raider:100"], &[]),
    case("fleets/vessels_with_rams", "vessel", ["corsair+lancer@ram", "ironclad"], &[]),
    case("fleets/20_corsairs_mirror", "vessel", ["corsair:20", "corsair:20"], &[]),
];
