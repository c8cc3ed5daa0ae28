// The form for a random board.

import { Problem } from "../common/api.js";
import { createBoard } from "./boards.js";
import { onChoice, typed } from "../common/dom.js";
import { numberOrText, onSubmit } from "../common/forms.js";
import { Queue } from "../common/queue.js";

const SIZES = ["width", "height", "mines"];
const MOST_CELLS = 1_000_000;
/** A safe first click keeps a square of this side free of mines. */
const OPENING_SIDE = 3;

const creating = new Queue("board-form-error", {
  sentences: {
    no_guess_unreachable: "No such board was found. Try another number of mines, or another difficulty.",
    work_limit_exceeded: "That board takes too long to find. Try a smaller one, fewer mines, or another difficulty.",
  },
});

/**
 * @param {string} name of the field
 * @param {string} detail
 */
function refusal(name, detail) {
  return new Problem({ status: 422, detail, errors: [{ pointer: `/${name}`, detail }] });
}

/**
 * Refuses where the API's bounds would mislead: those of any board at all, or "at most 0".
 * @param {Record<string, number | string>} sizes
 * @param {boolean} hasStart
 */
function checkRoom({ width, height, mines }, hasStart) {
  if (typeof mines !== "number" || !Number.isInteger(mines) || mines < 1 || mines >= MOST_CELLS) {
    throw refusal("mines", "must be a whole number from 1 to one fewer than the cells");
  }
  if (width === 1 && height === 1) throw refusal("width", "or height must be at least 2, to have room for a mine");
  if (hasStart && [width, height].every((side) => Number(side) >= 1 && Number(side) <= OPENING_SIDE)) {
    throw refusal("mines", "have no room round a safe first click. Switch that off, or make the board larger");
  }
}

/** @param {Record<string, number | string>} sizes which the API refuses if they are not whole numbers */
function middleOf({ width, height }) {
  const sides = [width, height].map(Number);
  return sides.every((side) => side >= 1) ? sides.map((side) => Math.floor(side / 2)) : undefined;
}

export function startBoardForm() {
  const difficulty = typed("difficulty", HTMLSelectElement);
  const noGuess = typed("no-guess", HTMLInputElement);
  const safeStart = typed("safe-start", HTMLInputElement);
  // Only a board that needs no guess has a difficulty, and such a board has a first click.
  difficulty.addEventListener("change", () => {
    if (difficulty.value) noGuess.checked = safeStart.checked = true;
  });
  noGuess.addEventListener("change", () => {
    if (noGuess.checked) safeStart.checked = true;
    else difficulty.value = "";
  });
  safeStart.addEventListener("change", () => {
    if (safeStart.checked) return;
    noGuess.checked = false;
    difficulty.value = "";
  });
  onChoice("presets", (preset) => {
    preset.split(" ").forEach((number, index) => (typed(SIZES[index], HTMLInputElement).value = number));
  });
  onSubmit(typed("board-form", HTMLFormElement), creating, (data, signal) => {
    const sizes = Object.fromEntries(SIZES.map((name) => [name, numberOrText(data.get(name))]));
    checkRoom(sizes, safeStart.checked);
    const json = {
      name: data.get("name"),
      email: data.get("email"),
      ...sizes,
      start: safeStart.checked ? middleOf(sizes) : undefined,
      seed: data.get("seed") || undefined,
      no_guess: data.has("no_guess") || undefined,
      difficulty: data.get("difficulty") || undefined,
    };
    return createBoard(json, data.has("play"), signal);
  });
}
