// A design, and the changes that can be made to it. A design never changes: each change gives a new one.

import { holds } from "../grid/camera.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 *
 * @typedef {object} Design
 * @property {number} width
 * @property {number} height
 * @property {Cell[]} mines Those beyond the edge are kept, so that shrinking the board by mistake loses nothing.
 * @property {Cell | null} start
 */

/** @type {Design} */
export const EMPTY = { width: 9, height: 9, mines: [], start: null };

/**
 * The fields that give it to the API.
 * @param {Design} design
 */
export function requestOf({ width, height, mines, start }) {
  const isOnBoard = (/** @type {Cell} */ cell) => holds({ left: 0, top: 0, width, height }, cell);
  return {
    width,
    height,
    mine_positions: mines.filter(isOnBoard),
    start: start && isOnBoard(start) ? start : undefined,
  };
}

/**
 * Its rows, with no numbers.
 * @param {Design} design
 */
export function bareRows(design) {
  const symbols = Array.from({ length: design.height }, () => Array(design.width).fill("."));
  for (const [x, y] of requestOf(design).mine_positions) symbols[y][x] = "*";
  return symbols.map((row) => row.join(""));
}

/**
 * @param {Design} design
 * @param {Cell[]} cells
 * @param {boolean} areMines
 * @returns {Design}
 */
export function withCells(design, cells, areMines) {
  const isChanged = (/** @type {Cell} */ [x, y]) => cells.some((cell) => cell[0] === x && cell[1] === y);
  const others = design.mines.filter((mine) => !isChanged(mine));
  const start = design.start && areMines && isChanged(design.start) ? null : design.start;
  return { ...design, mines: areMines ? [...others, ...cells] : others, start };
}

/**
 * Sets the first click, or takes it away if it is there already.
 * @param {Design} design
 * @param {Cell} cell
 * @returns {Design}
 */
export function withStart(design, cell) {
  return { ...withCells(design, [cell], false), start: String(design.start) === String(cell) ? null : cell };
}
