//! Draws a table's graph, and writes it down as edges or as parents.

use std::collections::HashMap;

use super::bindings::promises;
use super::draft::Draft;
use super::pattern::{Aspect, Choice, Landmarks, Method};
use super::sketch::{Promises, Sketch};
use crate::base::rng::Rng;
use crate::shape::rules::{Graph, reached};
use crate::shape::{FieldId, Instance, TableId};

/// What has been drawn for a table before its fields are filled.
#[derive(Default)]
pub struct Drawn {
    pub columns: HashMap<FieldId, Vec<i64>>,
    /// For each row, the ends of its edge before the nodes were numbered.
    pub edges: Vec<[i64; 2]>,
}

/// The choices that make one graph.
struct Wiring {
    shape: Choice,
    promises: Promises,
    numbering: Option<Method>,
    order: Option<Method>,
    arrows: Option<Method>,
    extras: Option<Method>,
}

impl Draft<'_> {
    /// Shortens any list of edges that is longer than its shape needs, if the limits allow it.
    pub fn wire(&mut self, table: TableId, lengths: &mut [usize]) -> Option<Drawn> {
        let maker = self.maker;
        let schema = &maker.schema;
        let parent = schema.parent_of(table);
        let mut drawn = Drawn::default();
        let mut is_first = true;
        for field in schema.fields_of(table) {
            let Some(graph) = maker.graph_of(field) else { continue };
            let Some(wiring) = self.wiring(field, graph) else { continue };
            let rng = &mut Rng::stream(self.seed, "graph", field as u64);
            let sizes = self.instance.seen_from(parent, graph.size);
            let Some([from, to]) = graph.ends() else {
                let none = maker.rules.domains[field].low() - graph.base;
                let lists = sizes.iter().zip(&*lengths);
                let parents = lists.flat_map(|(&nodes, &rows)| {
                    wiring.parents(rng, nodes.max(0) as usize, rows, none)
                });
                drawn.columns.insert(field, parents.map(|node| graph.base + node).collect());
                continue;
            };
            let count = schema.tables[table].count?;
            let is_free = std::mem::take(&mut is_first)
                && drawn.columns.is_empty()
                && count.field != graph.size
                && schema.table_of(count.field) == parent
                && schema.counted_by(count.field).count() == 1
                && maker.sizes.contains(&count.field)
                && maker.rules.domains[count.field].properties.is_empty();
            let bounds = is_free.then(|| self.bounds(count.field));
            let mut columns = [Vec::new(), Vec::new()];
            drawn.edges.clear();
            for (list, length) in lengths.iter_mut().enumerate() {
                let least = bounds.as_ref().map(|bounds| (bounds[list][0] + count.plus).max(0));
                let least = least.map_or(*length, |least| (least as usize).min(*length));
                let nodes = sizes[list].max(0) as usize;
                let edges = wiring.edges(rng, nodes, [least, *length])?;
                let names = wiring.names(rng, nodes, wiring.promises.is_rooted);
                for edge in &edges {
                    let mut ends = edge.map(|node| graph.base + names[node] as i64);
                    let is_turned = match (wiring.promises.is_ascending, wiring.arrows) {
                        (Some(is_ascending), _) => is_ascending == (ends[0] > ends[1]),
                        (None, Some(Method::Flip(flip))) => flip(rng),
                        (None, _) => false,
                    };
                    ends.rotate_left(usize::from(is_turned));
                    columns[0].push(ends[0]);
                    columns[1].push(ends[1]);
                    drawn.edges.push(edge.map(|node| node as i64));
                }
                *length = edges.len();
                if is_free {
                    self.instance.values[count.field][list] = *length as i64 - count.plus;
                }
            }
            drawn.columns.extend([from, to].into_iter().zip(columns));
        }
        Some(drawn)
    }

    fn wiring(&self, field: FieldId, graph: &Graph) -> Option<Wiring> {
        let choice = |aspect| self.choice(field, aspect);
        let shape = choice(Aspect::Pair { to: graph.to() }).or(choice(Aspect::Values))?;
        let method = |aspect| {
            let mut slots = self.maker.slots.iter();
            let slot = slots.find(|slot| slot.field == field && slot.aspect == aspect)?;
            // The random one is third among the arrows, and second on the other menus.
            let random = slot.menu.get(if aspect == Aspect::Arrows { 2 } else { 1 });
            Some(if shape.is_random() { random? } else { choice(aspect)?.pattern }.method)
        };
        shape.is_graph().then(|| Wiring {
            shape,
            promises: promises(&self.maker.rules, graph),
            numbering: method(Aspect::Numbering),
            order: method(Aspect::EdgeOrder),
            arrows: method(Aspect::Arrows),
            extras: method(Aspect::Extras),
        })
    }
}

