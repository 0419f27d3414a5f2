// A solution as a list to follow in another window. The table shows the position before the move that is marked.
import { Table, byId } from "../../../src/report/page/table.js";
import { pilesAfter } from "./engine.js";
import { cardsText, coloured, copy, element, onClicks, write } from "./prose.js";
import { search } from "./searching.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./engine.js").Step} Step */
/** @typedef {{before: number[][], step: Step, flown: number[]}} Turn A move of the player's, and the cards that then go home by themselves. */

/** Of more cards that go home by themselves, only the number is given. */
const MOST_FLOWN_NAMED = 6;

export class Solution {
  /** @type {Turn[]} */
  #turns = [];
  /** The piles after the last of them. @type {number[][]} */
  #end;
  /** How many have been followed. */
  #place = 0;
  /** All moves as text. */
  #listing = "";

  /**
   * @param {import("./app.js").App} app
   * @param {import("./engine.js").View} view
   */
  constructor(app, view) {
    this.app = app;
    this.view = view;
    this.#end = view.piles;
    this.table = new Table(byId("solution-table"), view.shape, app.words);
    // These have no transition, so the arrow can be measured while the cards still travel.
    this.ends = [0, 1].map(() => this.table.element.appendChild(element("div", { className: "anchor" })));
    this.resizing = new ResizeObserver(() => this.#drawArrow());
    this.resizing.observe(this.table.element);
    byId("solution-subtitle").textContent = [view.setup.moves.length === 0 && "deal" in view.setup.start && view.name, view.rulesText].filter(Boolean).join(" · ");
    document.title = `${app.words.solution} · FreeCell`;
    const known = recall("solution");
    this.#place = known?.link === view.link ? known.place : 0;
    remember("solution", { link: view.link, place: this.#place });
    this.#solve();
  }

  /** @param {import("./app.js").App} app */
  static listen(app) {
    /** @type {(action: (solution: Solution) => unknown) => () => unknown} */
    const inSolution = (action) => () => app.current instanceof Solution && action(app.current);
    const edit = inSolution((solution) => app.edit(solution.view.setup.rules, solution.table.piles));
    onClicks({
      previous: inSolution((solution) => solution.#goTo(solution.#place - 1)),
      next: inSolution((solution) => solution.#goTo(solution.#place + 1)),
      "copy-moves": inSolution((solution) => copy(solution.#listing, app.words)),
      "try-again": inSolution((solution) => solution.#solve()),
      "open-solution-menu": () => app.navigation.openDialog("solution-menu"),
      "edit-here": edit,
      "edit-lost": edit,
      explain: inSolution((solution) => app.read("explanation", solution.view.setup)),
    });
  }

  close() {
    this.resizing.disconnect();
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it had a meaning.
   */
  onKey(key) {
    const [back, on] = [this.#place - 1, this.#place + 1];
    const place = { arrowleft: back, arrowup: back, arrowright: on, arrowdown: on, " ": on, n: on, home: 0, end: Infinity }[key];
    if (place !== undefined && this.#turns.length > 0) this.#goTo(place);
    return place !== undefined;
  }

  async #solve() {
    const { words } = this.app;
    this.#showAnswer([], []);
    const answer = await search(this.app, "solving", "solution", this.view.setup);
    if (answer === undefined) return;
    if (!answer?.wins) {
      const paragraphs = answer?.text.split("\n") ?? [words.stopped];
      const isLost = answer?.wins === false;
      this.#showAnswer(isLost ? [words.cannotWin, ...paragraphs, answer.stuck.length > 0 ? words.stuck : "", words.lostAdvice] : paragraphs, answer?.stuck ?? []);
      byId("outcome").dataset.wins = String(answer?.wins);
      byId("try-again").hidden = answer !== null;
      return;
    }
    this.#listing = answer.listing;
    for (const step of answer.steps) {
      if (step.isAutomatic) this.#turns.at(-1)?.flown.push(...step.cards);
      else this.#turns.push({ before: this.#end, step, flown: [] });
      this.#end = pilesAfter(this.#end, step);
    }
    const isByHand = !answer.steps.some((step) => step.isAutomatic) && this.#turns.length > 0;
    this.#showAnswer([this.#turns.length > 0 ? words.winsIn(this.#turns.length) : words.won, isByHand ? words.skipFlown : ""], []);
    byId("outcome").dataset.wins = "true";
    if (this.#turns.length > 0) this.#goTo(this.#place);
  }

  /**
   * @param {string[]} paragraphs
   * @param {number[]} stuck
   */
  #showAnswer(paragraphs, stuck) {
    const positions = [this.view.piles, ...this.#turns.map((turn) => turn.before)];
    this.table.makeRoom(Math.max(...positions.flatMap((piles) => piles.slice(0, this.view.shape.columns).map((cards) => cards.length))));
    if (this.#turns.length === 0) this.table.show(this.view.piles);
    this.table.mark([{ mark: "stuck", cards: stuck }]);
    write("outcome", paragraphs);
    byId("moves").replaceChildren(...this.#turns.map((turn, index) => this.#item(turn, index)));
    for (const id of ["stepper", "copy-moves", "explain"]) byId(id).hidden = this.#turns.length === 0;
    byId("try-again").hidden = true;
    byId("edit-lost").hidden = this.#turns.length > 0 || paragraphs.length === 0;
    this.#drawArrow();
  }

  /**
   * @param {Turn} turn
   * @param {number} index
   * @returns {HTMLElement}
   */
  #item({ before, step: { cards, from, to }, flown }, index) {
    const { words } = this.app;
    const { columns } = this.view.shape;
    /** @type {(pile: number) => string} */
    const nameOf = (pile) => (pile < columns ? words.inColumn(this.table.nameOf(pile)) : pile < this.table.firstHome ? words.inCell : words.atHome);
    const parent = to < columns ? before[to].slice(-1) : [];
    const landing = to >= columns ? "" : parent.length > 0 ? words.onto(cardsText(parent)) : words.intoEmpty;
    const moved = cards.length > 2 ? `${cardsText([cards[0]])}…${cardsText(cards.slice(-1))}` : cardsText(cards);
    const button = element("button", { onclick: () => this.#goTo(index) },
      element("span", { className: "number" }, String(index + 1)),
      element("b", {}, ...coloured(moved)),
      element("span", { className: "route" }, ...coloured(`${nameOf(from)} → ${nameOf(to)}${landing}`)));
    if (flown.length > 0) {
      button.append(element("small", {}, ...coloured(words.thenFlown(flown.length > MOST_FLOWN_NAMED ? "" : cardsText(flown), flown.length))));
    }
    return element("li", {}, button);
  }

  /** @param {number} place */
  #goTo(place) {
    const { words } = this.app;
    this.#place = Math.max(0, Math.min(place, this.#turns.length));
    remember("solution", { link: this.view.link, place: this.#place });
    const turn = this.#turns.at(this.#place);
    this.table.show(turn?.before ?? this.#end);
    this.table.mark([{ mark: "advised", cards: turn?.step.cards, pile: turn?.step.to }]);
    this.#drawArrow();
    const buttons = [...byId("moves").querySelectorAll("button")];
    buttons.forEach((button, index) => {
      button.ariaCurrent = index === this.#place ? "step" : null;
      button.classList.toggle("done", index < this.#place);
    });
    const list = byId("following");
    const line = buttons[Math.min(this.#place, buttons.length - 1)];
    list.scrollTop = this.#place === 0 ? 0 : line.offsetTop - (list.clientHeight - line.offsetHeight) / 3;
    byId("solution-spoken").textContent = turn ? line.innerText : words.won;
    byId("counter").textContent = turn ? `${this.#place + 1} / ${this.#turns.length}` : words.done;
    byId("previous").ariaDisabled = String(this.#place === 0);
    byId("next").ariaDisabled = String(!turn);
  }

  /** From the highest card that is to move, to where it will lie. */
  #drawArrow() {
    const turn = this.#turns.at(this.#place);
    const line = byId("arrow-line");
    if (!turn) return line.setAttribute("d", "");
    const { before, step } = turn;
    const felt = byId("arrow").getBoundingClientRect();
    const spots = [[step.from, before[step.from].length - step.cards.length], [step.to, Math.max(0, before[step.to].length - 1)]];
    const [start, end] = spots.map(([pile, depth], index) => {
      const { x, y, width, height } = this.table.put(this.ends[index], pile, depth).getBoundingClientRect();
      // The ranks along the tops of the cards stay readable.
      return [x + width / 2 - felt.x, y + height * 0.62 - felt.y];
    });
    const bend = [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2 + Math.abs(start[0] - end[0]) / 5];
    line.setAttribute("d", `M${start} Q${bend} ${end}`);
  }
}
