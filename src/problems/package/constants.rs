//! The values that a package puts in place of `{{name}}` in its programs.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Constants(BTreeMap<String, String>);

impl Constants {
    pub fn insert(&mut self, name: String, value: String) {
        self.0.insert(name, value);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Braces around anything but a constant's name stay, since they are common in code.
    pub fn fill(&self, mut text: &[u8]) -> Vec<u8> {
        if self.is_empty() {
            return text.into();
        }
        let mut filled = Vec::with_capacity(text.len());
        while let Some((&first, rest)) = text.split_first() {
            if let Some((value, after)) = self.at_start(text) {
                filled.extend(value.as_bytes());
                text = after;
            } else {
                filled.push(first);
                text = rest;
            }
        }
        filled
    }

    fn at_start<'a>(&self, text: &'a [u8]) -> Option<(&str, &'a [u8])> {
        let inside = text.strip_prefix(b"{{")?;
        self.0.iter().find_map(|(name, value)| {
            let after = inside.strip_prefix(name.as_bytes())?.strip_prefix(b"}}")?;
            Some((value.as_str(), after))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_of_constants_are_replaced() {
        let mut constants = Constants::default();
        constants.insert("n".into(), "5".into());
        assert_eq!(constants.fill(b"{{{n}}} {{nn}} {{0}} {{n"), b"{5} {{nn}} {{0}} {{n");
    }
}
