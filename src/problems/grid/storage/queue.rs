//! A first-in, first-out queue of flat indices, in one block that is allocated up front.

use super::scratch;

pub struct Queue<'a> {
    ring: &'a mut [u32],
    ends: QueueEnds,
}

/// Where the waiting items lie in a queue's buffer.
#[derive(Clone, Copy, Default)]
pub struct QueueEnds {
    head: usize,
    tail: usize,
}

impl QueueEnds {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.head == self.tail
    }

    #[inline(always)]
    pub fn waiting(self, capacity: usize) -> usize {
        let Self { head, tail } = self;
        if tail < head { tail + capacity + 1 - head } else { tail - head }
    }
}

impl<'a> Queue<'a> {
    pub fn bytes_for(capacity: usize) -> u64 {
        scratch::bytes::<u32>(capacity + 1)
    }

    /// An empty queue in `buffer`, for at most `capacity` waiting items.
    #[inline(always)]
    pub fn new(buffer: &'a mut Vec<u32>, capacity: usize) -> Self {
        Self::resume(buffer, capacity, QueueEnds::default())
    }

    /// Carries on with an earlier queue that had the same buffer and capacity.
    #[inline(always)]
    pub fn resume(buffer: &'a mut Vec<u32>, capacity: usize, ends: QueueEnds) -> Self {
        Self { ring: scratch::dirty(buffer, capacity + 1), ends }
    }

    #[inline(always)]
    pub fn ends(&self) -> QueueEnds {
        self.ends
    }

    #[inline(always)]
    pub fn push(&mut self, item: usize) {
        self.push_if(true, item);
    }

    /// Takes no branch on `is_wanted`: the item is always written, and only kept if it is wanted.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, item: usize) {
        self.ring[self.ends.tail] = item as u32;
        self.ends.tail = self.wrapped(self.ends.tail + usize::from(is_wanted));
        debug_assert!(!is_wanted || !self.ends.is_empty(), "the queue is over its capacity");
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        if self.ends.is_empty() {
            return None;
        }
        let item = self.ring[self.ends.head];
        self.ends.head = self.wrapped(self.ends.head + 1);
        Some(item as usize)
    }

    #[inline(always)]
    pub fn waiting(&self) -> usize {
        self.ends.waiting(self.ring.len() - 1)
    }

    #[inline(always)]
    fn wrapped(&self, slot: usize) -> usize {
        if slot < self.ring.len() {
            return slot;
        }
        rarely();
        0
    }
}

/// Marks a branch as rare, so that the compiler does not turn it into a slower conditional move.
#[cold]
#[inline]
fn rarely() {}