impl Wiring {
    fn sketch<'a>(
        &self,
        rng: &'a mut Rng,
        keep: Promises,
        nodes: usize,
        room: usize,
    ) -> Sketch<'a> {
        let mut sketch = Sketch::new(rng, keep, nodes, room);
        sketch.number = self.shape.number as usize;
        if let Method::Edges(draw) = self.shape.pattern.method
            && nodes > 0
        {
            draw(&mut sketch);
        }
        sketch.connect();
        sketch
    }

    fn edges(&self, rng: &mut Rng, nodes: usize, room: [usize; 2]) -> Option<Vec<[usize; 2]>> {
        let [least, most] = room;
        let mut sketch = self.sketch(rng, self.promises, nodes, most);
        if let Some(Method::Edges(add)) = self.extras {
            add(&mut sketch);
        }
        if sketch.edges.len() < least {
            sketch.room = least;
            sketch.add_repeats();
            sketch.add_near();
            sketch.add_repeats();
        }
        let mut edges = sketch.edges;
        // Ways are often sought to the last node, so the shape ends there even if it is smaller.
        let last = edges.iter().flatten().copied().max();
        for node in edges.iter_mut().flatten().filter(|node| Some(**node) == last) {
            *node = nodes - 1;
        }
        let order = arranged(self.order, rng, edges.len());
        (edges.len() >= least).then(|| order.into_iter().map(|place| edges[place]).collect())
    }

    fn names(&self, rng: &mut Rng, nodes: usize, keeps_root: bool) -> Vec<usize> {
        let mut names = arranged(self.numbering, rng, nodes);
        if let Some(place) = names.iter().position(|&name| keeps_root && name == 0) {
            names[..=place].rotate_right(1);
        }
        names
    }

    /// The parent of each of the last `rows` nodes. A root has `none`, if that is no node.
    fn parents(&self, rng: &mut Rng, nodes: usize, rows: usize, none: i64) -> Vec<i64> {
        let tree = Promises { is_connected: true, is_forest: true, ..self.promises };
        let edges = self.sketch(rng, tree, nodes, nodes.saturating_sub(1)).edges;
        let mut names = self.names(rng, nodes, rows < nodes);
        if self.promises.is_ascending == Some(true) {
            names.reverse();
        }
        // With no way to say "none", the root points to the last node, which closes a cycle.
        let root = if none < 0 { none } else { names.last().map_or(0, |&last| last as i64) };
        let mut parents = vec![root; nodes.max(rows)];
        for [parent, child] in edges {
            parents[names[child]] = names[parent] as i64;
        }
        parents.split_off(parents.len() - rows)
    }
}

fn arranged(method: Option<Method>, rng: &mut Rng, count: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    if let Some(Method::Arrange(arrange)) = method {
        arrange(&mut order, rng);
    }
    order
}

/// Those of each graph.
pub fn landmarks(graph: &Graph, instance: &Instance) -> Vec<Landmarks> {
    let graphs = graph.edges(instance).into_iter().zip(&instance.values[graph.size]);
    let find = graphs.map(|(edges, &nodes)| {
        let mut neighbours = vec![Vec::new(); nodes.max(1) as usize];
        for edge in edges {
            neighbours[edge.from].push(edge.to);
            neighbours[edge.to].push(edge.from);
        }
        let farthest = |start| reached(&neighbours, start).pop().unwrap_or(start);
        let deepest = farthest(0);
        let hub = (0..neighbours.len()).max_by_key(|&node| neighbours[node].len()).unwrap_or(0);
        let [deepest, opposite, hub] =
            [deepest, farthest(deepest), hub].map(|node| graph.base + node as i64);
        Landmarks { deepest, opposite, hub }
    });
    find.collect()
}
