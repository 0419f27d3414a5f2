//! The games that KPat offers by name. A saved game does not say which of them it is.

use strum::VariantArray;

use crate::game::{Build, Fill, Rules, Variant};

/// Where a saved game fits several of these, it is taken for the first. The names are KPat's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "title_case")]
pub(crate) enum KpatGame {
    #[strum(serialize = "FreeCell")]
    Freecell,
    #[strum(serialize = "Baker's Game")]
    BakersGame,
    Forecell,
    EightOff,
    Seahaven,
    BeleagueredCastle,
    Siegecraft,
    Citadel,
    ExiledKings,
    #[strum(serialize = "Streets and Alleys")]
    StreetsAndAlleys,
    Stronghold,
    #[strum(serialize = "Baker's Dozen")]
    BakersDozen,
    PortugueseSolitaire,
    SpanishPatience,
    #[strum(serialize = "Castles in Spain")]
    CastlesInSpain,
}

impl KpatGame {
    pub(crate) fn rules(self) -> Rules {
        let with_a_cell = |variant| Rules::of(variant).with_cells(1).expect("a game may have one cell");
        match self {
            KpatGame::Freecell => Rules::FREECELL,
            KpatGame::BakersGame => Rules::of(Variant::BakersGame),
            KpatGame::Forecell => Rules::of(Variant::Forecell),
            KpatGame::EightOff => Rules::of(Variant::EightOff),
            KpatGame::Seahaven => Rules::of(Variant::Seahaven),
            KpatGame::BeleagueredCastle => Rules::of(Variant::BeleagueredCastle),
            KpatGame::Siegecraft => with_a_cell(Variant::BeleagueredCastle),
            KpatGame::Citadel => Rules::of(Variant::Citadel),
            KpatGame::ExiledKings => Rules::of(Variant::Citadel).with_fill(Fill::Kings),
            KpatGame::StreetsAndAlleys => Rules::of(Variant::StreetsAndAlleys),
            KpatGame::Stronghold => with_a_cell(Variant::StreetsAndAlleys),
            KpatGame::BakersDozen => Rules::of(Variant::BakersDozen),
            KpatGame::PortugueseSolitaire => Rules::of(Variant::BakersDozen).with_fill(Fill::Kings),
            KpatGame::SpanishPatience => Rules::of(Variant::BakersDozen).with_fill(Fill::AnyCard),
            KpatGame::CastlesInSpain => KpatGame::SpanishPatience.rules().with_build(Build::AlternateColours),
        }
    }
}

/// The games with different rules that one saved game fits, as a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Candidates(u16);

impl Candidates {
    /// The game that was taken and the others, unless there was no choice.
    pub(crate) fn guess(self) -> Option<(KpatGame, impl Iterator<Item = KpatGame>)> {
        let mut games = KpatGame::VARIANTS.iter().copied().filter(move |&game| self.0 >> game as u16 & 1 == 1);
        (self.0.count_ones() > 1).then(|| Some((games.next()?, games)))?
    }
}

impl FromIterator<KpatGame> for Candidates {
    fn from_iter<I: IntoIterator<Item = KpatGame>>(games: I) -> Candidates {
        Candidates(games.into_iter().fold(0, |bits, game| bits | 1 << game as u16))
    }
}
