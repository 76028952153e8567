//! A ship's siege weapons during a fight, and which of them the crew works next.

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

pub(super) struct Armament {
    /// A tournament: the mounts are the back half, and each place before them holds the lower of
    /// two later ones. So place 1 always holds the weapon to work next.
    bracket: Vec<Mount>,
    at_first: Vec<Mount>,
    hp: Vec<i32>,
    hp_at_first: Vec<i32>,
}

impl Armament {
    pub fn new(weapons: impl Iterator<Item = (Mount, i32)>) -> Self {
        let (mounts, hp): (Vec<_>, Vec<_>) = weapons.unzip();
        let bracket = [&mounts[..], &mounts].concat();
        Self { at_first: mounts, bracket, hp_at_first: hp.clone(), hp }
    }

    #[inline]
    pub fn reset(&mut self) {
        let count = self.at_first.len();
        self.bracket[count..].copy_from_slice(&self.at_first);
        self.hp.copy_from_slice(&self.hp_at_first);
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
        self.hp[mount.place()] = hp;
        if hp == 0 {
            self.set(Mount(mount.0 | DESTROYED));
        }
        hp
    }
}
