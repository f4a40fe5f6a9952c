//! The recipes that a search starts from, and the changes that it makes to them.

use std::collections::HashSet;

use super::notation::MAX_NUMBER;
use crate::base::rng::Rng;
use crate::model::Recipe;
use crate::shape::make::{Aspect, Choice, Maker, Plan, Slot};

/// Beyond the recipes that cover every pattern, mixtures are added up to this many.
const USUAL_RECIPES: usize = 120;
const MAX_RECIPES: usize = 300;

/// Patterns that go well together, the deadliest first. Each slot takes the first on its menu that
/// a theme names. Names after `/` are for a field that follows a sibling, as a pattern follows a text.
const THEMES: [&str; 32] = [
    "",
    "highest path far widest",
    "lowest star hub",
    "ascending path last-first far wide snake",
    "descending funnel span nested / ascending",
    "buckets strip across mixed thue-morse",
    "lowest layers broom deepest / odd-last",
    "prime path shuffled mixed either far points walled",
    "dict caterpillar deepest prefixes prefix",
    "strides diamonds spider far sliding spiral",
    "thue-morse cycle balanced disjoint",
    "counting path backward inward deepest jumping",
    "alternating star backward inward hub checkerboard",
    "pipe clique falling same",
    "set grid across halves",
    "odd-last fan falling last / lowest",
    "composite path near far repeated",
    "lowest strip deep / odd-first",
    "zigzag bipartite double-star fibonacci-word",
    "median-killer path inside mixed far palindrome",
    "lowest path far widest",
    "highest star widest",
    "descending path deepest widest",
    "ascending star hub widest",
    "small layers shuffled wide",
    "lowest broom last-first far / odd-middle",
    "random wide far / copy",
    "counting path again far / reverse",
    "large strip across inside mixed",
    "fibonacci clique squared",
    "halves path last-first inward deepest widest",
    "drop broom backward deepest suffixes",
];

pub fn catalog(maker: &Maker) -> Vec<Recipe> {
    let write = |plan: &Plan| maker.write(plan);
    let themed: Vec<_> =
        THEMES.iter().enumerate().map(|(turn, theme)| themed(maker, theme, turn)).collect();
    let mut sized = sized(maker, &themed).into_iter();
    let mut plans = Vec::new();
    for few in themed.chunks(4).chain(covering(maker).chunks(2)) {
        plans.extend_from_slice(few);
        plans.extend(sized.next());
    }
    plans.extend(sized);
    let mut seen = HashSet::new();
    let mut recipes: Vec<_> =
        plans.iter().map(write).filter(|one| seen.insert(one.clone())).collect();
    let rng = &mut Rng::stream(0, "catalog", 0);
    let missing = USUAL_RECIPES.saturating_sub(recipes.len());
    let mixtures = (0..MAX_RECIPES).map(|_| {
        let [one, other] = [(); 2].map(|()| &plans[rng.below(plans.len())]);
        write(&vary(maker, rng, one.clone(), other))
    });
    recipes.extend(mixtures.filter(|one| seen.insert(one.clone())).take(missing));
    recipes.truncate(MAX_RECIPES);
    recipes
}

fn named(slot: &Slot, names: &str) -> Option<Choice> {
    let mut menu = slot.menu.iter();
    menu.find(|pattern| names.split(' ').any(|name| name == pattern.name && !name.is_empty()))
        .map(|pattern| pattern.plain())
}

fn is_scalar(maker: &Maker, slot: &Slot) -> bool {
    slot.aspect == Aspect::Values && maker.schema.is_scalar(slot.field)
}

fn themed(maker: &Maker, theme: &str, turn: usize) -> Plan {
    let (names, later) = theme.split_once('/').unwrap_or((theme, ""));
    let is_index = |slot: &&Slot| is_scalar(maker, slot) && maker.is_index(slot.field);
    let indices: Vec<_> = maker.slots.iter().filter(is_index).map(|slot| slot.field).collect();
    let choose = |slot: &Slot| match slot.aspect {
        Aspect::Size | Aspect::Seed => None,
        // Two lone indices are a start and a goal, or the ends of a range.
        Aspect::Values if turn > 0 && indices.len() == 2 && indices.contains(&slot.field) => {
            named(slot, if slot.field == indices[0] { "lowest" } else { "highest" })
        }
        // A low limit, count or capacity would leave the other patterns nothing to do.
        _ if is_scalar(maker, slot) && turn > 2 && !maker.sizes.is_empty() => {
            named(slot, if turn.is_multiple_of(2) { "highest" } else { "middle" })
        }
        // The first themes are about the values themselves.
        Aspect::Pair { .. } if !maker.is_index(slot.field) && turn < 3 => None,
        Aspect::Values if maker.sibling(slot.field).is_some() => {
            named(slot, later).or_else(|| named(slot, names))
        }
        _ => named(slot, names),
    };
    maker.slots.iter().map(|slot| choose(slot).unwrap_or(slot.default())).collect()
}

