// Buttons, menus and rows of cards.

import { button, element } from "./dom.js";

/**
 * @param {Choice} choice
 * @param {(choice: Choice) => void} choose
 */
export function choiceButton(choice, choose) {
  const detail = choice.detail ? [element("span", "small", choice.detail)] : [];
  return button("choice", () => choose(choice), element("span", "", choice.label), ...detail);
}

/**
 * A row of buttons, or nothing.
 * @param {Choice[]} choices
 * @param {(choice: Choice) => void} choose
 */
export function keys(choices, choose) {
  const buttons = choices.map((choice) => button("", () => choose(choice), choice.label));
  return buttons.length ? [element("div", "keys", ...buttons)] : [];
}

/**
 * A list that folds away, or nothing if it is empty. Not a `select`, which cuts long entries off.
 * @param {Menu} menu
 * @param {(choice: Choice) => void} choose
 * @param {(choice: Choice) => void} [onFocus]
 */
export function menu({ title, choices }, choose, onFocus) {
  const buttons = choices.map((choice) => {
    const made = choiceButton(choice, choose);
    if (onFocus) made.addEventListener("focus", () => onFocus(choice));
    return made;
  });
  return buttons.length ? [element("details", "", element("summary", "", title), ...buttons)] : [];
}

/**
 * @param {CardRow} row
 * @param {(card: Card) => void} onTap
 * @param {Record<string, Shape[]>} targets
 */
export function cardRow({ title, cards }, onTap, targets = {}) {
  const buttons = cards.map((card) => {
    const face = card.src
      ? Object.assign(new Image(), { src: card.src, alt: card.title })
      : element("span", "", card.title);
    const note = card.note ? [element("span", "small", card.note)] : [];
    const made = button(card.src ? "card" : "chip", () => onTap(card), face, ...note);
    made.classList.toggle("target", card.at in targets);
    made.dataset.place = card.at;
    return made;
  });
  return element("section", "row", element("h2", "", title), element("div", "cards", ...buttons));
}
