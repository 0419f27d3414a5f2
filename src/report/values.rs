//! Values that are written as strings, and the strings that their schemas allow.

use std::borrow::Cow;
use std::fmt::Display;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use crate::game::{Card, Deal, Named, Place};

/// A value that is written as it prints.
pub(super) struct Text<T>(pub(super) T);

/// A value that is written as its name.
pub(super) struct Word<T>(pub(super) T);

/// What a value prints as, as a regular expression.
pub(super) trait Pattern: Display {
    const NAME: &str;
    const PATTERN: &str;
}

impl Pattern for Card {
    const NAME: &str = "card";
    const PATTERN: &str = "^[A2-9TJQK][CDHS]$";
}

impl Pattern for Place {
    const NAME: &str = "place";
    const PATTERN: &str = "^([1-9]|1[0-3]|[a-gi-k]|home)$";
}

impl Pattern for Deal {
    const NAME: &str = "pysol-deal";
    const PATTERN: &str = "^pysol:[0-9]+$";
}

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<T: Pattern> JsonSchema for Text<T> {
    fn schema_name() -> Cow<'static, str> {
        T::NAME.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "pattern": T::PATTERN})
    }
}

impl<T: Named> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

impl<T: Named> JsonSchema for Word<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        std::any::type_name::<T>().into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "enum": T::ALL.iter().map(|value| value.name()).collect::<Vec<_>>()})
    }
}
