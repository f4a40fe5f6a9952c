//! Breadth-first search on packed bits.
//!
//! A state is a cell's flat index and a heading, and the queue is allocated once. One bitset holds
//! the cells where something happens, so a step over empty floor tests one bit and sets another.
//! No ray branches, so the queue holds at most four states for each source.

use crate::base::cores::Cores;
use crate::base::simd::vectorized;
use crate::problems::grid::storage::{Plane, Queue, bits};
use crate::problems::grid::wind::case::Room;
use crate::problems::grid::wind::rules::Heading;
use crate::problems::grid::{Algorithm, BuiltIn, Case};

pub const VARIANT: BuiltIn =
    BuiltIn::new::<FlatBfs>("flat-bfs", "breadth-first search on bitsets, with flat indices");

#[derive(Default)]
struct FlatBfs {
    /// The objects, and the padding at the end of each row.
    obstacles: Plane,
    visited: Plane,
    queue: Vec<u32>,
}

impl Algorithm for FlatBfs {
    type Case = Room;

    fn solve(&mut self, room: &Room, _: Cores) -> u64 {
        self.obstacles.reshape(room.size());
        self.visited.reshape(room.size());
        vectorized!(_ => self.search(room));
        self.visited.count()
    }

    fn scratch_bytes(room: &Room) -> u64 {
        2 * Plane::bytes_for(room.size()) + Queue::bytes_for(4 * room.source_count())
    }
}

impl FlatBfs {
    #[inline(always)]
    fn search(&mut self, room: &Room) {
        let words = room.words();
        let obstacles = self.obstacles.words_mut();
        let visited = &mut self.visited.words_mut()[..obstacles.len()];
        for (word, objects) in words.iter().enumerate() {
            obstacles[word] = objects.any();
            visited[word] = objects.sources();
        }
        let padding = !bits::below(room.size().width % 64);
        for row in obstacles.chunks_exact_mut(room.stride()) {
            row[room.stride() - 1] |= padding;
        }

        let mut queue = Queue::new(&mut self.queue, 4 * bits::count(visited) as usize);
        for source in bits::ones_in(visited) {
            for heading in Heading::ALL {
                queue.push(4 * source + heading as usize);
            }
        }

        let moves = Heading::ALL.map(|heading| 4 * heading.offset(64 * room.stride()));
        while let Some(state) = queue.pop() {
            let state = state.wrapping_add_signed(moves[state % 4]);
            let at = state / 4;
            // A step off the top wraps round to an index past the end.
            if at / 64 >= obstacles.len() {
                continue;
            }
            bits::set(visited, at);
            if !bits::get(obstacles, at) {
                queue.push(state);
                continue;
            }
            let objects = words.at(at / 64);
            let is_padding = objects.any() >> (at % 64) & 1 == 0;
            let turned = Heading::ALL[state % 4].after(objects.cell(at % 64));
            let heading = turned.unwrap_or(Heading::Up);
            queue.push_if(turned.is_some() & !is_padding, 4 * at + heading as usize);
        }
    }
}
