// The note that floats over the board: a receipt, a refusal, what a card does, or a question.

import { part } from "./dom.js";

const RECEIPT_MS = 4000;

const [note, text] = [part("note"), part("note-text")];
let timer = 0;

part("note-close").addEventListener("click", hideNote);
addEventListener("keydown", (event) => event.key === "Escape" && hideNote());

/**
 * @param {"receipt" | "refusal" | "detail"} kind
 * @param {...Node} children
 */
export function showNote(kind, ...children) {
  clearTimeout(timer);
  Object.assign(note, { hidden: false, className: kind });
  text.replaceChildren(...children);
  text.querySelector("button")?.focus({ preventScroll: true });
  if (kind === "receipt") timer = setTimeout(hideNote, RECEIPT_MS);
}

export function hideNote() {
  note.hidden = true;
  text.replaceChildren();
}
