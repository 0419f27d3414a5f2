//! The package's `Move`, to and from the library's steps.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::sync::{Mutex, PoisonError};

use ahash::AHasher;
use freecell::text::Notation;
use freecell::{Card, Place, Step, Suit};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};

use crate::convert::value_error;
use crate::names::choice;
use crate::voice;

/// A `Move` never changes and takes a microsecond to make, so each is made once. A game uses some ten thousand.
///
/// It is locked only with the GIL held, and never across a call into Python. So neither a thread nor a fork finds it locked.
static MADE: Mutex<Made> = Mutex::new(HashMap::with_hasher(BuildHasherDefault::new()));
type Made = HashMap<u64, Py<PyAny>, BuildHasherDefault<AHasher>>;
const MOST_KEPT: usize = 100_000;
/// A longer run does not fit in a key.
const LONGEST_KEPT: usize = 4;
/// The numbers of the places that are no columns.
const FIRST_CELL: u8 = 16;
const HOME: u8 = 32;

pub(crate) fn card_name(py: Python<'_>, card: Card) -> Bound<'_, PyString> {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let name = |card: Card| PyString::intern(py, &card.to_string()).unbind();
    let deck = (1..=13).flat_map(|rank| Suit::ALL.into_iter().filter_map(move |suit| Card::new(rank, suit)));
    NAMES.get_or_init(py, || deck.map(name).collect())[card.index()].bind(py).clone()
}

fn place_name(py: Python<'_>, place: Place) -> Bound<'_, PyString> {
    static NAMES: [PyOnceLock<Py<PyString>>; HOME as usize + 1] = [const { PyOnceLock::new() }; _];
    let name = || PyString::intern(py, &place.to_string()).unbind();
    NAMES[usize::from(number_of(place))].get_or_init(py, name).bind(py).clone()
}

fn number_of(place: Place) -> u8 {
    match place {
        Place::Column(column) => column,
        Place::Cell(cell) => FIRST_CELL + cell,
        Place::Home => HOME,
    }
}

pub(crate) fn to_python<'py>(py: Python<'py>, steps: &[Step]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let lock = || MADE.lock().unwrap_or_else(PoisonError::into_inner);
    // In a loop of their own, the look-ups wait for memory side by side.
    let known: Vec<_> = {
        let made = lock();
        steps.iter().map(|step| Some(made.get(&key_of(step)?)?.bind(py).clone())).collect()
    };
    let make = |step: &Step| {
        let new = new_move(py, step)?;
        let mut made = lock();
        if let Some(key) = key_of(step).filter(|_| made.len() < MOST_KEPT) {
            made.entry(key).or_insert_with(|| new.clone().unbind());
        }
        Ok(new)
    };
    known.into_iter().zip(steps).map(|(known, step)| known.map_or_else(|| make(step), Ok)).collect()
}

fn new_move<'py>(py: Python<'py>, step: &Step) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    // Filled in directly, since the `__init__` of a frozen dataclass takes several times as long.
    let class = CLASS.import(py, "freecell._move", "Move")?;
    let new = class.call_method1(intern!(py, "__new__"), (class,))?;
    let fields = new.getattr(intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
    fields.set_item(intern!(py, "cards"), PyTuple::new(py, step.cards.iter().map(|&card| card_name(py, card)))?)?;
    fields.set_item(intern!(py, "source"), place_name(py, step.from))?;
    fields.set_item(intern!(py, "target"), place_name(py, step.to))?;
    fields.set_item(intern!(py, "onto"), step.onto.map(|card| card_name(py, card)))?;
    fields.set_item(intern!(py, "automatic"), step.automatic)?;
    Ok(new)
}

/// A byte for each field and each card.
fn key_of(step: &Step) -> Option<u64> {
    let card = |card: &Card| card.index() as u8 + 1;
    let fields = [number_of(step.from), number_of(step.to), step.onto.as_ref().map_or(0, card), step.automatic.into()];
    let bytes = step.cards.iter().map(card).chain(fields);
    (step.cards.len() <= LONGEST_KEPT).then(|| bytes.fold(0, |key, byte| key << 8 | u64::from(byte)))
}

pub(crate) fn from_python(given: &Bound<'_, PyAny>) -> PyResult<Step> {
    let py = given.py();
    let card = |name: PyBackedStr| name.parse::<Card>().map_err(value_error);
    let place = |field| {
        let name: PyBackedStr = given.getattr(field)?.extract()?;
        Notation::Standard.place(&name).ok_or_else(|| value_error(format!("{name:?} is not a column, a cell or home")))
    };
    let cards = given.getattr(intern!(py, "cards"))?;
    let cards = cards.try_iter()?.map(|name| card(name?.extract()?)).collect::<PyResult<_>>()?;
    let mut step = Step::new(cards, place(intern!(py, "source"))?, place(intern!(py, "target"))?);
    step.onto = given.getattr(intern!(py, "onto"))?.extract::<Option<PyBackedStr>>()?.map(card).transpose()?;
    step.automatic = given.getattr(intern!(py, "automatic"))?.is_truthy()?;
    if step.cards.is_empty() { Err(value_error("a move must name its cards")) } else { Ok(step) }
}

#[pyfunction]
pub(crate) fn move_text(given: &Bound<'_, PyAny>, language: &str) -> PyResult<String> {
    Ok(from_python(given)?.text(voice::in_language(language)?))
}

#[pyfunction]
pub(crate) fn move_notation(given: &Bound<'_, PyAny>, dialect: &str) -> PyResult<String> {
    Ok(from_python(given)?.notation(choice("notation", dialect)?))
}
