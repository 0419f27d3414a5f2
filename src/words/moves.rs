//! What is said about moves that were written down.

use super::language::{CARD, COLUMN, EMPTY_COLUMN, FREE_CELL, MOVE, OTHER_EMPTY_COLUMN};
use super::{Setting, Voice, say};
use crate::coach::MovesCheck;
use crate::game::playthrough::{Action, Ending, Playthrough, Reason, Refusal};
use crate::game::{Board, Build, Card, Fill, Illegal, Place, Rules};
use crate::text::moves::{Fault, MAX_LINE_KIB, MAX_LINES, MAX_MOVES, MovesError, Reading};

/// Why a text is not a list of moves.
pub(crate) fn error(error: &MovesError, voice: Voice) -> String {
    let language = voice.language;
    match &error.0 {
        Fault::NotAMove { line, word } => say!(
            language,
            "line {line}: '{word}' is not a move: write where from, then where to, as in 3a, 72 or bh (# starts a comment)",
            "línea {line}: '{word}' no es un movimiento: escribe el origen y luego el destino, como en 3a, 72 o bh \
             (# empieza un comentario)"
        ),
        Fault::Ambiguous { line, word } => {
            let [first, second] = [1, 2].map(|middle| format!("{}-{}", &word[..middle], &word[middle..]));
            say!(
                language,
                "line {line}: '{word}' can be read in two ways: write {first} or {second}",
                "línea {line}: '{word}' tiene dos lecturas: escribe {first} o {second}"
            )
        }
        Fault::NotAStep { line, text } => say!(
            language,
            "line {line}: '{text}' is not a step such as 'Move 6S from column 1 to cell a'",
            "línea {line}: '{text}' no es un paso como 'Mueve 6S de la columna 1 a la celda a'"
        ),
        Fault::NotANamedMove { line, text } => say!(
            language,
            "line {line}: '{text}' is not a move such as '6S to cell', '2H home', 'QD on KS' or 'KC to empty column' \
             (# starts a comment)",
            "línea {line}: '{text}' no es un movimiento como '6S a celda', '2H a la base', 'QD sobre KS' o \
             'KC a columna vacía' (# empieza un comentario)"
        ),
        Fault::RulesInDoubt { line, text } => say!(
            language,
            "line {line}: '{text}' may state the rules or be a remark: write rules as in 'Game: Seahaven' or \
             'Cells: 2', and put '# ' before a remark",
            "línea {line}: '{text}' puede indicar las reglas o ser un comentario: escribe las reglas como en \
             'Juego: Seahaven' o 'Celdas: 2', y pon '# ' delante de un comentario"
        ),
        Fault::UnknownRule { line, text, option } => {
            let fault = super::games::unknown_rule(text, option, language);
            say!(language, "line {line}: {fault}", "línea {line}: {fault}")
        }
        Fault::RulesBetweenSolutions { line } => say!(
            language,
            "line {line}: these rules may be those of the solution above or of the one below; put them under its title",
            "línea {line}: estas reglas pueden ser las de la solución anterior o las de la siguiente; ponlas bajo su título"
        ),
        Fault::TakesBack { line, text } => say!(
            language,
            "line {line}: '{text}' seems to take moves back: delete it, together with any moves that it takes back",
            "línea {line}: '{text}' parece deshacer movimientos: bórrala, junto con los movimientos que deshaga"
        ),
        Fault::WhichDeal { solutions } => say!(
            language,
            "it holds {solutions} solutions: give the position as a deal's number, or keep only one of them",
            "contiene {solutions} soluciones: da la posición como número de reparto, o deja solo una"
        ),
        Fault::NotInCatalog(deal) => say!(
            language,
            "it holds the moves of several deals, but none for deal {deal}",
            "contiene los movimientos de varios repartos, pero no los del reparto {deal}"
        ),
        Fault::TwiceInCatalog { deal, lines: [first, second] } => say!(
            language,
            "lines {first} and {second} each start a solution of deal {deal}: keep only one of them",
            "las líneas {first} y {second} empiezan cada una una solución del reparto {deal}: deja solo una"
        ),
        Fault::Undecodable { line } => say!(
            language,
            "line {line} has a character that cannot be decoded: save the file as UTF-8",
            "la línea {line} tiene un carácter que no se puede descodificar: guarda el archivo como UTF-8"
        ),
        Fault::TooManyMoves => say!(
            language,
            "it has more than {MAX_MOVES} moves, which is the limit",
            "tiene más de {MAX_MOVES} movimientos, que es el límite"
        ),
        Fault::TooManyLines => say!(
            language,
            "it has more than {MAX_LINES} lines, which is the limit for moves",
            "tiene más de {MAX_LINES} líneas, que es el límite para los movimientos"
        ),
        Fault::LongLine { line } => say!(
            language,
            "line {line} is longer than {MAX_LINE_KIB} KiB, which is the limit for a line of moves",
            "la línea {line} pasa de {MAX_LINE_KIB} KiB, que es el límite para una línea de movimientos"
        ),
        Fault::NoMoves => {
            say!(language, "it holds no moves for this position", "no contiene ningún movimiento para esta posición")
        }
        Fault::NotText => say!(
            language,
            "it is not a text file, or is in an encoding that is not read: save it as UTF-8",
            "no es un archivo de texto, o su codificación no se lee: guárdalo como UTF-8"
        ),
        Fault::Read(cause) => say!(language, "it cannot be read: {cause}", "no se puede leer: {cause}"),
        Fault::LongSolution { line } => say!(
            language,
            "what starts at line {line} is larger than 1 MiB, which is the limit for one solution",
            "lo que empieza en la línea {line} pasa de 1 MiB, que es el límite para una solución"
        ),
        Fault::NoPosition => say!(
            language,
            "these moves name no deal: put a title such as 'Game 617' above them, or check them alone with their position",
            "estos movimientos no nombran su reparto: ponles encima un título como 'Reparto 617', o compruébalos aparte \
             con su posición"
        ),
        Fault::LeftOver => say!(
            language,
            "moves follow the win, so the title of another solution may be missing",
            "hay más movimientos tras la victoria, así que puede faltar el título de otra solución"
        ),
        Fault::NoSolutions => say!(
            language,
            "it holds no moves under a title that names their deal, such as 'Game 617'",
            "no contiene movimientos bajo un título que nombre su reparto, como 'Reparto 617'"
        ),
        Fault::Rules(error) => error.message(voice),
        Fault::Json(cause) => {
            say!(language, "it is not the JSON of one solution: {cause}", "no es el JSON de una solución: {cause}")
        }
        Fault::Entry { number, fault } => {
            say!(
                language,
                "move {number} of the JSON: {fault}",
                "el movimiento {number} del JSON no se entiende: {fault}"
            )
        }
    }
}

