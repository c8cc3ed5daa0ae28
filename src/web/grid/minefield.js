// A Minesweeper board on a canvas, for viewing, playing and designing.

import { byId } from "../common/dom.js";
import { GridView } from "./grid-view.js";
import { paintScene, percent } from "./mine-painter.js";
import { Rulers } from "./rulers.js";

/**
 * @typedef {import("./camera.js").Cell} Cell
 * @typedef {import("./mine-painter.js").Scene} Scene
 */

/** A board whose cells would be smaller than this, in pixels, opens on a part of itself. */
const SMALLEST_READABLE = 18;
const COMFORTABLE = 28;

/** @type {Record<string, string>} */
const SYMBOL_NAMES = { "?": "covered", F: "flag", "*": "mine", X: "exploded mine", 0: "clear", ".": "safe" };

export class Minefield {
  /** @type {Scene} */
  #scene = { rows: ["?"] };
  #canvas;
  #view;

  /**
   * @param {string} id of the canvas
   * @param {import("./grid-view.js").GridActions} [actions]
   */
  constructor(id, actions = {}) {
    this.#canvas = byId(id);
    const rulers = new Rulers(this.#canvas);
    /** @type {import("./grid-view.js").GridContent} */
    const content = {
      paint: (pen) => {
        paintScene(pen, this.#view.camera, this.#scene);
        rulers.follow(this.#view.camera);
      },
      describe: (cell) => this.#describe(cell),
      fit: () => this.#view.camera.fit(this.#bounds()),
    };
    this.#view = new GridView(id, content, actions);
    this.#view.camera.bounds = this.#bounds();
  }

  /**
   * Shows another board, at a size that can be read.
   * @param {Scene} scene
   * @param {Cell | null} [firstSeen] where the view and the cursor begin
   */
  open(scene, firstSeen = scene.start) {
    const { camera } = this.#view;
    this.#scene = scene;
    const bounds = (camera.bounds = this.#bounds());
    this.#canvas.style.setProperty("--columns", String(bounds.width));
    this.#canvas.style.setProperty("--rows", String(bounds.height));
    this.#view.measure();
    const [x, y] = (this.#view.cursor = firstSeen ?? [0, 0]);
    if (camera.scaleToFit(bounds) >= SMALLEST_READABLE) camera.fit(bounds);
    else camera.moveTo({ x: x + 0.5, y: y + 0.5 }, COMFORTABLE);
    this.#view.draw();
  }

  /** @param {Partial<Scene>} changes to the same board */
  update(changes) {
    this.#scene = { ...this.#scene, ...changes };
    this.#view.draw();
  }

  /** @param {Cell[]} cells which are brought into view. The first gets the keyboard's cursor. */
  pointAt(cells) {
    if (cells.length === 0) return;
    this.makeReadable();
    this.#view.camera.reveal(cells);
    this.#view.cursor = cells[0];
    this.#view.draw();
  }

  get view() {
    return this.#view.camera.view;
  }

  set view({ centre, scale }) {
    this.#view.camera.moveTo(centre, scale);
    this.#view.draw();
  }

  /** Zooms in, if the cells are too small to write in. */
  makeReadable() {
    const { camera } = this.#view;
    if (camera.scale < SMALLEST_READABLE) camera.moveTo(camera.centre, COMFORTABLE);
    this.#view.draw();
  }

  visible() {
    return this.#view.camera.visible();
  }

  #bounds() {
    const { rows } = this.#scene;
    return { left: 0, top: 0, width: rows[0].length, height: rows.length };
  }

  /** @param {Cell} cell */
  #describe([x, y]) {
    const { rows, start, probabilities, waiting, wrongFlags } = this.#scene;
    const symbol = rows[y][x];
    const words = [SYMBOL_NAMES[symbol] ?? `number ${symbol}`];
    if (probabilities && (symbol === "?" || symbol === "F")) words.push(`${percent(probabilities[y][x])}% a mine`);
    const isHere = (/** @type {Cell} */ cell) => cell[0] === x && cell[1] === y;
    if (start && isHere(start)) words.push("first click");
    if (waiting?.some(isHere)) words.push("waiting");
    if (wrongFlags?.some(isHere)) words.push("wrong");
    return words.join(", ");
  }
}
