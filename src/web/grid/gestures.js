// Turns a mouse, a pen and fingers into taps, strokes, pans and zooms.
//
// A finger never draws a stroke. The style sheet leaves swipes up and down to the browser, so the page scrolls.

/**
 * @typedef {import("./camera.js").Point} Point
 *
 * @typedef {object} GestureListener
 * @property {(point: Point) => void} tap
 * @property {(point: Point) => void} [otherTap] a right click or a long press
 * @property {(point: Point) => void} [middleTap]
 * @property {() => boolean} draws whether a drag is a stroke now, rather than a pan
 * @property {(from: Point | undefined, to: Point) => void} stroke
 * @property {(shift: Point) => void} pan
 * @property {(factor: number, point: Point) => void} zoom
 * @property {(point: Point) => void} hover
 */

const [LEFT_BUTTON, MIDDLE_BUTTON, RIGHT_BUTTON] = [0, 1, 2];
/** How far a pointer may slip, in pixels, and still tap. */
const SLIP = 16;
const LONG_PRESS_MS = 400;
const WHEEL_PIXELS_TO_DOUBLE = 150;

/**
 * @param {Point} one
 * @param {Point} other
 */
function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

export class Gestures {
  /**
   * Where each pointer that is down was last used.
   * @type {Map<number, Point>}
   */
  #pointers = new Map();
  /** @type {"tap" | "stroke" | "pan"} */
  #gesture = "tap";
  #longPress = 0;
  #surface;
  #listener;

  /**
   * @param {HTMLElement} surface
   * @param {GestureListener} listener
   */
  constructor(surface, listener) {
    this.#surface = surface;
    this.#listener = listener;
    surface.addEventListener("pointerdown", (event) => this.#down(event));
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("pointerup", (event) => this.#up(event));
    surface.addEventListener("pointercancel", (event) => this.#forget(event));
    surface.addEventListener("contextmenu", (event) => listener.otherTap && event.preventDefault());
    surface.addEventListener("mousedown", (event) => event.button === MIDDLE_BUTTON && event.preventDefault());
    surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    surface.addEventListener("touchmove", (event) => this.#keepPinch(event), { passive: false });
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const point = this.#pointOf(event);
    // On a Mac, a click with Control is a right click.
    if (event.button === RIGHT_BUTTON || event.ctrlKey) return this.#listener.otherTap?.(point);
    if (event.button > RIGHT_BUTTON) return;
    clearTimeout(this.#longPress);
    this.#surface.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    this.#gesture = this.#pointers.size > 1 ? "pan" : "tap";
    if (this.#gesture === "pan") return;
    if (event.pointerType === "touch") {
      this.#awaitLongPress(point);
    } else if (event.button === LEFT_BUTTON && !event.shiftKey && this.#listener.draws()) {
      this.#gesture = "stroke";
      this.#listener.stroke(undefined, point);
    }
  }

  /** @param {Point} point */
  #awaitLongPress(point) {
    if (!this.#listener.otherTap) return;
    this.#longPress = setTimeout(() => {
      this.#gesture = "pan";
      this.#listener.otherTap?.(point);
    }, LONG_PRESS_MS);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const from = this.#pointers.get(event.pointerId);
    const to = this.#pointOf(event);
    if (!from) return this.#listener.hover(to);
    if (this.#gesture === "tap" && distance(from, to) < SLIP) return;
    clearTimeout(this.#longPress);
    this.#pointers.set(event.pointerId, to);
    if (this.#gesture === "stroke") return this.#listener.stroke(from, to);
    this.#gesture = "pan";
    const otherFinger = [...this.#pointers.values()].find((point) => point !== to);
    if (!otherFinger) return this.#listener.pan({ x: to.x - from.x, y: to.y - from.y });
    const middle = { x: (to.x + otherFinger.x) / 2, y: (to.y + otherFinger.y) / 2 };
    this.#listener.pan({ x: (to.x - from.x) / 2, y: (to.y - from.y) / 2 });
    this.#listener.zoom(distance(to, otherFinger) / Math.max(1, distance(from, otherFinger)), middle);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const point = this.#pointers.get(event.pointerId);
    this.#forget(event);
    if (!point || this.#gesture !== "tap") return;
    if (event.button === MIDDLE_BUTTON) this.#listener.middleTap?.(point);
    else this.#listener.tap(point);
  }

  /** @param {PointerEvent} event */
  #forget(event) {
    clearTimeout(this.#longPress);
    this.#pointers.delete(event.pointerId);
  }

  /** @param {TouchEvent} event which would scroll the page even with two fingers */
  #keepPinch(event) {
    if (event.touches.length > 1 && event.cancelable) event.preventDefault();
  }

  /** @param {WheelEvent} event which zooms with Control, as a pinch on a trackpad does, and else scrolls the page */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#listener.zoom(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), this.#pointOf(event));
  }
}
