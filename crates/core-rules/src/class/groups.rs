//! Groups are drawn once, and then stay.

use super::{Class, Status};
use crate::PlayerId;
use rand::Rng;
use rand::seq::SliceRandom;
use std::collections::BTreeSet;

impl Class {
    /// Makes as many full groups as it can, and spreads the rest over them. It does nothing if the
    /// class has its groups, wants none, or has nobody to put into one.
    pub(super) fn draw_groups(&mut self, rng: &mut impl Rng) {
        let header = self.header();
        let Some(size) = header.plan.group_size.filter(|_| header.group_count == 0) else { return };
        let takes_part = self.students().filter(|member| {
            let has_picked = self.open_pick(member.player.id).is_some();
            member.is_in() || has_picked && member.status != Status::Removed
        });
        let devices = takes_part.map(|member| self.devices_of(member).map(|it| it.player.id));
        let people: BTreeSet<BTreeSet<PlayerId>> = devices.map(Iterator::collect).collect();
        let mut people = Vec::from_iter(people);
        if people.is_empty() {
            return;
        }
        people.shuffle(rng);
        let count = (people.len() as u32 / size).max(1);
        self.edit_header(|header| header.group_count = count);
        for (devices, group) in people.into_iter().zip((1..=count).cycle()) {
            for id in devices {
                self.edit_member(id, |member| member.group = Some(group));
            }
        }
    }

    pub(super) fn undo_groups(&mut self) {
        self.edit_header(|header| header.group_count = 0);
        for id in Vec::from_iter(self.students().map(|member| member.player.id)) {
            self.edit_member(id, |member| member.group = None);
        }
    }

    /// Where a latecomer goes.
    pub(super) fn smallest_group(&self) -> Option<u32> {
        (1..=self.header().group_count).min_by_key(|&group| self.group_size(group))
    }
}
