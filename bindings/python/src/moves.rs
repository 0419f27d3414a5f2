//! The package's `Move`, to and from the library's steps.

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

/// A `Move` never changes and takes a microsecond to make, so each is made once. Most games use some thousands.
static MADE: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
const MOST_KEPT: usize = 100_000;
/// A longer run does not fit in a key.
const LONGEST_KEPT: usize = 4;

pub(crate) fn card_name(py: Python<'_>, card: Card) -> Bound<'_, PyString> {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let name = |card: Card| PyString::intern(py, &card.to_string()).unbind();
    let deck = (1..=13).flat_map(|rank| Suit::ALL.into_iter().filter_map(move |suit| Card::new(rank, suit)));
    NAMES.get_or_init(py, || deck.map(name).collect())[card.index()].bind(py).clone()
}

pub(crate) fn to_python<'py>(py: Python<'py>, step: &Step) -> PyResult<Bound<'py, PyAny>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let made = MADE.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
    let key = key_of(step);
    if let Some(known) = made.get_item(key)? {
        return Ok(known);
    }
    // Filled in directly, since the `__init__` of a frozen dataclass takes several times as long.
    let class = CLASS.import(py, "freecell._move", "Move")?;
    let new = class.call_method1(intern!(py, "__new__"), (class,))?;
    let fields = new.getattr(intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
    fields.set_item(intern!(py, "cards"), PyTuple::new(py, step.cards.iter().map(|&card| card_name(py, card)))?)?;
    fields.set_item(intern!(py, "source"), step.from.to_string())?;
    fields.set_item(intern!(py, "target"), step.to.to_string())?;
    fields.set_item(intern!(py, "onto"), step.onto.map(|card| card_name(py, card)))?;
    fields.set_item(intern!(py, "automatic"), step.automatic)?;
    if key.is_some() && made.len() < MOST_KEPT {
        made.set_item(key, &new)?;
    }
    Ok(new)
}

/// A byte for each field and each card.
fn key_of(step: &Step) -> Option<u64> {
    let card = |card: &Card| card.index() as u8 + 1;
    let place = |place| match place {
        Place::Column(column) => column,
        Place::Cell(cell) => 0x10 + cell,
        Place::Home => 0x20,
    };
    let fields = [place(step.from), place(step.to), step.onto.as_ref().map_or(0, card), step.automatic.into()];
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
