//! The part of `duel` that says what house rules did.

use seatrial_kernel::{Catalog, Deed, Explanation};
use seatrial_report::{Cell, Document, Table};

use crate::present::listed;

fn happened(deed: &Deed) -> bool {
    deed.counts != [0; 2]
}

pub fn add(
    document: &mut Document,
    catalog: &Catalog,
    duels: u64,
    explanation: &Explanation,
    names: &[String; 2],
) {
    if catalog.effects.is_empty() && explanation.house.is_empty() {
        return;
    }
    let deeds = || {
        explanation
            .house
            .iter()
            .flat_map(|(entry, deeds)| deeds.iter().map(move |deed| (entry, deed)))
    };
    let means = |deed: &Deed| deed.counts.map(|total| Cell::amount(total as f64 / duels as f64));
    let header = ["rule", "measure", "a_per_duel", "b_per_duel"];
    let records = deeds().map(|(entry, deed)| {
        header
            .into_iter()
            .zip([Cell::text(entry), Cell::text(&deed.what)].into_iter().chain(means(deed)))
            .collect()
    });
    document.store(Table::from_records("house_rules", records).or_header(&header));

    document.heading("House rules, in an average duel");
    let mut last = "";
    let shown = Vec::from_iter(deeds().filter(|(_, deed)| happened(deed)).map(|(entry, deed)| {
        let (rule, [a, b]) = (
            (std::mem::replace(&mut last, entry) != entry).then(|| Cell::text(entry)),
            means(deed),
        );
        vec![("", rule.into()), ("", Cell::text(&deed.what)), (&*names[0], a), (&*names[1], b)]
    }));
    if !shown.is_empty() {
        document.show(shown);
        document
            .note("Each figure is under the side whose ship had the effect, or fired the shot.");
    }

    let came_up =
        |entry: &str| explanation.house.get(entry).is_some_and(|deeds| deeds.iter().any(happened));
    let not_given =
        Vec::from_iter(catalog.effects.iter().filter(|name| !came_up(&format!("effects.{name}"))));
    let records = not_given.iter().map(|name| vec![("effect", Cell::text(name))]);
    document.store(Table::from_records("effects_never_given", records).or_header(&["effect"]));
    if !not_given.is_empty() {
        document.text(format!("Effects that nothing gave in these duels: {}.", listed(not_given)));
    }
    let idle = deeds().filter(|(entry, deed)| {
        deed.is_line && !happened(deed) && (came_up(entry) || !entry.starts_with("effects."))
    });
    document.show(idle.map(|(entry, deed)| {
        vec![("Rule", Cell::text(entry)), ("Line that never ran", Cell::text(&deed.what))]
    }));
}
