//! What "Apply to my game" does with an answer.

use seatrial_app::Command;
use seatrial_config::{Edit, Faults, Game};
use seatrial_report::{Document, list_text};

use crate::Project;

/// The changes that an answer proposes.
#[derive(Clone)]
pub struct Proposal {
    /// The changes, as TOML to merge into the game.
    pub changes: String,
    /// What applying the changes does, where the answer's findings do not say.
    pub note: Option<String>,
}

/// Returns an answer's proposal, or `None` if it has nothing that is worth applying.
pub fn proposal(document: &Document, command: &Command, project: &Project) -> Option<Proposal> {
    let file = document.game_file.as_ref()?;
    let changes = without_extends(&file.text);
    let proposal = match command {
        Command::Train(train) if train.a.is_some() => {
            let sides = [train.a.as_deref()?, train.b.as_deref()?];
            adopted_policy(file.better_policy.as_ref()?, &changes, sides, project).ok()?
        }
        Command::Meta(_) => {
            let note = "This makes the fleets of the field your roster, so that the map shows how they do against each other. It adds a ship for each new loadout.";
            Proposal { changes, note: Some(note.into()) }
        }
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
    policy: &str,
    changes: &str,
    [a, b]: [&str; 2],
    project: &Project,
) -> Result<Proposal, Faults> {
    let base = project.parse()?;
    let mut unchecked = base.clone();
    unchecked.merge_overlay("the proposal", changes);
    let (before, trained) = (base.clone().check()?, unchecked.check()?);

    let ships_of = |side| {
        let side = trained.side(side)?;
        Ok::<_, Faults>(Vec::from_iter(side.groups().iter().map(|part| part.ship)))
    };
    let (mut trainees, foes) = (ships_of(a)?, ships_of(b)?);
    trainees.sort_unstable();
    trainees.dedup();
    let set_policy = |ship: usize, policy: &str| {
        Edit::new(trained.ship_key(ship).join(&["policy"].into()), policy)
    };
    let adopted = trained.edit(trainees.iter().map(|&ship| set_policy(ship, policy)))?;
    // A ship whose `base` is a trained ship would inherit the policy, so it is given its old one.
    let derived = (0..before.catalog().ships.len()).filter(|&ship| {
        !trainees.contains(&ship) && policy_of(&adopted, ship) != policy_of(&before, ship)
    });
    let adopted = adopted.edit(derived.map(|ship| set_policy(ship, policy_of(&before, ship))))?;

    let names = list_text(trainees.iter().map(|&ship| &before.catalog().ships[ship].name));
    let mut note = format!(
        "This makes `{policy}` the policy of {names} against every foe, unless a side names another."
    );
    if foes.iter().any(|foe| trainees.contains(foe)) {
        note += " Side B has such a ship too, so the win rate of this pairing may then differ from the one above.";
    }
    Ok(Proposal { changes: without_extends(&adopted.patch(&base)?.text), note: Some(note) })
}

fn policy_of(game: &Game, ship: usize) -> &str {
    &game.catalog().policies[game.catalog().ships[ship].policy]
}
