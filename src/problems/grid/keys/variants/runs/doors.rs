//! Opens the doors whose keys have to be fetched, one door at a time.
//!
//! The tag of a tree is the keys that lie in it, so the tag of the outside is the keys within reach.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;

use super::labels::{Labels, OUTSIDE};
use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::Case;
use crate::problems::grid::keys::case::Building;
use crate::problems::grid::keys::letters::{Keyring, NameSet, letter};
use crate::problems::grid::keys::variants::waiting::Waiting;
use crate::problems::grid::storage::{Forest, Point, ZipInline, bits, scratch};

/// The missing keys and their doors. Each is a node of the forest after the runs, in reading order.
#[derive(Default)]
pub struct Doors {
    /// How many there are in each slice of the building's words.
    counts: Vec<usize>,
    items: Vec<KeyOrDoor>,
    waiting: Waiting,
}

/// A key or a door.
#[derive(Clone, Copy, Default)]
struct KeyOrDoor {
    index: u32,
    name: u8,
    /// The nodes above, left, right and below. The item's own node stands in for a wall.
    sides: [u32; 4],
}

impl KeyOrDoor {
    /// False only if opening this door would join nothing new.
    fn leads_somewhere(&self, own: u32) -> bool {
        let lowest = self.sides.into_iter().fold(u32::MAX, u32::min);
        self.sides.iter().fold(false, |any, &side| any | (side != lowest) & (side != own))
    }
}

/// What it takes to look round an item.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    building: &'a Building,
    held: Keyring,
    labels: Labels<'a>,
}

fn wanted(building: &Building, held: Keyring) -> NameSet {
    let missing = building.missing_keys(held);
    NameSet::of_doors(missing) | NameSet::of_keys(missing)
}

impl Doors {
    pub fn bytes_for(items: usize) -> u64 {
        scratch::bytes::<usize>(1) + scratch::bytes::<KeyOrDoor>(items) + Waiting::bytes_for(items)
    }

    /// How many missing keys and doors of theirs there are, unless it is more than `max`.
    pub fn count(
        &mut self,
        building: &Building,
        held: Keyring,
        max: usize,
        cores: Cores,
    ) -> Option<usize> {
        if building.missing_keys(held) == 0 {
            return Some(0);
        }
        let wanted = wanted(building, held);
        let letters = building.letters.words();
        let slices = cores.slices(letters.len());
        let counts = scratch::dirty(&mut self.counts, slices.clone().count());
        let total = AtomicUsize::new(0);
        cores.for_each(slices.zip_inline(counts), |(words, count)| {
            let room = max.saturating_sub(total.load(Relaxed));
            let mut found = 0;
            vectorized!(simd => for word in bits::occupied_in(letters, words) {
                found += building.find(simd, word, wanted).count_ones() as usize;
                if found > room {
                    break;
                }
            });
            *count = found;
            total.fetch_add(found, Relaxed);
        });
        Some(total.into_inner()).filter(|&total| total <= max)
    }

    /// Opens the doors of those missing keys that can be reached, at once or through other doors.
    /// `nodes` has a node for each of the items that were counted.
    pub fn open_all(
        &mut self,
        building: &Building,
        held: Keyring,
        labels: Labels,
        nodes: Range<usize>,
        cores: Cores,
    ) {
        let items = scratch::emptied(&mut self.items, nodes.len());
        items.resize(nodes.len(), KeyOrDoor::default());
        let mut unlisted = &mut items[..];
        let parts = cores.slices(building.letters.words().len()).zip_inline(&self.counts).map(
            |(words, &count)| {
                let first_node = nodes.end - unlisted.len();
                (words, first_node, unlisted.split_off_mut(..count).expect("they were counted"))
            },
        );
        let surroundings = Surroundings { building, held, labels };
        cores.for_each(parts, |(words, first_node, items)| {
            vectorized!(simd => surroundings.list(simd, words, first_node as u32, items));
        });
        link_neighbours(items, nodes.start as u32, building.open.pitch() as u32);
        open(items, nodes.start as u32, labels.forest, &mut self.waiting);
    }
}

impl Surroundings<'_> {
    #[inline(always)]
    fn list<S: Simd>(self, simd: S, words: Range<usize>, first_node: u32, items: &mut [KeyOrDoor]) {
        let building = self.building;
        let wanted = wanted(building, self.held);
        let mut listed = 0;
        for word in bits::occupied_in(building.letters.words(), words) {
            for index in bits::ones(building.find(simd, word, wanted)).map(|bit| 64 * word + bit) {
                items[listed].index = index as u32;
                items[listed].name = building.name_at(index);
                listed += 1;
            }
        }
        for (item, node) in items.iter_mut().zip_inline(first_node..) {
            let (y, x) = building.open.point(item.index as usize);
            if item.name.is_ascii_lowercase() {
                item.sides = [self.labels.run_at((y, x)); 4];
                continue;
            }
            let sides = [(y.wrapping_sub(1), x), (y, x.wrapping_sub(1)), (y, x + 1), (y + 1, x)];
            for (side, point) in item.sides.iter_mut().zip_inline(sides) {
                *side = self.labels.forest.root(self.run_or(point, node));
            }
        }
    }

    /// The run at a cell that can be entered with the keys held, and else `other`. The labelled floor
    /// cannot tell, for a wall that it has lost may matter again once a door beside it opens.
    #[inline(always)]
    fn run_or(self, point: Point, other: u32) -> u32 {
        let building = self.building;
        if !building.size().contains(point) {
            return OUTSIDE;
        }
        let is_unlocked = building.letters.get(point)
            && NameSet::of(building.name_at(building.open.index(point))).doors() & self.held != 0;
        let is_open = is_unlocked | building.open.get(point);
        select_unpredictable(is_open, self.labels.run_at(point), other)
    }
}

/// Where two doors touch, records each as a side of the other.
fn link_neighbours(items: &mut [KeyOrDoor], first_node: u32, pitch: u32) {
    let mut above = 0;
    for here in 1..items.len() {
        let index = items[here].index;
        while items[above].index + pitch < index {
            above += 1;
        }
        for (other, distance, side) in [(above, pitch, 0), (here - 1, 1, 1)] {
            let is_door = |item: &KeyOrDoor| item.name.is_ascii_uppercase();
            if items[other].index + distance == index
                && is_door(&items[other])
                && is_door(&items[here])
            {
                items[here].sides[side] = first_node + other as u32;
                items[other].sides[3 - side] = first_node + here as u32;
            }
        }
    }
}

fn open(items: &[KeyOrDoor], first_node: u32, forest: Forest, waiting: &mut Waiting) {
    waiting.reset(items.len());
    for (number, item) in items.iter().enumerate() {
        if item.name.is_ascii_lowercase() {
            forest.add_tag(item.sides[0], 1 << letter(item.name));
        } else if item.leads_somewhere(first_node + number as u32) {
            waiting.add(letter(item.name), number);
        }
    }
    let mut used: Keyring = 0;
    while let Some(key) = bits::ones((forest.tag(OUTSIDE) & !used).into()).next() {
        used |= 1 << key;
        while let Some(number) = waiting.take(key) {
            let own = first_node + number as u32;
            let mut nodes = [own; 5];
            for (node, side) in nodes.iter_mut().zip_inline(items[number].sides) {
                // A run counts as this very door, which is unlocked.
                let door = select_unpredictable(side < first_node, own, side) - first_node;
                let is_unlocked = used >> letter(items[door as usize].name) & 1 != 0;
                *node = select_unpredictable(is_unlocked, side, own);
            }
            forest.join(nodes);
        }
    }
}
