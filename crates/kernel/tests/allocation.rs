//! A simulator takes all its memory before its first duel.
#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use seatrial_config::UncheckedGame;
use seatrial_kernel::{SimulatorOptions, Width};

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
fn a_duel_allocates_nothing() {
    let example = |name| {
        std::fs::read_to_string(format!(
            "{}/../../configs/examples/{name}.toml",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    };
    for (game, a, b) in [
        ("extends = 'runegun'".into(), "raider", "lantern@board"),
        ("extends = 'runegun'".into(), "skiff:12@ram+raider@snipe", "warship+hauler:4@cautious"),
        (example("named-characters"), "Wayfarer", "raider:2@snipe"),
        (example("magazine"), "raider:3", "warship"),
        (example("regeneration"), "corsair", "reaver"),
        ("extends = 'vessel'".into(), "corsair@ram", "reaver@snipe"),
        ("extends = 'vessel'".into(), "courier:5@cautious+lancer@ram", "ironclad@ram+leviathan"),
        (example("vessel-party"), "Heron", "reaver"),
    ] {
        let game = UncheckedGame::parse("game", &game).and_then(UncheckedGame::check).unwrap();
        let [a, b] = [a, b].map(|side| game.lineup(&game.side(side).unwrap(), None));
        let matchup = game.rules().matchup([&a, &b]);
        // Wide, since a simulator whose lanes are outgrown makes new ones.
        let (mut simulator, duels) = (
            matchup.simulator(
                3_000,
                SimulatorOptions { width: Width::Wide, ..SimulatorOptions::default() },
            ),
            Vec::from_iter(0..3_000),
        );
        let before = ALLOCATIONS.get();
        let rounds: u32 = simulator.fight(1, &duels).iter().map(|ending| ending.rounds).sum();
        assert!(before > 0 && rounds >= 3_000);
        assert_eq!(ALLOCATIONS.get(), before, "{a:?}");
    }
}
