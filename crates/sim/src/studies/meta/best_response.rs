//! Climbs from one fleet to the best answer to a field that is near it.

use std::collections::BTreeSet;

use seatrial_kernel::dice::DuelSeed;

use super::contender::{Accuracy, Contender, Field};
use super::fights::{Fights, QUICK_DUELS};
use crate::Runner;
use crate::float_order::sort_descending;
use crate::solve::purchases::{Fleet, FleetSpace};
use crate::solve::race::Race;

const MAX_STEPS: usize = 12;
/// How many neighbours race at once.
const RACE_SIZE: usize = 48;
/// At an effort of 1, a climb ends after trying this many neighbours of one fleet in vain. The first number
/// is for a large fight.
const MAX_NEIGHBOURS: [usize; 2] = [16, 144];
/// How many neighbours of a race meet every fleet of the field.
const SEMIFINALISTS: usize = 8;
/// How many neighbours from each race get policies of their own.
const FINALISTS: usize = 2;
/// A neighbour must gain this much utility, and half a standard error, to take the lead.
const MIN_GAIN: f64 = 0.02;

impl Fights<'_> {
    /// Moves to a better neighbour for as long as there is one, or until the score reaches `enough`. The
    /// leader must have met the field.
    pub async fn climb(
        &self,
        space: &FleetSpace<'_>,
        mut leader: Contender,
        field: &Field,
        enough: f64,
    ) -> Contender {
        // A large fight's policies are passed on unchanged, so they must be right from the start.
        let is_large = self.is_large([&leader.fleet, &field[0].0]);
        if is_large && leader.score(field) < enough {
            self.meet_field(&mut leader, field, Accuracy::Careful).await;
        }
        let mut tried = BTreeSet::from([leader.fleet.clone()]);
        'climb: for step in 0..MAX_STEPS as u64 {
            if leader.score(field) >= enough {
                break;
            }
            let untried =
                space.neighbours(&leader.fleet).into_iter().filter(|it| !tried.contains(it));
            let mut shuffled = Vec::from_iter((0..).zip(untried));
            let seed = DuelSeed::branch(self.runner.seed(), step);
            shuffled.sort_by_key(|&(place, _)| DuelSeed::branch(seed, place));
            shuffled.truncate(MAX_NEIGHBOURS[usize::from(!is_large)] * self.effort as usize);
            for rivals in shuffled.chunks(RACE_SIZE) {
                let rivals = Vec::from_iter(rivals.iter().map(|(_, fleet)| fleet.clone()));
                tried.extend(rivals.iter().cloned());
                if let Some(better) = self.race(&leader, rivals, field).await {
                    leader = better;
                    continue 'climb;
                }
            }
            break;
        }
        leader
    }

    /// Returns the best of some rivals, if it beats the leader. They borrow the leader's policies, and only
    /// those that finish near it get their own.
    async fn race(
        &self,
        leader: &Contender,
        mut rivals: Vec<Fleet>,
        field: &Field,
    ) -> Option<Contender> {
        let [first, _, last] = QUICK_DUELS.map(|duels| duels * self.effort);
        // The rivals meet the field's fleets one by one, and half of them drop out each time.
        for foes in (1..field.len()).map(|foes| &field[..foes]) {
            let measure = async |_, rival: Fleet| {
                (self.borrowed_utility(&rival, leader, foes, first).await.value(), rival)
            };
            let kept = SEMIFINALISTS.max(rivals.len() / 2);
            let mut ranked = self.runner.fan_out(rivals, measure).await;
            sort_descending(&mut ranked, |&(utility, _)| utility);
            rivals = ranked.into_iter().take(kept).map(|(_, rival)| rival).collect();
        }
        let race = Race {
            duels: [first, last],
            growth: last / first,
            winners: FINALISTS,
            elimination_z: 1.5,
            indifference: 0.0,
            max_rung_duels: 3 * FINALISTS as u64 * last,
        };
        let utility = async |_: &Runner, rival: &Fleet, duels| {
            self.borrowed_utility(rival, leader, field, duels).await
        };
        let (winners, _) = race.run(&self.runner, rivals, utility).await;
        let to_beat = leader.utility(field);
        let near =
            winners.into_iter().filter(|(_, utility)| utility.value() > to_beat.value() - 0.1);
        let mut finalists = Vec::from_iter(near.map(|(fleet, _)| leader.neighbour(fleet)));
        self.rank(&mut finalists, field).await;
        finalists.into_iter().next().filter(|best| {
            let gain = best.utility(field).minus(&to_beat);
            gain.value() > MIN_GAIN.max(0.5 * gain.standard_error())
        })
    }
}
