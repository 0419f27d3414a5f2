// The address holds the game after its #, which a browser sends to no server.

/** @returns {import("./engine.js").Setup} */
export function setupInAddress() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/**
 * A new game gets an entry in the browser's history, so that the old one is a step back.
 * @param {import("./engine.js").Setup} setup
 * @param {{isNewGame: boolean}} change
 */
export function keepInAddress({ moves, ...start }, { isNewGame }) {
  // The moves come last, so that a link that is cut short still has its deal and its rules.
  const address = `#${new URLSearchParams(moves ? { ...start, moves } : start)}`;
  if (isNewGame) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}
