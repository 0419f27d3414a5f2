// The game on the table, and the coach beside it.
import { Table, byId } from "../../../src/report/page/table.js";
import { cardName, cardNumber, openGame, pilesAfter, playCard, viewOf } from "./engine.js";
import { Hands } from "./hands.js";
import { Typist } from "./keys.js";
import { dialog } from "./navigation.js";
import { cardsText, causeOf, coloured, copy, onClicks, write } from "./prose.js";
import { search, searchDeal } from "./searching.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./engine.js").Answers} Answers */
/** @typedef {import("./engine.js").Step} Step */

/** The columns of the table have room for so many cards among them, and a longer one makes the cards smaller. */
const USUAL_HEIGHT = 11;
const MILLISECONDS_A_STEP = 320;
/** At the end of a game, dozens of cards go home. */
const MILLISECONDS_A_LATER_STEP = 110;
const STEPS_AT_FULL_LENGTH = 4;
/** A hint ends with its move in notation, which only puzzles a player who has no keys to type it on. */
const NOTATION_IN_BRACKETS = / \([\da-k]{1,2}-?[\da-k]{1,2}(v\d+)?\)/g;

export class Play {
  /** What the coach has found about the position. @type {{standing?: Answers["standing"], hint?: Answers["hint"], wasStopped?: boolean}} */
  #found = {};
  /** The automatic steps that have been played and are yet to be shown. @type {Step[]} */
  #unshown = [];
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {import("./app.js").App} app
   * @param {import("./engine.js").Setup} setup
   */
  constructor(app, setup) {
    this.app = app;
    this.game = openGame(setup, app.words.lang);
    this.view = viewOf(this.game);
    this.table = new Table(byId("table"), this.view.shape, app.words);
    this.hands = new Hands(this.table, {
      onTouch: () => {
        this.typist.forget();
        this.#showRest();
      },
      lift: (card) => this.#lift(card),
      play: (card, pile) => this.#play(() => playCard(this.game, card, pile)),
      onGrip: () => this.#markCards(),
    });
    this.typist = new Typist(this.view.shape.columns, {
      legalMoves: () => this.game.legalMoves().map(({ notation }) => notation),
      play: (notation) => this.#play(() => this.game.play(notation)),
      undo: () => this.#undo(),
      onTyping: (typed, needsEnter) => {
        this.hands.letGo();
        this.#showRest();
        this.#caption(typed && (needsEnter ? app.words.pressEnter(typed) : `${typed}…`));
      },
    });
    this.showsVerdict = !recall("hidesVerdict");
    /** @type {HTMLInputElement} */ (byId("warn")).checked = this.showsVerdict;
    byId("title").textContent = this.view.name;
    document.title = `${this.view.name} · FreeCell`;
    this.#refresh(false);
  }

