//! Reads and writes a recipe, such as `u=path:u.numbering=shuffled:w=few5`.

use anyhow::{Context, Result, bail, ensure};

use crate::base::display::escape::printable;
use crate::base::names::choose;
use crate::model::Recipe;
use crate::shape::Notation;
use crate::shape::make::{Aspect, Choice, Maker, Plan, Slot};

/// The recipe in which every slot has its default.
const DEFAULT: &str = "random";
pub const MAX_NUMBER: i64 = 2_000_000_000;

impl Maker {
    /// A name for each slot.
    fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for slot in &self.slots {
            let mut name = name(self, slot);
            while names.contains(&name) {
                name.push('_');
            }
            names.push(name);
        }
        names
    }

    pub fn write(&self, plan: &Plan) -> Recipe {
        let mut parts = Vec::new();
        for ((slot, name), &choice) in self.slots.iter().zip(self.names()).zip(plan) {
            if choice != slot.default() && self.matters(plan, slot) {
                let is_plain = choice == choice.pattern.plain();
                let number = if is_plain { String::new() } else { choice.number.to_string() };
                parts.push(format!("{name}={}{number}", choice.pattern.name));
            }
        }
        Recipe(if parts.is_empty() { DEFAULT.to_owned() } else { parts.join(":") })
    }

    pub fn read(&self, text: &str) -> Result<Plan> {
        let names = self.names();
        let mut plan = self.default_plan();
        for part in text.split(':').filter(|&part| part != DEFAULT) {
            let Some((name, choice)) = part.split_once('=') else {
                bail!(
                    "`{}` is not a recipe: write `{DEFAULT}`, or FIELD=PATTERN joined by `:`; the fields are {}",
                    printable(text),
                    names.join(", "),
                );
            };
            let (place, _) = choose("field", name, names.iter().enumerate(), |(_, name)| name)?;
            plan[place] = read_choice(&self.slots[place], choice)
                .with_context(|| format!("in `{}`", printable(part)))?;
        }
        Ok(plan)
    }
}

fn read_choice(slot: &Slot, text: &str) -> Result<Choice> {
    let name = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    ensure!(name.is_empty() || !slot.menu[0].name.is_empty(), "it takes only a number");
    let pattern = choose("pattern", name, slot.menu.iter().copied(), |pattern| pattern.name)?;
    if name == text {
        return Ok(pattern.plain());
    }
    ensure!(!pattern.numbers.is_empty(), "`{name}` takes no number");
    let number = text[name.len()..].parse().ok().filter(|number| (1..=MAX_NUMBER).contains(number));
    let number = number.with_context(|| format!("the number must be from 1 to {MAX_NUMBER}"))?;
    Ok(Choice { pattern, number })
}

/// It has nothing that a shell or a list of options would take for its own.
fn name(maker: &Maker, slot: &Slot) -> String {
    let schema = &maker.schema;
    let suffix = match slot.aspect {
        Aspect::Seed => return "seed".to_owned(),
        Aspect::Size if schema.fields[slot.field].notation == Notation::Hidden => ".length",
        Aspect::Pair { .. } if maker.graph_of(slot.field).is_none() => ".pair",
        Aspect::Size | Aspect::Values | Aspect::Pair { .. } => "",
        Aspect::Palette => ".first",
        Aspect::Numbering => ".numbering",
        Aspect::EdgeOrder => ".order",
        Aspect::Arrows => ".arrows",
        Aspect::Extras => ".extras",
    };
    let mut name = schema.fields[schema.word_of(slot.field).unwrap_or(slot.field)].name.clone();
    name.retain(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    format!("{}{suffix}", if name.is_empty() { "x" } else { &name })
}
