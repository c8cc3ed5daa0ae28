// Shows a universe, keeps it in view, and lets people draw in it.

import { holds } from "../grid/camera.js";
import { chosen } from "../common/dom.js";
import { GridView } from "../grid/grid-view.js";
import { LifePicture } from "./picture.js";
import { FIRST_BOUNDS, startOf } from "./universe.js";
import { palette } from "../grid/palette.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("./universe.js").Universe} Universe
 */

/** From this many pixels a cell, there are lines between cells. */
const SMALLEST_RULED = 6;
/** A lone cell must show at any zoom. */
const SMALLEST_DOT = 2;
/** How much larger than a pattern on the plane its view is. */
const HEADROOM = 1.3;
/** How many times over a pattern may shrink before the view closes in on it. */
const MOST_SLACK = 3;

/** @param {Universe} universe */
function frameOf({ model, bounds, area, population }) {
  if (model !== "plane") return bounds;
  if (population === 0) return FIRST_BOUNDS;
  const width = Math.max(FIRST_BOUNDS.width, area.width * HEADROOM);
  const height = Math.max(FIRST_BOUNDS.height, area.height * HEADROOM);
  return { left: area.left - (width - area.width) / 2, top: area.top - (height - area.height) / 2, width, height };
}

export class LifeCanvas {
  /**
   * The opening gun is watched from close by. Later patterns are followed, until the user moves the view.
   * @type {"opening" | "following" | "free"}
   */
  #framing = "opening";
  /** Whether the stroke in progress makes cells live. */
  #paints = true;
  #picture = new LifePicture(() => this.#view.draw());
  #universe;
  #onDraw;
  /** @type {GridView} */
  #view;

  /**
   * @param {Universe} universe
   * @param {(cells: Cell[], isLive: boolean, startsStroke: boolean) => void} onDraw
   */
  constructor(universe, onDraw) {
    this.#universe = universe;
    this.#onDraw = onDraw;
    const draws = () => chosen("life-tool") === "draw";
    /** @type {import("../grid/grid-view.js").GridContent} */
    const content = {
      paint: (pen) => this.#paint(pen),
      describe: (cell) => (!this.#universe.cells ? "" : this.#isLive(cell) ? "live" : "dead"),
      fit: () => this.#fit(),
      resized: () => this.#resized(),
      moved: () => (this.#framing = "free"),
    };
    this.#view = new GridView("life-canvas", content, {
      act: (cell) => draws() && this.#startStroke(cell),
      draws,
      extend: (cells) => onDraw(cells, this.#paints, false),
    });
  }

  /**
   * @param {Universe} universe
   * @param {boolean} isNew whether it is another pattern, which is then fitted
   */
  show(universe, isNew) {
    const { camera } = this.#view;
    const bounds = universe.model === "plane" ? undefined : universe.bounds;
    const hasNewEdges = JSON.stringify(bounds) !== JSON.stringify(camera.bounds);
    const isSameRun = startOf(universe) === startOf(this.#universe);
    if (universe.cells || !isSameRun) this.#picture.forget();
    this.#universe = universe;
    camera.bounds = bounds;
    if (isNew || hasNewEdges || (this.#framing === "following" && !this.#isWellFramed())) this.#fit();
    this.#view.draw();
  }

  #resized() {
    if (this.#framing === "opening") this.#view.camera.fit(FIRST_BOUNDS);
    if (this.#framing === "following") this.#fit();
  }

  /** Whether all of the pattern shows, and it is not much smaller than a fit would make it. */
  #isWellFramed() {
    const { camera } = this.#view;
    const { left, top, width, height } = this.#universe.area;
    if (width === 0) return true;
    const visible = camera.visible();
    const shows = holds(visible, [left, top]) && holds(visible, [left + width - 1, top + height - 1]);
    return shows && camera.scaleToFit(frameOf(this.#universe)) < MOST_SLACK * camera.scale;
  }

  #fit() {
    this.#framing = "following";
    this.#view.camera.fit(frameOf(this.#universe));
  }

  /** @param {Cell} cell */
  #isLive([column, row]) {
    return this.#universe.cells?.some(([x, y]) => x === column && y === row) ?? false;
  }

  /** @param {Cell} cell which flips, and the rest of the stroke follows it */
  #startStroke(cell) {
    // The view must hold still under the hand.
    this.#framing = "free";
    this.#paints = !this.#isLive(cell);
    this.#onDraw([cell], this.#paints, true);
  }

  /** @param {CanvasRenderingContext2D} pen */
  #paint(pen) {
    const { camera } = this.#view;
    const { cells } = this.#universe;
    const isRuled = camera.scale >= SMALLEST_RULED;
    const visible = camera.visible();
    if (cells) {
      const side = Math.max(camera.scale, SMALLEST_DOT);
      pen.fillStyle = palette().live;
      for (const cell of cells.filter((cell) => holds(visible, cell))) {
        const { x, y } = camera.pointOf(cell);
        pen.fillRect(x, y, side, side);
      }
    } else {
      this.#picture.paint(pen, camera, this.#universe);
    }
    const { x, y } = camera.pointOf([visible.left, visible.top]);
    const [across, down] = [visible.width * camera.scale, visible.height * camera.scale];
    pen.fillStyle = palette().lines;
    for (let column = 0; isRuled && column <= visible.width; column++) {
      pen.fillRect(x + column * camera.scale - 0.5, y, 1, down);
    }
    for (let row = 0; isRuled && row <= visible.height; row++) {
      pen.fillRect(x, y + row * camera.scale - 0.5, across, 1);
    }
    if (!camera.bounds) return;
    const corner = camera.pointOf([0, 0]);
    pen.strokeStyle = palette().live;
    pen.setLineDash(this.#universe.model === "torus" ? [6, 4] : []);
    pen.strokeRect(corner.x, corner.y, camera.bounds.width * camera.scale, camera.bounds.height * camera.scale);
  }
}