/// Each pattern of each size, the most telling first, on top of one theme after another.
fn sized(maker: &Maker, themed: &[Plan]) -> Vec<Plan> {
    let is_size = |&place: &usize| maker.slots[place].aspect == Aspect::Size;
    let sizes: Vec<_> = (0..maker.slots.len()).filter(is_size).collect();
    let mut changes = Vec::new();
    for name in ["most", "root", "least", "part", "just", "full", "piled", "varied"] {
        changes.extend(sizes.iter().map(|&size| vec![(size, name)]));
        for &one in &sizes {
            // Dense graphs, many short words, and one long case among short ones.
            let counts: &[_] = match name {
                "least" => &["most"],
                "piled" => &["part", "most"],
                _ => &[],
            };
            for &other in sizes.iter().filter(|&&other| other != one) {
                changes.extend(counts.iter().map(|&count| vec![(one, count), (other, name)]));
            }
        }
    }
    let changed = |base: &Plan, change: &[(usize, &str)]| {
        let mut plan = base.clone();
        for &(size, name) in change {
            plan[size] = named(&maker.slots[size], name)?;
        }
        Some(plan)
    };
    // Sizes that nothing else limits come to the same under several patterns.
    let mut seen = HashSet::from([maker.scaled(&themed[0], i64::MAX)]);
    changes.truncate(MAX_RECIPES / 2);
    changes.retain(|change| {
        let is_uneven = change.iter().any(|(_, name)| ["piled", "varied"].contains(name));
        changed(&themed[0], change)
            .is_some_and(|plan| is_uneven || seen.insert(maker.scaled(&plan, i64::MAX)))
    });
    let mut plans = Vec::new();
    for round in 0..3 {
        for (turn, change) in changes.iter().enumerate().take(MAX_RECIPES / 10) {
            let theme = if round < 2 { round } else { 2 + turn % (themed.len() - 2) };
            plans.extend(changed(&themed[theme], change));
        }
    }
    plans
}

/// Every pattern with each of its numbers. All slots step through their menus at once.
fn covering(maker: &Maker) -> Vec<Plan> {
    let choices = |slot: &Slot| {
        let others = slot.menu.iter().flat_map(|&pattern| {
            pattern.numbers.iter().skip(1).map(move |&number| Choice { pattern, number })
        });
        slot.menu.iter().map(|pattern| pattern.plain()).chain(others).collect::<Vec<_>>()
    };
    let menus: Vec<_> = maker.slots.iter().map(choices).collect();
    let mut plans = Vec::new();
    // Each of a field's few values is the background of the first themes.
    for first in 2..=3 {
        for (turn, theme) in THEMES.iter().enumerate().skip(2).take(8) {
            let mut plan = themed(maker, theme, turn);
            for (place, slot) in maker.slots.iter().enumerate() {
                let values =
                    || maker.rules.domains[slot.field].choices.as_ref().map_or(0, Vec::len);
                if slot.aspect == Aspect::Palette && (first..8).contains(&values()) {
                    plan[place].number = first as i64;
                }
            }
            plans.push(plan);
        }
    }
    let is_main = |slot: &Slot| matches!(slot.aspect, Aspect::Values | Aspect::Pair { .. });
    let is_loose = |slot: &Slot| {
        matches!(slot.aspect, Aspect::Pair { .. }) && maker.graph_of(slot.field).is_none()
    };
    let rng = &mut Rng::stream(0, "covering", 0);
    for round in 1..menus.iter().map(Vec::len).max().unwrap_or(0) {
        // A pair's pattern hides those of its fields, and a low scalar those of the lists.
        let [mut lists, mut pairs] = [(); 2].map(|()| themed(maker, "wide far", 3 + round));
        let mut scalars = themed(maker, "", 0);
        for (place, (slot, menu)) in maker.slots.iter().zip(&menus).enumerate() {
            if is_scalar(maker, slot) {
                scalars[place] = *menu.get(round).unwrap_or(&menu[0]);
                let mut alone = themed(maker, "", 4);
                alone[place] = scalars[place];
                plans.extend((round < 4).then_some(alone));
            } else if is_loose(slot) {
                lists[place] = menu[0];
                pairs[place] = *menu.get(round).unwrap_or(&pairs[place]);
            } else if is_main(slot) {
                lists[place] = menu[round % menu.len()];
            } else if !matches!(slot.aspect, Aspect::Size | Aspect::Seed | Aspect::Palette) {
                lists[place] = if rng.one_in(2) { slot.draw(rng) } else { menu[0] };
            }
        }
        plans.extend([lists, pairs, scalars]);
    }
    plans
}

pub fn vary(maker: &Maker, rng: &mut Rng, mut plan: Plan, partner: &Plan) -> Plan {
    for _ in 0..rng.within(1..=2) {
        let mut places: Vec<_> = (0..plan.len()).collect();
        places.retain(|&place| maker.matters(&plan, &maker.slots[place]));
        // The last slot is the seed, which seldom makes a difference.
        let place = places[rng.below(places.len()).min(rng.below(places.len() + 2))];
        let old = plan[place];
        plan[place] = match rng.below(3) {
            0 if partner[place] != old => partner[place],
            1 if !old.pattern.numbers.is_empty() => {
                let number =
                    rng.pick(&[old.number / 2, old.number - 1, old.number + 1, old.number * 2]);
                Choice { number: number.clamp(1, MAX_NUMBER), ..old }
            }
            _ => maker.slots[place].draw(rng),
        };
    }
    plan
}
