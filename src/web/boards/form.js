// The form for a random board.

import { Problem } from "../common/api.js";
import { createBoard } from "./boards.js";
import { onChoice, typed } from "../common/dom.js";
import { numberOrText, onSubmit } from "../common/forms.js";
import { Queue } from "../common/queue.js";

const SIZES = ["width", "height", "mines"];
const MOST_CELLS = 1_000_000;

const creating = new Queue("board-form-error", {
  sentences: {
    no_guess_unreachable: "No such board was found. Try another number of mines, or another difficulty.",
    work_limit_exceeded: "That board takes too long to find. Try a smaller one, fewer mines, or another difficulty.",
  },
});

/**
 * The API's bounds for a count that is far out are those of any board at all, which would mislead here.
 * @param {number | string} mines
 */
function checkMines(mines) {
  if (typeof mines === "number" && Number.isInteger(mines) && mines >= 1 && mines < MOST_CELLS) return;
  const detail = "must be a whole number from 1 to one fewer than the cells";
  throw new Problem({ status: 422, detail, errors: [{ pointer: "/mines", detail }] });
}

export function startBoardForm() {
  const difficulty = typed("difficulty", HTMLSelectElement);
  const noGuess = typed("no-guess", HTMLInputElement);
  // Only a board that needs no guess has a difficulty.
  difficulty.addEventListener("change", () => (noGuess.checked ||= difficulty.value !== ""));
  noGuess.addEventListener("change", () => noGuess.checked || (difficulty.value = ""));
  onChoice("presets", (preset) => {
    preset.split(" ").forEach((number, index) => (typed(SIZES[index], HTMLInputElement).value = number));
  });
  onSubmit(typed("board-form", HTMLFormElement), creating, (data, signal) => {
    checkMines(numberOrText(data.get("mines")));
    const json = {
      name: data.get("name"),
      email: data.get("email"),
      ...Object.fromEntries(SIZES.map((name) => [name, numberOrText(data.get(name))])),
      seed: data.get("seed") || undefined,
      no_guess: data.has("no_guess") || undefined,
      difficulty: data.get("difficulty") || undefined,
    };
    return createBoard(json, data.has("play"), signal);
  });
}
