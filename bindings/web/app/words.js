// The page's own words. What is said about a game, and the names of cards, games and rules, come from the engine.
import { names } from "./engine.js";

/** @typedef {(text: string) => string} OfText */
/** @typedef {(count: number) => string} OfCount */
/** @typedef {(named: string, count: number) => string} OfCards The cards are named only if they are few. */

const ENGLISH = {
  // Everywhere
  back: "Back",
  close: "Close",
  more: "More",
  undo: "Undo",
  otherLanguage: "Español",
  thinking: "Thinking…",
  /** @type {OfText} */
  positions: (count) => `${count} positions`,
  stop: "Stop",
  stopped: "The search was stopped, so the answer is unknown.",
  copied: "Copied",
  copyByHand: "Copy this:",
  canWin: "The game can still be won.",
  cannotWin: "The game cannot be won from here.",
  unknown: "Not known",
  won: "The game is won.",
  stuck: "The grey cards can never move.",

  // The first screen, and a damaged link
  tagline: "A solver that proves what it says.",
  solveMine: "Solve my game",
  solveDetail: "Stuck? Copy your cards, and get the moves that win.",
  play: "Play",
  playDetail: "A deal that can be won, with hints.",
  /** @type {OfCards} */
  playOn: (name, moves) => `Go on with your game: ${name}${moves > 0 ? `, move ${moves}` : ""}.`,
  damagedLink: "This link cannot be opened",
  askAgain: "Ask for the whole link again.",
  toStart: "Go to the first screen",

  // Rules
  rules: "Rules",
  wherePlayed: "Where do you play it?",
  whereHelp: "That decides which cards go home by themselves, and how many can move at once.",
  programs: {
    any: "Any other app, or real cards",
    windows: "FreeCell of Windows 95 to XP",
    "freecell-pro": "FreeCell Pro",
    kpat: "KPat (KDE)",
    aisleriot: "Aisleriot (GNOME)",
    pysol: "PySolFC",
  },
  autoplay: "Autoplay",
  autoplays: { "freecell-pro": "safe cards", any: "off", windows: "as in Windows", kpat: "as in KPat", aisleriot: "as in Aisleriot", pysol: "off, as in PySolFC" },
  game: "Game",
  cells: "Free cells",
  usual: "As usual",
  moreRules: "More rules",
  columns: "Columns",
  build: "Runs build in",
  fill: "Empty columns",
  runs: "Long runs",
  count: "A move takes",
  counts: { moves: "a card or a run", cards: "one card only" },

  // Solve my game
  copyCards: "Copy the cards",
  copyOther: "Copy another game",
  /** @type {OfCount} */
  goOn: (cards) => `Go on with my copy (${cards} of 52 cards)`,
  fromStart: "Or solve it from its start, by its number",
  numberHelp: "That works for Microsoft's numbers, and as kpat:617 or pysol:617. Most other apps have their own.",
  solve: "Solve",
  paste: "Or paste it as text",
  layouts: "The lines",
  anyLayout: "Work out what the lines are",
  columnsLayout: "Each line is a column",
  rowsLayout: "Each line is a row",
  readPasted: "Read it",

  // The editor
  yourGame: "Your game",
  deck: "The deck",
  gap: "a gap",
  remove: "Remove",
  insert: "Insert",
  shiftLeft: "← Shift",
  shiftRight: "Shift →",
  nextColumn: "Next column",
  nextCell: "Next cell",
  nextHome: "Home cards",
  clear: "Start the copy again",
  playDraft: "Play it here",
  /** @type {(left: number, home: number) => string} */
  countOfCards: (left, home) => `${left} left${home > 0 ? `, ${home} home` : ""}`,
  /** @type {OfText} */
  tapFirst: (column) => `Column ${column}: tap its cards in the deck, from the top down. If it is empty, go on.`,
  /** @type {OfText} */
  tapNext: (column) => `Tap the next card of column ${column}, or go on to the next column.`,
  /** @type {OfText} */
  tapCell: (cell) => `Tap the card in cell ${cell}, if it has one.`,
  /** @type {OfText} */
  tapReplace: (card) => `Tap the card that belongs in place of ${card}.`,
  /** @type {OfText} */
  tapInsert: (card) => `Tap the card that is missing just above ${card}.`,
  tapGap: "Tap the card that belongs in this gap.",
  tapHome: "Tap the highest card at home of each suit.",
  cellsAreFull: "That was the last cell. Tap another place to go on.",
  whole: "All cards are in place. Compare them with your game, then tap Solve.",
  /** @type {OfText} */
  whichSuit: (rank) => `${rank} of which suit? Type C, D, H or S.`,
  /** For clubs, spades, diamonds and hearts. */
  suitKeys: [["c"], ["s"], ["d"], ["h"]],
  /** @type {OfText} */
  leftGap: (card) => `${card} was in use, so it left a gap. Tap the “?” to fill it, or undo.`,
  /** @type {OfText} */
  notHome: (card) => `That card cannot be home while ${card} is on the table.`,
  hasGaps: "A gap is still open. Tap the “?”, then fill it or remove it.",
  /** @type {OfCards} */
  missing: (named, count) => (named ? `Still missing: ${named}.` : `${count} cards are still missing.`),
  mayBeHome: "Are they home?",
  lookAgain: "Look at the cells and at home too.",
  /** @type {OfText} */
  backInDeck: (cards) => `Back in the deck: ${cards}.`,
  displaced: "This position has taken the place of your copy. The undo arrow brings that back.",
  /** @type {OfCards} */
  restHome: (named, count) => (named ? `${named} ${count > 1 ? "are" : "is"} home` : `The other ${count} are home`),
  editorKeys: "On a keyboard, type cards such as 7h or 10s. Enter goes to the next column, the arrows move, Backspace removes, + inserts and Ctrl+Z undoes.",

  // The solution
  solution: "Solution",
  explanation: "Why these moves",
  copyMoves: "Copy",
  previous: "Previous",
  next: "Next move",
  done: "Won",
  editHere: "Edit this position",
  tryAgain: "Try again",
  /** @type {OfCount} */
  winsIn: (moves) => `It can be won in ${moves} ${moves > 1 ? "moves" : "move"}.`,
  skipFlown: "If a card has gone home by itself, skip its move.",
  lostAdvice: "Check that the cards are those of your game. If they are, undo a few moves there, and edit the position to match.",
  /** @type {OfText} */
  inColumn: (column) => `column ${column}`,
  inCell: "free cell",
  atHome: "home",
  /** @type {OfText} */
  onto: (card) => `, on ${card}`,
  intoEmpty: " (empty)",
  /** @type {OfCards} */
  thenFlown: (named, count) => `Then ${named || `${count} cards`} ${count > 1 ? "go home by themselves" : "goes home by itself"}`,

  // Playing
  coach: "The coach",
  newGame: "New game",
  briefNewGame: "New game",
  redo: "Redo",
  hint: "Hint",
  review: "Review",
  restart: "Restart this game",
  copyLink: "Copy link",
  playHint: "Play this move",
  rescue: "Go back to a win",
  finish: "Send the rest home",
  warn: "Say whether it can still be won",
  victory: "You won!",
  nextDeal: "Next deal",
  /** @type {OfCount} */
  wonIn: (moves) => `${moves} ${moves === 1 ? "move" : "moves"}`,
  /** @type {OfCount} */
  moveNumber: (moves) => `Move ${moves}`,
  /** @type {OfText} */
  goesHome: (card) => `Automatic: ${card} goes home`,
  /** @type {OfCards} */
  wentHome: (last, count) => `Automatic: ${count > last.split(" ").length ? `${count} cards` : last} went home`,
  /** @type {OfText} */
  pressEnter: (typed) => `${typed}… Enter plays it`,
  howToPlay: "Drag a card, or tap it and then its new place.",
  playKeys: "On a keyboard, type where from and where to, as in 3a, 72 or bh. Ctrl+Z undoes, Ctrl+Y redoes, ? gives a hint and N plays it.",
  byLevel: "A deal that can be won",
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  hardest: "Hardest",
  byNumber: "Deal number",
  ownBoard: "Copy or paste my own board",
};