/// The answer of `check`.
pub(crate) fn ending(game: &Playthrough, voice: Voice) -> String {
    let language = voice.language;
    let played = language.counted(game.played as u64, MOVE);
    match &game.ending {
        Ending::Won { left_over: 0 } => say!(language, "Won in {played}.", "Partida ganada en {played}."),
        Ending::Won { left_over } => say!(
            language,
            "Won in {played}, with {} left over.",
            "Partida ganada en {played}, con {} de sobra.",
            language.counted(*left_over as u64, MOVE)
        ),
        Ending::Refused(refused) => refusal(refused, &game.board, voice) + ".",
        Ending::Unfinished => {
            let cards = language.counted(game.board.cards_left() as u64, CARD);
            let rest = language.pick(
                " Only moves home remain, but they are not listed.",
                " Solo falta subirlas a las bases, pero esos movimientos no figuran.",
            );
            say!(
                language,
                "Not won: no move is illegal, but the game stops after {played} with {cards} left.{}",
                "Sin ganar: ningún movimiento es ilegal, pero la partida se detiene tras {played} con {cards} en juego.{}",
                if game.only_moves_home_remain() { rest } else { "" }
            )
        }
    }
}

impl Playthrough {
    /// Which move is illegal and why, if any is.
    pub fn illegal_move_text(&self, voice: Voice) -> Option<String> {
        if let Ending::Refused(refused) = &self.ending { Some(refusal(refused, &self.board, voice)) } else { None }
    }
}

