//! What money can buy: ships with loadouts of parts, and the fleets that are made of them. `build` and
//! `meta` both search among these.

mod fleet;
mod listing;
mod neighbours;
mod price_list;
mod space;

pub use fleet::Item;
pub(crate) use fleet::{Design, Fleet, distinct_fleets};
pub(crate) use listing::Naming;
pub use listing::{FleetListing, SquadronListing, describe_parts};
pub(crate) use price_list::PriceList;
pub(crate) use space::{Constraint, FleetSpace};
