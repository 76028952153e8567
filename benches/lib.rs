//! The fights that seatrial's benchmarks time.

use seatrial_config::{Game, Side};

/// A pairing in a stock game with some edits.
pub struct Case {
    /// The group and the name of the case's benchmark.
    pub name: &'static str,
    game: &'static str,
    sides: [&'static str; 2],
    edits: &'static [&'static str],
}

impl Case {
    /// Builds the case's game, and returns it with the two sides.
    pub fn open(&self) -> (Game, [Side; 2]) {
        let edit = |game: Game, edit: &&str| {
            game.with_setting("the benchmark", edit).expect("a valid edit")
        };
        let game = self.edits.iter().fold(Game::stock(self.game).expect("a stock game"), edit);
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
    &["fight.start_range=150", "rules.damage_table={}", "ships.raider.hp=16000"];

/// A hundred rounds of orders with conditions, and no shots.
const DITHERING: &[&str] = &[
    "policies.standard.pilot=['flee if self.hp_percent < foe.hp_percent', 'sail to 100 + round * 10 if distance < 5000']",
    "policies.standard.crew=['fire if self.crew < foe.crew / 2', 'fix_gun if max(self.fires, foe.breaches) > round']",
];

const CRYSTALS: &[&str] = &["ships.raider.crystals=8", "ships.lantern.crystals=8"];

const CONDITIONS: &[&str] = &[
    "policies.standard.crew=['restart_helm', 'help if distance <= self.reach', 'fire if foe.hp_percent > 0', \
     'patch_breach if self.hp < 900 - round', 'reload', 'fix_gun', 'put_out_fire', 'clear_sail']",
];

const NAMED: &[&str] = &[
    "ships.raider.officers=[{ name = 'P', role = 'pilot' }, { name = 'G', role = 'gunner' }, { name = 'C', role = 'captain' }]",
];

const HOUSE_RULES: &[&str] = &[
    "effects.rust={ ac = -1, max = 3, mend = true }",
    "effects.morale.on_struck=['self surrenders if self.hp_percent <= 25 and 1d20 <= 10']",
    "rules.effects.morale=1",
    "guns.light.on_hit=['foe gains rust if 1d20 + foe.dex_save < 12']",
];

/// The cases that are also timed with explanations, in short runs, and on other SIMD settings.
pub const IN_EVERY_WAY: [&str; 3] =
    ["runegun/raider_v_lantern", "fleets/mixed", "fleets/vessels_with_rams"];

/// The pairing that is timed on one thread and on two.
pub const THREADED: Case = case("threads", "runegun", ["raider", "lantern"], &[]);

/// The cases whose time for each duel is measured on one thread.
pub const CASES: &[Case] = &[
    case("damage_loop/100_rounds", "runegun", ["raider", "raider"], ENDLESS),
    case("policy_step/100_rounds", "runegun", ["raider", "raider"], DITHERING),
    case("runegun/bare_duel", "runegun", ["raider", "raider"], BARE),
    case("runegun/raider_v_lantern", "runegun", ["lantern", "raider"], &[]),
    case("runegun/warship_mirror", "runegun", ["warship", "warship"], &[]),
    case("runegun/rams", "runegun", ["lantern@kite", "raider@ram"], &[]),
    case("runegun/boarding", "runegun", ["hauler", "raider@board"], &[]),
    case("runegun/crystals", "runegun", ["lantern", "raider"], CRYSTALS),
    case("runegun/conditions", "runegun", ["lantern", "raider"], CONDITIONS),
    case("runegun/three_named", "runegun", ["lantern", "raider"], NAMED),
    case("runegun/house_rules", "runegun", ["lantern", "raider"], HOUSE_RULES),
    case("vessel/corsair_v_reaver", "vessel", ["corsair", "reaver"], &[]),
    case("vessel/turtle_v_snipe", "vessel", ["corsair@snipe", "lancer@turtle"], &[]),
    case("fleets/20_skiffs_v_warship", "runegun", ["skiff:20", "warship"], &[]),
    case("fleets/mixed", "runegun", ["lantern:2", "raider+skiff:3"], &[]),
    case("fleets/house_rules", "runegun", ["lantern:2", "raider+skiff:3"], HOUSE_RULES),
    case("fleets/10_raiders_mirror", "runegun", ["raider:10", "raider:10"], &[]),
    case("fleets/100_raiders_mirror", "runegun", ["raider:100", "raider:100"], &[]),
    case("fleets/vessels_with_rams", "vessel", ["corsair+lancer@ram", "ironclad"], &[]),
    case("fleets/20_corsairs_mirror", "vessel", ["corsair:20", "corsair:20"], &[]),
];