/// Which move cannot be played on `board`, and why.
pub(crate) fn refusal(refused: &Refusal, board: &Board, voice: Voice) -> String {
    let (language, number, why) = (voice.language, refused.written.number, reason(refused.reason, board, voice));
    let end = |at| if at == Place::Home { language.pick("home", "la base").into() } else { language.place(at) };
    let route = |from, to| {
        let (from, to) = (end(from), end(to));
        say!(
            language,
            "Move {number}, from {from} to {to}, is illegal: {why}",
            "El movimiento {number}, de {from} a {to}, es ilegal: {why}"
        )
    };
    match refused.written.action {
        Action::Play { from, to, .. } => route(from, to),
        Action::Home { from } => route(from, Place::Home),
        Action::Named(ref named) => say!(
            language,
            "Move {number}, of {}, is illegal: {why}",
            "El movimiento {number}, con {}, es ilegal: {why}",
            voice.all_of(&named.cards)
        ),
        Action::Automatic { .. } => say!(
            language,
            "The automatic move at move {number} is wrong: {why}",
            "La subida automática del movimiento {number} no es correcta: {why}"
        ),
    }
}

/// Why a move cannot be played on `board`.
pub(crate) fn reason(reason: Reason, board: &Board, voice: Voice) -> String {
    let language = voice.language;
    match reason {
        Reason::Illegal(fault) => illegal(fault, board, voice),
        Reason::AlreadyHome(card) => say!(language, "{} is already home", "{} ya está en su base", voice.the(card)),
        Reason::StaysHome(card) => say!(
            language,
            "{} is already home, and here no card comes back from there",
            "{} ya está en su base, y aquí ninguna carta baja de ella",
            voice.the(card)
        ),
        Reason::NotAutomatic(card) => {
            say!(language, "{} does not go home by itself here", "aquí el programa no sube {}", voice.the(card))
        }
        Reason::Covered(card) => {
            say!(language, "{} lies under another card", "{} está debajo de otra carta", voice.the(card))
        }
        Reason::NoFreeCell if board.rules().cells() == 0 => illegal(Illegal::NoSuchPlace(Place::Cell(0)), board, voice),
        Reason::NoFreeCell => say!(language, "no cell is free", "no queda ninguna celda libre"),
        Reason::NoEmptyColumn => say!(language, "no column is empty", "no hay ninguna columna vacía"),
        Reason::ClubsOrCorazones => say!(
            language,
            "C could be clubs or corazones; write the suit as ♣ or ♥, or by its name",
            "C podría ser corazones o tréboles (clubs); escribe el palo como ♥ o ♣, o con su nombre, como en '6 de corazones'"
        ),
        Reason::NotThere { named, place, found } => {
            let (named, place) = (voice.the(named), language.place(place));
            match found.map(|found| voice.the(found)) {
                Some(found) => say!(
                    language,
                    "it names {named}, but {place} has {found} there",
                    "nombra {named}, pero {place} tiene ahí {found}"
                ),
                None => say!(language, "{named} is not in {place}", "{named} no está en {place}"),
            }
        }
    }
}

