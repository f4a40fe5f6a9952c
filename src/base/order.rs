//! Stable sorting that is compiled once.
//!
//! Each call of the standard library's sort compiles the whole algorithm anew, and ours would add up
//! to a tenth of the build. These methods sort the items' places instead, which is a little slower.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &|one, other| compare(&self[one], &self[other]));
        for (place, other) in swaps.into_iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// For each place in turn, the one to swap it with.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..length {
        // An earlier swap may have moved the item that belongs here.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::Rng;

    #[test]
    fn the_order_is_that_of_a_stable_sort() {
        let mut rng = Rng::stream(1, "order", 0);
        for length in 0..100 {
            let mut items = Vec::from_iter((0..length).map(|place| (rng.below(9), place)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.order_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
