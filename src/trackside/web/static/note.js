// The note that floats over the board: a receipt, a refusal, what a card does, or a question.

import { part, watchFocus } from "./dom.js";

const RECEIPT_MS = 4000;

const [note, text] = [part("note"), part("note-text")];
let timer = 0;
/** @type {Element | null} */
let opener = null;

part("note-close").addEventListener("click", hideNote);
addEventListener("keydown", (event) => event.key === "Escape" && hideNote());

/**
 * @param {"receipt" | "refusal" | "detail"} kind
 * @param {...Node} children
 */
export function showNote(kind, ...children) {
  clearTimeout(timer);
  if (!note.contains(document.activeElement)) opener = document.activeElement;
  Object.assign(note, { hidden: false, className: kind });
  text.replaceChildren(...children);
  text.querySelector("button")?.focus({ preventScroll: true });
  if (kind === "receipt") timer = setTimeout(hideNote, RECEIPT_MS);
}

export function hideNote() {
  const passFocus = watchFocus();
  note.hidden = true;
  text.replaceChildren();
  passFocus(opener === document.body ? null : opener, part("prompt"), part("viewport"));
}
