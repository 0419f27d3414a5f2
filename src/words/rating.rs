//! What `rate` and `pick` say.

use super::hint::prospect;
use super::language::{CARD, CELL, MOVE};
use super::{Language, Voice, cells, narration, say, stop};
use crate::coach::difficulty::Difficulty;
use crate::coach::scale::CLASSIC_DEALS;
use crate::coach::{Level, Pick, Rating, Selection};
use crate::game::Rules;

impl Rating {
    /// The board, and a row for each figure.
    pub fn text(&self, voice: Voice) -> String {
        let proviso = super::proviso(self.assumes_cards_stay_home, voice.language);
        let provisos = proviso.into_iter().chain(super::kpat::guess(&self.position.board, voice));
        let provisos: String = provisos.map(|words| format!("\n{}", voice.paragraph("", &words))).collect();
        format!("{}\n{}{provisos}", self.position.text(voice), voice.rows(&rows(self, voice)))
    }
}

impl Pick {
    /// The deal's number and, after a `#`, what it is like. Such lines read back as a list of deals.
    pub fn text(&self, voice: Voice) -> String {
        let language = voice.language;
        let cells = match self.fewest_cells.exact() {
            None => String::new(),
            Some(0) => say!(language, ", needs no cell", ", se gana sin celdas"),
            Some(cells) => say!(language, ", needs {}", ", necesita {}", language.spelled(cells, CELL)),
        };
        format!("{:<5}  # {}{cells}\n", self.deal.to_string(), language.level(self.level()))
    }
}

impl Selection {
    /// Why there are fewer deals than were wanted, if there are.
    pub fn shortfall_text(&self, voice: Voice) -> Option<String> {
        let language = voice.language;
        let found = self.picks.len();
        let wanted = self.wanted.count;
        let why = match self.stopped {
            _ if found == wanted => return None,
            Some(limit) => stop(limit, voice),
            None if found == 0 => say!(
                language,
                "no deal up to {CLASSIC_DEALS} was found to fit",
                "no se ha encontrado ningún reparto así hasta el {CLASSIC_DEALS}"
            ),
            None => say!(
                language,
                "no other deal up to {CLASSIC_DEALS} was found to fit",
                "no se ha encontrado ningún otro reparto así hasta el {CLASSIC_DEALS}"
            ),
        };
        Some(say!(language, "Found {found} of {wanted}: {why}.", "Encontrados {found} de {wanted}: {why}."))
    }
}

impl Language {
    pub(crate) fn level(self, level: Level) -> &'static str {
        match level {
            Level::Easy => self.pick("easy", "fácil"),
            Level::Medium => self.pick("medium", "normal"),
            Level::Hard => self.pick("hard", "difícil"),
            Level::Hardest => self.pick("among the hardest", "de los más difíciles"),
        }
    }
}

/// The rows of a rating, each with its label.
fn rows(rating: &Rating, voice: Voice) -> Vec<(&'static str, String)> {
    let language = voice.language;
    let cover = language.counted(rating.ace_depth() as u64, CARD);
    let aces = narration::aces(&rating.aces, voice);
    let (losing, all) = (rating.first_moves_that(Some(false)), rating.first_moves.len());
    let open = match rating.first_moves_that(None) {
        0 => String::new(),
        open => say!(language, ", and {open} unknown", ", y {open} sin decidir"),
    };
    let overall = rating.difficulty.map_or_else(
        || prospect(rating.winnable, voice),
        |known| difficulty(known, rating.position.board.rules(), language),
    );
    let mut rows = vec![
        (language.pick("Difficulty", "Dificultad"), overall),
        (
            language.pick("Depth of the aces", "Cartas sobre los ases"),
            say!(language, "{cover} in all: {aces}", "{cover} en total: {aces}"),
        ),
        (language.pick("Fewest cells", "Mínimo de celdas libres"), cells::fewest(&rating.fewest_cells, language)),
    ];
    let length = rating.length.map(|length| language.counted(length as u64, MOVE));
    rows.extend(length.map(|length| (language.pick("Short solution", "Solución corta"), length)));
    rows.push((
        language.pick("First moves that lose", "Salidas que pierden"),
        say!(language, "{losing} of {all}{open}", "{losing} de {all}{open}"),
    ));
    rows.extend(rating.stopped().map(|limit| (language.pick("Incomplete", "Incompleto"), stop(limit, voice))));
    rows
}

/// The line above a solution.
pub(crate) fn heading(known: Difficulty, language: Language) -> String {
    say!(language, "Difficulty: {}", "Dificultad: {}", language.level(known.level()))
}

/// Says how much of the scale lies on its longer side, which is never nothing.
fn difficulty(difficulty: Difficulty, rules: Rules, language: Language) -> String {
    const TOP_OF_SCALE: f64 = 99.9;
    let level = language.heading(language.level(difficulty.level()));
    let (comparison, share) = match difficulty.percentile {
        share @ 50.0.. => (language.pick("harder", "cuesta más"), share),
        easier => (language.pick("easier", "cuesta menos"), TOP_OF_SCALE - easier),
    };
    let share = language.decimal(share, 1);
    let peers = match rules.game() == Rules::FREECELL {
        true => language.pick("the Microsoft deals", "los repartos de Microsoft"),
        false => language.pick("the winnable deals under these rules", "los repartos con solución bajo estas reglas"),
    };
    say!(
        language,
        "{level}: {comparison} than {share}% of {peers}",
        "{level}: {comparison} que el {share} % de {peers}"
    )
}
