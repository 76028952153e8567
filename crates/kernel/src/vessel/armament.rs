//! A ship's siege weapons during a fight, and which of them the crew works next.

use super::spec::Weapon;
use crate::memo::UNKEYED;

/// One weapon's progress, packed so that the lowest is the one to work next. From the top bit
/// down: destroyed; can take no more actions this turn; has fired this turn; actions left to a
/// shot; its kind, the biggest first; lacks `target`; its place in the mounting order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mount(u64);

const DESTROYED: u64 = 1 << 63;
const SPENT: u64 = 1 << 62;
const FIRED: u64 = 1 << 61;
const LEFT: u32 = 24;
const KIND: u32 = 12;
const UNTARGETED: u64 = 1 << 11;

impl Mount {
    pub fn new(place: usize, kind: usize, left: u32) -> Self {
        Self(u64::from(left) << LEFT | (kind as u64) << KIND | UNTARGETED | place as u64)
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        (self.0 & (UNTARGETED - 1)) as usize
    }

    #[inline(always)]
    pub fn kind(self) -> usize {
        (self.0 as usize & ((1 << LEFT) - 1)) >> KIND
    }

    /// Actions left to a shot.
    #[inline(always)]
    pub fn left(self) -> u32 {
        (self.0 >> LEFT) as u32
    }

    #[inline(always)]
    pub fn has_fired(self) -> bool {
        self.0 & FIRED != 0
    }

    #[inline(always)]
    pub fn targeted(self) -> bool {
        self.0 & UNTARGETED == 0
    }

    pub fn destroyed(self) -> bool {
        self.0 & DESTROYED != 0
    }

    #[inline(always)]
    pub fn worked(self, actions: u32) -> Self {
        Self(self.0 - (u64::from(actions) << LEFT))
    }

    /// After its shot, with `actions` to go to the next.
    #[inline(always)]
    pub fn fired(self, actions: u32) -> Self {
        Self(self.0 | FIRED | UNTARGETED | u64::from(actions) << LEFT)
    }

    /// A weapon that has fired waits for the next turn once only its `fire` actions are left.
    #[inline(always)]
    pub fn resting_at(self, fire: u32) -> Self {
        Self(self.0 | if self.has_fired() && self.left() == fire { SPENT } else { 0 })
    }
}

/// The most weapons that fit in a key.
const MOST_KEYED: usize = 8;
/// For each weapon: whether it has fired, whether it has `target`, and its actions left to a
/// shot, which are 0 if it is destroyed.
const BITS_EACH: u32 = 6;
const KEYED_FIRED: u64 = 1 << 5;
const KEYED_TARGETED: u64 = 1 << 4;
const KEYED_LEFT: u64 = KEYED_TARGETED - 1;
pub(super) const KEY_BITS: u32 = BITS_EACH * MOST_KEYED as u32;

/// A few weapons live in one word, the key, by which their drills are remembered. To work on them
/// in any other way, `open` the armament first and `close` it after.
pub(super) struct Armament<'a> {
    pub key: u64,
    /// A tournament: the mounts are the back half, and each place before them holds the lower of
    /// two later ones. So place 1 always holds the weapon to work next.
    bracket: Vec<Mount>,
    hp: Vec<i32>,
    damaged: bool,
    at_first: Vec<(Mount, &'a Weapon)>,
    first_key: u64,
}

