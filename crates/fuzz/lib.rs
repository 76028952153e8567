//! What the fuzz targets share.

use std::sync::LazyLock;

use seatrial_config::{Game, STOCK_GAMES, Side};
use seatrial_kernel::SimulatorOptions;

/// The stock games.
pub static GAMES: LazyLock<[Game; 2]> =
    LazyLock::new(|| STOCK_GAMES.map(|name| Game::stock(name).unwrap()));

/// Fights one duel in lanes and again as a replay, and asserts that both end alike.
pub fn fight(game: &Game, sides: [&Side; 2]) {
    let game = game.with_setting("fuzz", "fight.round_limit=3").unwrap();
    let [a, b] = sides.map(|side| game.lineup(side, None));
    let matchup = game.rules().matchup([&a, &b]);
    assert_eq!(
        matchup.simulator(3, SimulatorOptions::default()).fight(1, &[0]),
        [matchup.replay(1, 0, ['a', 'b'], &mut drop)]
    );
}
