// Keeps the run, and the view of it, for next time.

import { Draft } from "../common/draft.js";
import { decode } from "./rle.js";
import { choicesOf } from "./settings.js";
import { state, update } from "./state.js";

/**
 * @typedef {import("./universe.js").Universe} Universe
 * @typedef {import("./canvas.js").LifeCanvas} LifeCanvas
 * @typedef {Pick<import("./state.js").LifeState, "universe" | "preferences" | "lastTable">} Kept
 */

/**
 * Cells take many times the room of the RLE that they were read from, so they are kept as an empty list.
 * @param {Universe} universe
 * @returns {Universe}
 */
function packed(universe) {
  const { grid, cells, start } = universe;
  return { ...universe, cells: grid && cells ? [] : cells, start: start && packed(start) };
}

/**
 * @param {Universe} universe
 * @returns {Universe}
 */
function unpacked(universe) {
  const { grid, cells, area, start } = universe;
  const all = grid && cells ? decode(grid, [area.left, area.top]) : cells;
  return { ...universe, cells: all, start: start && unpacked(start) };
}

export class LifeDraft {
  /** @type {Draft<Kept & Pick<LifeCanvas, "outlook">>} */
  #draft;
  #canvas;

  /** @param {LifeCanvas} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#draft = new Draft("life run", () => {
      const { universe, preferences, lastTable } = state;
      return { universe: packed(universe), preferences, lastTable, outlook: canvas.outlook };
    });
  }

  restore() {
    const kept = this.#draft.read();
    if (!kept) return;
    const universe = unpacked(kept.universe);
    update({ universe, choices: choicesOf(universe), preferences: kept.preferences, lastTable: kept.lastTable });
    this.#canvas.outlook = kept.outlook;
  }

  markChanged() {
    this.#draft.markChanged();
  }
}
