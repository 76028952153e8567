//! `train` with no sides: whether the game's policies are good enough to price its ships by.

use std::iter::zip;

use seatrial_kernel::Keyword;
use seatrial_kernel::policy::Target;
use seatrial_sim::Tactics;
use seatrial_sim::studies::prices::PricingOptions;
use seatrial_sim::studies::train::{
    LineChange, LineChangeKind, MIN_REPLY_GAIN, TrainedPolicy, WholeGameResult, train_whole_game,
};
use seatrial_sim::studies::worth::{PRICE_TOLERANCE, Price};

use super::{LineRow, line_columns};
use crate::commands::search;
use crate::commands::value::ships_in;
use crate::phrases::counted_ships;
use crate::prelude::*;

pub async fn run(
    mut inputs: Inputs<'_>,
    budget: Option<u64>,
    effort: u32,
) -> Result<Document, Faults> {
    let (budget, loaded) = (inputs.budget(budget), inputs.load_game());
    let roster = inputs.parse_sides(&loaded, &[]);
    inputs.require_prices(&loaded, roster.iter().flatten());
    let ships = roster.as_deref().map(ships_in);
    let name_sides = "name two sides to train one against the other";
    if ships.as_ref().is_some_and(|ships| ships.len() < 2) {
        let message = "a game is trained in the fights that price its ships, and that takes at least two ships";
        inputs.faults.push(Fault::new(message).help(format!("add another ship, or {name_sides}")));
    }
    if inputs.settings.sampling.tactics == Some(Tactics::Own) {
        let message =
            message!("when {} is own, no ship would ever follow a new policy", OptionName::Tactics);
        inputs.faults.push(Fault::new(message).help(format!("leave that out, or {name_sides}")));
    }
    let (context, ships) = inputs.finish(loaded, ships)?;

    let context = context.for_pricing(1.0);
    let options = PricingOptions { ships, budget, effort, ..Default::default() };
    let found = train_whole_game(&context.runner, &context.game, &options).await?;
    let budget = thousands(found.prices[0].budget);
    let mut document =
        context.document(format!("Training every ship, for fights of {budget} a side"));
    add_policies(&mut document, &found);
    add_prices(&mut document, &found);
    add_findings(&mut document, &found);
    if !found.is_settled {
        document.finding("Training stopped at its limit of rounds, so training the proposed game again may find more.");
    }
    document.list_finding(
        "Not trained, since each keeps a policy of its own",
        found.untrained.iter().map(Term::side),
    );
    document.findings.extend(context.assumptions([found.prices[1].assumed]));
    search::propose(&mut document, &context, &found.game)?;
    Ok(document)
}

/// Lists how a policy differs from the written one that is most like it, as a kind of change and a sentence.
fn changes(policy: &TrainedPolicy) -> Vec<(&'static str, String)> {
    let changes = policy.changes.iter().map(|LineChange { kind, line, between }| {
        let does = format!("{} {}.", line.list.name(), line.description);
        let sentence = match between {
            _ if *kind == LineChangeKind::Removed => format!("The {does}"),
            [None, _] => format!("First of all, the {does}"),
            [_, None] => format!("Last of all, the {does}"),
            [_, Some(next)] if next.order == line.order => {
                format!("Before it {}, the {does}", next.description)
            }
            [_, Some(next)] => format!("Before it {}, the {does}", next.action),
        };
        let kind = match kind {
            LineChangeKind::Added => "New",
            LineChangeKind::Moved => "Moved",
            LineChangeKind::Removed => "Dropped",
        };
        (kind, sentence)
    });
    let [new, old] = policy.targets.each_ref().map(|target| Target::named(target));
    let target = new
        .filter(|_| new != old)
        .map(|target| ("New", format!("The ship fires on {}.", target.row())));
    changes.chain(target).collect()
}

fn add_policies(document: &mut Document, found: &WholeGameResult) {
    let rows = found.policies.iter().flat_map(|policy| {
        policy.lines.iter().map(|line| LineRow {
            policy: &policy.name,
            target: &policy.targets[0],
            line,
        })
    });
    line_columns().store(document, "train", rows);

    let fleet = |side: &Side| {
        let name = found.game.side_of(side.groups().iter().map(|ship| ship.single()));
        counted_ships(side.ship_count(), name.as_ref())
    };
    for policy in &found.policies {
        let ([own, foe], gain) = (policy.fleets.each_ref().map(fleet), policy.gain);
        document.heading(&policy.name);
        document.text(format!(
            "It was trained for {own} against {foe}, and adds {} to that ship's worth there. It is like {}, with these changes:",
            with_interval(gain, Unit::Rate),
            policy.nearest,
        ));
        Columns::<(&str, String)>::new()
            .shown("Change", |&(kind, _)| kind.into())
            .shown("Line", |(_, sentence)| Cell::text(sentence))
            .show(document, changes(policy));
    }
    Columns::<TrainedPolicy>::new()
        .stored("policy", |policy| Cell::text(&policy.name))
        .stored_group(SIDE_LETTERS, |policy| texts(&policy.fleets))
        .estimate(["gain", "gain_low", "gain_high"], &[], Unit::Rate, |policy| policy.gain)
        .stored("like", |policy| Cell::text(&policy.nearest))
        .stored("changes", |policy| {
            Cell::text(
                Vec::from_iter(
                    changes(policy).iter().map(|(kind, line)| format!("{kind}: {line}")),
                )
                .join(" "),
            )
        })
        .store(document, "policies", &found.policies);
}

