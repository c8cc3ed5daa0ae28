// Shows a hint, one step at a time.

import { percent } from "../grid/mine-painter.js";
import { byId } from "../common/dom.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("../grid/mine-painter.js").Mark} Mark
 * @typedef {import("./state.js").PlayState} PlayState
 */

/**
 * The marks of the step on show. The mines that earlier steps found stay marked, since it builds on them.
 * @param {PlayState} state
 * @returns {Mark[]}
 */
export function marksOf({ advice, hintStep }) {
  const hint = advice?.hint;
  if (!hint || hintStep === undefined) return [];
  const step = hint.steps.at(hintStep);
  if (!step) return [{ cell: hint.cell, colour: "safe", isDashed: !hint.certain }];
  const mines = hint.steps.slice(0, hintStep + 1).flatMap((done) => done.mine_cells);
  return [
    ...step.numbers.map((cell) => ({ cell, colour: /** @type {const} */ ("clue") })),
    ...mines.map((cell) => ({ cell, colour: /** @type {const} */ ("danger"), isDashed: true })),
    ...step.safe_cells.map((cell) => ({ cell, colour: /** @type {const} */ ("safe") })),
  ];
}

/**
 * The cell that the step on show is about.
 * @param {PlayState} state
 */
export function focusOf({ advice, hintStep = 0 }) {
  return advice?.hint?.steps.at(hintStep)?.mine_cells[0] ?? advice?.hint?.cell;
}

/**
 * @param {NonNullable<import("./state.js").Advice["hint"]>} hint
 * @param {number[][]} probabilities
 * @param {string[]} position
 */
function verdict({ cell: [x, y], certain }, probabilities, position) {
  const place = `Column ${x}, row ${y}`;
  const unflag = position[y][x] === "F" ? " Take its flag off first." : "";
  if (certain) return `${place} is safe.${unflag}`;
  return `No cell is sure to be safe. ${place} is the best guess, with a ${percent(probabilities[y][x])}% risk.${unflag}`;
}

/** @param {string} text whose cells, such as [3, 4], must not be split between lines */
function unbroken(text) {
  return text.replace(/(\[\d+,) /g, "$1\u00a0");
}

/** @param {PlayState} state */
export function drawHint({ advice, hintStep, game }) {
  const hint = advice?.hint;
  byId("play-advice").hidden = !hint || hintStep === undefined;
  if (!hint || !game || hintStep === undefined) return;
  const count = hint.steps.length;
  byId("hint-verdict").textContent = verdict(hint, advice.probabilities, game.position);
  byId("hint-text").textContent = unbroken(hint.steps.at(hintStep)?.text ?? "");
  byId("hint-legend").hidden = count === 0;
  byId("hint-steps").hidden = count < 2;
  byId("hint-count").textContent = `Step ${hintStep + 1} of ${count}`;
  byId("hint-back").ariaDisabled = String(hintStep === 0);
  byId("hint-next").ariaDisabled = String(hintStep + 1 >= count);
}
