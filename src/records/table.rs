//! What the CSV files have in common: a name, a header, and a safe way to hold users' text.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::display::escape::{for_spreadsheet, from_spreadsheet};

/// A row of a CSV file. Each field is a column.
pub trait CsvRow: Serialize {
    const FILE: &'static str;
    /// The names of the fields, for the header of a file that has no row yet.
    const HEADER: &'static str;
}

/// Text that a user chose. It is never a formula in a spreadsheet, and reads back unchanged.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UserText<'a>(pub Cow<'a, str>);

impl<'a, T: Into<Cow<'a, str>>> From<T> for UserText<'a> {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl Deref for UserText<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for UserText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl Serialize for UserText<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&for_spreadsheet(self))
    }
}

impl<'de> Deserialize<'de> for UserText<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(from_spreadsheet(<&str>::deserialize(deserializer)?).to_owned().into())
    }
}

/// Reads a [`UserText`] field without copying it.
pub fn borrowed_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'de str, D::Error> {
    <&str>::deserialize(deserializer).map(from_spreadsheet)
}
