//! What "Apply to my game" does with an answer.

use seatrial_app::Question;
use seatrial_config::{Edit, Faults, Game};
use seatrial_report::{Document, listed};

use crate::Work;
use crate::records::records;

/// The changes that an answer proposes.
#[derive(Clone)]
pub struct Proposal {
    /// TOML to lay over the game.
    pub changes: String,
    /// What applying them does, where the answer's findings do not say.
    pub note: Option<String>,
}

/// Returns `None` if the answer has nothing that is worth applying.
pub fn proposal(document: &Document, question: &Question, work: &Work) -> Option<Proposal> {
    let changes = without_extends(&document.game_file.as_ref()?.text);
    let proposal = match question {
        Question::Train { a, b, .. } => adopted_policy(document, &changes, [a, b], work).ok()??,
        _ => Proposal { changes, note: None },
    };
    Some(proposal).filter(|proposal| !proposal.changes.is_empty())
}

fn without_extends(text: &str) -> String {
    let lines = Vec::from_iter(text.lines().filter(|line| !line.starts_with("extends = ")));
    lines.join("\n").trim().into()
}

/// Adds the trained policy to the game, and gives it to the ships of side a and to no others.
fn adopted_policy(
    document: &Document,
    changes: &str,
    [a, b]: [&str; 2],
    work: &Work,
) -> Result<Option<Proposal>, Faults> {
    let opened = work.draft()?;
    let mut draft = opened.clone();
    draft.lay_over("the proposal", changes);
    let (before, trained) = (opened.clone().check()?, draft.check()?);
    // The new policy heads this table only if it gains on the written ones.
    let best = records(document, "policies").first().map(|row| row["policy"].to_string());
    let Some(policy) = best.filter(|best| !before.catalog().policies.contains(best)) else {
        return Ok(None);
    };

    let ships_of = |side| {
        let side = trained.side(side)?;
        Ok::<_, Faults>(Vec::from_iter(side.parts().iter().map(|part| part.ship)))
    };
    let (mut pupils, foes) = (ships_of(a)?, ships_of(b)?);
    pupils.sort_unstable();
    pupils.dedup();
    let give = |ship: usize, policy: &str| {
        Edit::new(trained.ship_key(ship).join(&["policy"].into()), policy)
    };
    let adopted = trained.edit(pupils.iter().map(|&ship| give(ship, &policy)))?;
    // A ship whose `base` is one of those would inherit the policy.
    let heirs = (0..before.catalog().ships.len()).filter(|&ship| {
        !pupils.contains(&ship) && policy_of(&adopted, ship) != policy_of(&before, ship)
    });
    let adopted = adopted.edit(heirs.map(|ship| give(ship, policy_of(&before, ship))))?;

    let names = listed(pupils.iter().map(|&ship| &before.catalog().ships[ship].name));
    let mut note = format!(
        "This makes `{policy}` the policy of {names} against every foe, unless a side names another."
    );
    if foes.iter().any(|foe| pupils.contains(foe)) {
        note += " Side B has such a ship too, so the win rate of this pairing may then differ from the one above.";
    }
    Ok(Some(Proposal { changes: without_extends(&adopted.patch(&opened)?.text), note: Some(note) }))
}

fn policy_of(game: &Game, ship: usize) -> &str {
    &game.catalog().policies[game.catalog().ships[ship].policy]
}
