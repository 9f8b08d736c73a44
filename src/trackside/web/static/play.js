// A seat's moves and plans. The server makes every step; this sends it the player's choices in order.

import { ask, Refused } from "./api.js";
import { choiceButton } from "./controls.js";
import { element, find, paragraphs, part } from "./dom.js";
import { hideNote, showNote } from "./note.js";
import { showStep } from "./step.js";

/** @import { Board, Occasion } from "./board.js" */

const RETRY_MS = 2000;
const SECOND_TAP_MS = 400; // within which a tap on Confirm was meant for the move before

export class Play {
  /** @type {Step | null} */
  #step = null;
  /** @type {CardRow[]} */
  #tableCards = [];
  #board;
  #isLive;
  #queue = Promise.resolve();
  #choicesWaiting = 0;
  #sentAt = 0;
  /** @type {number | null} */
  #stamp = null; // of the latest event, or null without a seat
  #confirm = find("confirm", HTMLButtonElement);

  /**
   * @param {Board} board
   * @param {() => boolean} isLive whether the board shows the game as it is now
   */
  constructor(board, isLive) {
    this.#board = board;
    this.#isLive = isLive;
    this.#confirm.addEventListener("click", () => this.#confirmStep());
    part("back").addEventListener("click", () => this.#goTo(this.#step?.back ?? ""));
    part("suggest").addEventListener("click", () => this.#goTo(this.#step?.suggest ?? ""));
    part("typed").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#goTo(find("typed-text", HTMLInputElement).value);
    });
  }

  /**
   * Brings the step up to date, unless it has that stamp. Without a seat, it forgets the hand.
   * @param {number | null} stamp
   */
  keepUp(stamp) {
    this.#stamp = stamp;
    if (stamp === null) {
      if (this.#step) hideNote();
      this.#step = null;
      this.#board.clearMarks(); // one may point at a city of the hand
      for (const id of ["prompt", "choices"]) part(id).replaceChildren();
    } else {
      this.#enqueue(async () => {
        if (this.#stamp !== this.#step?.stamp) await this.#refresh();
      });
    }
  }

  /** @param {CardRow[]} rows */
  setTableCards(rows) {
    const changed = JSON.stringify(rows) !== JSON.stringify(this.#tableCards);
    this.#tableCards = rows;
    if (changed && this.#step) this.#layOut(this.#step, true);
  }

  /** @param {Occasion} occasion */
  async showBoard(occasion) {
    const step = this.#step;
    if (step && this.#isLive()) await this.#board.show(step.board, occasion, step.shapes);
  }

  /**
   * @param {Point} point
   * @param {boolean} held whether to go on to press the key that belongs to the place, if one does
   */
  tap(point, held) {
    if (!this.#step || this.#step.mode === "look") return;
    hideNote();
    const place = this.#board.placeNear(point);
    this.#board.mark(this.#step.shapes[place] ?? [[point]]);
    // A quick second tap means a target of the step that is still on its way.
    this.#choose(async () => {
      const found = this.#targetsAt(this.#board.placeNear(point));
      if (found.length > 1) showNote("detail", ...this.#buttons(found));
      else if (found[0]) await this.#load(found[0].text, "step");
      else await this.#load(this.#step?.text ?? "", "step", point);
      const key = held && this.#step?.keys.find(({ at }) => at === found[0]?.at);
      if (key) await this.#load(key.text, "step");
    });
  }

  /** @param {Card} card */
  tapCard(card) {
    const found = this.#targetsAt(card.at);
    if (found.length === 1 && found[0]) this.#goTo(found[0].text);
    const buttons = found.length > 1 ? this.#buttons(found) : [];
    showNote("detail", element("h2", "", card.title), ...buttons, ...paragraphs(card.lines));
    this.#board.pointAt(card.shapes);
  }

  /** @param {string} place */
  #targetsAt(place) {
    return this.#step?.targets.filter((target) => target.at === place) ?? [];
  }

  /** @param {Choice[]} choices */
  #buttons(choices) {
    return choices.map((each) => choiceButton(each, ({ text }) => this.#goTo(text)));
  }

  /** @param {string} text */
  #goTo(text) {
    if (part("note").contains(document.activeElement)) part("prompt").focus();
    hideNote();
    const decision = this.#step?.decision;
    this.#choose(() => this.#load(text, "step", undefined, decision));
  }

  #confirmStep() {
    const step = this.#step;
    if (!step?.confirm || Date.now() - this.#sentAt < SECOND_TAP_MS) return;
    if (step.mode === "move") this.#send("confirm", { text: step.confirm, version: step.version });
    else this.#send("plan", { text: step.confirm, stamp: step.plan?.stamp });
  }

  /**
   * @param {"confirm" | "plan" | "continue" | "unplan"} verb
   * @param {object} fields
   */
  #send(verb, fields) {
    if (this.#choicesWaiting) return;
    hideNote();
    this.#sentAt = Date.now();
    this.#choose(async () => {
      try {
        showNote("receipt", ...paragraphs((await ask(verb, fields)).lines));
      } finally {
        await this.#refresh();
      }
    });
  }

  /**
   * Queues a choice of the player's. Confirm waits until they have seen where it leads.
   * @param {() => Promise<void>} job
   */
  #choose(job) {
    this.#choicesWaiting++;
    this.#showWaiting();
    this.#enqueue(() =>
      job().finally(() => {
        if (--this.#choicesWaiting === 0) this.#board.clearMarks();
        this.#showWaiting();
      }),
    );
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    this.#queue = this.#queue.then(job).catch((error) => {
      if (error instanceof Refused) showNote("refusal", ...paragraphs(error.lines));
      else reportError(error);
    });
  }

  #showWaiting() {
    const waiting = this.#choicesWaiting > 0;
    part("play").setAttribute("aria-busy", String(waiting));
    if (document.activeElement === this.#confirm) part("prompt").focus({ preventScroll: true });
    this.#confirm.disabled = waiting || !this.#step?.confirm;
  }

  /** Asks for the same step again, or for the first if the game has left no room for that one. */
  async #refresh(text = this.#step?.text ?? "") {
    if (this.#stamp === null) return;
    try {
      await this.#load(text, "news");
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (error.passing) return void setTimeout(() => this.keepUp(this.#stamp), RETRY_MS);
      if (text) await this.#refresh("");
      throw error;
    }
  }

  /**
   * @param {string} text
   * @param {Occasion} occasion
   * @param {Point} [tap]
   */
  async #load(text, occasion, tap, decision = this.#step?.decision) {
    const [before, step] = [this.#step, await ask("step", { text, tap, decision })];
    if (this.#stamp === null) return;
    const sameDecision = before?.decision === step.decision && before.mode === step.mode;
    this.#step = step;
    this.#layOut(step, sameDecision && before.text === step.text);
    await this.showBoard(step.mode === "move" && !sameDecision && !step.text ? "turn" : occasion);
    this.#showWaiting();
  }

  /**
   * @param {Step} step
   * @param {boolean} same
   */
  #layOut(step, same) {
    /** @type {import("./step.js").Actions} */
    const actions = {
      choose: ({ text }) => this.#goTo(text),
      tapCard: (card) => this.tapCard(card),
      pointAt: (shapes) => this.#board.pointAt(shapes),
      send: (verb, fields) => this.#send(verb, fields),
    };
    showStep(step, this.#tableCards, actions, same);
  }
}
