//! Says in words what a recipe makes.

use crate::base::display::escape::printable;
use crate::base::display::human::{counted, grouped};
use crate::shape::make::{Aspect, Choice, Maker, Plan, Slot, promises};
use crate::shape::rules::Distinct;
use crate::shape::{FieldId, Instance, Notation, ROOT, Schema};

const CAVEAT: &str = ", as far as the rules allow";

pub fn describe(maker: &Maker, plan: &Plan, size: i64) -> String {
    let mut parts = Vec::new();
    let is_lone = |field: FieldId| {
        let schema = &maker.schema;
        schema.table_of(field) == ROOT && schema.is_integer(field) && maker.is_value(field)
    };
    // A shape may need fewer edges than were planned, so the sizes are read from the input itself.
    if let Some(instance) = maker.make(plan, size) {
        let is_shown = |field: FieldId| maker.sizes.contains(&field) || is_lone(field);
        let shown = maker.schema.fields_where(is_shown).into_iter();
        let amounts = shown.filter_map(|field| amount(maker, &instance, field));
        parts.push(Vec::from_iter(amounts).join(", "));
    }
    let slots = maker.slots.iter().zip(plan).filter(|(slot, _)| maker.matters(plan, slot));
    let mut has_random = false;
    for (slot, &choice) in slots {
        let words = words(maker, plan, slot, choice);

        let subject = match slot.aspect {
            _ if words.is_empty() || is_lone(slot.field) => continue,
            Aspect::Values | Aspect::Pair { .. } if choice.is_random() => {
                has_random |= maker.schema.table_of(slot.field) != ROOT;
                continue;
            }
            Aspect::Values | Aspect::Pair { .. } if choice.is_graph() => {
                let caveat = if is_pruned(maker, slot) { CAVEAT } else { "" };
                parts.push(format!("{} form {words}{caveat}", pairs(maker, slot, "edges")));
                continue;
            }
            Aspect::Pair { .. } => pairs(maker, slot, "pairs"),
            Aspect::Values => subject(maker, slot.field),
            _ => {
                parts.last_mut().into_iter().for_each(|last| *last += &format!(", {words}"));
                continue;
            }
        };
        let caveat = if is_adjusted(maker, slot) { CAVEAT } else { "" };
        parts.push(format!("{subject}: {words}{caveat}"));
    }
    if has_random {
        parts.push(if parts.len() > 1 { "the rest is random" } else { "random values" }.to_owned());
    }
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

/// Whether a promise may forbid edges that are part of a shape.
fn is_pruned(maker: &Maker, slot: &Slot) -> bool {
    let promises = maker.graph_of(slot.field).map(|graph| promises(&maker.rules, graph));
    promises.is_some_and(|all| all.is_acyclic || all.is_bipartite || all.most_degree.is_some())
}

/// Whether some rule may keep the values from being just what the pattern says.
fn is_adjusted(maker: &Maker, slot: &Slot) -> bool {
    let Maker { rules, .. } = maker;
    let field = slot.field;
    let is_bound = maker.bindings.iter().filter(|binding| binding.mentions(field)).count()
        > usize::from(rules.references[field].is_some());
    let has_facts = rules.facts.iter().any(|fact| fact.field() == field)
        || rules.facts_of::<Distinct>().any(|fact| fact.fields.contains(&field));
    is_bound || has_facts || !rules.domains[field].properties.is_empty()
}

fn words(maker: &Maker, plan: &Plan, slot: &Slot, choice: Choice) -> String {
    if choice.pattern.words.is_empty() {
        return String::new();
    }
    let schema = &maker.schema;
    let field = slot.field;
    let palette = maker.palette(field, maker.choice(plan, field, Aspect::Palette));
    let shown = |value: Option<&i64>| {
        let quote = if schema.unit(field).is_some() { "" } else { "`" };
        value.map(|&value| format!("{quote}{}{quote}", schema.shown(field, value)))
    };
    let palette = palette.unwrap_or_default();
    let sibling = maker.sibling(field).map(|sibling| subject(maker, sibling));
    let words = choice.pattern.words.replace("{n}", &grouped(choice.number as u64));
    words
        .replace("{low}", shown(palette.first()).as_deref().unwrap_or("the least value"))
        .replace("{high}", shown(palette.last()).as_deref().unwrap_or("the greatest value"))
        .replace("{sibling}", &sibling.unwrap_or_default())
}

/// Its name, unless it has only the one that it was numbered with.
fn stated_name(schema: &Schema, field: FieldId) -> Option<String> {
    let word = schema.word_of(field).unwrap_or(field);
    let name = printable(&schema.fields[word].name);
    let is_numbered = |field: FieldId| schema.fields[field].name == format!("x{}", field + 1);
    let is_hidden = schema.is_hidden(field);
    match word {
        _ if schema.field_ids().all(is_numbered) || is_hidden && word == field => None,
        _ if is_hidden => Some(format!("|{name}|")),
        _ => Some(name.into_owned()),
    }
}

/// What a size counts.
fn noun(maker: &Maker, size: FieldId) -> &'static str {
    let schema = &maker.schema;
    let is_nodes =
        maker.rules.graphs.iter().any(|graph| graph.size == size && maker.is_network(graph));
    let Some(table) = schema.counted_by(size).next().filter(|_| !is_nodes) else {
        return if is_nodes { "node" } else { "item" };
    };
    let has_grid = (0..schema.tables.len())
        .any(|inner| schema.is_grid(inner) && schema.parent_of(inner) == table);
    let mut fields = schema.fields_of(table).peekable();
    let notation = fields.peek().map(|&field| schema.notation(field));
    let graph = fields.find_map(|field| maker.graph_of(field));
    match (graph, notation) {
        _ if schema.is_cases(size) => "case",
        _ if has_grid => "row",
        _ if schema.is_grid(table) => "column",
        (Some(graph), _) if maker.is_network(graph) => "edge",
        (Some(graph), _) if graph.ends().is_some() => "pair",
        (_, Some(Notation::Letter)) => "letter",
        (_, Some(Notation::Word { .. })) => "word",
        _ => "item",
    }
}

