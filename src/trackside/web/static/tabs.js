// The panel's tabs, which the arrow keys step through.

import { part } from "./dom.js";

const NAMES = ["play", "scores", "history", "words"];

export class Tabs {
  current = "";
  #onChange;

  /** @param {(name: string) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    for (const name of NAMES) part(`tab-${name}`).addEventListener("click", () => this.open(name));
    part("tabs").addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const shown = NAMES.filter((name) => !part(`tab-${name}`).hidden);
      const next = step && shown.at((shown.indexOf(this.current) + step) % shown.length);
      if (!next) return;
      this.open(next);
      part(`tab-${next}`).focus();
    });
  }

  /** @param {string} chosen */
  open(chosen) {
    this.current = part("game").dataset.tab = chosen;
    for (const name of NAMES) {
      part(name).hidden = name !== chosen;
      part(`tab-${name}`).tabIndex = name === chosen ? 0 : -1;
      part(`tab-${name}`).setAttribute("aria-selected", String(name === chosen));
    }
    this.#onChange(chosen);
  }
}
