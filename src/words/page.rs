//! The words of the page that plays a game through.

use super::{Language, labels};

/// The words of the table of cards, each with its name in the script.
pub(crate) fn table(language: Language) -> [(&'static str, &'static str); 5] {
    let [_, home] = labels(language);
    [
        ("cell", language.pick("Cell", "Celda")),
        ("home", home),
        ("column", language.pick("Column", "Columna")),
        ("empty", language.pick("empty", "vacía")),
        ("cards", language.pick("The cards", "Las cartas")),
    ]
}

/// The other words, each with its name in the page's template.
pub(crate) fn controls(language: Language) -> [(&'static str, &'static str); 12] {
    [
        ("narration", language.pick("The game, move by move", "La partida, movimiento a movimiento")),
        ("first", language.pick("Go to the start", "Ir al principio")),
        ("back", language.pick("Step back", "Retroceder")),
        ("play", language.pick("Play", "Reproducir")),
        ("pause", language.pick("Pause", "Pausa")),
        ("forward", language.pick("Step forward", "Avanzar")),
        ("last", language.pick("Go to the end", "Ir al final")),
        ("step", language.pick("Move", "Movimiento")),
        ("of", language.pick("of", "de")),
        ("to-losing", language.pick("Show the losing move", "Ver el movimiento perdedor")),
        (
            "keys",
            language.pick(
                "Use the arrow keys and the space bar, or swipe across the cards.",
                "Usa las flechas y la barra espaciadora, o desliza el dedo sobre las cartas.",
            ),
        ),
        ("no-script", language.pick("The cards need JavaScript.", "Las cartas necesitan JavaScript.")),
    ]
}
