//! Reading YAML with errors that have a place, and the loose kinds of value that packages hold.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{DuplicateKeyPolicy, MessageFormatter, UserMessageFormatter};

use crate::problems::package::PackageTest;
use crate::problems::package::files::{ConfigFile, Root};

/// Any value, with its scalars as text.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    List(Vec<String>),
    Map(BTreeMap<String, Value>),
}

/// A finite number above zero.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Positive(pub f64);

/// A missing or empty file gives the default.
pub fn read<T: DeserializeOwned + Default>(root: &Root, relative: impl AsRef<Path>) -> Result<T> {
    root.manifest(relative)?.map_or_else(|| Ok(T::default()), |manifest| parse(&manifest))
}

pub fn parse<T: DeserializeOwned + Default>(manifest: &ConfigFile) -> Result<T> {
    // The usual tools let a repeated key pass, so packages have them.
    let options = serde_saphyr::options! {
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    match serde_saphyr::from_str_with_options::<Option<T>>(&manifest.text, options) {
        Ok(value) => Ok(value.unwrap_or_default()),
        Err(error) => {
            let message = UserMessageFormatter.format_message(&error);
            let place = error.location();
            let line = place.map_or(1, |place| place.line() as usize);
            let column = place.map_or(1, |place| place.column() as usize);
            Err(manifest.fault_at(line, column, message))
        }
    }
}

/// Points at the nearest line that gives a test's checker its flags.
pub fn blame_flags(root: &Root, test: &PackageTest, error: &anyhow::Error) -> anyhow::Error {
    let mut files = vec![format!("data/{}.yaml", test.name).into()];
    for group in Path::new("data").join(test.group()).ancestors() {
        files.extend(["test_group.yaml", "testdata.yaml"].map(|name| group.join(name)));
    }
    files.push("problem.yaml".into());
    for manifest in files.iter().filter_map(|file| root.manifest(file).ok().flatten()) {
        let keys = ["output_validator_args", "output_validator_flags", "validator_flags"];
        let sets_flags = |line: &str| keys.iter().any(|key| line.starts_with(key));
        if let Some(index) = manifest.text.lines().position(sets_flags) {
            return manifest.fault_at(index + 1, 1, error.to_string());
        }
    }
    anyhow::anyhow!("{error}")
}

impl Value {
    /// A list as it is, or a text split at spaces.
    pub fn words(&self) -> Vec<String> {
        match self {
            Self::Text(text) => text.split_whitespace().map(String::from).collect(),
            Self::List(words) => words.clone(),
            Self::Map(map) => map.get("flags").map(Self::words).unwrap_or_default(),
        }
    }
}

impl Positive {
    pub fn whole(self) -> u64 {
        self.0.ceil() as u64
    }
}

impl TryFrom<String> for Positive {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.trim().parse::<f64>() {
            Ok(number) if number > 0.0 && number <= 1e9 => Ok(Self(number)),
            _ => Err(format!("expected a number above zero, but found `{text}`")),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a text, a list or a map")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Text(String::new()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Text(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Text(format!("{value:?}")))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(Value::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut words = Vec::new();
        while let Some(word) = items.next_element()? {
            words.push(word);
        }
        Ok(Value::List(words))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = BTreeMap::new();
        while let Some((key, value)) = entries.next_entry()? {
            map.insert(key, value);
        }
        Ok(Value::Map(map))
    }
}
