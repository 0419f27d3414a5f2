//! The rules that a call asks for.

use freecell::{Rules, text};
use pyo3::prelude::*;

use crate::convert::{from_json, to_json, value_error};
use crate::names::optional_choice;
use crate::position::optional_deal;
use crate::voice;

/// Some rules. A game, a board's text or its moves settle the rest.
#[pyclass(frozen, module = "freecell._native")]
pub(crate) struct StatedRules {
    pub(crate) asked: text::StatedRules,
    pub(crate) of_moves: text::StatedRules,
}

#[pymethods]
impl StatedRules {
    #[new]
    #[pyo3(signature = (*, game=None, cells=None, columns=None, build=None, fill=None, runs=None, program=None, count=None))]
    #[expect(clippy::too_many_arguments, reason = "Python gives them by name")]
    fn new(
        game: Option<&str>,
        cells: Option<usize>,
        columns: Option<usize>,
        build: Option<&str>,
        fill: Option<&str>,
        runs: Option<&str>,
        program: Option<&str>,
        count: Option<&str>,
    ) -> PyResult<StatedRules> {
        let mut stated = text::StatedRules::default();
        stated.game = optional_choice("game", game)?;
        stated.cells = cells;
        stated.columns = columns;
        stated.build = optional_choice("build", build)?;
        stated.fill = optional_choice("fill", fill)?;
        stated.runs = optional_choice("runs", runs)?;
        stated.program = optional_choice("program", program)?;
        stated.count = optional_choice("count", count)?;
        Ok(stated.into())
    }

    /// From the `rules` of a report.
    #[staticmethod]
    fn of_json(json: &str) -> PyResult<StatedRules> {
        from_json::<text::StatedRules>(json).map(StatedRules::from)
    }

    /// These rules, with `others` for what they leave out.
    fn over(&self, others: &StatedRules) -> StatedRules {
        StatedRules { asked: self.asked.or(others.asked), ..*self }
    }

    /// These rules, with those that the text of some moves states for what they leave out.
    fn over_moves(&self, moves: &str, deal: Option<&str>) -> PyResult<StatedRules> {
        let stated = text::moves_of_deal(moves, optional_deal(deal)?).and_then(|moves| text::stated_rules(&moves));
        Ok(StatedRules { of_moves: stated.map_err(|cause| value_error(cause.message(voice::english())))?, ..*self })
    }

    fn is_empty(&self) -> bool {
        self.asked.or(self.of_moves) == text::StatedRules::default()
    }

    /// The whole rules.
    fn json(&self) -> PyResult<String> {
        Ok(to_json(&self.whole()?))
    }
}

impl StatedRules {
    pub(crate) fn whole(&self) -> PyResult<Rules> {
        self.asked.or(self.of_moves).rules().map_err(value_error)
    }
}

impl From<text::StatedRules> for StatedRules {
    fn from(asked: text::StatedRules) -> StatedRules {
        StatedRules { asked, of_moves: text::StatedRules::default() }
    }
}
