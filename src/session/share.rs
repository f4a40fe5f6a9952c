//! Deals the tests of a run to shards, and cuts a shard's share into chunks.
//!
//! Both depend only on the plan, so every shard and every resumed run comes to the same result.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use anyhow::Result;

use crate::model::{Dataset, Extent, Outline, Resources, Shard, Test};

/// The work for each thread in one chunk: enough to time, little to hold and little to lose.
const CHUNK_WEIGHT: u64 = 8 << 20;
/// However many threads there are, a chunk ends here.
const MAX_CHUNK_WEIGHT: u64 = 1 << 29;

/// The tests of one dataset that fall to one shard.
pub struct Share<'a> {
    outline: &'a Outline,
    shard: Shard,
    /// The numbers of the tests that it got by weight, in order.
    dealt: Vec<u64>,
}

/// One share for each dataset.
///
/// Equal tests go round the shards in turn. The rest go, heaviest first, to the lightest shard.
pub fn deal(datasets: &[Dataset], shard: Shard) -> Vec<Share<'_>> {
    let share = |dataset| Share::in_turn(dataset, shard);
    let mut shares: Vec<_> = datasets.iter().map(share).collect();
    let mut leftovers = Vec::new();
    for (place, share) in shares.iter().enumerate() {
        for test in share.tests_in_turn()..share.outline.tests() {
            leftovers.push((Reverse(share.outline.extent(test).weight), place, test));
        }
    }
    leftovers.sort_unstable();

    let mut loads: BinaryHeap<_> = (1..=shard.of).map(|number| Reverse((0, number))).collect();
    for (Reverse(weight), place, test) in leftovers {
        let Reverse((load, number)) = &mut *loads.peek_mut().expect("there is a shard");
        *load += weight;
        if *number == shard.number {
            shares[place].dealt.push(test);
        }
    }
    for share in &mut shares {
        share.dealt.sort_unstable();
    }
    shares
}

/// Loads all the tests of a dataset, a chunk at a time. `take` is also told how many came before.
pub fn each_chunk(
    dataset: &Dataset,
    Resources { workers, executor, .. }: &Resources,
    mut take: impl FnMut(u64, &[Test]) -> Result<()>,
) -> Result<()> {
    let share = &deal(std::slice::from_ref(dataset), Shard::WHOLE)[0];
    let mut done = 0;
    let mut tests = Vec::new();
    while done < share.tests() {
        let extents = share.next_chunk(done, workers.count());
        tests = dataset.source.load(workers, &**executor, &extents, tests)?;
        take(done, &tests)?;
        done += tests.len() as u64;
    }
    Ok(())
}

impl<'a> Share<'a> {
    fn in_turn(dataset: &'a Dataset, shard: Shard) -> Self {
        Self { outline: &dataset.outline, shard, dealt: Vec::new() }
    }

    /// How many of the dataset's first tests go round all the shards in turn.
    fn tests_in_turn(&self) -> u64 {
        match *self.outline {
            Outline::Uniform { cases, cases_in_test, .. } => {
                cases / cases_in_test / self.shard.of * self.shard.of
            }
            Outline::Listed(_) => 0,
        }
    }

    fn turns(&self) -> u64 {
        self.tests_in_turn() / self.shard.of
    }

    pub fn tests(&self) -> u64 {
        self.turns() + self.dealt.len() as u64
    }

    /// The total weight of the share's first `count` tests.
    pub fn weight(&self, count: u64) -> u64 {
        let turns = count.min(self.turns());
        let dealt = (turns..count).map(|place| self.extent(place).weight);
        dealt.fold(turns.saturating_mul(self.outline.extent(0).weight), u64::saturating_add)
    }

    fn extent(&self, place: u64) -> Extent {
        self.outline.extent(match place.checked_sub(self.turns()) {
            Some(place) => self.dealt[place as usize],
            None => place * self.shard.of + self.shard.number - 1,
        })
    }

    /// The tests that are loaded, run and saved together, once `done` of them are finished.
    pub fn next_chunk(&self, done: u64, threads: usize) -> Vec<Extent> {
        let mut chunk = Vec::new();
        let mut weight = 0;
        for place in done..self.tests() {
            let extent = self.extent(place);
            weight += extent.weight;
            chunk.push(extent);
            let feeds_all_threads = chunk.len().is_multiple_of(threads);
            let is_enough = feeds_all_threads && weight >= CHUNK_WEIGHT * threads as u64;
            if is_enough || weight >= MAX_CHUNK_WEIGHT {
                break;
            }
        }
        chunk
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::notices::Notices;
    use crate::model::{Purpose, Selection};
    use crate::problems::grid::datasets;

    #[test]
    fn shards_cover_every_case_once_and_evenly() {
        let selection = Selection { suite: Some("standard".into()), ..Selection::default() };
        for (of, purpose) in [
            (1, Purpose::Variants),
            (3, Purpose::Variants),
            (4, Purpose::Programs),
            (7, Purpose::Variants),
        ] {
            let datasets =
                datasets::select(None, &selection, purpose, &Notices::default()).unwrap();
            let mut dealt = vec![Vec::new(); datasets.len()];
            let mut loads = Vec::new();
            let mut heaviest = 0;
            for number in 1..=of {
                let mut load = 0;
                let shares = deal(&datasets, Shard { number, of });
                for (share, dealt) in shares.iter().zip(&mut dealt) {
                    let mut done = 0;
                    while done < share.tests() {
                        for extent in share.next_chunk(done, 2) {
                            done += 1;
                            load += extent.weight;
                            heaviest = heaviest.max(extent.weight);
                            dealt.extend(extent.cases);
                        }
                    }
                }
                assert_eq!(
                    load,
                    shares.iter().map(|share| share.weight(share.tests())).sum::<u64>()
                );
                loads.push(load);
            }
            for (dataset, mut dealt) in datasets.iter().zip(dealt) {
                dealt.sort_unstable();
                assert!(dealt.into_iter().eq(0..dataset.outline.cases()), "{}", dataset.name);
            }
            let spread = loads.iter().max().unwrap() - loads.iter().min().unwrap();
            // Eight of the cases are far larger than the rest, and do not divide by 3 or 7.
            let allowed = if 8 % of == 0 { loads[0] / 10 } else { heaviest };
            assert!(spread <= allowed, "{loads:?}");
        }
    }
}
