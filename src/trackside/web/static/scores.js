// The header and the Scores and In words tabs: who has what, and whose turn it is.

import { cardRow } from "./controls.js";
import { element, paragraphs, part, watchFocus } from "./dom.js";

const NAMES = new Intl.ListFormat("en-GB");
const DATE = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  day: "numeric",
  month: "short",
});
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/**
 * Shows the table as it is, or one of its scenes.
 * @param {Table} table
 * @param {Scene | null} scene
 * @param {number | null} mySeat
 * @param {(card: Card) => void} onCard
 */
export function showScores(table, scene, mySeat, onCard) {
  const { round, players, standing, words, cards } = scene ?? table;
  const waiting = scene ? [] : table.waiting.map(({ seat }) => seat);
  const mine = table.state === "playing" && table.waiting.some(({ seat }) => seat === mySeat);
  document.title = `${mine ? "Your turn · " : ""}${table.title}`;
  part("title").textContent = table.title;
  part("round").textContent = round ? `Round ${round}` : "Set-up";
  part("channel").setAttribute("href", table.channel);

  const status = scene ? `Move ${scene.move} of ${scene.moves}` : statusOf(table, mySeat);
  if (part("status").textContent !== status) part("status").textContent = status;
  part("status").className = mine && !scene ? "mine" : "";

  part("players").replaceChildren(
    ...players.map((player, seat) => {
      const score = element("b", "", player.figures[0]?.split(" ")[0] ?? ""); // without its unit
      const item = element("li", "", token(player), element("bdi", "", player.name), score);
      if (waiting.includes(seat)) item.setAttribute("aria-current", "true");
      return item;
    }),
  );
  const figures = players.map((player, seat) => {
    const notes = [seat === mySeat && "you", table.computers.includes(seat) && "computer"];
    const who = element("span", "small", ` ${notes.filter(Boolean).join(", ")}`);
    const name = element("strong", "", element("bdi", "", player.name));
    const text = [element("p", "", name, who), element("p", "", player.figures.join(" · "))];
    return element("li", "", token(player), element("div", "", ...text));
  });
  const passFocus = watchFocus();
  part("figures").replaceChildren(
    element("ul", "figures", ...figures),
    ...cards.map((row) => cardRow(row, onCard)),
    ...paragraphs(standing.map(([, spans]) => ["small", spans])),
  );
  passFocus(part("scores"));
  part("words").replaceChildren(...paragraphs(words));
}

/** @param {Player} player */
function token({ letter, colour, ink }) {
  const made = element("span", "token", letter);
  Object.assign(made.style, { background: colour, color: ink });
  made.setAttribute("aria-hidden", "true");
  return made;
}

/**
 * @param {Table} table
 * @param {number | null} mySeat
 */
function statusOf({ state, players, waiting, winners, task }, mySeat) {
  const names = (/** @type {number[]} */ seats) =>
    NAMES.format(seats.map((seat) => `\u2068${players[seat]?.name}\u2069`));
  if (state === "ended") return "This game was ended early.";
  if (state === "finished") return `Won by ${names(winners)}.`;
  if (state === "paused") return "The game is paused.";
  const mine = waiting.find(({ seat }) => seat === mySeat);
  const who = mine ? "Your turn" : `Waiting for ${names(waiting.map(({ seat }) => seat))}`;
  const until = mine ? mine.until : Math.max(...waiting.map(({ until }) => until));
  return `${who}: ${task}.${until ? ` Until ${moment(new Date(1000 * until))}.` : ""}`;
}

/** @param {Date} date */
function moment(date) {
  const today = DATE.format(date) === DATE.format(new Date());
  return today ? TIME.format(date) : `${DATE.format(date)}, ${TIME.format(date)}`;
}
