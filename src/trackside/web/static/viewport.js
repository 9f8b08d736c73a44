// Moving about the map by drag, pinch, wheel and keys, and telling a tap from a drag.

import { part } from "./dom.js";
import { clamp } from "./geometry.js";

const MAX_SCALE = 1.6;
const TAP_SLOP_PX = 10;
const HOLD_MS = 500;
const EDGE_PX = 56; // that the map may be dragged past its edge, to get it clear of the buttons
const KEY_STEP_PX = 80;
const ZOOM_STEP = 1.5;

export class Viewport {
  /** Screen pixels for one of the picture's. */
  scale = 0;
  /** Whether the user has moved it since it was last aimed for them. */
  moved = false;
  #frame = part("viewport");
  #canvas = part("canvas");
  #size = { width: 1, height: 1 };
  #centre = { x: 0, y: 0 }; // the point of the picture that is in the middle
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {Point | null} */
  #tapBegan = null;
  #pressedAt = 0;

  /** @param {(point: Point, byFinger: boolean, held: boolean) => void} onTap */
  constructor(onTap) {
    const frame = this.#frame;
    frame.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      frame.setPointerCapture(event.pointerId);
      this.#pressedAt = event.timeStamp;
      this.#tapBegan = this.#pointers.size ? null : [event.clientX, event.clientY];
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    frame.addEventListener("pointerup", (event) => {
      if (this.#pointers.delete(event.pointerId) && this.#tapBegan) {
        const held = event.timeStamp - this.#pressedAt >= HOLD_MS;
        onTap(this.#pointAt(this.#tapBegan), event.pointerType === "touch", held);
      }
    });
    frame.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    // A phone's own menu would cancel a finger that is held down.
    frame.addEventListener("contextmenu", (event) => this.#pointers.size && event.preventDefault());
    // The click that follows a touch would land on whatever the tap has just opened there.
    frame.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("keydown", (event) => this.#key(event));
    part("zoom-in").addEventListener("click", () => this.#zoom(ZOOM_STEP));
    part("zoom-out").addEventListener("click", () => this.#zoom(1 / ZOOM_STEP));
    new ResizeObserver(() => this.scale && this.#place(false)).observe(frame);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  setSize(width, height) {
    this.#size = { width, height };
    Object.assign(this.#canvas.style, { width: `${width}px`, height: `${height}px` });
  }

  /** @returns {Box} */
  get whole() {
    return [0, 0, this.#size.width, this.#size.height];
  }

  /**
   * The scale at which a box just fits.
   * @param {Box} box
   */
  scaleFor([left, top, right, bottom]) {
    const { clientWidth, clientHeight } = this.#frame;
    return Math.min(clientWidth / (right - left), clientHeight / (bottom - top));
  }

  /**
   * Takes a scale, and puts a box in the middle.
   * @param {Box} box
   * @param {number} scale
   */
  centre([left, top, right, bottom], scale) {
    this.#centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    const glide = this.scale > 0;
    this.scale = scale;
    this.#place(glide, 0);
  }

  /**
   * Takes a scale, and moves no further than it must to show a box, or as much of it as fits.
   * @param {Box} box
   */
  reveal([left, top, right, bottom], scale = this.scale) {
    const { clientWidth, clientHeight } = this.#frame;
    const [across, down] = [clientWidth / scale / 2, clientHeight / scale / 2];
    const x = between(this.#centre.x, right - across, left + across);
    const y = between(this.#centre.y, bottom - down, top + down);
    if (x !== this.#centre.x || y !== this.#centre.y || scale !== this.scale) {
      this.centre([x, y, x, y], scale);
    }
  }

  /** @param {PointerEvent} event */
  #drag({ pointerId, clientX, clientY }) {
    const before = this.#pointers.get(pointerId);
    if (!before) return;
    const [across, down] = [clientX - before[0], clientY - before[1]];
    if (this.#tapBegan && Math.hypot(across, down) < TAP_SLOP_PX) return;
    this.#tapBegan = null;
    this.#pointers.set(pointerId, [clientX, clientY]);
    const [, other] = [...this.#pointers].find(([id]) => id !== pointerId) ?? [];
    if (!other) return this.#pan(across, down);
    const gap = Math.hypot(before[0] - other[0], before[1] - other[1]) || 1;
    const middle = /** @type {Point} */ ([(clientX + other[0]) / 2, (clientY + other[1]) / 2]);
    this.#pan(across / 2, down / 2);
    this.#zoom(Math.hypot(clientX - other[0], clientY - other[1]) / gap, middle);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1); // a pinch
    this.#zoom(Math.exp(-clamp(pixels, -200, 200) / 500), [event.clientX, event.clientY]);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.#pan(KEY_STEP_PX, 0),
      ArrowRight: () => this.#pan(-KEY_STEP_PX, 0),
      ArrowUp: () => this.#pan(0, KEY_STEP_PX),
      ArrowDown: () => this.#pan(0, -KEY_STEP_PX),
      "+": () => this.#zoom(ZOOM_STEP),
      "=": () => this.#zoom(ZOOM_STEP),
      "-": () => this.#zoom(1 / ZOOM_STEP),
      0: () => this.#zoom(0),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  #pan(across, down) {
    this.#centre.x -= across / this.scale;
    this.#centre.y -= down / this.scale;
    this.moved = true;
    this.#place(false);
  }

  /**
   * @param {number} factor
   * @param {Point} [around] the point of the screen that stays put, if not the middle
   */
  #zoom(factor, around) {
    const scale = clamp(this.scale * factor, this.scaleFor(this.whole), MAX_SCALE);
    const { x, y } = this.#centre;
    const [fixedX, fixedY] = around ? this.#pointAt(around) : [x, y];
    const share = this.scale / scale;
    this.#centre = { x: fixedX + (x - fixedX) * share, y: fixedY + (y - fixedY) * share };
    this.scale = scale;
    this.moved = true;
    this.#place(!around);
  }

  /**
   * The picture's point under one of the screen, which is right even in the middle of a glide.
   * @param {Point} client
   * @returns {Point}
   */
  #pointAt([x, y]) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const scale = width / this.#size.width;
    return [(x - left) / scale, (y - top) / scale];
  }

  /** @param {boolean} glide */
  #place(glide, edge = EDGE_PX) {
    const { clientWidth, clientHeight } = this.#frame;
    if (!clientWidth || !clientHeight) return;
    const scale = Math.max(this.scale, this.scaleFor(this.whole));
    /** @type {(centre: number, room: number, length: number) => number} */
    const within = (centre, room, length) => {
      const least = Math.min(length / 2, (room / 2 - edge) / scale);
      return clamp(centre, least, length - least);
    };
    const x = within(this.#centre.x, clientWidth, this.#size.width);
    const y = within(this.#centre.y, clientHeight, this.#size.height);
    [this.#centre, this.scale] = [{ x, y }, scale];
    const [left, top] = [clientWidth / 2 - x * scale, clientHeight / 2 - y * scale];
    this.#canvas.classList.toggle("glides", glide);
    this.#canvas.style.transform = `translate(${left}px, ${top}px) scale(${scale})`;
  }
}

/**
 * The value, kept between two others that may come in either order.
 * @param {number} value
 * @param {number} one
 * @param {number} other
 */
const between = (value, one, other) => clamp(value, Math.min(one, other), Math.max(one, other));
