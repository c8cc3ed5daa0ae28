// The moments of a finished game. Moment n is the board after n moves, with the next move marked on it.

import { percent } from "../grid/mine-painter.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("../grid/mine-painter.js").Mark} Mark
 * @typedef {{ move: number, cell: Cell, risk: number, needless: boolean, safe_cell: Cell | null }} Guess
 *
 * @typedef {object} Review
 * @property {number | null} three_bv
 * @property {number} solved_three_bv
 * @property {number} clicks
 * @property {number | null} efficiency
 * @property {number | null} three_bv_per_second
 * @property {Guess[] | null} guesses
 * @property {(number | null)[][]} opened_by
 * @property {import("../common/game-record.js").Move[]} moves
 */

const VERBS = { open: "opens", flag: "flags", unflag: "unflags", chord: "opens the cells round" };

/** @param {Cell} cell */
function placeOf([x, y]) {
  return `column ${x}, row ${y}`;
}

/**
 * @param {Review} review
 * @param {string[]} position at the end
 * @param {number} moment
 */
export function rowsAt({ opened_by, moves }, position, moment) {
  if (moment === moves.length) return position;
  const symbols = opened_by.map((row, y) =>
    row.map((move, x) => (move !== null && move < moment ? position[y][x] : "?")),
  );
  for (const { action, cell } of moves.slice(0, moment)) {
    const [x, y] = cell;
    if (action === "flag" && symbols[y][x] === "?") symbols[y][x] = "F";
    if (action === "unflag" && symbols[y][x] === "F") symbols[y][x] = "?";
  }
  return symbols.map((row) => row.join(""));
}

/**
 * The guess that the next move is. At the end, it is the last move's, which may have lost the game.
 * @param {Review} review
 * @param {number} moment
 */
export function guessAt({ guesses, moves }, moment) {
  return guesses?.find((guess) => guess.move === Math.min(moment, moves.length - 1));
}

/**
 * @param {Review} review
 * @param {number} moment
 */
export function marksAt(review, moment) {
  const guess = guessAt(review, moment);
  const move = review.moves.at(moment);
  /** @type {Mark[]} */
  const marks = [];
  if (guess) marks.push({ cell: guess.cell, colour: "danger", isDashed: true });
  else if (move) marks.push({ cell: move.cell, colour: "clue" });
  if (guess?.safe_cell) marks.push({ cell: guess.safe_cell, colour: "safe" });
  return marks;
}

/** @param {Guess} guess */
export function guessInWords({ cell, risk, safe_cell }) {
  const verdict = safe_cell ? `It was needless: ${placeOf(safe_cell)} was safe.` : "No cell was sure to be safe.";
  return `A guess at ${placeOf(cell)}, with a ${percent(risk)}% risk. ${verdict}`;
}

/**
 * @param {Review} review
 * @param {number} moment
 */
export function momentInWords(review, moment) {
  const move = review.moves.at(moment);
  const guess = guessAt(review, moment);
  const which = `Move ${(moment + 1).toLocaleString()} of ${review.moves.length.toLocaleString()}`;
  if (!move) return guess ? `The end. ${guessInWords(guess)}` : "The end.";
  return guess ? `${which}. ${guessInWords(guess)}` : `${which} ${VERBS[move.action]} ${placeOf(move.cell)}.`;
}
