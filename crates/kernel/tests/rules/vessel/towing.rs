use seatrial_config::Game;
use seatrial_kernel::vessel::{Hull, SpeedLoss, TooLarge};

use super::scenario;

const HULLS: [&str; 7] =
    ["boat", "cutter", "sloop", "frigate", "cruiser", "battleship", "dreadnought"];

fn hull(game: &Game, name: &str) -> Hull {
    game.entry("hulls", "hull", name).unwrap()
}

#[test]
fn the_towing_table_cell_by_cell() {
    // Rows tow columns. A negative is the number of helpers that a forbidden tow needs.
    let tactical_loss = [
        [50, 50, 75, -1, -2, -3, -4],
        [25, 50, 50, 75, -1, -2, -3],
        [15, 25, 50, 50, 75, -1, -2],
        [15, 15, 25, 50, 50, 75, -1],
        [15, 15, 15, 25, 50, 50, 75],
        [15, 15, 15, 25, 50, 50, 50],
        [15, 15, 15, 15, 25, 50, 50],
    ];
    let game = Game::stock("vessel").unwrap();
    for (tower, row) in HULLS.iter().zip(tactical_loss) {
        for (towed, cell) in HULLS.iter().zip(row) {
            let expected = match cell {
                ..0 => Err(TooLarge { helpers_needed: i32::unsigned_abs(cell) }),
                15 | 25 => Ok(SpeedLoss { tactical: cell as u32, cruising: 0 }),
                50 => Ok(SpeedLoss { tactical: 50, cruising: 25 }),
                _ => Ok(SpeedLoss { tactical: 75, cruising: 50 }),
            };
            assert_eq!(
                hull(&game, tower).tow(&hull(&game, towed), 0),
                expected,
                "{tower} towing {towed}"
            );
        }
    }
}

#[test]
fn each_helper_counts_as_one_class() {
    let game = Game::stock("vessel").unwrap();
    let tow = |helpers| {
        hull(&game, "boat").tow(&hull(&game, "cruiser"), helpers).map(|loss| loss.tactical)
    };
    assert_eq!(tow(1), Err(TooLarge { helpers_needed: 2 }));
    assert_eq!([2, 3, 4, 5, 6].map(tow), [75, 50, 50, 25, 15].map(Ok));
}

#[test]
fn towing_slows_a_ship_in_a_fight_rounded_down() {
    let played =
        scenario().set("a.speed=45; a.towing=cutter; b.towing=cruiser; b.tow_helpers=1").play(&[]);
    assert_eq!(played.each("speed"), [33, 20]);
}
