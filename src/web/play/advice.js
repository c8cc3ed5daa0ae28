// Hints and probabilities for a game. The solver is told only what the player sees.

import { ask } from "../shared/api.js";
import { showCurl } from "../shared/curl.js";
import { byId, element, typed } from "../shared/dom.js";
import { Queue } from "../shared/queue.js";
import { percent } from "../grid/mine-painter.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("./screen.js").Game} Game
 * @typedef {{ numbers: Cell[], safe_cells: Cell[], mine_cells: Cell[], text: string }} Step
 * @typedef {{ cell: Cell, certain: boolean, steps: Step[] }} Hint
 */

/**
 * @param {Hint} hint
 * @param {Step[]} steps those of its steps that are to be shown
 * @returns {import("../grid/mine-painter.js").Scene["marks"]}
 */
function marksFor(hint, steps) {
  /** @param {Cell[]} cells */
  const distinct = (cells) => [...new Map(cells.map((cell) => [String(cell), cell])).values()];
  const clues = distinct(steps.flatMap((step) => step.numbers));
  const mines = distinct(steps.flatMap((step) => step.mine_cells));
  return [
    ...clues.map((cell) => ({ cell, colour: /** @type {const} */ ("clue") })),
    ...mines.map((cell) => ({ cell, colour: /** @type {const} */ ("danger"), isDashed: true })),
    { cell: hint.cell, colour: "safe", isDashed: !hint.certain },
  ];
}

/**
 * @param {Hint} hint
 * @param {number[][]} probabilities
 * @param {string[]} position
 */
function verdict({ cell: [x, y], certain }, probabilities, position) {
  const unflag = position[y][x] === "F" ? " Take its flag off first." : "";
  if (certain) return `The green cell, [${x}, ${y}], is safe.${unflag}`;
  const risk = percent(probabilities[y][x]);
  return `No cell is sure to be safe. The best guess is the green one, [${x}, ${y}], with a ${risk}% risk.${unflag}`;
}

/** @param {string} text whose cells, such as [3, 4], must not be split between lines */
function unbroken(text) {
  return text.replace(/(\[\d+,) /g, "$1\u00a0");
}

export class Advice {
  #solving = new Queue("play-advice-error", { work_limit_exceeded: "This position is too tangled to work out." });
  #wantsProbabilities = typed("play-probabilities", HTMLInputElement);
  #wantsHint = false;
  /** @type {Game | undefined} */
  #game;
  #field;

  /** @param {import("../grid/minefield.js").Minefield} field */
  constructor(field) {
    this.#field = field;
    this.#wantsProbabilities.addEventListener("change", () => {
      if (!this.#wantsProbabilities.checked) field.update({ probabilities: null });
      this.#solve();
    });
  }

  /** @param {Game} game the position that advice is for from now on */
  follow(game) {
    this.stop();
    this.#game = game;
    byId("play-hint").ariaDisabled = String(game.status !== "playing");
    this.#solve();
  }

  stop() {
    this.#solving.cancel();
    this.#game = undefined;
    this.#wantsHint = false;
    byId("play-advice").replaceChildren();
    this.#field.update({ marks: [], probabilities: null });
  }

  hint() {
    this.#wantsHint = true;
    this.#solve();
  }

  #solve() {
    const game = this.#game;
    const showsProbabilities = this.#wantsProbabilities.checked;
    this.#solving.cancel();
    if (game?.status !== "playing" || !(showsProbabilities || this.#wantsHint)) return;
    const json = { position: game.position, mines: game.mines, hint: this.#wantsHint };
    const call = { path: "/boards/solve", json };
    void this.#solving.run(async (signal) => {
      /** @type {{ probabilities: number[][], hint?: Hint | null }} */
      const { probabilities, hint } = await ask(call, signal);
      if (showsProbabilities) this.#field.update({ probabilities });
      if (!hint) return;
      this.#explain(hint, verdict(hint, probabilities, game.position));
      showCurl("play-curl", call);
    });
  }

  /**
   * @param {Hint} hint
   * @param {string} summary
   */
  #explain(hint, summary) {
    /** @param {Step[]} steps */
    const mark = (steps) => this.#field.update({ marks: marksFor(hint, steps) });
    const items = hint.steps.map((step) => {
      const item = element("li", { tabIndex: 0 }, unbroken(step.text));
      for (const arrival of ["pointerenter", "focus"]) item.addEventListener(arrival, () => mark([step]));
      for (const leaving of ["pointerleave", "blur"]) item.addEventListener(leaving, () => mark(hint.steps));
      return item;
    });
    byId("play-advice").replaceChildren(
      element("p", { className: "status" }, unbroken(summary)),
      element("ol", {}, ...items),
    );
    mark(hint.steps);
    this.#field.pointAt(hint.cell);
  }
}