/// A field by its name, or else by its role and the name that recipes have for it.
pub fn subject(maker: &Maker, field: FieldId) -> String {
    let schema = &maker.schema;
    stated_name(schema, field).unwrap_or_else(|| {
        let role = match schema.notation(field) {
            _ if maker.sizes.contains(&field) => &format!("the number of {}s", noun(maker, field)),
            _ if schema.is_grid(schema.table_of(field)) => "the grid",
            _ if schema.is_key(field) => "the kind of line",
            _ if maker.schema.is_scalar(field) => "the value",
            _ if maker.edge_beside(field).is_some() => "the weight",
            Notation::Letter => "the text",
            _ => "the list",
        };
        format!("{role} ({})", schema.fields[schema.word_of(field).unwrap_or(field)].name)
    })
}

fn pairs(maker: &Maker, slot: &Slot, role: &str) -> String {
    let name = |field| stated_name(&maker.schema, field);
    match (slot.aspect, name(slot.field)) {
        (Aspect::Pair { to }, Some(from)) => {
            format!("the {role} ({from}, {})", name(to).unwrap_or_default())
        }
        (Aspect::Pair { .. }, None) => format!("the {role}"),
        (_, Some(name)) => format!("the links in {name}"),
        (_, None) => "the links".to_owned(),
    }
}

/// Such as `n = 200,000` or `up to 30 letters`.
fn amount(maker: &Maker, instance: &Instance, field: FieldId) -> Option<String> {
    let values = &instance.values[field];
    let most = *values.iter().max()?;
    let is_even = values.iter().all(|&value| value == most);
    let written = maker.schema.shown(field, most);
    let about = if is_even { "" } else { "up to " };
    Some(match stated_name(&maker.schema, field) {
        Some(name) => format!("{name} {}{written}", if is_even { "= " } else { about }),
        None if maker.is_value(field) => {
            format!("{} = {written}", maker.schema.fields[field].name)
        }
        None => format!("{about}{}", counted(most, noun(maker, field))),
    })
}
