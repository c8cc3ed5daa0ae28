// A hint as the steps that a player follows, with their words and their marks.

import { percent } from "../grid/mine-painter.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("../grid/mine-painter.js").Mark} Mark
 * @typedef {{ numbers: Cell[], counter: boolean, safe_cells: Cell[], mine_cells: Cell[], text: string }} Step
 * @typedef {{ cell: Cell, certain: boolean, steps: Step[] }} Hint
 */

/** @param {Step} step which needs no other if it finds mines from one number alone */
function isTrivial({ numbers, counter, safe_cells }) {
  return numbers.length === 1 && !counter && safe_cells.length === 0;
}

/**
 * The same hint, with all its trivial steps as one, which comes first.
 * @param {Hint} hint
 * @returns {Hint}
 */
export function condensed(hint) {
  const trivial = hint.steps.filter(isTrivial);
  if (trivial.length < 2) return hint;
  const first = {
    numbers: trivial.flatMap((step) => step.numbers),
    counter: false,
    safe_cells: [],
    mine_cells: trivial.flatMap((step) => step.mine_cells),
    text: "Each marked number touches only as many covered cells as it counts, so all of those cells are mines.",
  };
  return { ...hint, steps: [first, ...hint.steps.filter((step) => !isTrivial(step))] };
}

/**
 * The first step, from `from` on, that the player has not yet followed by flagging its mines.
 * @param {Hint} hint
 * @param {string[]} position
 * @param {number} from
 */
export function firstUnfollowed({ steps }, position, from) {
  const isFlagged = (/** @type {Cell} */ [x, y]) => position[y][x] === "F";
  const found = steps.findIndex((step, index) => index >= from && !step.mine_cells.every(isFlagged));
  return found >= 0 ? found : Math.max(0, steps.length - 1);
}

/**
 * The cells that one step is about, beginning with what it finds.
 * @param {Hint} hint
 * @param {number} index
 */
export function cellsOf(hint, index) {
  const step = hint.steps.at(index);
  return step ? [...step.safe_cells, ...step.mine_cells, ...step.numbers] : [hint.cell];
}

/**
 * The marks of one step. The mines that earlier steps found stay marked, since it builds on them.
 * @param {Hint} hint
 * @param {number} index
 * @returns {Mark[]}
 */
export function marksOf(hint, index) {
  const step = hint.steps.at(index);
  if (!step) return [{ cell: hint.cell, colour: "safe", isDashed: !hint.certain }];
  const mines = hint.steps.slice(0, index + 1).flatMap((done) => done.mine_cells);
  return [
    ...step.numbers.map((cell) => ({ cell, colour: /** @type {const} */ ("clue") })),
    ...mines.map((cell) => ({ cell, colour: /** @type {const} */ ("danger"), isDashed: true })),
    ...step.safe_cells.map((cell) => ({ cell, colour: /** @type {const} */ ("safe") })),
  ];
}

/**
 * @param {Hint} hint
 * @param {number[][]} probabilities
 * @param {string[]} position
 */
export function verdictOf({ cell: [x, y], certain }, probabilities, position) {
  const place = `Column ${x}, row ${y}`;
  const unflag = position[y][x] === "F" ? " Take its flag off first." : "";
  if (certain) return `${place} is safe.${unflag}`;
  return `No cell is sure to be safe. ${place} is the best guess, with a ${percent(probabilities[y][x])}% risk.${unflag}`;
}

/**
 * @param {Hint} hint
 * @param {number} index
 */
export function textOf({ steps }, index) {
  // A cell, such as [3, 4], must not be split between lines.
  return steps.at(index)?.text.replace(/(\[\d+,) /g, "$1\u00a0") ?? "";
}
