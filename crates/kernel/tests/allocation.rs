//! A duel allocates nothing after the first.
#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use seatrial_config::Game;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_duel_allocates_nothing_after_the_first() {
    let example =
        |name| format!("{}/../../configs/examples/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    for (game, a, b) in [
        ("runegun".into(), "raider", "lantern@board"),
        ("runegun".into(), "skiff:12@ram+raider@snipe", "warship+hauler:4@cautious"),
        (example("named-characters"), "Wayfarer", "raider:2@snipe"),
        ("vessel".into(), "corsair@ram", "reaver@snipe"),
        ("vessel".into(), "courier:5@cautious+lancer@ram", "ironclad@ram+leviathan"),
        (example("vessel-party"), "Heron", "reaver"),
    ] {
        let game = Game::open(game).unwrap();
        let [a, b] = [a, b].map(|side| game.lineup(&game.side(side).unwrap(), None));
        let matchup = game.rules().matchup([&a, &b]);
        let mut arena = matchup.arena(3_000);
        arena.fight(1, 0);
        let before = ALLOCATIONS.get();
        let rounds: u32 = (1..3_000).map(|duel| arena.fight(1, duel).rounds).sum();
        assert!(before > 0 && rounds >= 2_999);
        assert_eq!(ALLOCATIONS.get(), before, "{a:?}");
    }
}
