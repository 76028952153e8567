//! How one policy differs from another.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::mutations::{PolicyText, Position};
use crate::float_order::argmin;

/// The lines by which a policy differs from an older one. A line that has moved is in both lists.
pub(super) struct Differences {
    /// Each line that is gone, with its position in the older policy, and where it would stand in the newer.
    pub removed: Vec<[Position; 2]>,
    /// The position of each line that is new.
    pub added: Vec<Position>,
}

impl PolicyText {
    pub fn differences_from(&self, old: &Self) -> Differences {
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        for (list, (old, new)) in old.lists.iter().zip(&self.lists).enumerate() {
            for operation in capture_diff_slices(Algorithm::Myers, old, new) {
                let (tag, old_lines, new_lines) = operation.as_tag_tuple();
                if tag != DiffTag::Equal {
                    removed.extend(old_lines.map(|at| [(list, at), (list, new_lines.start)]));
                    added.extend(new_lines.map(|at| (list, at)));
                }
            }
        }
        Differences { removed, added }
    }

    /// Counts the changes that a reader must learn, to go from an older policy to this one. A new condition
    /// counts as half a change.
    pub fn distance_from(&self, old: &Self) -> f64 {
        let Differences { removed, added } = self.differences_from(old);
        let added: f64 = added.into_iter().map(|at| self.length_of(at)).sum();
        added + removed.len() as f64 + f64::from(self.target != old.target)
    }

    /// Returns the index of the policy that is most like this one.
    pub fn nearest(&self, others: &[Self]) -> usize {
        argmin(0..others.len(), |&other| self.distance_from(&others[other])).unwrap_or(0)
    }

    /// Returns each policy that is one step nearer to an older one than this is.
    pub fn reverted_toward(&self, old: &Self) -> Vec<Self> {
        let Differences { removed, added } = self.differences_from(old);
        let mut nearer = self.shortened();
        nearer.push(Self { target: old.target.clone(), ..self.clone() });
        for [was, place] in removed {
            nearer.push(self.with_inserted(place, old.line(was)));
            // Putting a line back can also undo its move, or a change to it.
            for &(list, at) in added.iter().filter(|(list, _)| *list == place.0) {
                let place = (list, place.1 - usize::from(at < place.1));
                nearer.push(self.without((list, at)).with_inserted(place, old.line(was)));
            }
        }
        nearer.retain(|policy| policy.distance_from(old) < self.distance_from(old));
        nearer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn policy(crew: &[&str]) -> PolicyText {
        let crew = crew.iter().map(ToString::to_string).collect();
        PolicyText { lists: [Vec::new(), crew], target: "weakest".into() }
    }

    #[test]
    fn a_moved_line_is_one_step_from_where_it_was() {
        let old = policy(&["help", "fire", "reload", "repair"]);
        let new = policy(&["repair", "help", "fire", "reload"]);
        assert_eq!(new.distance_from(&old), 2.0);
        assert!(new.reverted_toward(&old).contains(&old));
        assert_eq!(
            policy(&["help if round > 1", "fire", "reload", "repair"]).distance_from(&old),
            2.5
        );
    }
}
