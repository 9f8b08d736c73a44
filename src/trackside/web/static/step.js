// Lays out the Play tab for one step.

import { cardRow, keys, menu } from "./controls.js";
import { button, element, find, paragraphs, part, watchFocus } from "./dom.js";

/**
 * @typedef {object} Actions
 * @property {(choice: Choice) => void} choose
 * @property {(card: Card) => void} tapCard
 * @property {(shapes: Shape[]) => void} pointAt
 * @property {(verb: "plan" | "continue" | "unplan", fields: object) => void} send
 */

/**
 * @param {Step} step
 * @param {CardRow[]} tableCards
 * @param {Actions} actions
 * @param {boolean} same whether it is the step that is shown already, brought up to date
 */
export function showStep(step, tableCards, actions, same) {
  const [box, prompt, choices] = [part("step"), part("prompt"), part("choices")];
  const passFocus = watchFocus();
  const opened = [...choices.querySelectorAll("details[open] summary")].map((s) => s.textContent);
  const scrolled = [...choices.querySelectorAll(".cards")].map((row) => row.scrollLeft);
  const listed = { title: "What can be tapped, as a list", choices: step.targets };
  const rows = [...step.cards, ...tableCards].filter((row) => row.cards.length);
  const hasTargets = (/** @type {CardRow} */ row) => row.cards.some((c) => c.at in step.shapes);
  const laidOut = (/** @type {CardRow} */ row) => cardRow(row, actions.tapCard, step.shapes);

  prompt.replaceChildren(
    ...paragraphs([...(step.plan?.stopped ?? []), ...step.prompt].filter(([k]) => k !== "small")),
  );
  choices.replaceChildren(
    ...keys(step.keys, actions.choose),
    ...(step.plan ? plan(step, step.plan, actions) : []),
    // What can be chosen comes before what is only there to be read.
    ...rows.filter(hasTargets).map(laidOut),
    ...step.menus.flatMap((each) => menu(each, actions.choose)),
    ...rows.filter((row) => !hasTargets(row)).map(laidOut),
    ...paragraphs(step.prompt.filter(([kind]) => kind === "small")),
    ...menu(listed, actions.choose, (choice) => actions.pointAt(step.shapes[choice.at] ?? [])),
  );

  // The prompt lists the proposals, so their numbers are enough, and stay in sight beside Confirm.
  part("proposals").replaceChildren(
    ...step.proposals.map((each, n) => {
      const made = button("", () => actions.choose(each), String(n + 1));
      made.setAttribute("aria-label", each.label);
      if (n === step.proposed) made.setAttribute("aria-current", "true");
      return made;
    }),
  );

  for (const summary of choices.querySelectorAll("summary")) {
    const stays = same || summary.textContent === listed.title;
    summary.parentElement?.toggleAttribute("open", stays && opened.includes(summary.textContent));
  }
  for (const [n, row] of choices.querySelectorAll(".cards").entries()) {
    row.scrollLeft = scrolled[n] ?? 0;
  }
  if (!same) box.scrollTop = 0;

  if (!step.text) {
    // A turn that does not begin on the board, such as a bid, needs the room for its words.
    const onBoard = Object.values(step.shapes).some((shapes) => shapes.length);
    part("game").classList.toggle("off-board", step.mode === "move" && !onBoard);
  }
  part("typing").hidden = part("actions").hidden = step.mode === "look";
  part("suggest").hidden = step.suggest === null;
  part("confirm").textContent = step.mode === "plan" ? "Add to plan" : "Confirm";
  find("back", HTMLButtonElement).disabled = step.back === null;
  passFocus(prompt);
}

/**
 * The orders that have been given, and the usual ones to add.
 * @param {Step} step
 * @param {Plan} plan
 * @param {Actions} actions
 */
function plan({ version, text }, plan, { send }) {
  const add = (/** @type {Choice} */ order) =>
    send("plan", { text: order.text, stamp: plan.stamp });
  const orders = plan.orders.map((lines, number) => {
    const cancel = button("", () => send("unplan", { number, fingerprint: plan.fingerprint }), "×");
    cancel.setAttribute("aria-label", `Cancel order ${number + 1}`);
    return element("li", "", ...paragraphs(lines), cancel);
  });
  const onward = () => send("continue", { version, fingerprint: plan.onward });
  return [
    ...(plan.onward ? [element("div", "keys", button("", onward, "Continue the plan"))] : []),
    ...(orders.length ? [element("h2", "", "Your plan"), element("ol", "orders", ...orders)] : []),
    // A draft that has been begun has the room to itself.
    ...(text ? [] : [...paragraphs(plan.prompt), ...keys(plan.keys, add)]),
    ...(text ? [] : plan.menus.flatMap((each) => menu(each, add))),
  ];
}
