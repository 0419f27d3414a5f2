// Draws cards as SVG, so that they look the same whatever fonts there are. A card is 4 * (rank - 1) + suit.

/** Clubs, spades, diamonds and hearts, each about 20 units across and centred on the origin. */
const SUIT_PATHS = [
  "M-2.6-2A4.7 4.7 0 1 1 2.6-2A4.7 4.7 0 1 1 1 4Q1.4 8 4 10H-4Q-1.4 8-1 4A4.7 4.7 0 1 1-2.6-2Z",
  "M0-10C3-5 9-2 9 2.5C9 7 3 8 1 4.5Q1.4 8 4 10H-4Q-1.4 8-1 4.5C-3 8-9 7-9 2.5C-9-2-3-5 0-10Z",
  "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  "M0 10C-3 5-9.5 1-9.5-4.5C-9.5-10-2-11.5 0-5.5C2-11.5 9.5-10 9.5-4.5C9.5 1 3 5 0 10Z",
];
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

/** From the ace to the ten: the heights, from -1 to 1, of the pairs of pips and of the pips between them. */
const PIPS = [
  [[], [0]],
  [[], [-1, 1]],
  [[], [-1, 0, 1]],
  [[-1, 1], []],
  [[-1, 1], [0]],
  [[-1, 0, 1], []],
  [[-1, 0, 1], [-0.5]],
  [[-1, 0, 1], [-0.5, 0.5]],
  [[-1, -0.33, 0.33, 1], [0]],
  [[-1, -0.33, 0.33, 1], [-0.67, 0.67]],
];

/** What the jack, the queen and the king wear on their heads and around their faces. */
const COURT = [
  '<path d="M39 60q-3-13 11-14q13 0 13 9l-2 3z"/><path d="M58 48q6-9 13-6q-4 7-12 9z" fill="#d9a521"/>',
  '<path d="M41 56q-6 12-5 20h6zM59 56q6 12 5 20h-6z" fill="#8a4b1f"/>' +
    '<path d="M40 58l-2-11 7 5 5-9 5 9 7-5-2 11z" fill="#d9a521"/>',
  '<path d="M41 65q9 7 18 0q-1 14-9 16q-8-2-9-16z" fill="#b9bcc4"/>' +
    '<path d="M39 58V44l5.5 6 5.5-8 5.5 8 5.5-6v14z" fill="#d9a521"/>',
];

/**
 * @param {number} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale Below zero for a pip that is upside down.
 * @returns {string}
 */
function pip(suit, x, y, scale) {
  return `<path d="${SUIT_PATHS[suit]}" transform="translate(${x} ${y}) scale(${scale})"/>`;
}

/**
 * @param {number} rank From 0 for the ace.
 * @param {number} suit
 * @returns {string}
 */
function picture(rank, suit) {
  if (rank >= PIPS.length) {
    const half = `<path d="M24 86q2-11 17-13h18q15 2 17 13z"/><path d="M41 73l9 13 9-13z" fill="#2f5fa8"/>
      <ellipse cx="50" cy="64" rx="9" ry="10.5" fill="#f6d9b8"/>${COURT[rank - PIPS.length]}
      <path d="M45 62h2.5v2H45zM52.5 62H55v2h-2.5z" fill="#222"/>${pip(suit, 24, 50, 0.6)}`;
    return `<rect x="14" y="39" width="72" height="94" rx="4" fill="#fbf1d5" stroke="currentColor"/>
      ${half}<g transform="rotate(180 50 86)">${half}</g><path d="M24 85h52v2H24z" fill="#d9a521"/>`;
  }
  const [pairs, singles] = PIPS[rank];
  /** @type {(x: number, height: number) => string} */
  const at = (x, height) => pip(suit, x, 85 + 35 * height, rank === 0 ? 2.7 : height > 0 ? -1.05 : 1.05);
  return pairs.map((height) => at(26, height) + at(74, height)).join("") + singles.map((height) => at(50, height)).join("");
}

/**
 * The rank and the suit stand side by side along the top, which is all that shows of a covered card.
 * @param {number} card
 * @returns {string}
 */
export function cardFace(card) {
  const [rank, suit] = [Math.floor(card / 4), card % 4];
  const index = `<text x="7" y="29" font-size="31" letter-spacing="-2">${RANKS[rank]}</text>${pip(suit, 80, 18, 1.2)}`;
  return `<svg viewBox="0 0 100 140">${index}${picture(rank, suit)}</svg>`;
}

/**
 * @param {number} suit
 * @returns {string}
 */
export function suitSign(suit) {
  return `<svg viewBox="-11 -11 22 22">${pip(suit, 0, 0, 1)}</svg>`;
}
