// A canvas that shows a grid of any size: pan, zoom, fit, and a cursor for the keyboard.

import { Camera, holds } from "./camera.js";
import { element, typed } from "../common/dom.js";
import { Gestures } from "./gestures.js";
import { darkScheme, palette } from "./palette.js";

/**
 * @typedef {import("./camera.js").Cell} Cell
 * @typedef {import("./camera.js").Point} Point
 *
 * @typedef {object} GridActions
 * @property {(cell: Cell) => void} [act] a click, a tap, Space or Enter
 * @property {(cell: Cell) => void} [flag] a right click, a long press or F
 * @property {(cell: Cell) => void} [chord] a middle click or C
 * @property {() => boolean} [draws] whether a drag goes on from `act` to `extend`, rather than panning
 * @property {(cells: Cell[]) => void} [extend]
 *
 * @typedef {object} GridContent
 * @property {(pen: CanvasRenderingContext2D) => void} paint
 * @property {(cell: Cell) => string} describe
 * @property {() => void} fit
 * @property {() => void} [resized]
 * @property {() => void} [moved] by the user
 */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Smaller cells cannot be aimed at, so a tap zooms in on them. */
const SMALLEST_TARGET = 4;
const TAP_ZOOM = 4;

/**
 * Every cell on the way from one to another, so that a quick drag leaves no gaps.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
function line([fromX, fromY], [toX, toY]) {
  const steps = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY));
  return Array.from({ length: steps }, (_, index) => {
    const share = (index + 1) / steps;
    return [fromX + Math.round((toX - fromX) * share), fromY + Math.round((toY - fromY) * share)];
  });
}

export class GridView {
  camera = new Camera();
  /** @type {Cell} */
  cursor = [0, 0];
  #readout = element("span", { className: "hint readout" });
  #usesKeys = false;
  /**
   * Where the pointer last was, while it is over the canvas.
   * @type {Point | undefined}
   */
  #pointer;
  #canvas;
  #content;
  #actions;

  /**
   * @param {string} id of the canvas
   * @param {GridContent} content
   * @param {GridActions} actions
   */
  constructor(id, content, actions) {
    this.#canvas = typed(id, HTMLCanvasElement);
    this.#content = content;
    this.#actions = actions;
    this.#addButtons();
    this.#listenToPointers();
    this.#canvas.addEventListener("keydown", (event) => this.#press(event));
    this.#canvas.addEventListener("pointerdown", () => this.#showCursor(false));
    this.#canvas.addEventListener("focus", () => this.#showCursor(this.#canvas.matches(":focus-visible")));
    this.#canvas.addEventListener("blur", () => this.#showCursor(false));
    this.#canvas.addEventListener("mouseleave", () => this.#pointAt(undefined));
    darkScheme.addEventListener("change", () => this.draw());
    new ResizeObserver(() => this.measure() && this.draw()).observe(this.#canvas);
  }

  /** @returns {boolean} whether the canvas has a new size. A hidden one keeps its last. */
  measure() {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (width === 0 || (width === this.camera.width && height === this.camera.height)) return false;
    Object.assign(this.camera, { width, height });
    this.camera.moveTo(this.camera.centre);
    this.#content.resized?.();
    return true;
  }

  draw() {
    const { camera } = this;
    this.#canvas.width = Math.round(camera.width * devicePixelRatio);
    this.#canvas.height = Math.round(camera.height * devicePixelRatio);
    this.#canvas.dataset.view = `${camera.left} ${camera.top} ${camera.scale}`;
    const pen = this.#canvas.getContext("2d");
    if (!pen) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.#content.paint(pen);
    this.#readOut();
    if (!this.#usesKeys) return;
    const { x, y } = camera.pointOf(this.cursor);
    Object.assign(pen, { strokeStyle: palette().cursor, lineWidth: 3 });
    pen.strokeRect(x, y, camera.scale, camera.scale);
  }

  /** @param {boolean} usesKeys */
  #showCursor(usesKeys) {
    const { camera } = this;
    this.#usesKeys = usesKeys;
    // A screen reader follows the cursor, but not the mouse.
    this.#readout.ariaLive = usesKeys ? "polite" : "off";
    if (!holds(camera.visible(), this.cursor)) this.cursor = [Math.floor(camera.centre.x), Math.floor(camera.centre.y)];
    this.draw();
  }

  /** @param {Point | undefined} point */
  #pointAt(point) {
    this.#pointer = point;
    this.#readOut();
  }

  #readOut() {
    const cell = this.#usesKeys ? this.cursor : this.#pointer && this.camera.cellAt(this.#pointer);
    const text = cell && this.#isOnGrid(cell) ? `[${cell.join(", ")}] ${this.#content.describe(cell)}` : "";
    if (this.#readout.textContent !== text) this.#readout.textContent = text;
  }

  /** @param {Cell} cell */
  #isOnGrid(cell) {
    return !this.camera.bounds || holds(this.camera.bounds, cell);
  }

  /**
   * @param {number} factor
   * @param {Point} [point]
   */
  #zoom(factor, point) {
    this.camera.zoom(factor, point);
    this.#content.moved?.();
    this.draw();
  }

  /** @param {Point} shift */
  #pan(shift) {
    this.camera.pan(shift);
    this.#content.moved?.();
    this.draw();
  }

  #fit() {
    this.#content.fit();
    this.draw();
  }

  #addButtons() {
    const buttons = [
      element("button", { type: "button", ariaLabel: "Zoom out", onclick: () => this.#zoom(1 / 2) }, "−"),
      element("button", { type: "button", ariaLabel: "Zoom in", onclick: () => this.#zoom(2) }, "+"),
      element("button", { type: "button", onclick: () => this.#fit() }, "Fit"),
    ];
    this.#canvas.after(element("div", { className: "buttons zoom" }, this.#readout, ...buttons));
  }

  /**
   * @param {Point} point
   * @param {((cell: Cell) => void) | undefined} action
   */
  #tap(point, action) {
    const cell = this.camera.cellAt(point);
    if (this.camera.scale < SMALLEST_TARGET) return this.#zoom(TAP_ZOOM, point);
    if (!this.#isOnGrid(cell)) return;
    this.cursor = cell;
    action?.(cell);
    this.#pointAt(point);
  }

  #listenToPointers() {
    const { camera } = this;
    const { act, flag, chord, draws, extend } = this.#actions;
    let strokeBeganOnGrid = false;
    new Gestures(this.#canvas, {
      tap: (point) => this.#tap(point, act),
      otherTap: flag && ((point) => this.#tap(point, flag)),
      middleTap: (point) => this.#tap(point, chord),
      draws: () => camera.scale >= SMALLEST_TARGET && (draws?.() ?? false),
      stroke: (from, to) => {
        if (!from) {
          strokeBeganOnGrid = this.#isOnGrid(camera.cellAt(to));
          return this.#tap(to, act);
        }
        const cells = line(camera.cellAt(from), camera.cellAt(to)).filter((cell) => holds(camera.visible(), cell));
        if (strokeBeganOnGrid && cells.length > 0) extend?.(cells);
      },
      pan: (shift) => this.#pan(shift),
      zoom: (factor, point) => this.#zoom(factor, point),
      hover: (point) => this.#pointAt(point),
    });
  }

  /**
   * Moves the cursor, or with Shift the view.
   * @param {Cell} direction
   * @param {boolean} pans
   */
  #arrow([across, down], pans) {
    const { camera } = this;
    if (pans) return this.#pan({ x: (-across * camera.width) / 4, y: (-down * camera.height) / 4 });
    /** @type {Cell} */
    const next = [this.cursor[0] + across, this.cursor[1] + down];
    if (this.#isOnGrid(next)) this.cursor = next;
    camera.reveal([this.cursor]);
    this.#content.moved?.();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { act, flag, chord } = this.#actions;
    const zoomIn = () => this.#zoom(2);
    /** @type {Record<string, ((cell: Cell) => void) | undefined>} */
    const keys = {
      " ": act,
      enter: act,
      f: flag,
      c: chord,
      "+": zoomIn,
      "=": zoomIn,
      "-": () => this.#zoom(1 / 2),
      0: () => this.#fit(),
    };
    const arrow = ARROWS[event.key];
    const action = arrow ? () => this.#arrow(arrow, event.shiftKey) : keys[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    this.#showCursor(true);
    action(this.cursor);
    this.draw();
  }
}
