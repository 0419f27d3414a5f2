//! What is said about a text that was meant as a board.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::language::FREE_CELL;
use super::{Language, Setting, Voice, say};
use crate::game::{Card, Rules, Suit};
use crate::text::board::fault::{Assumption, Fault, Spot};
use crate::text::board::lines::{MOST_BYTES_IN_A_LINE, MOST_LINES, MOST_WORDS};
use crate::text::board::write::foundations_text;
use crate::text::{Layout, MovesError, Note, ReadError};

/// More faults than a deck has cards would only bury the first.
const MOST_FAULTS: usize = 52;
const MOST_MARKS: usize = 2 * MOST_FAULTS;
const MOST_LINE_NUMBERS: usize = 20;

/// Every fault, then the lines at fault with their places marked.
fn error(error: &ReadError, voice: Voice) -> String {
    let language = voice.language;
    let shown = &error.faults[..error.faults.len().min(MOST_FAULTS)];
    let mut sentences: Vec<_> = shown.iter().map(|each| fault(each, error, voice)).collect();
    if error.faults.len() > shown.len() {
        sentences.push(say!(
            language,
            "{} more faults follow",
            "fallos que no se muestran: {}",
            error.faults.len() - shown.len()
        ));
    }
    let mut text = match (&sentences[..], shown) {
        ([first, second], [Fault::Repeated(..), Fault::Missing { .. }]) => {
            say!(language, "{first}, and {second}", "{first}, y {second}")
        }
        ([only], _) => only.clone(),
        _ => say!(language, "{} faults:\n  {}", "{} fallos:\n  {}", error.faults.len(), sentences.join("\n  ")),
    };
    let spots: Vec<Spot> = shown.iter().flat_map(Fault::spots).copied().take(MOST_MARKS).collect();
    if !spots.is_empty() && spots.iter().all(|spot| spot.line <= MOST_LINES && spot.end <= MOST_BYTES_IN_A_LINE) {
        text += "\n";
        text += &quote(error, &spots);
    }
    text
}

fn note(note: &Note, voice: Voice) -> String {
    let language = voice.language;
    let cells_setting = voice.setting(Setting::Cells);
    let game = voice.setting(Setting::Game);
    match note.0.clone() {
        Assumption::Cells(count) => say!(
            language,
            "playing with {}, as the board says ({cells_setting} overrides it)",
            "se juega con {}, como indica el tablero ({cells_setting} lo cambia)",
            language.counted(count as u64, FREE_CELL)
        ),
        Assumption::MoreCells { listed, played } => say!(
            language,
            "the board shows {listed} cells, but is played with {played}; if it has only {listed}, say so with {cells_setting}",
            "el tablero muestra {listed} celdas, pero se juega con {played}; si solo tiene {listed}, indícalo con {cells_setting}"
        ),
        Assumption::Rules(rules) => say!(
            language,
            "playing by the rules that the board states: {} ({game} overrides them)",
            "se juega con las reglas que indica el tablero: {} ({game} las cambia)",
            rules.text(voice)
        ),
        Assumption::TopLine(line) => say!(
            language,
            "line {line} is taken to hold the free cells or the foundations",
            "se entiende que la línea {line} da las celdas libres o las bases"
        ),
        Assumption::EmptyColumns(columns) => {
            let numbers = language.all_of(&columns.iter().map(|column| column + 1).collect::<Vec<_>>());
            match columns.len() {
                1 => say!(language, "column {numbers} is taken to be empty", "se da por vacía la columna {numbers}"),
                _ => say!(
                    language,
                    "columns {numbers} are taken to be empty",
                    "se dan por vacías las columnas {numbers}"
                ),
            }
        }
        Assumption::DealtAcross => say!(
            language,
            "the cards are taken to be dealt across the columns; with {} they go down each column in turn",
            "se entiende que las cartas se reparten fila a fila; con {} van columna a columna",
            voice.setting(Setting::Layout(Layout::Columns))
        ),
        Assumption::SpanishLetters => say!(
            language,
            "the suits are taken to have their Spanish letters: T clubs, P spades, D diamonds and C hearts",
            "se leen los palos con sus iniciales en español: T tréboles, P picas, D diamantes y C corazones"
        ),
        Assumption::BuriedCardFirst => say!(
            language,
            "the board looks upside down, and is read with the buried card of each column first; reverse each line if \
             that is wrong",
            "el tablero parece estar al revés, y se lee con la carta del fondo al principio de cada columna; invierte \
             cada línea si no es así"
        ),
        Assumption::Play(rules) => say!(
            language,
            "playing with {}, as the board says",
            "se juega con {}, como indica el tablero",
            voice.setting(Setting::Rules(Rules::FREECELL.with_program(rules.program()).with_count(rules.count())))
        ),
        Assumption::KpatRules(rules) => super::kpat::assumed_rules(rules, voice),
        Assumption::Home(ranks) => {
            say!(
                language,
                "no foundations are given, so the cards up to {} are taken to be home",
                "no se indican las bases, así que se dan por subidas las cartas hasta {}",
                voice.all_of(&last_cards_home(ranks))
            )
        }
    }
}