  /**
   * The buttons belong to the page, and serve one game after another.
   * @param {import("./app.js").App} app
   */
  static listen(app) {
    /** @type {(action: (play: Play) => unknown) => () => unknown} */
    const inGame = (action) => () => {
      dialog("menu").close();
      app.current instanceof Play && action(app.current);
    };
    /** @type {(action: (view: import("./engine.js").View) => unknown) => () => unknown} */
    const leaving = (action) => () => app.current instanceof Play && action(app.current.view);
    onClicks({
      undo: inGame((play) => play.#undo()),
      redo: inGame((play) => play.#redo()),
      hint: inGame((play) => play.#showHint()),
      act: inGame((play) => play.#action()?.act()),
      restart: inGame((play) => play.#change(() => play.view.setup.moves.forEach(() => play.game.undo()))),
      "copy-link": inGame(() => copy(app.navigation.address(), app.words)),
      "next-deal": inGame((play) => play.#nextDeal()),
      solve: leaving((view) => app.solve(view.setup)),
      edit: leaving((view) => app.edit(view.setup.rules, view.piles)),
      review: leaving((view) => app.read("review", view.setup)),
      "review-win": leaving((view) => app.read("review", view.setup)),
    });
    byId("warn").addEventListener("change", () => app.current instanceof Play && app.current.#toggleVerdict());
    // What a dialog has asked may have taken the place of the verdict's search.
    for (const id of ["chooser", "reader"]) dialog(id).addEventListener("close", () => app.current instanceof Play && app.current.#judge());
  }

  close() {
    this.typist.forget();
    clearTimeout(this.#timer);
    this.game.free();
  }

  /**
   * @param {string} key In lower case, after "ctrl+" if that is held.
   * @returns {boolean} Whether it had a meaning.
   */
  onKey(key) {
    if (key !== "escape" && !key.startsWith("ctrl+") && this.typist.type(key)) return true;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const shortcuts = {
      u: () => this.#undo(),
      "ctrl+z": () => this.#undo(),
      r: () => this.#redo(),
      "ctrl+y": () => this.#redo(),
      "?": () => this.#showHint(),
      n: () => this.#playHint(),
      escape: () => {
        this.hands.letGo();
        this.#showRest();
      },
    };
    this.typist.forget();
    shortcuts[key]?.();
    return key in shortcuts;
  }

  /**
   * @param {number} card
   * @returns {import("./hands.js").Grip | undefined}
   */
  #lift(card) {
    try {
      const cards = this.game.lift(cardName(card)).map(cardNumber);
      write("fault", []);
      return { cards, pile: this.view.piles.findIndex((pile) => pile.includes(card)) };
    } catch (refusal) {
      return void this.#refuse(refusal);
    }
  }

  /**
   * @param {() => void} move Throws if the referee refuses it.
   * @returns {boolean} Whether it was played.
   */
  #play(move) {
    try {
      move();
    } catch (refusal) {
      this.#refuse(refusal);
      return false;
    }
    this.#changed(true);
    return true;
  }

  /** @param {unknown} refusal */
  #refuse(refusal) {
    write("fault", [causeOf(refusal)]);
    byId("coach").scrollTop = 0;
  }

  /** @param {() => void} change */
  #change(change) {
    change();
    this.#changed(false);
  }

  #undo() {
    this.#change(() => this.game.undo());
  }

  #redo() {
    if (this.view.canRedo) this.#play(() => this.game.redo());
  }

  /** @param {boolean} isOneMove */
  #changed(isOneMove) {
    this.#refresh(isOneMove);
    remember("game", this.view.link);
    this.app.navigation.stay("play", this.view.link);
  }

  /** @param {boolean} isOneMove Whether to show the last move first, and then the program's one by one. */
  #refresh(isOneMove) {
    const { words } = this.app;
    const before = this.view.piles;
    this.app.thinker.drop();
    this.typist.forget();
    this.view = viewOf(this.game);
    this.#found = {};
    // The worker searches while the table is drawn.
    this.#judge();
    const { piles, shape, setup, lastSteps, rulesText, said, canRedo } = this.view;
    this.table.makeRoom(Math.max(USUAL_HEIGHT / this.table.rows, ...piles.slice(0, shape.columns).map((cards) => cards.length)));
    this.#showRest();
    this.table.describe().forEach((label, pile) => (this.hands.buttons[pile].ariaLabel = label));
    if (isOneMove && lastSteps.length > 1) {
      this.#unshown = lastSteps.slice(1);
      this.#caption("");
      this.table.show(before);
      this.table.show(pilesAfter(before, lastSteps[0]));
      byId("victory").hidden = true;
      this.#timer = setTimeout(() => this.#showNextStep(0), MILLISECONDS_A_STEP);
    }
    this.hands.letGo();
    byId("subtitle").textContent = [setup.moves.length > 0 && words.moveNumber(setup.moves.length), rulesText].filter(Boolean).join(" · ");
    byId("autoplay").textContent = `${words.autoplay}: ${words.autoplays[/** @type {"any"} */ (setup.rules.for ?? "any")]}`;
    byId("victory-moves").textContent = words.wonIn(setup.moves.length);
    byId("spoken").textContent = said;
    byId("undo").ariaDisabled = byId("restart").ariaDisabled = String(setup.moves.length === 0);
    byId("redo").ariaDisabled = String(!canRedo);
    write("fault", []);
    this.#showFindings();
  }

  /** @param {number} shown How many automatic steps have been. */
  #showNextStep(shown) {
    const step = this.#unshown.shift();
    if (!step) return this.#showRest();
    this.table.show(pilesAfter(this.table.piles, step));
    this.#caption(this.app.words.goesHome(cardsText(step.cards)));
    const pause = this.#unshown.length === 0 ? 2 * MILLISECONDS_A_STEP : shown < STEPS_AT_FULL_LENGTH ? MILLISECONDS_A_STEP : MILLISECONDS_A_LATER_STEP;
    this.#timer = setTimeout(() => this.#showNextStep(shown + 1), pause);
  }

  /** Ends the showing of steps, so that the table is the position that the next move is made in. */
  #showRest() {
    clearTimeout(this.#timer);
    this.#unshown = [];
    this.table.show(this.view.piles);
    this.#markCards();
    const flown = this.view.lastSteps.flatMap((step) => (step.isAutomatic ? step.cards : []));
    this.#caption(flown.length > 0 && !this.view.isWon ? this.app.words.wentHome(cardsText(flown.slice(-STEPS_AT_FULL_LENGTH)), flown.length) : "");
    byId("victory").hidden = !this.view.isWon;
  }

