//! What a line at the prompt asks for. The words of both languages are always understood.

use crate::language::pick;
use freecell::Rules;

pub(super) enum Command<'a> {
    /// An empty line, or a comment.
    Nothing,
    Moves(&'a str),
    Undo(&'a str),
    Redo(&'a str),
    Hint,
    Next,
    Why(&'a str),
    Review,
    Explain,
    List,
    Restart,
    /// With what is wanted, if that is said.
    New(&'a str),
    Finish,
    Show,
    Warning(bool),
    Help,
    Quit,
}

impl Command<'_> {
    pub(super) fn of(line: &str) -> Command<'_> {
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        match (&*word.to_lowercase(), &*rest.to_lowercase()) {
            _ if line.is_empty() || line.starts_with('#') => Command::Nothing,
            ("undo" | "u" | "deshacer", _) => Command::Undo(rest),
            ("redo" | "rehacer", _) => Command::Redo(rest),
            ("hint" | "pista", "") => Command::Hint,
            ("next" | "n" | "siguiente", "") => Command::Next,
            ("why" | "porque" | "porqué", _) => Command::Why(without_words(rest, &["not"])),
            ("por" | "¿por", _) => Command::Why(without_words(rest, &["qué", "que", "no"])),
            ("review" | "repaso", "") => Command::Review,
            ("explain" | "explicar" | "explica", "") => Command::Explain,
            ("moves" | "movimientos" | "jugadas", "") => Command::List,
            ("restart" | "reiniciar", "") => Command::Restart,
            ("new" | "nueva" | "nuevo", "game" | "deal" | "partida" | "reparto") => Command::New(""),
            ("new" | "nueva" | "nuevo", _) => Command::New(rest),
            ("finish" | "terminar", "") => Command::Finish,
            ("show" | "board" | "tablero", "") => Command::Show,
            ("warning" | "aviso", "on" | "sí" | "si") => Command::Warning(true),
            ("warning" | "aviso", "off" | "no") => Command::Warning(false),
            ("help" | "?" | "ayuda", _) => Command::Help,
            ("quit" | "q" | "exit" | "salir", "") => Command::Quit,
            _ => Command::Moves(line),
        }
    }
}

/// The move in a question such as "why not 3a?".
fn without_words<'a>(text: &'a str, fillers: &[&str]) -> &'a str {
    let skip = |text: &'a str, filler: &&str| match text.split_once(' ') {
        Some((word, rest)) if word.to_lowercase() == *filler => rest.trim_start(),
        _ => text,
    };
    fillers.iter().fold(text, skip).trim_end_matches('?')
}

pub(super) fn invitation(rules: Rules) -> String {
    let example = if rules.cells() > 0 { "3a" } else { "72" };
    pick(
        format!("Type a move such as {example}, or `help`.\n"),
        format!("Escribe un movimiento como {example}, o `ayuda`.\n"),
    )
}

pub(super) fn help(rules: Rules) -> String {
    let moves = if rules.cells() > 0 {
        pick(
            "\
3a, 72, bh          Move from a column or cell to a column, a cell or home (h)
72v1                Move only so many cards of a run to an empty column
6S to cell          Or name the card: 2H home, QD on KS, KC to empty column
",
            "\
3a, 72, bh                 Mueve de una columna o celda a una columna, una celda o la base (h)
72v1                       Mueve solo ese número de cartas a una columna vacía
6♠ a celda                 O nombra la carta: 2P a la base, QD sobre KP, KT a columna vacía
",
        )
    } else {
        pick(
            "\
72, 3h              Move from a column to another, or home (h)
QD on KS, 2H home   Or name the card
",
            "\
72, 3h                     Mueve de una columna a otra, o a la base (h)
Q♦ sobre K♠, 2♠ a la base  O nombra la carta
",
        )
    };
    let wide_table = pick(
        "10-3, 10-h          A column above 9 takes a hyphen\n",
        "10-3, 10-h                 Una columna mayor que 9 lleva guion\n",
    );
    [moves, if rules.columns() > 9 { wide_table } else { "" }, other_commands()].concat()
}

fn other_commands() -> &'static str {
    pick(
        "\
undo [N], redo [N]  Take moves back, or play them again
hint                The next move and what it gains, or how far to go back
next                Play that move
why MOVE            What another move would cost
review              Where the game was lost, or where moves were wasted
explain             The plans of a win from here, or those of your game once it is over
moves               The moves so far, and those that are possible now
restart, new [N]    Go back to the start, or choose another game
finish              Send the rest home, once nothing else is left to do
warning on|off      Say, or do not say, whether the game can still be won
show                Draw the board again
quit                Leave, with the command that goes on from here
",
        "\
deshacer [N], rehacer [N]  Retira movimientos, o vuelve a hacerlos
pista                      El próximo movimiento y lo que gana, o cuánto hay que retroceder
siguiente                  Hace ese movimiento
por qué MOVIMIENTO         Lo que costaría otro movimiento
repaso                     Dónde se perdió la partida, o qué movimientos sobraron
explicar                   Los planes para ganar desde aquí, o los de tu partida si ha terminado
movimientos                Los que llevas, y los que puedes hacer ahora
reiniciar, nueva [N]       Vuelve al principio, o elige otra partida
terminar                   Sube el resto, cuando ya no queda otra cosa que hacer
aviso sí|no                Avisa, o no, de si la partida todavía se puede ganar
tablero                    Vuelve a dibujar el tablero
salir                      Sale, y da la orden para seguir desde aquí
",
    )
}