fn fault(fault: &Fault, error: &ReadError, voice: Voice) -> String {
    let language = voice.language;
    let [rows, columns] = [Layout::Rows, Layout::Columns].map(|layout| voice.setting(Setting::Layout(layout)));
    let [cells_setting, columns_setting, game, many_boards] =
        [Setting::Cells, Setting::Columns, Setting::Game, Setting::ManyBoards].map(|setting| voice.setting(setting));
    let at = lines(fault.spots(), language);
    match fault {
        Fault::Empty => say!(language, "it is empty", "está vacío"),
        Fault::NoCards => say!(
            language,
            "it has no line of cards; cards look like AS, 7D or 10H",
            "no tiene ninguna línea de cartas; las cartas se escriben como A♠, 7♦ o 10♥"
        ),
        Fault::NotACard { spot, meant: Some(card) } => say!(
            language,
            "{at}: {} is not a card; {} is missing, did you mean that?",
            "{at}: {} no es una carta; falta {}, ¿querías decir esa?",
            error.word(*spot),
            voice.the(*card)
        ),
        Fault::NotACard { spot, meant: None } => say!(
            language,
            "{at}: {} is not a card; cards look like AS, 7D or 10H",
            "{at}: {} no es una carta; se escriben como A♠, 7♦ o 10♥, o con iniciales: AP, 7D, 10C, KT",
            error.word(*spot)
        ),
        Fault::NotAFoundation(spot) => say!(
            language,
            "{at}: {} is not a foundation; foundations look like H-5 or S-0, each suit once",
            "{at}: {} no es una base; las bases se escriben como 5♥ o A♠, una por palo",
            error.word(*spot)
        ),
        Fault::RepeatedHeader(_) => {
            say!(language, "{at}: the free cells were already given", "{at}: las celdas libres ya estaban indicadas")
        }
        Fault::Repeated(card, spots) if spots.len() == 2 => {
            say!(language, "{} appears twice ({at})", "{} aparece dos veces ({at})", voice.the(*card))
        }
        Fault::Repeated(card, spots) => {
            say!(language, "{} appears {} times ({at})", "{} aparece {} veces ({at})", voice.the(*card), spots.len())
        }
        Fault::AlsoHome(card, _) => say!(
            language,
            "{} is in play ({at}), but its foundation says that it is home",
            "{} está en juego ({at}), pero según su base ya ha subido",
            voice.the(*card)
        ),
        Fault::Missing { cards, home: Some(ranks), .. } => missing(cards, voice) + &home_advice(*ranks, voice),
        Fault::Missing { cards, fit_in_cells: true, .. } => say!(
            language,
            "{}; any cards in free cells go on a line that starts with 'Cells:'",
            "{}; si hay cartas en las celdas libres, van en una línea que empiece por 'Celdas:'",
            missing(cards, voice)
        ),
        Fault::Missing { cards, .. } => missing(cards, voice),
        Fault::TooManyCells { cells, .. } => say!(
            language,
            "{at}: there are more cells than the {cells} in play (see {cells_setting})",
            "{at}: hay más celdas libres de las que tiene el juego, {cells} (consulta {cells_setting})"
        ),
        Fault::ColumnCount { found, expected } => say!(
            language,
            "expected {expected} columns but found {found}; write one column a line and ':' for an empty one, \
             or give {game} or {columns_setting} if it is another game",
            "se esperaban {expected} columnas y hay {found}; escribe una columna por línea y ':' si está vacía, \
             o usa {game} o {columns_setting} si es otro juego"
        ),
        Fault::ColumnsOrRows => say!(
            language,
            "each line could be a column or a row; say which with {columns} or {rows}",
            "cada línea podría ser una columna o una fila; acláralo con {columns} o {rows}"
        ),
        Fault::Unreachable => say!(
            language,
            "no play leads to the board as it would be read, so its lines may be meant otherwise; give {columns} or \
             {rows} if it is right, or {game} if it is another game, and start any line of free cells with 'Cells:'",
            "jugando no se llega al tablero tal como se leería, así que sus líneas podrían indicar otra cosa; usa \
             {columns} o {rows} si es correcto, o {game} si es otro juego, y empieza la línea de las celdas con 'Celdas:'"
        ),
        Fault::UpsideDown => say!(
            language,
            "the board looks upside down; start each column with its buried card, or give {columns} or {rows} if it does",
            "el tablero parece estar al revés; empieza cada columna por la carta del fondo, \
             o usa {columns} o {rows} si ya es así"
        ),
        Fault::TopLineInDoubt(_) => say!(
            language,
            "{at}: it is not clear which of these cards are in cells, at home or in columns; \
             give the cells after 'Cells:' and the foundations after 'Foundations:'",
            "{at}: no queda claro cuáles de estas cartas están en las celdas, en las bases o en las columnas; \
             escribe las celdas tras 'Celdas:' y las bases tras 'Bases:'"
        ),
        Fault::ClubsOrCorazones => say!(
            language,
            "C could be clubs or corazones; write the suits as ♣ ♠ ♦ ♥, or by their names",
            "C podría ser corazones o tréboles (clubs); escribe los palos como ♣ ♠ ♦ ♥, o con sus nombres"
        ),
        Fault::Undecodable(_) => say!(
            language,
            "{at} has a character that cannot be decoded; save the file as UTF-8",
            "la {at} tiene un carácter que no se puede descodificar; guarda el archivo como UTF-8"
        ),
        Fault::TooLong => say!(
            language,
            "it is too long for one board, which may have {MOST_LINES} lines, {MOST_WORDS} words, \
             and {MOST_BYTES_IN_A_LINE} bytes in a line",
            "es demasiado largo para un tablero, que puede tener {MOST_LINES} líneas, {MOST_WORDS} palabras \
             y {MOST_BYTES_IN_A_LINE} bytes por línea"
        ),
        Fault::GapsNotShown => say!(
            language,
            "these lines look like rows, but nothing shows where the cards of the short ones lie; \
             write -- for each gap, or give {columns} if each line is a column",
            "estas líneas parecen filas, pero nada indica dónde van las cartas de las más cortas; \
             escribe -- en cada hueco, o usa {columns} si cada línea es una columna"
        ),
        Fault::UnknownLabel(spot) => say!(
            language,
            "{at}: the label '{}' is not known; the labels are 'Cells:', 'Foundations:' and the numbers of the columns",
            "{at}: no se conoce la etiqueta '{}'; las etiquetas son 'Celdas:', 'Bases:' y los números de las columnas",
            error.word(*spot)
        ),
        Fault::NoLabel(_) => say!(
            language,
            "{at} has no label, though others have; start it with 'Cells:', 'Foundations:' or its number",
            "a la {at} le falta la etiqueta que tienen otras; empiézala con 'Celdas:', 'Bases:' o su número"
        ),
        Fault::CardInProse(spot) => say!(
            language,
            "{at} names {}, but not where it lies; put it in a column, or after 'Cells:' or 'Foundations:'",
            "la {at} nombra {}, pero no dónde está; ponla en una columna, o tras 'Celdas:' o 'Bases:'",
            error.word(*spot)
        ),
        Fault::RanksFromZero(spot) => say!(
            language,
            "{at}: {} is not a card, and the ranks seem to count from 0; write them from 1 or A for the ace to 13 or K",
            "{at}: {} no es una carta, y los valores parecen contarse desde 0; escríbelos del 1 o A para el as al 13 o K",
            error.word(*spot)
        ),
        Fault::Unaligned => say!(
            language,
            "these rows do not line up in columns; write -- for each gap, \
             or give {columns} if each line is a column",
            "estas filas no quedan alineadas en columnas; escribe -- en cada hueco, \
             o usa {columns} si cada línea es una columna"
        ),
        Fault::BrokenJson(_) => say!(language, "{at}: the JSON is broken here", "{at}: aquí el JSON está mal formado"),
        Fault::NoBoardInJson => {
            say!(
                language,
                "this JSON has no \"board\" or \"columns\" with a list of columns",
                "este JSON no tiene \"board\" ni \"columns\" con una lista de columnas"
            )
        }
        Fault::SeveralBoards if !voice.has(Setting::ManyBoards) => {
            say!(language, "it holds several boards; keep only one", "contiene varios tableros; deja solo uno")
        }
        Fault::SeveralBoards => {
            say!(language, "it holds several boards; use {many_boards}", "contiene varios tableros; usa {many_boards}")
        }
        Fault::Kpat(fault) => super::kpat::fault(fault, voice),
        Fault::Rules(cause) => cause.message(voice),
        Fault::UnknownRule { line, option } => super::games::unknown_rule(line, option, language),
        Fault::Contradiction(line) => say!(
            language,
            "'{line}' contradicts another line about the rules; keep only one of them",
            "'{line}' contradice otra línea sobre las reglas; deja solo una de las dos"
        ),
        Fault::GameInDoubt(line) => say!(
            language,
            "'{line}' names a game, but may be a remark; say which game this is with {game}, or in a title such as \
             'Game: Seahaven'",
            "'{line}' nombra un juego, pero puede ser un comentario; indica qué juego es con {game}, o con un título \
             como 'Juego: Seahaven'"
        ),
        Fault::CellsInDoubt(line) => say!(
            language,
            "'{line}' may count all the cells of the game or only some; say how many it has with {cells_setting}",
            "'{line}' puede contar todas las celdas del juego o solo algunas; indica cuántas tiene con {cells_setting}"
        ),
        Fault::OtherRulesThanMoves { board, moves } => say!(
            language,
            "its rules are {}, but those of the moves are {}; say which hold with {game}, {cells_setting} and the like",
            "sus reglas son {}, pero las de los movimientos son {}; indica cuáles valen con {game}, {cells_setting}, etc.",
            board.text(voice),
            moves.text(voice)
        ),
        Fault::UnknownRules(cause) => say!(language, "in its rules, {cause}", "no se entienden sus reglas: {cause}"),
        Fault::Position(cause) => say!(language, "{cause}", "las cartas no forman una posición: {cause}"),
    }
}

