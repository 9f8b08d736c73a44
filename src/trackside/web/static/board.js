// The picture of the board, with the targets laid over it.

import { find, part } from "./dom.js";
import { boxAround, clamp, placeNear } from "./geometry.js";
import { Viewport } from "./viewport.js";

const FINGER_PX = 17; // by which a tap may miss a target's middle, at the opening zoom
const TOO_FAR_PX = 8; // with less room than this, a finger's tap zooms in
const SURVEY_PX = 300; // a focus that is longer than this, at the opening zoom, is shown whole
const RING = "m-22,0a22,22 0 1 0 44,0a22,22 0 1 0-44,0"; // around a point, in the picture's pixels

/** @typedef {"turn" | "step" | "news"} Occasion A new turn, one's own choice, or another's move. */

export class Board {
  /** @type {(point: Point, held: boolean) => void} */
  onTap = () => {};
  #image = find("picture", HTMLImageElement);
  #targets = find("targets", SVGGElement);
  #marks = find("marks", SVGGElement);
  #viewport = new Viewport((point, byFinger, held) => this.#tap(point, byFinger, held));
  /** @type {Picture | null} */
  #picture = null;
  /** @type {Record<string, Shape[]>} */
  #places = {};

  constructor() {
    part("zoom-whole").addEventListener("click", () => this.#toggleWhole());
  }

  /**
   * @param {Picture} picture
   * @param {Occasion} occasion
   * @param {Record<string, Shape[]>} places those that can be tapped
   */
  async show(picture, occasion, places = {}) {
    [this.#picture, this.#places] = [picture, places];
    const loaded = Object.assign(new Image(), { src: picture.src });
    await loaded.decode().catch(() => {}); // so that the old picture stays until this one is ready
    if (this.#picture !== picture) return;
    Object.assign(this.#image, { src: picture.src, alt: picture.alt });
    this.#viewport.setSize(loaded.naturalWidth, loaded.naturalHeight);
    this.#targets.replaceChildren(...Object.entries(places).map(([at, s]) => outline(s, at)));
    this.#aim(picture, occasion);
  }

  /**
   * The target that a tap means, or "".
   * @param {Point} point
   */
  placeNear(point) {
    return placeNear(this.#places, point, this.#picture?.reach ?? 0);
  }

  /** @param {Shape[]} shapes */
  mark(shapes) {
    this.#marks.append(outline(shapes, ""));
  }

  clearMarks() {
    this.#marks.replaceChildren();
  }

  /**
   * Marks a place alone, and brings it into sight.
   * @param {Shape[]} shapes
   */
  pointAt(shapes) {
    this.clearMarks();
    if (!shapes.length) return;
    this.mark(shapes);
    this.#viewport.reveal(boxAround(shapes, 90));
  }

  /** The least scale at which a finger hits what it aims at. */
  get #nearScale() {
    const viewport = this.#viewport;
    return Math.max(FINGER_PX / (this.#picture?.reach ?? 1), viewport.scaleFor(viewport.whole));
  }

  /**
   * Near enough for a finger, unless the focus is a survey, such as of all one's cities.
   * @param {Box} focus
   */
  #openingScale(focus) {
    const [viewport, near] = [this.#viewport, this.#nearScale];
    const [left, top, right, bottom] = focus;
    const fitting = viewport.scaleFor(focus);
    const survey = Math.max(right - left, bottom - top) * near > SURVEY_PX;
    return Math.min(Math.max(near, viewport.scale), survey ? fitting : Math.max(near, fitting));
  }

  /**
   * @param {Picture} picture
   * @param {Occasion} occasion
   */
  #aim({ focus }, occasion) {
    const [viewport, near] = [this.#viewport, this.#nearScale];
    if (!viewport.scale || occasion === "turn") {
      const box = focus ?? viewport.whole;
      viewport.centre(box, focus ? this.#openingScale(focus) : viewport.scaleFor(box));
      viewport.moved = false;
    } else if (focus && occasion === "step") {
      const least = Math.min(near, viewport.scale);
      viewport.reveal(focus, clamp(viewport.scaleFor(focus), least, viewport.scale));
    } else if (focus && !viewport.moved) {
      viewport.reveal(focus);
    }
  }

  #toggleWhole() {
    const viewport = this.#viewport;
    const whole = viewport.scaleFor(viewport.whole);
    viewport.moved = viewport.scale > whole * 1.01;
    if (viewport.moved) viewport.centre(viewport.whole, whole);
    else viewport.centre(this.#picture?.focus ?? viewport.whole, this.#nearScale);
  }

  /**
   * @param {Point} point
   * @param {boolean} byFinger
   * @param {boolean} held
   */
  #tap(point, byFinger, held) {
    if (byFinger && this.#viewport.scale * (this.#picture?.reach ?? 0) < TOO_FAR_PX) {
      this.#viewport.centre([...point, ...point], this.#nearScale);
    } else {
      this.onTap(point, held);
    }
  }
}

/**
 * A place's shapes, each as an edge with a core, so that it shows on any ground.
 * @param {Shape[]} shapes
 * @param {string} place
 */
function outline(shapes, place) {
  const group = document.createElementNS("http://www.w3.org/2000/svg", "g");
  group.dataset.place = place;
  for (const layer of ["edge", "core"]) {
    for (const shape of shapes) {
      const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
      const kind = ["dot", "line"][shape.length - 1] ?? "area";
      path.setAttribute("class", `${kind} ${layer}`);
      const onward = { dot: RING, area: "Z" }[kind] ?? "";
      path.setAttribute("d", `M${shape.join("L")}${onward}`);
      path.setAttribute("pathLength", "100");
      group.append(path);
    }
  }
  return group;
}
