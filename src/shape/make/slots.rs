//! What there is to choose for an input: its slots, each with a menu of patterns.

use super::bindings::promises;
use super::graphs::RANDOM_GRAPH;
use super::maker::{Maker, SIZES, UNEVEN_SIZES};
use super::pattern::{Aspect, Method, Pattern, Slot, pattern};
use super::sketch::Promises;
use super::{graphs, lists, numbers};
use crate::shape::rules::{Expression, Graph, Rules};
use crate::shape::{FieldId, ROOT, TableId};

/// A narrower range has no numbers that are much harder than others.
const MIN_HARD_RANGE: i64 = 100;

static FREE: Pattern = pattern("free", "", Method::Setting);
static PALETTE: Pattern = pattern("", "", Method::Setting).with(&[1, 2, 3]);
static SEED: Pattern = pattern("", "", Method::Setting).with(&[1]);

impl Maker {
    pub fn new(rules: &Rules) -> Self {
        let mut maker = Self::without_slots(rules);
        maker.slots = maker.list_slots();
        maker
    }

    fn list_slots(&self) -> Vec<Slot> {
        let Maker { schema, rules, .. } = self;
        let mut slots: Vec<Slot> = Vec::new();
        let mut paired = None;
        for field in schema.field_ids() {
            let mut add = |aspect, menu: Vec<_>| slots.push(Slot { field, aspect, menu });
            if self.sizes.contains(&field) {
                add(Aspect::Size, self.size_menu(field));
                continue;
            }
            if !self.is_value(field) {
                continue;
            }
            let Some(graph) = self.graph_of(field) else {
                add(Aspect::Values, self.value_menu(field));
                if rules.domains[field].choices.as_ref().is_some_and(|all| all.len() > 1) {
                    add(Aspect::Palette, vec![&PALETTE]);
                }
                if let Some(to) = self.partner(field).filter(|_| paired != Some(field)) {
                    paired = Some(to);
                    let menu = [&FREE].into_iter().chain(self.queries(field));
                    add(Aspect::Pair { to }, menu.collect());
                }
                continue;
            };
            let promises = promises(rules, graph);
            if graph.ends().is_none() {
                let is_tree = promises.is_forest || promises.is_connected;
                let mut menu = if is_tree { vec![&RANDOM_GRAPH] } else { self.value_menu(field) };
                let place = if self.is_network(graph) { 1 } else { menu.len() };
                menu.splice(place..place, graphs::TREES);
                add(Aspect::Values, menu);
                if !self.is_bound_by_place(field) && promises.is_ascending.is_none() {
                    add(Aspect::Numbering, graphs::NUMBERINGS.iter().collect());
                }
            } else if field != graph.to() {
                add(Aspect::Pair { to: graph.to() }, self.pair_menu(graph));
                if schema.count_of(schema.table_of(field)).is_some() {
                    for (aspect, menu) in writing_menus(promises) {
                        add(aspect, menu.iter().collect());
                    }
                }
            }
        }
        slots.push(Slot { field: 0, aspect: Aspect::Seed, menu: vec![&SEED] });
        slots
    }

    /// Whether patterns for values apply to the field.
    pub fn is_value(&self, field: FieldId) -> bool {
        let is_word = self.schema.letters_of(field).is_some();
        !is_word && !self.schema.is_count(field) && !self.sizes.contains(&field)
    }

    /// Whether some size bounds the field.
    pub fn is_index(&self, field: FieldId) -> bool {
        let mut bindings = self.bindings.iter().filter(|binding| binding.mentions(field));
        bindings.any(|binding| self.sizes.iter().any(|&size| binding.mentions(size)))
    }

