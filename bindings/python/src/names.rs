//! The choices that are given by name.

use std::collections::BTreeMap;

use freecell::text::{Layout, Notation};
use freecell::words::Language;
use freecell::{Aim, Build, Count, Fill, Limit, Named, Program, Runs, Variant, VerdictKind};
use pyo3::prelude::*;

use crate::convert::value_error;

/// The library has no names for its aims. These are the program's options.
const AIMS: [(&str, Aim); 4] =
    [("quick", Aim::Quick), ("short", Aim::Short), ("shortest", Aim::Shortest), ("calm", Aim::Calm)];

/// The value that `name` stands for. The error tells which `argument` it was given for.
pub(crate) fn choice<T: Named>(argument: &str, name: &str) -> PyResult<T> {
    T::from_name(name).ok_or_else(|| unknown_name(argument, name, &names_of::<T>()))
}

pub(crate) fn optional_choice<T: Named>(argument: &str, name: Option<&str>) -> PyResult<Option<T>> {
    name.map(|name| choice(argument, name)).transpose()
}

pub(crate) fn aim(name: &str) -> PyResult<Aim> {
    let known = AIMS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    known.map(|&(_, aim)| aim).ok_or_else(|| unknown_name("aim", name, &names_of_aims()))
}

/// The names of each kind of choice, under the name of its `Literal` type.
#[pyfunction]
pub(crate) fn names() -> BTreeMap<&'static str, Vec<&'static str>> {
    BTreeMap::from([
        ("Aim", names_of_aims()),
        ("Build", names_of::<Build>()),
        ("Count", names_of::<Count>()),
        ("Fill", names_of::<Fill>()),
        ("Game", names_of::<Variant>()),
        ("Language", names_of::<Language>()),
        ("Layout", names_of::<Layout>()),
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

fn names_of_aims() -> Vec<&'static str> {
    AIMS.iter().map(|&(name, _)| name).collect()
}

fn unknown_name(argument: &str, name: &str, known: &[&str]) -> PyErr {
    value_error(format!("{argument} must be one of '{}', not '{}'", known.join("', '"), name.escape_debug()))
}
