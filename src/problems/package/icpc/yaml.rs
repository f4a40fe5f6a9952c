//! Reading YAML with errors that have a place, and the loose kinds of value that packages hold.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};
use serde_saphyr::{DuplicateKeyPolicy, MessageFormatter, UserMessageFormatter};

use crate::problems::package::files::{ConfigFile, Root};
use crate::problems::package::{Constants, PackageTest};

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

/// A score, or with `inf` or `unbounded` the lack of a bound on one.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Number(pub f64);

/// One number, or the two ends of a range.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Range {
    pub low: Number,
    pub high: Number,
}

/// A missing or empty file gives the default.
pub fn read<T: DeserializeOwned + Default>(root: &Root, relative: &str) -> Result<T> {
    root.manifest(relative)?.map_or_else(|| Ok(T::default()), |manifest| parse(&manifest))
}

/// With the constants filled in. `None` if there is no such file.
pub fn read_filled<T: DeserializeOwned + Default>(
    root: &Root,
    file: &Path,
    constants: &Constants,
) -> Result<Option<T>> {
    filled(root, file, constants)?.map(|manifest| parse(&manifest)).transpose()
}

fn filled(root: &Root, file: &Path, constants: &Constants) -> Result<Option<ConfigFile>> {
    let Some(manifest) = root.manifest(file)? else { return Ok(None) };
    let text = String::from_utf8_lossy(&constants.fill(manifest.text.as_bytes())).into();
    Ok(Some(ConfigFile { text, ..manifest }))
}

pub fn parse<T: DeserializeOwned + Default>(manifest: &ConfigFile) -> Result<T> {
    let mut value = None;
    read_document(manifest, &mut |document| {
        value = Option::<T>::deserialize(document)?;
        Ok(())
    })?;
    Ok(value.unwrap_or_default())
}

type DocumentReader<'a> =
    dyn FnMut(serde_saphyr::Deserializer) -> Result<(), serde_saphyr::Error> + 'a;

/// It is not generic, so that the large set-up of the parser is compiled only once.
fn read_document(manifest: &ConfigFile, read: &mut DocumentReader) -> Result<()> {
    // The usual tools let a repeated key pass, so packages have them.
    let options = serde_saphyr::options! {
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    let quotes = places_to_quote(&manifest.text);
    let mut quoted = String::new();
    for (place, character) in manifest.text.chars().chain(['\n']).enumerate() {
        quoted.extend(quotes.binary_search(&place).ok().map(|_| '\''));
        quoted.push(character);
    }
    serde_saphyr::with_deserializer_from_str_with_options(&quoted, options, read).map_err(|error| {
        let place = error.location().map_or(0, |place| place.span().offset() as usize);
        let added = (0..).zip(&quotes).take_while(|&(earlier, at)| at + earlier < place).count();
        let offset = manifest.text.chars().take(place - added).map(char::len_utf8).sum();
        manifest.fault(offset, UserMessageFormatter.format_message(&error))
    })
}

/// The characters at which each bare word starts and ends. In quotes, `NO`, `007` and `1e9` stay as
/// they were typed, where YAML would make them `false`, `7` and `1000000000.0`.
fn places_to_quote(text: &str) -> Vec<usize> {
    let is_in_word = |character: char| character.is_alphanumeric() || "+-._".contains(character);
    let mut places = Vec::new();
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        if let Event::Scalar { value: word, style: ScalarStyle::Plain { .. }, .. } = event
            && !word.is_empty()
            && word.chars().all(is_in_word)
            && !word.eq_ignore_ascii_case("null")
        {
            places.extend([span.start.index(), span.end.index()]);
        }
    }
    places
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
    pub fn is_true(&self) -> bool {
        matches!(self, Self::Text(text) if ["true", "yes", "on"].contains(&&*text.to_lowercase()))
    }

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

impl Number {
    pub fn finite(self) -> Option<f64> {
        self.0.is_finite().then_some(self.0)
    }
}

impl TryFrom<String> for Number {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let number = text.replace("unbounded", "inf").replace(".inf", "inf").parse::<f64>().ok();
        let number = number.filter(|number| !number.is_nan());
        number.map(Self).ok_or_else(|| format!("expected a number, but found `{text}`"))
    }
}

impl TryFrom<Value> for Range {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let numbers: Result<Vec<_>, _> = value.words().into_iter().map(Number::try_from).collect();
        match numbers?[..] {
            [only] => Ok(Self { low: only, high: only }),
            [low, high] if low.0 <= high.0 => Ok(Self { low, high }),
            _ => Err("expected a lowest and a highest score".into()),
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