    /// The graph that the field is an end of, if it is of a kind that can be drawn.
    pub fn graph_of(&self, field: FieldId) -> Option<&Graph> {
        self.rules.graphs.iter().find(|graph| {
            let is_end = match graph.ends() {
                Some(ends) => ends.contains(&field) && ends.iter().all(|&end| self.is_value(end)),
                None => graph.to() == field && graph.is_function(&self.schema),
            };
            is_end && self.sizes.contains(&graph.size) && !self.schema.is_beside(graph.size, field)
        })
    }

    /// The graph of an earlier table whose nodes the field names.
    pub fn graph_before(&self, field: FieldId) -> Option<&Graph> {
        let size = self.rules.size_of(field).filter(|size| self.sizes.contains(size))?;
        self.rules.graphs.iter().filter(|graph| graph.size == size).find(|graph| {
            self.schema.table_of(graph.to()) < self.schema.table_of(field)
                && (graph.ends().is_some()
                    || self.is_bound_by_place(graph.to())
                    || promises(&self.rules, graph).has_no_loops)
        })
    }

    /// Whether something is promised of the graph that ranges and plain lists would not keep.
    pub fn is_network(&self, graph: &Graph) -> bool {
        let promises = promises(&self.rules, graph);
        let to = graph.to();
        let is_simple = promises.has_no_loops && promises.is_ascending.is_none();
        promises.is_structural()
            || self.is_bound_by_place(to)
            || is_simple && self.graph_before(to).is_none()
    }

    /// The ends of the edge that the field is written beside.
    pub fn edge_beside(&self, field: FieldId) -> Option<[FieldId; 2]> {
        let mut row = self.schema.fields_of(self.schema.table_of(field));
        row.find_map(|end| self.graph_of(end)?.ends().filter(|ends| ends[0].max(ends[1]) < field))
    }

    /// As in `p_i < i`.
    fn is_bound_by_place(&self, field: FieldId) -> bool {
        let is_place = |part: &&Expression| matches!(part, Expression::RowPlace(_));
        let mut bindings = self.bindings.iter().filter(|binding| binding.mentions(field));
        bindings.any(|binding| {
            binding.relation.is_below() && binding.right.parts().iter().any(is_place)
        })
    }

    /// The table that has one list of `table` in each row. Lines of one kind make one list.
    pub fn list_holder(&self, table: TableId) -> TableId {
        let listed =
            self.schema.lineage(table).find(|&outer| self.schema.count_of(outer).is_some());
        listed.map_or(ROOT, |listed| self.schema.parent_of(listed))
    }

    /// The nearest earlier field that is like this one, and has as many lists.
    pub fn sibling(&self, field: FieldId) -> Option<FieldId> {
        let schema = &self.schema;
        let holder = |field| self.list_holder(schema.table_of(field));
        let kind =
            |field| (schema.notation(field), holder(field), self.rules.domains[field].range());
        (0..field).rev().find(|&other| {
            let is_earlier = schema.table_of(other) <= schema.table_of(field);
            is_earlier
                && self.is_value(other)
                && !schema.is_scalar(other)
                && kind(other) == kind(field)
        })
    }

    /// The next field of the row, if the two may be a range or a point.
    fn partner(&self, field: FieldId) -> Option<FieldId> {
        let is_plain = |field: FieldId| {
            self.is_value(field)
                && self.schema.unit(field).is_some()
                && self.rules.domains[field].choices.is_none()
                && self.graph_of(field).is_none()
        };
        let next = self.schema.fields_of(self.schema.table_of(field)).find(|&next| next > field)?;
        let [one, other] = [field, next].map(|field| self.rules.domains[field].high());
        let is_alike = one.abs_diff(other) <= 1 && is_plain(field) && is_plain(next);
        (is_alike && !self.schema.is_scalar(field)).then_some(next)
    }

