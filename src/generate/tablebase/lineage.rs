//! A table's values rest on those of the tables that it leads to. So besides its own fingerprint it keeps a hash
//! of theirs, its *lineage*, and a change of the rules in any of them marks it as out of date.

use std::collections::{BTreeMap, BTreeSet};
use std::vec;

use crate::Indexed;
use crate::table::fingerprint::{self, absorb};
use crate::table::member::Origin;

/// The fingerprints that have been taken, each with the tables that its sample leads to.
#[derive(Default)]
pub(super) struct Lineages(BTreeMap<u32, (u16, BTreeSet<u32>)>);

impl Lineages {
    pub(super) fn origin<G: Indexed>(&mut self, game: &G, table: u32) -> Origin {
        let mut seen = BTreeSet::from([table]);
        let mut waiting = vec![table];
        let mut sum = 0u64;
        while let Some(reached) = waiting.pop() {
            let (fingerprint, leads) = self.sample(game, reached);
            sum = sum.wrapping_add(absorb(absorb(0, reached.into()), (*fingerprint).into()));
            waiting.extend(leads.iter().filter(|&&lead| seen.insert(lead)));
        }
        Origin { fingerprint: self.sample(game, table).0, lineage: sum as u16 }
    }

    fn sample<G: Indexed>(&mut self, game: &G, table: u32) -> &(u16, BTreeSet<u32>) {
        self.0.entry(table).or_insert_with(|| {
            let mut leads = BTreeSet::new();
            (fingerprint::of(game, table, &mut |lead| _ = leads.insert(lead)), leads)
        })
    }
}