/// A ship's price without the new policies, and with them.
type PricePair<'a> = (&'a Price, &'a Price);

fn fair(price: &Price) -> Option<Estimate> {
    Some(price.worth.as_ref()?.fair)
}

/// Returns the share by which a ship's fair price moved.
fn shift((old, new): &PricePair) -> Option<Estimate> {
    let ratio = fair(new)?.times(fair(old)?.map(f64::recip));
    Some(ratio.map(|ratio| ratio - 1.0)).filter(|shift| shift.value.is_finite())
}

fn price_pairs(found: &WholeGameResult) -> impl Iterator<Item = PricePair<'_>> {
    zip(&found.prices[0].prices, &found.prices[1].prices)
}

fn add_prices(document: &mut Document, found: &WholeGameResult) {
    let new_policies = |(_, new): &PricePair| {
        let names = found.policies.iter().map(|policy| &policy.name);
        let followed =
            names.filter(|&name| new.policies.iter().any(|(followed, _)| followed == name));
        Cell::text(Vec::from_iter(followed.map(String::as_str)).join(", "))
    };
    let columns = Columns::<PricePair>::new()
        .both("ship", "Ship", |(old, _)| Cell::text(&old.ship))
        .both("cost", "Listed", |(old, _)| Cell::integer(old.cost))
        .estimate(
            ["old_fair", "old_fair_low", "old_fair_high"],
            &["Fair before"],
            Unit::Amount,
            |(old, _)| fair(old),
        )
        .estimate(["fair", "fair_low", "fair_high"], &["Fair after"], Unit::Amount, |(_, new)| {
            fair(new)
        })
        .estimate(
            ["change", "change_low", "change_high"],
            &["Change, %", INTERVAL],
            Unit::Points,
            shift,
        )
        .both("policies", "It now follows", new_policies);
    columns.store(document, "prices", price_pairs(found));
    if !found.policies.is_empty() {
        document.heading("How far the fair prices move");
        columns.show_first(document, price_pairs(found));
    }
    document.note(format!(
        "Replies were trained in {}. A policy is kept if it adds at least {:.0}% to a ship's worth against one foe, after that foe's best \
         answer. Fair prices keep their total, so one ship's gain lowers the others.",
        pluralize(found.trained, "fight"),
        100.0 * MIN_REPLY_GAIN
    ));
}

fn add_findings(document: &mut Document, found: &WholeGameResult) {
    if found.trained == 0 {
        return document.finding("Nothing could be trained, since no ship both chooses its policy and draws level with another.");
    } else if found.policies.is_empty() {
        return document.finding("No policy was found that gains enough to move a price, so the game's policies are good enough to price it by.");
    }
    let count = match found.policies.len() {
        1 => "1 new policy beats".into(),
        count => format!("{count} new policies beat"),
    };
    let shifts = price_pairs(found)
        .filter_map(|pair| Some((pair.0, shift(&pair)?.zero_if_insignificant().value)));
    let mut moved = Vec::from_iter(shifts.filter(|(_, shift)| shift.abs() > PRICE_TOLERANCE));
    moved.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
    let moved = moved.iter().map(|(price, shift)| {
        message!("{} ({})", Term::side(&price.ship), format!("{:+.0}%", 100.0 * shift))
    });
    match list(moved) {
        Some(moved) => {
            document.finding(message!("{count} the written ones in some fights, which moves the fair price of {}.", moved));
            document.finding(message!(
                "If your players would find those tactics, price the ships with them. Once the proposal is {}, {} uses them.",
                Hint::ProposalKept, CommandName::Value
            ));
        }
        None => document.finding(format!(
            "{count} the written ones in some fights, but no fair price is shown to move by over {:.0}%. The game's policies are good enough to price it by.",
            100.0 * PRICE_TOLERANCE
        )),
    }
}
