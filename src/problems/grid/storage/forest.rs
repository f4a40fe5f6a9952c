//! Union-find that threads can share.
//!
//! Threads may join nodes in trees that no other thread touches, or all look up roots at once, or all
//! dissolve the trees at once.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::scratch;
use crate::base::sys::atomic::share_u32;

/// Marks an entry as a parent's number. Without it the node is a root, and the entry is its tag.
const CHILD: u32 = 1 << 31;

/// The root of a tree is its lowest node, and carries the union of the tags added to the tree.
#[derive(Clone, Copy)]
pub struct Forest<'a>(&'a [AtomicU32]);

impl<'a> Forest<'a> {
    pub fn new(buffer: &'a mut Vec<u32>, nodes: usize) -> Self {
        Self(share_u32(scratch::zeroed(buffer, nodes)))
    }

    pub fn nodes(self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn entry(self, node: u32) -> u32 {
        self.0[node as usize].load(Relaxed)
    }

    #[inline(always)]
    fn set(self, node: u32, entry: u32) {
        self.0[node as usize].store(entry, Relaxed);
    }

    /// The parent of `node`, or `node` itself for a root, without a branch.
    #[inline(always)]
    fn up(self, node: u32) -> u32 {
        let entry = self.entry(node);
        select_unpredictable(entry >= CHILD, entry & !CHILD, node)
    }

    /// Nearly every path is short, and two blind steps cost less than one mispredicted loop.
    #[inline(always)]
    pub fn root(self, node: u32) -> u32 {
        let mut top = self.up(self.up(node));
        if self.entry(top) >= CHILD {
            top = self.halve_path(top);
            self.set(node, top | CHILD);
        }
        top
    }

    #[inline(always)]
    fn halve_path(self, mut node: u32) -> u32 {
        while self.entry(node) >= CHILD {
            let grandparent = self.up(self.up(node));
            self.set(node, grandparent | CHILD);
            node = grandparent;
        }
        node
    }

    /// Joins a node that is still alone and untagged to a lower one.
    #[inline(always)]
    pub fn adopt(self, lower: u32, alone: u32) {
        self.set(alone, self.up(self.up(lower)) | CHILD);
    }

    /// Makes one tree of the trees of `nodes`. Every root is first made a child of the lowest, even
    /// the lowest itself, which saves a branch. The last store puts that right.
    #[inline(always)]
    pub fn join<const N: usize>(self, mut nodes: [u32; N]) {
        let mut low = u32::MAX;
        let mut tag = 0;
        for node in &mut nodes {
            *node = self.root(*node);
            low = low.min(*node);
            tag |= self.entry(*node);
        }
        for root in nodes {
            self.set(root, low | CHILD);
        }
        self.set(low, tag);
    }

    #[inline(always)]
    pub fn tag(self, root: u32) -> u32 {
        self.entry(root)
    }

    /// Cuts each of `nodes` loose with a copy of its tree's tag, which `take` is given too. A node's
    /// parent is lower and so has usually had its turn. Threads may all do this at once.
    #[inline(always)]
    pub fn dissolve(self, nodes: Range<usize>, mut take: impl FnMut(usize, u32)) {
        for (rank, node) in self.0[nodes].iter().enumerate() {
            let entry = node.load(Relaxed);
            let is_child = entry >= CHILD;
            let parent = select_unpredictable(is_child, entry & !CHILD, 0);
            let mut tag = select_unpredictable(is_child, self.entry(parent), entry);
            while tag >= CHILD {
                tag = self.entry(tag & !CHILD);
            }
            node.store(tag, Relaxed);
            take(rank, tag);
        }
    }

    /// Given a set for each node, adds to each root's set those of its tree. For many nodes this is far
    /// quicker than tags, since no root is searched for.
    #[inline(always)]
    pub fn gather(self, sets: &mut [u32]) {
        for node in (0..self.nodes()).rev() {
            sets[self.up(node as u32) as usize] |= sets[node];
        }
    }

    #[inline(always)]
    pub fn add_tag(self, node: u32, tag: u32) {
        let root = self.root(node);
        self.set(root, self.entry(root) | tag);
    }
}