  /** @param {string} text It takes the place of the line about the autoplay. */
  #caption(text) {
    byId("caption").replaceChildren(...(text ? coloured(text) : []));
  }

  #markCards() {
    const { standing, hint } = this.#found;
    const [last] = this.view.lastSteps;
    this.table.mark([
      { mark: "moved", cards: this.view.isWon || last?.isAutomatic ? [] : last?.cards },
      { mark: "stuck", cards: standing?.stuck },
      { mark: "advised", cards: hint?.next?.cards, pile: hint?.next?.to },
      { mark: "chosen", cards: this.hands.grip?.cards },
    ]);
    this.hands.buttons.forEach((button, pile) => (button.ariaPressed = String(pile === this.hands.grip?.pile)));
  }

  #showFindings() {
    const { words } = this.app;
    const { standing, hint, wasStopped } = this.#found;
    const answer = hint ?? standing;
    const verdict = answer?.wins ? words.canWin : answer?.wins === false ? words.cannotWin : answer || wasStopped ? words.unknown : "";
    byId("verdict").textContent = this.view.isWon ? words.won : verdict;
    byId("verdict").dataset.wins = String(this.view.isWon || answer?.wins);
    // The first paragraph is the verdict. Only for "unknown" does it say more, by giving the reason.
    const text = matchMedia("(hover: none)").matches ? answer?.text.replace(NOTATION_IN_BRACKETS, "") : answer?.text;
    const paragraphs = text?.split("\n").slice(answer?.wins === null ? 0 : 1) ?? [];
    write("advice", [wasStopped ? words.stopped : "", ...paragraphs, !hint && standing?.stuck.length ? words.stuck : ""]);
    const action = this.#action();
    byId("act").hidden = !action;
    byId("act").textContent = action?.label ?? "";
    this.#markCards();
  }

  /** @returns {{label: string, act: () => unknown} | undefined} What the one button beside the verdict does now. */
  #action() {
    const { words } = this.app;
    const { standing, hint } = this.#found;
    if (this.view.canFinish) return { label: words.finish, act: () => this.#change(() => this.game.finish()) };
    if (hint?.next) return { label: words.playHint, act: () => this.#playHint() };
    const canGoBack = hint ? hint.takeBack !== null : standing?.wins === false && this.view.setup.moves.length > 0;
    return canGoBack ? { label: words.rescue, act: () => this.#rescue() } : undefined;
  }

  /**
   * @template {"standing" | "hint"} Q
   * @param {Q} question
   * @returns {Promise<Answers[Q] | undefined>} Nothing if it was stopped, or the position has changed.
   */
  async #ask(question) {
    const found = this.#found;
    const answer = await search(this.app, "thinking", question, this.view.setup);
    if (answer === undefined || found !== this.#found) return undefined;
    Object.assign(found, { [question]: answer ?? undefined, wasStopped: answer === null });
    this.#showFindings();
    return answer ?? undefined;
  }

  async #judge() {
    const { standing, hint, wasStopped } = this.#found;
    if (this.showsVerdict && !standing && !hint && !wasStopped && !this.view.isWon) await this.#ask("standing");
  }

  #toggleVerdict() {
    this.showsVerdict = !this.showsVerdict;
    remember("hidesVerdict", !this.showsVerdict);
    this.#refresh(false);
  }

  /** @returns {Promise<Answers["hint"] | undefined>} */
  async #showHint() {
    write("fault", []);
    this.#showRest();
    return this.#found.hint ?? (await this.#ask("hint"));
  }

  async #playHint() {
    const next = (await this.#showHint())?.next;
    if (next) this.#play(() => playCard(this.game, next.cards[0], next.to));
  }

  async #rescue() {
    const takeBack = (await this.#showHint())?.takeBack;
    if (takeBack) this.#change(() => Array.from({ length: takeBack }, () => this.game.undo()));
  }

  /** The deal with the next number or, where there is none, any that can be won. */
  async #nextDeal() {
    const { rules, start } = this.view.setup;
    const next = "deal" in start && /^\D*\d{1,9}$/.test(start.deal) && start.deal.replace(/-?\d+$/, (number) => String(Math.max(1, Number(number) + 1)));
    const deal = next || (await searchDeal(this.app, "thinking", rules, ""))?.deal;
    if (deal) this.app.play({ rules, start: { deal } });
  }
}