fn missing(cards: &[Card], voice: Voice) -> String {
    match cards {
        [_] => say!(voice.language, "{} is missing", "falta {}", voice.all_of(cards)),
        _ => say!(voice.language, "{} are missing", "faltan {}", voice.all_of(cards)),
    }
}

/// The line that says that the cards up to these `ranks` are home.
fn home_advice(ranks: [u8; 4], voice: Voice) -> String {
    say!(
        voice.language,
        "; if that is because of cards that are home, the line for them is 'Foundations: {}'",
        "; si es por las cartas ya subidas, su línea es 'Bases: {}'",
        voice.language.pick(foundations_text(ranks), voice.run(&last_cards_home(ranks)))
    )
}

fn last_cards_home(ranks: [u8; 4]) -> Vec<Card> {
    Suit::ALL.iter().filter_map(|&suit| Card::new(ranks[suit as usize], suit)).collect()
}

fn lines(spots: &[Spot], language: Language) -> String {
    let mut numbers: Vec<_> = spots.iter().map(|spot| spot.line).collect();
    numbers.dedup();
    numbers.truncate(MOST_LINE_NUMBERS);
    say!(language, "line{} {}", "línea{} {}", if numbers.len() == 1 { "" } else { "s" }, language.all_of(&numbers))
}

