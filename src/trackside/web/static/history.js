// The Log tab: the log, and the slider through the game's scenes.

import { ask, asRefused, pause } from "./api.js";
import { button, element, find, paragraphs, part, watchFocus } from "./dom.js";
import { clamp } from "./geometry.js";
import { showNote } from "./note.js";

const GAP_MS = 220; // between two requests, which keeps within the server's limit

export class History {
  /** @type {Scene | null} */
  scene = null; // null while the game is shown as it is now
  /** @type {LogEntry[]} */
  #log = [];
  #last = 0;
  /** @type {number | null} */
  #wanted = null;
  #loading = false;
  #slider = find("slider", HTMLInputElement);
  #onScene;

  /** @param {() => void} onScene */
  constructor(onScene) {
    this.#onScene = onScene;
    const slider = this.#slider;
    slider.addEventListener("input", () => this.goTo(slider.valueAsNumber));
    part("scene-back").addEventListener("click", () => this.goTo(slider.valueAsNumber - 1));
    part("scene-next").addEventListener("click", () => this.goTo(slider.valueAsNumber + 1));
    part("scene-now").addEventListener("click", () => this.goTo(null));
    part("earlier").addEventListener("click", () =>
      ask("log", {}).then(({ log }) => this.#setLog(log), refuse),
    );
  }

  /** @param {Table} table */
  update({ scenes, log }) {
    this.#last = Math.max(0, scenes - 1);
    this.#slider.max = String(this.#last);
    // What came before the recent entries is kept only if the two still fit together.
    const joint = this.#log.findIndex((each) => JSON.stringify(each) === JSON.stringify(log[0]));
    this.#setLog([...this.#log.slice(0, Math.max(0, joint)), ...log]);
    if (this.#wanted !== null && this.#wanted >= this.#last) this.goTo(null);
  }

  /** @param {number | null} number of a scene, or null for the game as it is now */
  goTo(number) {
    this.#wanted = number === null || number >= this.#last ? null : clamp(number, 0, this.#last);
    this.#showPlace();
    if (this.#wanted !== null) return void this.#load();
    if (this.scene) {
      this.scene = null;
      this.#onScene();
    }
  }

  /** Brings the entry of the scene that is shown, or else the latest, into sight. */
  scrollLog() {
    const entry = part("log").querySelector("[aria-current]");
    if (entry) entry.scrollIntoView({ block: "nearest" });
    else part("log-box").scrollTop = part("log-box").scrollHeight;
  }

  /** Loads one scene at a time, and skips those that the slider has passed meanwhile. */
  async #load() {
    if (this.#loading) return;
    this.#loading = true;
    for (let shown = null; this.#wanted !== null && this.#wanted !== shown; ) {
      shown = this.#wanted;
      const gap = pause(GAP_MS);
      const scene = await ask("scene", { number: shown }).catch(refuse);
      if (scene && this.#wanted !== null) {
        this.scene = scene;
        this.#onScene();
      }
      await gap;
      if (!this.scene && scene) shown = null; // it went to the present and back meanwhile
    }
    this.#loading = false;
  }

  /** @param {LogEntry[]} log */
  #setLog(log) {
    const box = part("log-box");
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
    const [list, passFocus] = [part("log"), watchFocus()];
    const kept = this.#log.findIndex((e, n) => JSON.stringify(e) !== JSON.stringify(log[n]));
    const from = kept < 0 ? this.#log.length : kept;
    for (const item of [...list.children].slice(from)) item.remove();
    for (const { scene, lines } of log.slice(from)) {
      const entry = button("entry", () => this.goTo(scene), ...paragraphs(lines, "span"));
      const item = element("li", "", entry);
      Object.assign(item, { value: scene, hidden: !lines.length });
      list.append(item);
    }
    this.#log = log;
    part("earlier").hidden = !log[0]?.scene;
    passFocus(...list.querySelectorAll("button"));
    this.#showPlace(atEnd && this.#wanted === null);
  }

  #showPlace(scroll = true) {
    this.#slider.valueAsNumber = this.#wanted ?? this.#last;
    part("scene-now").setAttribute("aria-pressed", String(this.#wanted === null));
    for (const item of part("log").querySelectorAll("li")) {
      if (item.value === this.#wanted) item.setAttribute("aria-current", "true");
      else item.removeAttribute("aria-current");
    }
    if (scroll) this.scrollLog();
  }
}

/** @param {unknown} error */
function refuse(error) {
  showNote("refusal", ...paragraphs(asRefused(error).lines));
}
