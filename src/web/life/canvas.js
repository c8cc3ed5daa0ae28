// Shows a universe, keeps it in view, and lets people draw in it.

import { holds } from "../grid/camera.js";
import { chosen } from "../common/dom.js";
import { GridView } from "../grid/grid-view.js";
import { brushState } from "./brush.js";
import { LifePicture } from "./picture.js";
import { FIRST_BOUNDS, startOf } from "./universe.js";
import { palette } from "../grid/palette.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("./universe.js").Universe} Universe
 * @typedef {"opening" | "following" | "free"} Framing
 */

/** From this many pixels a cell, there are lines between cells. */
const SMALLEST_RULED = 6;
const LINES_ON_ANY_COLOUR = "#80808040";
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
   * @type {Framing}
   */
  #framing = "opening";
  /** The state that the stroke in progress gives to cells. */
  #paints = 1;
  #picture = new LifePicture(() => this.#view.draw());
  #universe;
  #onDraw;
  /** @type {GridView} */
  #view;

  /**
   * @param {Universe} universe
   * @param {(cells: Cell[], state: number, startsStroke: boolean) => void} onDraw
   * @param {() => void} onMove
   */
  constructor(universe, onDraw, onMove) {
    this.#universe = universe;
    this.#onDraw = onDraw;
    const draws = () => chosen("life-tool") === "draw";
    /** @type {import("../grid/grid-view.js").GridContent} */
    const content = {
      paint: (pen) => this.#paint(pen),
      describe: (cell) => this.#describe(cell),
      fit: () => {
        this.#fit();
        onMove();
      },
      resized: () => this.#resized(),
      moved: () => {
        this.#framing = "free";
        onMove();
      },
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

  /** What is being looked at, so that it can be looked at again. */
  get outlook() {
    return { framing: this.#framing, view: this.#view.camera.view };
  }

  set outlook({ framing, view }) {
    this.#framing = framing;
    this.#view.camera.moveTo(view.centre, view.scale);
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
  #stateOf([column, row]) {
    return this.#universe.cells?.find(([x, y]) => x === column && y === row)?.[2] ?? 0;
  }

  /** @param {Cell} cell */
  #describe(cell) {
    if (!this.#universe.cells) return "";
    if (this.#universe.colours) return `state ${this.#stateOf(cell)}`;
    return this.#stateOf(cell) > 0 ? "live" : "dead";
  }

  /** @param {Cell} cell which is painted, or erased if it has that state already; the rest of the stroke follows it */
  #startStroke(cell) {
    // The view must hold still under the hand.
    this.#framing = "free";
    this.#paints = this.#stateOf(cell) === brushState() ? 0 : brushState();
    this.#onDraw([cell], this.#paints, true);
  }

  /** @param {CanvasRenderingContext2D} pen */
  #paint(pen) {
    const { camera } = this.#view;
    const { cells, colours } = this.#universe;
    const isRuled = camera.scale >= SMALLEST_RULED;
    const visible = camera.visible();
    // A rule's colours are made for its own background, whatever the page's.
    pen.fillStyle = colours?.[0] ?? "transparent";
    pen.fillRect(0, 0, camera.width, camera.height);
    if (cells) {
      const side = Math.max(camera.scale, SMALLEST_DOT);
      pen.fillStyle = palette().live;
      for (const [column, row, state] of cells.filter((cell) => holds(visible, cell))) {
        const { x, y } = camera.pointOf([column, row]);
        if (colours) pen.fillStyle = colours[state];
        pen.fillRect(x, y, side, side);
      }
    } else {
      this.#picture.paint(pen, camera, this.#universe);
    }
    const { x, y } = camera.pointOf([visible.left, visible.top]);
    const [across, down] = [visible.width * camera.scale, visible.height * camera.scale];
    pen.fillStyle = colours ? LINES_ON_ANY_COLOUR : palette().lines;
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