/// The lines that hold `spots`, with a mark under each spot.
fn quote(error: &ReadError, spots: &[Spot]) -> String {
    let marks = spots.iter().map(|&spot| AnnotationKind::Primary.span(error.bytes(spot)));
    // The renderer keeps a record of each line that it is given.
    let end = spots.iter().map(|&spot| error.bytes(spot).end).max().unwrap_or(0);
    let rest = error.text[end..].chars().take_while(|&it| it != '\n').take(MOST_BYTES_IN_A_LINE);
    let snippet = Snippet::source(&error.text[..end + rest.map(char::len_utf8).sum::<usize>()]).annotations(marks);
    Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)])
}

impl ReadError {
    /// Names every fault, and quotes the lines that they are in.
    pub fn message(&self, voice: Voice) -> String {
        error(self, voice)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Voice::default()))
    }
}

impl std::error::Error for ReadError {}

impl Note {
    /// Says what was assumed.
    pub fn message(&self, voice: Voice) -> String {
        note(self, voice)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Voice::default()))
    }
}

impl MovesError {
    /// Names the first fault, and where it is.
    pub fn message(&self, voice: Voice) -> String {
        super::moves::error(self, voice)
    }
}

impl fmt::Display for MovesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Voice::default()))
    }
}

impl std::error::Error for MovesError {}
