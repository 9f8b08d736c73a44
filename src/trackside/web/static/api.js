// Talking to the server. The key stays in the address's fragment, and travels only in a header.

import { line } from "./dom.js";

const SILENCE_MS = 35_000; // two heartbeats missed
const REQUEST_TIMEOUT_MS = 20_000;
const MAX_PAUSE_MS = 5_000;

const headers = { Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}` };

/** Why a request was not carried out, or may not have been. */
export class Refused extends Error {
  /**
   * @param {Line[]} lines
   * @param {number} status 200 if the game's rules refused it, and 0 if no answer came
   */
  constructor(lines, status) {
    super("Refused");
    this.lines = lines;
    this.status = status;
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return ![200, 400, 401, 403, 413].includes(this.status);
  }
}

/** @param {unknown} error */
export function asRefused(error) {
  return error instanceof Refused ? error : new Refused([line("The connection was lost.")], 0);
}

/** @param {Response} response */
async function read(response) {
  const answer = await response.json();
  if (answer.refusal) throw new Refused(answer.refusal.lines, response.status);
  return answer;
}

/**
 * @template {keyof Answers} Verb
 * @param {Verb} verb
 * @param {object} fields
 * @returns {Promise<Answers[Verb]>}
 */
export async function ask(verb, fields) {
  const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
  const body = JSON.stringify(fields);
  try {
    return await read(await fetch(verb, { method: "POST", headers, body, signal }));
  } catch (error) {
    throw asRefused(error);
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/**
 * Follows the table's events, and reconnects until the link is refused, which it then returns.
 * @param {Listener} listener
 * @param {(trouble: Refused | null) => void} onConnection
 */
export async function follow(listener, onConnection) {
  for (let failures = 0; ; failures++) {
    try {
      for await (const [name, data] of events()) {
        failures = 0;
        onConnection(null);
        if (name === "you" || name === "table" || name === "board") listener[name](data);
      }
    } catch (error) {
      const refused = asRefused(error);
      if (!refused.passing) return refused;
      onConnection(refused);
    }
    await pause(Math.min(MAX_PAUSE_MS, 250 * 2 ** failures) * (0.5 + Math.random() / 2));
  }
}

/**
 * The events of one connection. `EventSource` is of no use here, as it sends no header.
 * @returns {AsyncGenerator<[string, any]>}
 */
async function* events() {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  let heardAt = Date.now();
  // By the date, as a phone's timers stand still while it sleeps.
  const watch = setInterval(() => Date.now() - heardAt > SILENCE_MS && hangUp(), 1000);
  addEventListener("offline", hangUp);
  try {
    const response = await fetch("events", { headers, signal: connection.signal });
    if (response.headers.get("Content-Type") !== "text/event-stream" || !response.body) {
      return await read(response);
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      heardAt = Date.now();
      const blocks = (rest + chunk.value).split("\n\n");
      rest = blocks.pop() ?? "";
      for (const block of blocks) {
        const [, name = "", data = "null"] = block.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
        yield [name, JSON.parse(data)];
      }
    }
  } finally {
    clearInterval(watch);
    removeEventListener("offline", hangUp);
    hangUp();
  }
}
