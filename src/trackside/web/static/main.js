// Ties the page's parts to the table's events. Nothing in the page knows a game or a rule.

import { follow } from "./api.js";
import { Board } from "./board.js";
import { paragraphs, part } from "./dom.js";
import { History } from "./history.js";
import { Play } from "./play.js";
import { showScores } from "./scores.js";
import { Tabs } from "./tabs.js";

/** @import { Refused } from "./api.js" */

/** @type {{ seat?: number | null, table?: Table, picture?: Picture }} */
const latest = {};

const board = new Board();
const history = new History(() => {
  showTable();
  showBoard();
});
const play = new Play(board, () => !history.scene);
const tabs = new Tabs((name) => {
  if (name === "play") history.goTo(null);
  if (name === "history") history.scrollLog();
});

board.onTap = (point, held) => {
  if (history.scene || latest.seat === null) return;
  tabs.open("play");
  play.tap(point, held);
};

part("round-end").addEventListener("click", () => {
  tabs.open("history");
  history.goTo(latest.table?.round_end?.scene ?? null);
  part("tab-history").focus();
});

function showTable() {
  const { table, seat = null } = latest;
  if (table) showScores(table, history.scene, seat, (card) => play.tapCard(card));
}

function showBoard() {
  const picture = history.scene?.board ?? (latest.seat === null && latest.picture);
  if (picture) board.show(picture, "news");
  else play.showBoard("news");
}

/** @type {Listener} */
const listener = {
  you({ seat, stamp }) {
    if (seat !== latest.seat) {
      part("tab-play").hidden = seat === null;
      part("picture").removeAttribute("src"); // it may show the hand of a seat that is gone
      tabs.open(seat === null ? "history" : "play");
    }
    latest.seat = seat;
    play.keepUp(stamp);
    showTable();
  },
  table(table) {
    [part("closed").hidden, part("game").hidden] = [true, false];
    const ends = table.state === "finished" && latest.table?.state !== "finished";
    latest.table = table;
    play.setTableCards(table.cards);
    history.update(table);
    part("round-end").hidden = !table.round_end;
    part("round-end").textContent = `Round ${table.round_end?.round} is over: see how it ended`;
    if (ends && tabs.current === "play") tabs.open("history"); // which has the final reckoning
    showTable();
  },
  board(picture) {
    latest.picture = picture;
    showBoard();
  },
};

/** @param {Refused | null} trouble */
function showConnection(trouble) {
  const why = trouble?.lines[0]?.[1].map(([text]) => text).join("");
  const text = trouble ? `${why} Trying again…` : "";
  if (part("offline").textContent === text) return;
  Object.assign(part("offline"), { hidden: !trouble, textContent: text });
  if (trouble) part("why").replaceChildren(...paragraphs(trouble.lines));
}

addEventListener("hashchange", () => location.reload());

const refused = await follow(listener, showConnection);
play.keepUp(null);
part("game").remove();
part("why").replaceChildren(...paragraphs(refused.lines));
part("closed").hidden = false;
document.title = "trackside";
