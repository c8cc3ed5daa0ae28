// Asks whether a design needs a guess, and if so where.

import { ask, isProblem } from "../common/api.js";
import { requestOf } from "./design.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 *
 * @typedef {object} Verdict
 * @property {string} text
 * @property {Cell | null} [start] from which it needs no guess
 * @property {string[]} [stuck] a position in which the cells in doubt, and no others, are covered
 */

/** @param {import("./design.js").Design} design */
export function checkingCall(design) {
  return { path: "/boards/preview", json: { ...requestOf(design), no_guess: true } };
}

/**
 * Where play sticks, the mines that have been worked out are still covered, though they are in no doubt.
 * @param {string[]} position
 * @param {number} mines
 * @param {AbortSignal} signal
 */
async function withCertainMines(position, mines, signal) {
  /** @type {{ mine_cells: Cell[] }} */
  const { mine_cells } = await ask({ path: "/boards/solve", json: { position, mines } }, signal);
  const symbols = position.map((row) => [...row]);
  for (const [x, y] of mine_cells) symbols[y][x] = "*";
  return symbols.map((row) => row.join(""));
}

/**
 * @param {import("./design.js").Design} design
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
export async function verdictOn(design, signal) {
  const call = checkingCall(design);
  try {
    const { start, difficulty } = await ask(call, signal);
    return { text: `No guessing needed. Its difficulty is ${difficulty}.`, start };
  } catch (error) {
    if (isProblem(error, "invalid_request") && error.fieldErrors[0]?.pointer === "/start") {
      return { text: "Choose a first click: the middle cell is a mine." };
    }
    if (!isProblem(error, "no_guess_unreachable") || !error.position) throw error;
    const from = call.json.start ? "the first click" : "the middle";
    const stuck = await withCertainMines(error.position, call.json.mine_positions.length, signal);
    return { text: `It needs a guess. From ${from}, play sticks with the shaded cells in doubt.`, stuck };
  }
}
