//! The choices that are given by name.

use std::collections::BTreeMap;

use freecell::coach::Level;
use freecell::text::{Layout, Notation};
use freecell::words::Language;
use freecell::{Aim, Build, Count, Fill, Limit, Named, Program, Runs, Variant, VerdictKind};
use pyo3::prelude::*;

use crate::convert::value_error;

/// The value that `name` stands for. The error tells which `argument` it was given for.
pub(crate) fn choice<T: Named>(argument: &str, name: &str) -> PyResult<T> {
    T::from_name(name).ok_or_else(|| {
        let known = names_of::<T>().join("', '");
        value_error(format!("{argument} must be one of '{known}', not '{}'", name.escape_debug()))
    })
}

pub(crate) fn optional_choice<T: Named>(argument: &str, name: Option<&str>) -> PyResult<Option<T>> {
    name.map(|name| choice(argument, name)).transpose()
}

/// The names of each kind of choice, under the name of its `Literal` type.
#[pyfunction]
pub(crate) fn names() -> BTreeMap<&'static str, Vec<&'static str>> {
    BTreeMap::from([
        ("Aim", names_of::<Aim>()),
        ("Build", names_of::<Build>()),
        ("Count", names_of::<Count>()),
        ("Fill", names_of::<Fill>()),
        ("Game", names_of::<Variant>()),
        ("Language", names_of::<Language>()),
        ("Layout", names_of::<Layout>()),
        ("Level", names_of::<Level>()),
        ("Notation", names_of::<Notation>()),
        ("Program", names_of::<Program>()),
        ("Reason", names_of::<Limit>()),
        ("Runs", names_of::<Runs>()),
        ("Verdict", names_of::<VerdictKind>()),
    ])
}

fn names_of<T: Named>() -> Vec<&'static str> {
    T::ALL.iter().map(|value| value.name()).collect()
}
