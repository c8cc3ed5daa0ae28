// The numbers of a board's columns and rows, along its top and its left, so that a hint's [x, y] can be found.

import { element } from "../common/dom.js";

/** Labels are at least this many pixels apart, for each of their digits. */
const DIGIT_SPACE = 9;
const LEAST_SPACE = 16;

/**
 * @param {number} first
 * @param {number} count
 * @param {number} scale pixels a cell
 */
function labelled(first, count, scale) {
  const space = Math.max(LEAST_SPACE, DIGIT_SPACE * String(first + count).length);
  const step = [1, 2, 5, 10, 20, 50, 100].find((cells) => cells * scale >= space) ?? 200;
  return Array.from({ length: count }, (_, index) => first + index).filter((number) => number % step === 0);
}

/**
 * @param {number} number
 * @param {number} middle in pixels
 */
function label(number, middle) {
  const made = element("span", {}, String(number));
  made.style.setProperty("--at", `${middle}px`);
  return made;
}

export class Rulers {
  #columns = element("div", { className: "ruler across", ariaHidden: "true" });
  #rows = element("div", { className: "ruler down", ariaHidden: "true" });

  /** @param {HTMLElement} canvas */
  constructor(canvas) {
    canvas.before(this.#columns, this.#rows);
  }

  /** @param {import("./camera.js").Camera} camera */
  follow(camera) {
    const { left, top, width, height } = camera.visible();
    const middleOf = (/** @type {number} */ at) => camera.pointOf([at + 0.5, at + 0.5]);
    // A board that is smaller than its canvas lies in the middle, and the rulers go with it.
    const corner = camera.pointOf([0, 0]);
    this.#rows.style.translate = `${Math.max(0, corner.x)}px`;
    this.#columns.style.translate = `0 ${Math.max(0, corner.y)}px`;
    this.#columns.replaceChildren(...labelled(left, width, camera.scale).map((x) => label(x, middleOf(x).x)));
    this.#rows.replaceChildren(...labelled(top, height, camera.scale).map((y) => label(y, middleOf(y).y)));
  }
}
