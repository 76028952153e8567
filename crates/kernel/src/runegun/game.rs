//! A whole rune-gun game.

use std::sync::Arc;

use super::language::RuneGunLanguage;
use super::spec::{Rules, Ship};
use crate::Catalog;
use crate::policy::Policy;

/// A rune-gun game. Its ships and policies are in the catalog's order.
pub struct RuneGun {
    pub(super) rules: Rules,
    pub(super) ships: Vec<Arc<Ship>>,
    pub(super) policies: Vec<Policy<RuneGunLanguage>>,
    pub(super) catalog: Catalog,
}