impl<'a> Armament<'a> {
    pub fn new(weapons: Vec<(Mount, &'a Weapon)>, keyed: bool) -> Self {
        let is_quick = |(_, weapon): &(Mount, &Weapon)| {
            u64::from(weapon.load + weapon.aim + weapon.fire) <= KEYED_LEFT
        };
        let key = if keyed && weapons.len() <= MOST_KEYED && weapons.iter().all(is_quick) {
            0
        } else {
            UNKEYED
        };
        let bracket = weapons.iter().chain(&weapons).map(|weapon| weapon.0).collect();
        let mut armament = Self {
            key,
            bracket,
            hp: vec![0; weapons.len()],
            damaged: true,
            at_first: weapons,
            first_key: key,
        };
        armament.close();
        Self { first_key: armament.key, ..armament }
    }

    #[inline(always)]
    pub fn reset(&mut self) {
        self.key = self.first_key;
        if std::mem::take(&mut self.damaged) || self.key == UNKEYED {
            let mounts = self.bracket[self.at_first.len()..].iter_mut().zip(&mut self.hp);
            for ((mount, hp), (at_first, weapon)) in mounts.zip(&self.at_first) {
                (*mount, *hp) = (*at_first, weapon.hp);
            }
        }
    }

    pub fn open(&mut self) {
        if self.key == UNKEYED {
            return;
        }
        for (place, &(at_first, weapon)) in self.at_first.iter().enumerate() {
            let bits = self.key >> (BITS_EACH * place as u32);
            let mount = Mount::new(place, at_first.kind(), (bits & KEYED_LEFT) as u32);
            let flags = [
                (bits & KEYED_FIRED != 0, FIRED),
                (bits & KEYED_TARGETED != 0, UNTARGETED),
                (bits & KEYED_LEFT == 0, DESTROYED),
            ];
            let flipped =
                flags.iter().fold(mount.0, |mount, &(set, flag)| mount ^ (u64::from(set) * flag));
            self.bracket[self.at_first.len() + place] = Mount(flipped).resting_at(weapon.fire);
        }
        self.replay_bracket();
    }

    pub fn close(&mut self) {
        let bits = |mount: &Mount| match mount.destroyed() {
            true => 0,
            false => {
                u64::from(mount.left())
                    | (u64::from(mount.has_fired()) * KEYED_FIRED)
                    | (u64::from(mount.targeted()) * KEYED_TARGETED)
            }
        };
        if self.key != UNKEYED {
            self.key =
                self.mounts().iter().rev().fold(0, |key, mount| key << BITS_EACH | bits(mount));
        }
    }

    #[inline(always)]
    fn mounts(&mut self) -> &mut [Mount] {
        &mut self.bracket[self.at_first.len()..]
    }

    #[inline(always)]
    fn replay_bracket(&mut self) {
        for at in (1..self.at_first.len()).rev() {
            self.bracket[at] = self.bracket[2 * at].min(self.bracket[2 * at + 1]);
        }
    }

    #[inline(always)]
    pub fn start_turn(&mut self) {
        // That bit of every weapon: the sum of a geometric series.
        self.key &= !(KEYED_FIRED * (((1 << KEY_BITS) - 1) / ((1 << BITS_EACH) - 1)));
        if self.key == UNKEYED {
            self.ready_mounts();
        }
    }

    #[inline(never)]
    fn ready_mounts(&mut self) {
        self.mounts().iter_mut().for_each(|mount| mount.0 &= !(FIRED | SPENT));
        self.replay_bracket();
    }

    /// The weapon to work next, if any can be worked.
    #[inline(always)]
    pub fn next(&self) -> Option<Mount> {
        self.bracket.get(1).copied().filter(|mount| mount.0 < SPENT)
    }

    #[inline(always)]
    pub fn set(&mut self, mut mount: Mount) {
        let mut at = self.at_first.len() + mount.place();
        self.bracket[at] = mount;
        while at > 1 {
            mount = mount.min(self.bracket[at ^ 1]);
            at /= 2;
            self.bracket[at] = mount;
        }
    }

    /// Gives `target` to up to `most` weapons that lack it, and says how many.
    pub fn target(&mut self, most: u32) -> u32 {
        let lacks = |mount: &&mut Mount| !mount.targeted() && !mount.destroyed();
        let mut left = most;
        for alike in self.mounts().chunk_by_mut(|one, other| one.kind() == other.kind()) {
            let lacking = alike.iter_mut().filter(lacks).count() as u32;
            if lacking <= left {
                alike.iter_mut().for_each(|mount| mount.0 &= !UNTARGETED);
                left -= lacking;
                continue;
            }
            while left > 0
                && let Some(nearest) =
                    alike.iter_mut().filter(lacks).min_by_key(|mount| mount.left())
            {
                nearest.0 &= !UNTARGETED;
                left -= 1;
            }
            break;
        }
        self.replay_bracket();
        most - left
    }

    /// The weapons that are not destroyed, in mounting order.
    pub fn standing(&self) -> impl Iterator<Item = Mount> {
        self.bracket[self.at_first.len()..].iter().copied().filter(|mount| !mount.destroyed())
    }

    /// Returns the HP that the weapon has left.
    pub fn damage(&mut self, mount: Mount, damage: i32) -> i32 {
        let hp = (self.hp[mount.place()] - damage).max(0);
        (self.hp[mount.place()], self.damaged) = (hp, true);
        if hp == 0 {
            self.set(Mount(mount.0 | DESTROYED));
            self.close();
        }
        hp
    }
}
