//! Generates random game files of either ruleset, from a seed.

mod house_rules;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use seatrial_config::{Game, Side, UncheckedGame};
use seatrial_kernel::policy::{Language, Order, PolicyList, variables};
use seatrial_kernel::{Keyword, runegun, vessel};

/// Every game defines these effects, though in some games nothing gives them.
const EFFECTS: [&str; 4] = ["acid", "blaze", "charm", "dread"];

#[derive(Clone, Copy, PartialEq)]
pub enum Magnitudes {
    Usual,
    /// Numbers are often at the very limits of their keys.
    Extreme,
    /// A number is now and then near the most that 15 or 16 bits hold.
    OneLarge,
}

pub struct Generator {
    rng: Pcg64Mcg,
    numbers: Magnitudes,
}

/// A game, its text for a failing test to show, and two sides.
pub struct Generated {
    pub game: Game,
    pub text: String,
    pub sides: [Side; 2],
}

pub fn generate(ruleset: &str, seed: u64, numbers: Magnitudes) -> Generated {
    let mut generator = Generator { rng: Pcg64Mcg::seed_from_u64(seed), numbers };
    let body = if ruleset == "runegun" { generator.runegun() } else { generator.vessel() };
    let text = format!("extends = '{ruleset}'\n{body}");
    let edits = match ruleset {
        "runegun" => generator.house_rules::<runegun::RuneGun>(
            ["guns.light", "guns.heavy", "guns.special"],
            &["spells.bolt", "spells.blast"],
            "rules.damage_table",
        ),
        _ => generator.house_rules::<vessel::Vessel>(
            ["weapons.ballista", "weapons.cannon", "weapons.special"],
            &[],
            "rulings.critical_table",
        ),
    };
    let mut unchecked = UncheckedGame::parse("made up", &text).unwrap();
    edits.iter().for_each(|edit| unchecked.set("made up", edit));
    let (game, text) =
        (unchecked.check().unwrap(), format!("{text}\n# --set {}", edits.join("\n# --set ")));
    let sides = [(); 2].map(|()| game.side(&generator.side(&game)).unwrap());
    Generated { text: format!("{text}\n# {} v {}", sides[0], sides[1]), game, sides }
}

fn second_weapon<L: Language>() -> &'static str {
    if L::HAS_DISTANCE { "heavy" } else { "harpoon" }
}

impl Generator {
    fn pick<T: Copy>(&mut self, of: &[T]) -> T {
        *of.choose(&mut self.rng).unwrap()
    }

    fn sometimes(&mut self, line: String) -> String {
        if self.rng.random_bool(0.3) { line + "\n" } else { String::new() }
    }

    fn between(&mut self, least: i64, usual: i64, most: i64) -> i64 {
        if self.numbers == Magnitudes::Extreme && self.rng.random_bool(0.25) {
            self.pick(&[least, most])
        } else if self.numbers == Magnitudes::OneLarge && self.rng.random_bool(0.06) {
            self.pick(&[8_191, 16_383, 32_767, 65_537]).min(most)
        } else {
            self.rng.random_range(least.max(-2)..=usual)
        }
    }

