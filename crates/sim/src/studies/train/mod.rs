//! A better policy for one side against another.

mod edits;

use seatrial_config::{Assumed, Game, Part, Side};
use seatrial_kernel::Outcome;
use seatrial_kernel::policy::List;

use crate::run::sample::Standing;
use crate::solve::search::{Candidate, Climb, FRESH, Objective, Search};
use crate::{Estimate, Runner, Searched};
use edits::{Draft, Phrasebook};

/// How many of the written policies a climb starts from, at an effort of 1.
const STARTS: usize = 2;
/// How many edits with a new condition each step tries.
const DRAWN: u32 = 400;
/// The score that a line must gain to be worth reading.
const LINE: f64 = 0.004;
const FINAL_DUELS: u64 = 60_000;

/// How one policy does on fresh dice.
#[derive(Clone, Debug)]
pub struct Showing {
    /// The policy.
    pub name: String,
    /// Wins less losses.
    pub score: Estimate,
    /// Wins alone.
    pub win_rate: Estimate,
}

/// What the search found.
pub struct Trained {
    /// The game, with the new policy.
    pub game: Game,
    /// With no gain, it is a copy of the best written one.
    pub showing: Showing,
    /// Which enemy gets each shot.
    pub target: String,
    /// Each line, and the score that is lost without it.
    pub lines: Vec<(List, String, Estimate)>,
    /// The written policies, the best first.
    pub written: Vec<Showing>,
    /// Over that one, if it is clear of the noise.
    pub gain: Option<Estimate>,
    /// The other side's policies, in words.
    pub foe_policy: String,
    /// How much it saw.
    pub searched: Searched,
    /// What the two sides' policies bring in.
    pub assumed: Assumed,
}

/// Every ship of side a follows the new policy. `None` if the game has no room for another.
pub async fn train(
    runner: &Runner,
    game: &Game,
    [a, b]: [&Side; 2],
    effort: u32,
) -> Option<Trained> {
    let (name, policies) = (game.spare_name("policies", "trained"), &game.catalog().policies);
    let written = Vec::from_iter(game.resolved().at("policies").children().map(Draft::read));
    let fights = |draft: &Draft| {
        let game = game.edit(draft.edits(&name)).ok()?;
        let a = game
            .side_of(a.parts().iter().map(|&part| Part { policy: Some(policies.len()), ..part }));
        Some((game, vec![[a, b.clone()]]))
    };
    let runner = runner.stage("Trying policies", false, 1);
    let (search, phrasebook) =
        (Search::new(&runner.part(0.8), 0, effort), Phrasebook::new(game, &written, runner.seed));
    let merit = |steer: f64| {
        move |candidate: &Candidate<Draft>, standings: &[Standing]| {
            standings[0].lead(steer) - LINE * candidate.plan.length()
        }
    };
    let (steered, exact) = (merit(0.5), merit(0.05));
    let near = |draft: &Draft, step| phrasebook.near(draft, step, DRAWN * effort);
    let [steered, exact] = [&steered, &exact].map(|merit| Objective { fights: &fights, merit });
    let climb = Climb { near: &near, doubt: 2.0, patience: 2 };
    let mut summits = Vec::new();
    for start in
        search.race_plans(written.clone(), &steered, None, STARTS + effort as usize / 2).await
    {
        summits.push(search.climb(start, &steered, &climb).await.plan);
    }
    let searched = Searched { tried: search.tried.get(), is_whole: false };
    drop(search);

    // Other dice show up the lines that only suited the first.
    let search = Search::new(&runner.part(0.5), 1, effort);
    let prune = Climb { near: &|draft: &Draft, _| draft.shortened(), doubt: 0.0, patience: 1 };
    let summit = search.race_plans(summits, &exact, None, 1).await.pop()?;
    let found = search.climb(summit, &exact, &prune).await.plan;
    drop(search);

    let fresh = Search::new(&runner, FRESH, effort);
    let measure = async |drafts: Vec<Draft>, part| {
        let mut candidates = fresh.enter(drafts, &fights, None).await;
        let score = |_: &Candidate<Draft>, standings: &[Standing]| standings[0].score();
        fresh.fight_and_rank(&mut candidates, &score, FINAL_DUELS * fresh.effort, part).await;
        candidates
    };
    let (mut rivals, found) =
        (measure(written.clone(), 0.4).await, measure(vec![found], 0.1).await.pop()?);
    let gain =
        Some(found.merit.less(&rivals.first()?.merit).estimate()).filter(|gain| gain.low > 0.0);
    let best = if gain.is_some() { found } else { rivals[0].clone() };
    let less_one =
        measure(best.plan.places().map(|place| best.plan.without(place)).collect(), 1.0).await;
    let lines = best.plan.places().filter_map(|place @ (list, at)| {
        let without =
            less_one.iter().find(|candidate| candidate.plan == best.plan.without(place))?;
        let worth = best.merit.less(&without.merit).estimate().or_nothing();
        Some(([List::Pilot, List::Crew][list], best.plan.lists[list][at].clone(), worth))
    });
    let showing = |candidate: &Candidate<Draft>, name: &str| {
        let tally = candidate.tallies[0];
        let (score, win_rate) = (tally.score_estimate(), tally.rate(Outcome::AWins));
        Showing { name: name.into(), score, win_rate }
    };
    let mut unnamed = Vec::from_iter(written.iter().zip(policies));
    let written = rivals.drain(..).filter_map(|candidate| {
        let at = unnamed.iter().position(|(draft, _)| **draft == candidate.plan)?;
        Some(showing(&candidate, unnamed.remove(at).1))
    });
    let [_, foe_policy] = best.pairings[0].policies();
    Some(Trained {
        written: written.collect(),
        lines: lines.collect(),
        showing: showing(&best, &name),
        target: best.plan.target.clone(),
        assumed: best.pairings[0].assumed(),
        game: best.game.clone(),
        gain,
        foe_policy,
        searched,
    })
}
