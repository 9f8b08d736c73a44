// Making and finding elements. Text from the server only ever becomes text nodes.

/**
 * The element with an id, which must be of that kind.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {...(Node | string)} children
 */
export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.setAttribute("type", "button");
  made.addEventListener("click", onClick);
  return made;
}

/**
 * Call it before a change, and what it returns after. If the change took away what had the focus,
 * the first of the heirs that is left gets it.
 */
export function watchFocus() {
  const held = document.activeElement;
  /** @param {Element | null | undefined} each */
  const usable = (each) => each?.getClientRects().length && !each.matches(":disabled");
  return (/** @type {(Element | null | undefined)[]} */ ...heirs) => {
    const heir = held === document.body || usable(held) ? null : heirs.find(usable);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  };
}

/** @param {Line[]} lines */
export function paragraphs(lines, tag = "p") {
  return lines.map(([kind, spans]) =>
    element(tag, kind, ...spans.map(([text, style]) => (style ? element(style, "", text) : text))),
  );
}

/**
 * @param {string} text
 * @returns {Line}
 */
export const line = (text) => ["", [[text, ""]]];
