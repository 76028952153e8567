//! Balance goals: the `[[expect]]` entries of a game file.

use crate::side::NameIndex;
use crate::source::Origin;
use crate::tree::Node;
use crate::{Fault, Faults, Metric, Side};

/// One bound on one pairing.
#[derive(Clone, Debug)]
pub struct Goal {
    /// Side a, then side b.
    pub sides: [Side; 2],
    /// The figure that is bounded.
    pub metric: Metric,
    /// The lowest and the highest value that the figure may have.
    pub bounds: [f64; 2],
    /// The money with which each side buys copies of itself.
    pub budget: Option<u128>,
    /// Where the budget was written.
    pub budget_origin: Origin,
}

pub(crate) fn read_goals(game: &Node, names: &NameIndex) -> Result<Vec<Goal>, Faults> {
    let (mut goals, mut faults) = (Vec::new(), Faults::default());
    for entry in game.at("expect").children().filter(|entry| entry.table().is_some()) {
        let [a, b] = ["a", "b"].map(|key| {
            let side = entry.get(key)?;
            faults.ok_or_record(names.parse(side.as_text()?, &side.origin))
        });
        if Metric::ALL.iter().all(|metric| entry.get(metric.name()).is_none()) {
            let fault = Fault::at(&entry.origin, "this `[[expect]]` bounds nothing");
            faults.push(fault.help("add a line such as a_win_rate = [0.45, 0.55]"));
        }
        let (Some(a), Some(b)) = (a, b) else { continue };
        let budget = entry.at("budget");
        for metric in Metric::ALL {
            let bounds = entry.at(metric.name()).children().filter_map(Node::as_float);
            if let Ok(bounds) = Vec::from_iter(bounds).try_into() {
                goals.push(Goal {
                    sides: [a.clone(), b.clone()],
                    metric,
                    bounds,
                    budget: budget.as_integer().map(|money| money as u128),
                    budget_origin: budget.origin.clone(),
                });
            }
        }
    }
    faults.into_result(goals)
}
