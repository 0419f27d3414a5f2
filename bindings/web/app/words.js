// The page's own words. What is said about a game comes from the engine.

const ENGLISH = {
  column: "Column",
  cell: "Cell",
  home: "Home",
  empty: "empty",
  cards: "The cards",
  coach: "The coach",
  newGame: "New game",
  otherLanguage: "Español",
  undo: "Undo",
  redo: "Redo",
  hint: "Hint",
  solution: "Solution",
  review: "Review",
  playHint: "Play this move",
  rescue: "Back to the last winnable position",
  finish: "Send the rest home",
  warn: "Say whether it can still be won",
  stop: "Stop",
  close: "Close",
  move: "Move",
  thinking: "Thinking…",
  positions: "positions",
  stopped: "The search was stopped, so the answer is unknown.",
  noPlace: "That card has nowhere to go.",
  stuck: "The grey cards can never move.",
  howToPlay:
    "Drag a card, or tap it and then its new place. A second tap finds a place for it. " +
    "With a keyboard, type where from and where to, as in 3a, 72 or bh; u and r undo and redo, and ? gives a hint.",
  damagedLink: "This link cannot be opened as it is.",
  rules: "Rules",
  game: "Game",
  cellCount: "Free cells",
  usual: "As usual",
  autoplay: "Cards go home",
  forAny: "By hand",
  forFreecellPro: "By themselves",
  forWindows: "As in Windows",
  forKpat: "As in KPat",
  forAisleriot: "As in Aisleriot",
  bakersGame: "Baker's Game",
  relaxedFreecell: "Relaxed FreeCell",
  byLevel: "A deal that can be won",
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  hardest: "Hardest",
  byNumber: "Deal number",
  play: "Play",
  ownBoard: "Your own board",
  paste: "Paste it here, with a column on each line",
  playPasted: "Play the pasted board",
  copy: "Copy it by tapping cards",
  copyTitle: "Copy a board",
  copyHelp: "Tap the cards of each column, from the buried one to the free one. Tap a column or a cell to go on there. Cards that are left over count as home.",
  deck: "The deck",
  erase: "Remove the last card",
  ranks: ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"],
  suits: ["of clubs", "of spades", "of diamonds", "of hearts"],
};

/** @type {typeof ENGLISH} */
const SPANISH = {
  column: "Columna",
  cell: "Celda",
  home: "Bases",
  empty: "vacía",
  cards: "Las cartas",
  coach: "Los consejos",
  newGame: "Nueva partida",
  otherLanguage: "English",
  undo: "Deshacer",
  redo: "Rehacer",
  hint: "Pista",
  solution: "Solución",
  review: "Repaso",
  playHint: "Hacer este movimiento",
  rescue: "Volver a donde aún se podía ganar",
  finish: "Subir el resto",
  warn: "Avisar de si todavía se puede ganar",
  stop: "Parar",
  close: "Cerrar",
  move: "Movimiento",
  thinking: "Pensando…",
  positions: "posiciones",
  stopped: "La búsqueda se ha parado, así que no se sabe la respuesta.",
  noPlace: "Esa carta no tiene adónde ir.",
  stuck: "Las cartas grises no se podrán mover nunca.",
  howToPlay:
    "Arrastra una carta, o tócala y toca luego su destino. Con un segundo toque se coloca sola. " +
    "Con el teclado, escribe el origen y el destino, como 3a, 72 o bh; u deshace, r rehace y ? da una pista.",
  damagedLink: "Este enlace no se puede abrir tal como está.",
  rules: "Reglas",
  game: "Juego",
  cellCount: "Celdas libres",
  usual: "Las de siempre",
  autoplay: "Las cartas suben",
  forAny: "A mano",
  forFreecellPro: "Solas",
  forWindows: "Como en Windows",
  forKpat: "Como en KPat",
  forAisleriot: "Como en Aisleriot",
  bakersGame: "Baker",
  relaxedFreecell: "FreeCell relajado",
  byLevel: "Un reparto que se puede ganar",
  easy: "Fácil",
  medium: "Normal",
  hard: "Difícil",
  hardest: "Experto",
  byNumber: "Número de reparto",
  play: "Jugar",
  ownBoard: "Tu propio tablero",
  paste: "Pégalo aquí, con una columna en cada línea",
  playPasted: "Jugar el tablero pegado",
  copy: "Copiarlo tocando las cartas",
  copyTitle: "Copiar un tablero",
  copyHelp: "Toca las cartas de cada columna, de la más tapada a la libre. Toca una columna o una celda para seguir en ella. Las cartas que sobren se dan por subidas.",
  deck: "La baraja",
  erase: "Quitar la última carta",
  ranks: ["as", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez", "jota", "dama", "rey"],
  suits: ["de tréboles", "de picas", "de diamantes", "de corazones"],
};

/** @typedef {typeof ENGLISH & {lang: "en" | "es", names: string[]}} Words */

/**
 * @param {readonly string[]} locales The first that the page speaks wins.
 * @returns {Words}
 */
export function wordsFor(locales) {
  const lang = locales.find((locale) => /^e[ns]\b/i.test(locale))?.toLowerCase().startsWith("es") ? "es" : "en";
  const words = lang === "es" ? SPANISH : ENGLISH;
  return { ...words, lang, names: words.ranks.flatMap((rank) => words.suits.map((suit) => `${rank} ${suit}`)) };
}

/**
 * Fills in each element that names a word for its text or its label.
 * @param {Words} words
 */
export function translatePage(words) {
  const texts = new Map(Object.entries(words));
  document.documentElement.lang = words.lang;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = String(texts.get(element.getAttribute("data-text") ?? ""));
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = String(texts.get(element.getAttribute("data-label") ?? ""));
}