/** @type {typeof ENGLISH} */
const SPANISH = {
  back: "Atrás",
  close: "Cerrar",
  more: "Más",
  undo: "Deshacer",
  otherLanguage: "English",
  thinking: "Pensando…",
  positions: (count) => `${count} posiciones`,
  stop: "Parar",
  stopped: "La búsqueda se ha parado, así que no se sabe la respuesta.",
  copied: "Copiado",
  copyByHand: "Copia esto:",
  canWin: "Todavía se puede ganar.",
  cannotWin: "Desde aquí no se puede ganar.",
  unknown: "No se sabe",
  won: "Partida ganada.",
  stuck: "Las cartas grises no se podrán mover nunca.",

  tagline: "Resuelve partidas, y demuestra lo que dice.",
  solveMine: "Resolver mi partida",
  solveDetail: "¿No ves salida? Copia tus cartas y verás cómo ganar.",
  play: "Jugar",
  playDetail: "Un reparto que se puede ganar, con pistas.",
  playOn: (name, moves) => `Sigue con tu partida: ${name}${moves > 0 ? `, movimiento ${moves}` : ""}.`,
  damagedLink: "Este enlace no se puede abrir",
  askAgain: "Pide otra vez el enlace entero.",
  toStart: "Ir a la pantalla de inicio",

  rules: "Reglas",
  wherePlayed: "¿Dónde la juegas?",
  whereHelp: "De eso depende qué cartas suben solas y cuántas se mueven a la vez.",
  programs: {
    any: "Otra app, o cartas de verdad",
    windows: "Carta Blanca de Windows 95 a XP",
    "freecell-pro": "FreeCell Pro",
    kpat: "KPat (KDE)",
    aisleriot: "Aisleriot (GNOME)",
    pysol: "PySolFC",
  },
  autoplay: "Subida automática",
  autoplays: { "freecell-pro": "las cartas seguras", any: "no", windows: "como en Windows", kpat: "como en KPat", aisleriot: "como en Aisleriot", pysol: "no, como en PySolFC" },
  game: "Juego",
  cells: "Celdas libres",
  usual: "Como siempre",
  moreRules: "Más reglas",
  columns: "Columnas",
  build: "Secuencias",
  fill: "Columnas vacías",
  runs: "Secuencias largas",
  count: "Un movimiento lleva",
  counts: { moves: "carta o secuencia", cards: "una sola carta" },

  copyCards: "Copiar las cartas",
  copyOther: "Copiar otra partida",
  goOn: (cards) => `Seguir con mi copia (${cards} de 52 cartas)`,
  fromStart: "O resuélvela desde el principio, por su número",
  numberHelp: "Vale con los números de Microsoft, y como kpat:617 o pysol:617. Casi todas las demás aplicaciones tienen los suyos.",
  solve: "Resolver",
  paste: "O pégala como texto",
  layouts: "Las líneas",
  anyLayout: "Deducir qué son las líneas",
  columnsLayout: "Cada línea es una columna",
  rowsLayout: "Cada línea es una fila",
  readPasted: "Leerla",

  yourGame: "Tu partida",
  deck: "La baraja",
  gap: "un hueco",
  remove: "Quitar",
  insert: "Insertar",
  shiftLeft: "← Correr",
  shiftRight: "Correr →",
  nextColumn: "Otra columna",
  nextCell: "Otra celda",
  nextHome: "Las bases",
  clear: "Empezar la copia de nuevo",
  playDraft: "Jugarla aquí",
  countOfCards: (left, home) => `${left === 1 ? "Queda" : "Quedan"} ${left}${home > 0 ? `; ${home} en las bases` : ""}`,
  tapFirst: (column) => `Columna ${column}: toca sus cartas, de arriba abajo. Si está vacía, pasa a otra.`,
  tapNext: (column) => `Toca la siguiente carta de la columna ${column}, o pasa a otra columna.`,
  tapCell: (cell) => `Toca la carta de la celda ${cell}, si tiene alguna.`,
  tapReplace: (card) => `Toca la carta que va en lugar de ${card}.`,
  tapInsert: (card) => `Toca la carta que falta justo antes de ${card}.`,
  tapGap: "Toca la carta que va en este hueco.",
  tapHome: "Toca la carta más alta de cada base.",
  cellsAreFull: "Era la última celda. Toca otro sitio para seguir.",
  whole: "Ya están todas. Compáralas con tu partida y toca Resolver.",
  whichSuit: (rank) => `¿${rank} de qué palo? Escribe T, D, C o P.`,
  suitKeys: [["t"], ["p", "s"], ["d"], ["c", "h"]],
  leftGap: (card) => `${card} ya estaba puesta y ha dejado un hueco. Toca el «?» para llenarlo, o deshaz.`,
  notHome: (card) => `Esa carta no puede estar en su base mientras ${card} siga en la mesa.`,
  hasGaps: "Queda un hueco. Toca el «?» y llénalo o quítalo.",
  missing: (named, count) => (named ? `${count > 1 ? "Faltan" : "Falta"} ${named}.` : `Faltan ${count} cartas.`),
  mayBeHome: "¿Están en las bases?",
  lookAgain: "Mira también las celdas y las bases.",
  backInDeck: (cards) => `De vuelta en la baraja: ${cards}.`,
  displaced: "Esta posición ocupa el lugar de tu copia. La flecha de deshacer la recupera.",
  restHome: (named, count) => (named ? `${named} ya ${count > 1 ? "subieron" : "subió"}` : `Las otras ${count} ya subieron`),
  editorKeys: "Con el teclado, escribe cartas como 7c o 10p (t tréboles, d diamantes, c corazones, p picas). Intro pasa a otra columna, las flechas mueven, Retroceso quita, + inserta y Ctrl+Z deshace.",

  solution: "Solución",
  explanation: "El porqué de cada jugada",
  copyMoves: "Copiar",
  previous: "Anterior",
  next: "Siguiente",
  done: "Ganada",
  editHere: "Editar esta posición",
  tryAgain: "Volver a intentarlo",
  winsIn: (moves) => `Se gana en ${moves} ${moves > 1 ? "movimientos" : "movimiento"}.`,
  skipFlown: "Si una carta ya ha subido sola, sáltate su movimiento.",
  lostAdvice: "Comprueba que las cartas son las de tu partida. Si lo son, deshaz allí algunos movimientos y edita la posición para que coincida.",
  inColumn: (column) => `col. ${column}`,
  inCell: "celda",
  atHome: "base",
  onto: (card) => `, sobre ${card}`,
  intoEmpty: " (vacía)",
  thenFlown: (named, count) => `Luego ${count > 1 ? "suben solas" : "sube sola"} ${named || `${count} cartas`}`,

  coach: "Los consejos",
  newGame: "Nueva partida",
  briefNewGame: "Nueva",
  redo: "Rehacer",
  hint: "Pista",
  review: "Repaso",
  restart: "Reiniciar esta partida",
  copyLink: "Copiar el enlace",
  playHint: "Hacer esta jugada",
  rescue: "Volver a poder ganar",
  finish: "Subir el resto",
  warn: "Avisar de si todavía se puede ganar",
  victory: "¡Has ganado!",
  nextDeal: "Siguiente reparto",
  wonIn: (moves) => `${moves} ${moves === 1 ? "movimiento" : "movimientos"}`,
  moveNumber: (moves) => `Movimiento ${moves}`,
  goesHome: (card) => `Automático: sube ${card}`,
  wentHome: (last, count) => `Automático: ${count > 1 ? "han" : "ha"} subido ${count > last.split(" ").length ? `${count} cartas` : last}`,
  pressEnter: (typed) => `${typed}… Intro lo juega`,
  howToPlay: "Arrastra una carta, o tócala y toca luego su destino.",
  playKeys: "Con el teclado, escribe el origen y el destino, como 3a, 72 o bh. Ctrl+Z deshace, Ctrl+Y rehace, ? da una pista y N la juega.",
  byLevel: "Un reparto que se puede ganar",
  easy: "Fácil",
  medium: "Normal",
  hard: "Difícil",
  hardest: "Experto",
  byNumber: "Número de reparto",
  ownBoard: "Copiar o pegar mi propio tablero",
};

/** @typedef {typeof ENGLISH & ReturnType<typeof names>["table"] & {lang: "en" | "es"}} Words */

/**
 * @param {readonly string[]} locales The first that the page speaks wins.
 * @returns {Words}
 */
export function wordsFor(locales) {
  const lang = locales.find((locale) => /^e[ns]\b/i.test(locale))?.toLowerCase().startsWith("es") ? "es" : "en";
  return { ...(lang === "es" ? SPANISH : ENGLISH), ...names(lang).table, lang };
}

/**
 * Fills in each element that names a word for its text or its label.
 * @param {Words} words
 */
export function translatePage(words) {
  const texts = new Map(Object.entries(words));
  document.documentElement.lang = words.lang;
  for (const each of document.querySelectorAll("[data-text]")) each.textContent = String(texts.get(each.getAttribute("data-text") ?? ""));
  for (const each of document.querySelectorAll("[data-label]")) each.ariaLabel = String(texts.get(each.getAttribute("data-label") ?? ""));
}
