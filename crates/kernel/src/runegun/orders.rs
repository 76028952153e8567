//! Works out which tasks each order comes to aboard one ship, for its crew and for each named character.

use super::analysis::Analysis;
use super::battery::{Battery, MountSet};
use super::characters::{Duty, NamedCharacter};
use super::language::{CrewOrder, RuneGun};
use super::task::Task;
use super::template::Template;
use crate::house::{GaugeBounds, PolicyCompiler};

impl Template<'_> {
    /// Compiles the crew's list and each named character's orders, less those that could never do anything.
    pub(super) fn with_orders(
        mut self,
        compiler: &PolicyCompiler<RuneGun, impl GaugeBounds<RuneGun>>,
        analysis: &Analysis,
    ) -> Self {
        let (ship, rules) = (self.ship, &analysis.side.game.rules);
        let can_repair = !ship.creature && rules.repair_hp.prepare(0).max_result(false) > 0;
        let is_useful =
            |order| (order != CrewOrder::Repair || can_repair) && analysis.is_useful(ship, order);
        let can_suffer = |mishap| analysis.can_suffer(ship, mishap);
        let deck_tasks = |order| if is_useful(order) { self.deck_tasks(order) } else { Vec::new() };

        let crew_tasks = |order, name: Option<&str>| match order {
            CrewOrder::Fire | CrewOrder::FireAtCrew => self.shots(order, name),
            CrewOrder::Help => Vec::from_iter(is_useful(order).then_some(Task::Help)),
            CrewOrder::Reload => self.batteries.iter().flat_map(|it| self.reloads(it)).collect(),
            CrewOrder::Cast => Vec::new(),
            _ => deck_tasks(order),
        };
        let crew_steps = compiler.crew(crew_tasks, can_suffer);
        let deckhand_steps = match self.people.named.is_empty() {
            true => Vec::new(),
            false => compiler.crew(|order, _| deck_tasks(order), can_suffer),
        };
        let own_orders =
            Vec::from_iter(self.people.named.iter().enumerate().map(|(at, character)| {
                let tasks = |order, name: Option<&str>| {
                    self.tasks_of_role(character, order, name).unwrap_or_else(|| deck_tasks(order))
                };
                compiler.orders_of(at, tasks, can_suffer)
            }));
        self.people.named.iter_mut().zip(own_orders).for_each(|(it, orders)| it.orders = orders);
        Self { crew_steps, deckhand_steps, ..self }
    }

    /// The tasks that a deckhand or a mage can do, which leave out the working of the guns.
    fn deck_tasks(&self, order: CrewOrder) -> Vec<Task> {
        match order {
            CrewOrder::Fire | CrewOrder::FireAtCrew | CrewOrder::Help | CrewOrder::Reload => {
                Vec::new()
            }
            CrewOrder::FixGun => self.breakable.iter().copied().map(Task::FixGun).collect(),
            CrewOrder::Repair => vec![Task::Repair],
            CrewOrder::LightLamp => (self.lamps.iter())
                .map(|&(lamp, lamps)| Task::LightLamp { range: lamp.lamp_reach(), lamps })
                .collect(),
            CrewOrder::Cast => vec![Task::Cast],
        }
    }

    /// The tasks of an order that only a gunner or a captain can follow, if the character is one.
    fn tasks_of_role(
        &self,
        character: &NamedCharacter,
        order: CrewOrder,
        name: Option<&str>,
    ) -> Option<Vec<Task>> {
        match (&character.duty, order) {
            (Duty::Gunner(gunner), CrewOrder::Fire | CrewOrder::FireAtCrew) => {
                let (shot, at_crew) = (gunner.battery.shot_named(name), order != CrewOrder::Fire);
                Some(Vec::from_iter(shot.map(|shot| Task::FireOwnGun { shot, at_crew })))
            }
            (Duty::Gunner(gunner), CrewOrder::Reload) => Some(self.reloads(&gunner.battery)),
            (Duty::Captain, CrewOrder::Help) => Some(vec![Task::CaptainsHelp]),
            _ => None,
        }
    }

    /// The biggest guns come first, and the crew does not go back to one that it has passed.
    fn shots(&self, order: CrewOrder, name: Option<&str>) -> Vec<Task> {
        let tasks = self.gun_sets.iter().filter_map(|&(battery, guns)| {
            let shot = self.batteries[battery].shot_named(name)?;
            Some(Task::Fire { battery, shot, guns, at_crew: order == CrewOrder::FireAtCrew })
        });
        tasks.collect()
    }

    pub(super) fn reloads(&self, battery: &Battery) -> Vec<Task> {
        let sets = |mounts| MountSet::split(&self.mount_fields, mounts);
        match battery.gun.reload {
            0 => Vec::new(),
            1 => sets(battery.mounts.clone()).map(Task::Reload).collect(),
            actions => {
                let mounts = battery.mounts.clone();
                let guns =
                    mounts.flat_map(|mount| sets(mount..mount + 1).zip(self.reloading[mount]));
                vec![Task::ReloadSlowly { actions, guns: guns.collect() }]
            }
        }
    }
}