    /// Fills in a template's slots: `N40` is a number up to about 40, `P40` a positive one, `H40`
    /// hands, `G4` guns, `B` a bonus, `%` a percentage, `D` dice and `?` true or false.
    fn fill(&mut self, template: &str) -> String {
        let words = template.split(' ').map(|word| {
            let (slot, comma) = word.strip_suffix(',').map_or((word, ""), |slot| (slot, ","));
            let value = match (slot.get(..1).unwrap_or(""), slot.get(1..).unwrap_or("").parse()) {
                ("N", Ok(usual)) => self.between(0, usual, 1_000_000).to_string(),
                ("P", Ok(usual)) => self.between(1, usual, 1_000_000).to_string(),
                ("H", Ok(usual)) => self.between(1, usual, 300).to_string(),
                ("G", Ok(usual)) => self.between(0, usual, 70).to_string(),
                _ if slot == "B" => self.between(-100, 8, 100).to_string(),
                _ if slot == "%" => self.between(0, 100, 100).to_string(),
                _ if slot == "?" => self.rng.random_bool(0.5).to_string(),
                _ if slot == "D" && self.numbers == Magnitudes::Extreme => format!(
                    "'{}'",
                    self.pick(&["0", "1000000", "20d100", "1d4-10", "200d2+1000000", "3d10"])
                ),
                _ if slot == "D" => format!(
                    "'{}'",
                    self.pick(&["3d10", "6d10", "2d6+3", "1d8", "9", "2d12-1d6", "8d10"])
                ),
                _ => slot.to_owned(),
            };
            value + comma
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// Writes a section with a random subset of `keys`, which are separated by `;`.
    fn some_of(&mut self, section: &str, keys: &str) -> String {
        let lines: Vec<_> = keys.split(';').map(|key| self.fill(key.trim())).collect();
        lines.into_iter().fold(format!("[{section}]\n"), |text, line| text + &self.sometimes(line))
    }

    /// Returns a random expression. `house_terms` are the terms that only a house rule can use.
    fn expression<L: Language>(&mut self, depth: u32, house_terms: &[&str]) -> String {
        match self.rng.random_range(0..if depth == 0 { 2 } else { 4 }) {
            0 => self
                .pick(&["0", "1", "2", "50", "150", "600", "16000", "9223372036854775807"])
                .to_owned(),
            1 if !house_terms.is_empty() && self.rng.random_bool(0.5) => {
                self.pick(house_terms).into()
            }
            1 => variables::<L>(&EFFECTS.map(String::from)).choose(&mut self.rng).unwrap().clone(),
            _ => {
                let op =
                    self.pick(&["+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=", "and", "or"]);
                format!(
                    "({} {op} {})",
                    self.expression::<L>(depth - 1, house_terms),
                    self.expression::<L>(depth - 1, house_terms)
                )
            }
        }
    }

    fn lines<L: Language>(&mut self, list: PolicyList, most: u32, conditional: f64) -> Vec<String> {
        let line = |generator: &mut Self| {
            let order = generator.pick(&Order::<L>::all(list));
            let to = if order.moves(list) {
                format!(" to {}", generator.expression::<L>(1, &[]))
            } else {
                String::new()
            };
            let condition = if generator.rng.random_bool(conditional) {
                format!(" if {}", generator.expression::<L>(2, &[]))
            } else {
                String::new()
            };
            let name = match order {
                _ if order.names_an_effect() => generator.pick(&EFFECTS),
                _ if order.names_a_weapon() => {
                    generator.pick(&["", "special", "special", second_weapon::<L>()])
                }
                _ => "",
            };
            format!("{} {name}{to}{condition}", order.name())
        };
        (0..self.rng.random_range(1..=most)).map(|_| line(self)).collect()
    }

    fn policies<L: Language>(&mut self) -> String {
        let policy = |(name, conditional)| {
            let (pilot, mut crew) = (
                self.lines::<L>(PolicyList::Pilot, 3, 0.5),
                self.lines::<L>(PolicyList::Crew, 9, conditional),
            );
            crew.insert(self.rng.random_range(0..=crew.len()), "fire".into());
            format!("[policies.{name}]\npilot = {pilot:?}\ncrew = {crew:?}\n")
        };
        [("plain", 0.0), ("fussy", 0.4)].map(policy).concat()
    }

    /// Returns the keys that give a named character orders and uses of their own.
    fn own_orders<L: Language>(&mut self) -> String {
        let orders = self.lines::<L>(PolicyList::Crew, 4, 0.3);
        format!("orders = {orders:?}, {}", self.fill("uses = { acid = N2, charm = N2 }"))
    }

    fn side(&mut self, game: &Game) -> String {
        let (catalog, fleet) = (game.catalog(), self.rng.random_bool(0.4));
        let parts = (0..if fleet { self.rng.random_range(1..=3) } else { 1 }).map(|_| {
            let (ship, policy) = (
                self.pick(&["x", "y", &catalog.ships[2].name]),
                catalog.policies.choose(&mut self.rng).unwrap(),
            );
            let policy =
                if self.rng.random_bool(0.6) { format!("@{policy}") } else { String::new() };
            format!("{ship}:{}{policy}", if fleet { self.rng.random_range(1..=9) } else { 1 })
        });
        parts.collect::<Vec<_>>().join(self.pick(&["+", "+", " then "]))
    }

    fn runegun(&mut self) -> String {
        let mut text = self.fill("fight.round_limit = 20 \nfight.start_range = [ N700, 150 ] \n");
        text += &self.some_of(
            "rules",
            "damage_table_at = N30; damage_table = { sails_torn = N2, gun_knocked_out = N2, fire_on_deck = N2, helm_shaken = N2, \
             crew_hit = N2, hull_breach = N2 }; sails_torn_speed = N50; deck_fire_damage = D; helm_save_dc = N20; crew_hit_dc = N20; \
             crew_hit_damage = D; breach_damage = N20; facing_percent = %; ram_run_up = N90; ram_save_dc = N20; half_cover = B; \
             ram_damage = { small = D, medium = D, large = D }; ship_immunities = ['bludgeoning', 'fire']",
        );
        text += &self.some_of(
            "rulings",
            "threshold_subtracts = ?; crit_below_threshold_rolls = ?; breach_ignores_threshold = ?; lamp_is_gun = ?; sails_stack = ?; \
             ram_backs_off = ?; dex_adds_to_damage = ?; full_crews = ?; hands_per_area = N5; helps_per_round = N4; repair_hp = D; \
             repairs_per_round = N3; escape_range = N900; boarding_morale_percent = %",
        );
        text += &self.some_of("guns.light", "damage = D; reload = N2; shots_per_crystal = P20; damage_type = 'fire'; range = [90, 300]; min_range = N100; attack = B");
        text += &self.some_of("guns.heavy", "damage = D; reload = N3; shots_per_crystal = P7");
        text += &self.some_of(
            "guns.special",
            "damage = D; range = [60, 200]; min_range = N50; attack = B; cost = P9",
        );
        text += &format!("base = 'light'\nfired_from = '{}'\n", self.pick(&["light", "heavy"]));
        text += &self.some_of("crews.normal", "melee_attacks = 2; attack = B; dex = B; ac = N15; hp = P20; initiative = B; dex_save = B; melee_damage = D; tags = ['husk']");
        text += &self.fill(
            "[spells] \nbolt = { range = N400, damage = D, roll = 'attack', harms_objects = ?, hands = H3 } \n",
        );
        text += &self.fill(
            "blast = { range = N400, damage = D, roll = 'save', uses = N3, harms_objects = ?, hands = H3 } \n",
        );
        if self.rng.random_bool(0.4) {
            text = text.replace(", hands =", " } # hands =");
        }
        for name in ["x", "y"] {
            let stats = "speed = N150; crew_min = H30; crew = H40; ac = N18; hp = P300; threshold = N20; crystals = N3; creature = ?; crew_type = 'husk'; used = ?";
            text += &self.some_of(&format!("ships.{name}"), stats);
            text += &format!("size = '{}'\n", self.pick(&["small", "medium", "large"]));
            text +=
                &self.fill("base = 'raider' \nguns = { light = G18, heavy = G3, lamp = G1 } \nammunition = { special = N6 } \n");
        }
        if self.rng.random_bool(0.25) {
            text = text.replace("[ships.y]", "[ships.z]");
            text += &self.fill(
                "[ships.y] \nbase = 'raider' \ncrew = 7 \nofficers = [{ name = 'P', role = 'pilot', lends_dex_save = ? }, \
                 { name = 'G', role = 'gunner', dex = B, martial = ? }, { name = 'C', role = 'captain' }, { name = 'D', role = 'deckhand', hp = P30 }, \
                 { name = 'M', role = 'mage', spells = ['blast', 'bolt'] }] \nammunition = { special = N6 } \n",
            );
            for name in ["G", "C", "D", "M"].map(|name| format!("name = '{name}',")) {
                if self.rng.random_bool(0.5) {
                    text = text.replace(
                        &name,
                        &format!("{name} {},", self.own_orders::<runegun::RuneGun>()),
                    );
                }
            }
        }
        text + &self.policies::<runegun::RuneGun>()
    }

    fn vessel(&mut self) -> String {
        let mut text = "fight.round_limit = 20\n".to_owned();
        text += &self.some_of(
            "rules",
            "offensive_bonus = B; defensive_bonus = B; target_bonus = B; break_speed_percent = N200; recoil_dc = N20; grapple_dc = N20; \
             shaken_dc = N20; discord_dc = N15; fire_damage = D",
        );
        text += &self.some_of(
            "rulings",
            "manoeuvre_dc = N14; manoeuvre_dc_per_foe = N3; critical_levels = 'one'; failed_manoeuvre_keeps_stance = ?; \
             break_levels_persist = ?; harpoon_locks_steady = ?; fire_ignores_threshold = ?; weapons_start_loaded = ?; \
             one_shot_a_turn = ?; helmless_crew_fights = ?; \
             repairs_per_round = N3; critical_table = { hull_holed = N2, deck_crew_hit = N2, weapon_damaged = N3, fire = N2, shaken = N2, \
             rigging_sheared = N2, interior_crew_hit = N2, helm_shock = N2 }",
        );
        for weapon in ["weapons.ballista", "weapons.harpoon"] {
            let stats = "attack = B; damage = D; actions = { load = N3, aim = N2, fire = P2 }; hp = P30; harpoon = N2; damage_type = 'fire'; \
                critical_effects = ['weapon_damaged', 'interior_crew_hit']";
            text += &self.some_of(weapon, stats);
        }
        text += &self.some_of(
            "weapons.special",
            "damage = D; attack = B; harpoon = N2; critical_effects = ['fire']; cost = P9",
        );
        text +=
            &format!("base = 'cannon'\nfired_from = '{}'\n", self.pick(&["ballista", "harpoon"]));
        text += &self
            .some_of("crews.normal", "proficiency = B; performance = B; hp = P30; dex_save = B");
        for (name, towed) in [("x", "cutter"), ("y", "sloop")] {
            let (ram, ability) = (
                self.pick(vessel::RamKind::NAMES),
                self.pick(&["'cloak'", "'great_gun', weapon = 'cannon'", "'teleport'"]),
            );
            let stats = format!(
                "proficiency = B; speed = N90; ac = N18; hp = P400; threshold = N20; creature = ?; pilot_exhaustion = N6; hours_on_helm = N50; \
                 spare_pilots = 2; deck_crew = 1; towing = '{towed}'; \
                 ram = {{ kind = '{ram}', damage = D }}; ability = {{ kind = {ability}, uses = N2 }}; \
                 officers = [{{ name = 'P', pilot = ?, proficiency = B }}, {{ name = 'Q', place = 'inside', ac = N18 }}]"
            );
            text += &self.some_of(&format!("ships.{name}"), &stats);
            text += &self.fill("base = 'corsair' \nweapons = { ballista = G3, harpoon = G2, cannon = G1, firepot = G1 } \nammunition = { special = N4 } \n");
            text += &format!("crew = {}\n", self.between(11, 24, 300));
        }
        if self.rng.random_bool(0.6) {
            text = text.replace(
                "name = 'Q',",
                &format!("name = 'Q', {},", self.own_orders::<vessel::Vessel>()),
            );
        }
        text += "[policies.wavering]\nbase = 'standard'\npilot = ['break if round != 2', 'offensive']\n";
        text + &self.policies::<vessel::Vessel>()
    }
}
