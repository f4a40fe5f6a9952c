//! How a value that is more than one number or word is spelled in one CSV field.

use crate::model::{Dot, Picture, Tone};

/// `2/8`
pub mod shard {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::model::Shard;

    pub fn serialize<S: Serializer>(shard: &Shard, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(shard)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Shard, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}

/// A metric's key. The run's record says which way is better.
pub mod metric {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::model::Metric;
    use crate::records::files::UserText;

    pub fn serialize<S: Serializer>(
        metric: &Option<Metric>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        metric.map(|metric| UserText::from(metric.key())).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Metric>, D::Error> {
        let key = Option::<UserText>::deserialize(deserializer)?;
        Ok(key.map(|key| Metric::from_key(&key, false)))
    }
}

/// `1 2 4`
pub mod threads {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(threads: &[usize], serializer: S) -> Result<S::Ok, S::Error> {
        let counts: Vec<_> = threads.iter().map(usize::to_string).collect();
        serializer.serialize_str(&counts.join(" "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<usize>, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.split_whitespace().map(|count| count.parse().map_err(Error::custom)).collect()
    }
}

/// `datasets:4 failures:0`
pub mod counts {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    type Counts = BTreeMap<String, u64>;

    pub fn serialize<S: Serializer>(counts: &Counts, serializer: S) -> Result<S::Ok, S::Error> {
        let words: Vec<_> = counts.iter().map(|(name, count)| format!("{name}:{count}")).collect();
        serializer.serialize_str(&words.join(" "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Counts, D::Error> {
        let mut counts = Counts::new();
        for word in String::deserialize(deserializer)?.split_whitespace() {
            let (name, count) = word.split_once(':').unwrap_or((word, ""));
            counts.insert(name.into(), count.parse().map_err(Error::custom)?);
        }
        Ok(counts)
    }
}

/// A value with parts of its own is JSON, and one that is absent is an empty field.
pub mod json {
    use serde::de::DeserializeOwned;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    pub fn serialize<T: Serialize, S: Serializer>(
        value: &Option<T>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let text = value.as_ref().map(serde_json::to_string).transpose();
        text.map_err(ser::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<T>, D::Error> {
        let text = Option::<String>::deserialize(deserializer)?;
        text.map(|text| serde_json::from_str(&text)).transpose().map_err(de::Error::custom)
    }
}

/// `scale|legend|rows`, so that a report can draw a failing case from the CSV files alone.
///
/// A dot is its tone's digit and then its glyph. The legend is dots with their names, and both it
/// and the rows are joined by `;`.
pub fn picture_to_text(picture: &Picture) -> String {
    let legend: Vec<_> = picture.legend.iter().map(|(dot, name)| spell(dot) + name).collect();
    let rows: Vec<String> =
        picture.rows.iter().map(|row| row.iter().map(spell).collect()).collect();
    format!("{}|{}|{}", picture.scale, legend.join(";"), rows.join(";"))
}

fn spell(dot: &Dot) -> String {
    format!("{}{}", dot.tone as u8, dot.glyph)
}

pub fn picture_from_text(text: &str) -> Option<Picture> {
    let (scale, rest) = text.split_once('|')?;
    let (entries, lines) = rest.split_once('|')?;
    let mut legend = Vec::new();
    for entry in entries.split(';') {
        let mut chars = entry.chars();
        legend.push((next_dot(&mut chars)?, chars.collect()));
    }
    let mut rows: Vec<Vec<Dot>> = Vec::new();
    for line in lines.split(';') {
        let mut chars = line.chars();
        rows.push(std::iter::from_fn(|| next_dot(&mut chars)).collect());
    }
    let is_rectangle = rows.iter().all(|row| !row.is_empty() && row.len() == rows[0].len());
    is_rectangle.then_some(Picture { rows, scale: scale.parse().ok()?, legend })
}

fn next_dot(chars: &mut std::str::Chars) -> Option<Dot> {
    let tone = *Tone::ALL.get(chars.next()?.to_digit(10)? as usize)?;
    Some(Dot { tone, glyph: chars.next()? })
}