fn illegal(fault: Illegal, board: &Board, voice: Voice) -> String {
    let (rules, language) = (board.rules(), voice.language);
    let the = |card| voice.the(card);
    match fault {
        Illegal::NoSuchPlace(Place::Cell(_)) if rules.cells() == 0 => {
            say!(language, "the game has no free cell", "se juega sin celdas libres")
        }
        Illegal::NoSuchPlace(place) => {
            let (count, noun) =
                if matches!(place, Place::Cell(_)) { (rules.cells(), FREE_CELL) } else { (rules.columns(), COLUMN) };
            say!(language, "the game has {}", "se juega con {}", language.some(count, noun))
        }
        Illegal::Pointless => say!(language, "it changes nothing", "no cambia nada"),
        Illegal::FromHome => say!(language, "a card that is home stays there", "una carta no puede salir de su base"),
        Illegal::WhichFoundation => say!(
            language,
            "name the card that comes back from home, as in '3D on 4S'",
            "nombra la carta que baja de su base, como en '3D sobre 4S'"
        ),
        Illegal::TooFewCards(Place::Home) => say!(
            language,
            "only the last card of a foundation can come back",
            "de una base solo puede bajar la última carta"
        ),
        Illegal::TooFewCards(at) => match (language.place(at), board.cards_at(at).len()) {
            (place, 0) => say!(language, "{place} is empty", "{place} está vacía"),
            (place, cards) => {
                say!(language, "{place} has only {}", "{place} solo tiene {}", language.some(cards, CARD))
            }
        },
        Illegal::OneCardOnly => {
            say!(language, "only one card at a time can go there", "ahí las cartas van de una en una")
        }
        Illegal::CellTaken(card) if board.free_cells() == 0 => say!(
            language,
            "the cell already holds {}, and no cell is free",
            "en la celda ya está {}, y no queda ninguna libre",
            the(card)
        ),
        Illegal::CellTaken(card) => say!(language, "the cell already holds {}", "en la celda ya está {}", the(card)),
        Illegal::NotNextHome(card) => {
            let next = board.next_home(card.suit()).unwrap_or(card);
            say!(
                language,
                "{} cannot go home before {}",
                "{} no puede subir a la base antes que {}",
                the(card),
                the(next)
            )
        }
        Illegal::NotARun(card, parent) => say!(
            language,
            "{} does not build on {}, so they do not move together",
            "{} y {} no forman secuencia, así que no se mueven a la vez",
            the(card),
            the(parent)
        ),
        Illegal::DoesNotBuild(card, parent) => say!(
            language,
            "{} does not go on {}, which takes {}",
            "{} no va sobre {}, que {}",
            the(card),
            the(parent),
            takers(rules, parent, voice)
        ),
        Illegal::CannotFill(_) if rules.fill() == Fill::Nothing => {
            say!(
                language,
                "an empty column stays empty in this game",
                "en este juego una columna vacía no se vuelve a llenar"
            )
        }
        Illegal::CannotFill(card) => say!(
            language,
            "only a king may fill an empty column, not {}",
            "solo un rey puede ocupar una columna vacía, no {}",
            the(card)
        ),
        Illegal::RunTooLong { .. } if rules.run_limit(rules.cells(), rules.columns(), false) == 1 => {
            say!(language, "here cards move one at a time", "aquí las cartas se mueven de una en una")
        }
        Illegal::RunTooLong { cards, free_cells, spare_columns, limit } => {
            let other = if spare_columns < board.empty_columns() { OTHER_EMPTY_COLUMN } else { EMPTY_COLUMN };
            let (cells, columns) = (language.some(free_cells, FREE_CELL), language.some(spare_columns, other));
            let is_programs = limit < rules.longest_run(free_cells, spare_columns);
            say!(
                language,
                "{cards} cards, but {cells} and {columns} move only {limit}{}",
                "son {cards} cartas, pero con {cells} y {columns} el máximo es {limit}{}",
                if is_programs { language.pick(" in this program", " en este programa") } else { "" }
            )
        }
    }
}

/// The cards that go on `parent`. In Spanish the verb comes with them.
fn takers(rules: Rules, parent: Card, voice: Voice) -> String {
    let children = Card::deck(rules.top_rank()).filter(|&card| rules.builds_on(card, parent));
    let cards: Vec<_> = children.map(|card| voice.the(card)).collect();
    match rules.build() {
        _ if cards.is_empty() => say!(voice.language, "no card", "no admite ninguna carta"),
        Build::AnySuit => say!(voice.language, "any card one rank lower", "admite cualquier carta de un valor menos"),
        Build::AlternateColours | Build::SameSuit => {
            say!(voice.language, "{}", "admite {}", voice.language.any_of(&cards))
        }
    }
}

impl MovesCheck {
    /// If the moves fail as they were tried, a sentence that names the settings under which they win, or else those
    /// under which they are legal.
    pub fn advice(&self, voice: Voice) -> Option<String> {
        let language = voice.language;
        if !self.winning.is_empty() {
            let options = settings(self.tried, &self.winning, voice);
            return Some(say!(language, "These moves win with {options}.", "Estos movimientos ganan con {options}."));
        }
        let options = (!self.legal.is_empty()).then(|| settings(self.tried, &self.legal, voice))?;
        Some(say!(language, "These moves are legal with {options}.", "Estos movimientos son legales con {options}."))
    }
}

/// The settings that turn the reading that was tried into each of the others.
fn settings(tried: Reading, others: &[Reading], voice: Voice) -> String {
    let language = voice.language;
    let options = |other: &Reading| {
        let program = (other.program != tried.program).then(|| voice.setting(Setting::Program(other.program)));
        let notation = (other.notation != tried.notation).then(|| voice.setting(Setting::Notation(other.notation)));
        program.into_iter().chain(notation).collect::<Vec<_>>().join(" ")
    };
    others.iter().map(options).collect::<Vec<_>>().join(language.pick(", or ", ", o con "))
}