    fn size_menu(&self, size: FieldId) -> Vec<&'static Pattern> {
        let mut menu: Vec<_> = SIZES.iter().collect();
        // One large case is costlier than many small ones, for all but a few programs.
        if self.schema.is_cases(size) {
            menu.swap(0, 1);
        }
        if self.schema.table_of(size) != ROOT {
            menu.extend(UNEVEN_SIZES);
        }
        let domain = &self.rules.domains[size];
        menu.truncate(if domain.low() == domain.high() { 1 } else { usize::MAX });
        menu
    }

    fn value_menu(&self, field: FieldId) -> Vec<&'static Pattern> {
        let schema = &self.schema;
        let table = schema.table_of(field);
        let domain = &self.rules.domains[field];
        let is_listed = !self.schema.is_scalar(field);
        let is_number = schema.unit(field).is_some() && domain.choices.is_none();
        let is_wide = is_number && schema.is_integer(field) && domain.high() >= MIN_HARD_RANGE;
        let holder = self.list_holder(table);
        let groups = [
            (lists::VALUES, true),
            (lists::GRIDS, schema.is_matrix(table)),
            (lists::WEIGHTS, is_number && self.edge_beside(field).is_some()),
            (lists::NODES, self.graph_before(field).is_some()),
            (numbers::HARD_LISTS, is_listed && is_wide),
            (numbers::HARD, is_wide),
            (lists::ORDERS, is_listed && is_number),
            (lists::SEQUENCES, is_listed),
            (lists::LINES, is_listed && holder != ROOT),
            (lists::COPIES, is_listed && self.sibling(field).is_some()),
        ];
        groups.into_iter().filter(|group| group.1).flat_map(|group| group.0).collect()
    }

    fn queries(&self, field: FieldId) -> impl Iterator<Item = &'static Pattern> {
        let nodes = if self.graph_before(field).is_some() { lists::NODE_PAIRS } else { &[] };
        nodes.iter().chain(&lists::PAIRS[1..])
    }

    /// What the pairs are likelier to be comes first: edges, or ranges and queries.
    fn pair_menu(&self, graph: &Graph) -> Vec<&'static Pattern> {
        let promises = promises(&self.rules, graph);
        let to = graph.to();
        let is_listed = self.schema.count_of(self.schema.table_of(to)).is_some();
        let shapes = [
            (graphs::NETWORKS, is_listed && !promises.is_forest),
            (graphs::TREES, is_listed),
            (graphs::SCATTERED, is_listed && !promises.is_connected),
        ];
        let shapes = shapes.into_iter().filter(|group| group.1).flat_map(|group| group.0);
        if promises.is_structural() && is_listed {
            return [&RANDOM_GRAPH].into_iter().chain(shapes).collect();
        }
        let queries = self.queries(to);
        let random = [&lists::PAIRS[0]].into_iter();
        if self.graph_before(to).is_some()
            || promises.is_ascending.is_some() && !promises.has_no_loops
        {
            random.chain(queries).chain(shapes).collect()
        } else {
            random.chain(shapes).chain(queries).collect()
        }
    }
}

/// The ways to write a graph down that keep its promises.
fn writing_menus(promises: Promises) -> [(Aspect, &'static [Pattern]); 4] {
    let is_fixed = promises.is_rooted && promises.is_ascending.is_some();
    let arrows = match promises {
        Promises { is_rooted: true, .. } | Promises { is_ascending: Some(_), .. } => 1,
        Promises { is_acyclic: true, .. } => 2,
        Promises { has_no_repeats: true, is_undirected: false, .. } => 2,
        _ => 3,
    };
    let extras = match promises {
        Promises { is_forest: true, .. } => 1,
        Promises { has_no_repeats: true, .. } => 3,
        _ => 4,
    };
    [
        (Aspect::Numbering, if is_fixed { &graphs::NUMBERINGS[..1] } else { graphs::NUMBERINGS }),
        (Aspect::EdgeOrder, graphs::EDGE_ORDERS),
        (Aspect::Arrows, &graphs::ARROWS[..arrows]),
        (Aspect::Extras, &graphs::EXTRAS[..extras]),
    ]
}
