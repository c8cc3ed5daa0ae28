// What the player has chosen for games to come: a size, a grade and a name. All tabs share them.

import { Saved } from "../common/saved.js";

/** @typedef {{ preset: string, grade: string }} Choices */

/** @type {Record<string, import("./state.js").Size>} */
const PRESETS = {
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  expert: { width: 30, height: 16, mines: 99 },
};

/** @type {Saved<Choices>} */
export const savedChoices = new Saved("game choices", "localStorage");
/** @type {Saved<string>} */
export const savedName = new Saved("player", "localStorage");

export function choices() {
  return savedChoices.read() ?? { preset: "beginner", grade: "any" };
}

export function chosenSize() {
  return PRESETS[choices().preset];
}

/** The fields that start a game of the chosen kind, and that find its leaderboard. */
export function chosenFields() {
  const { preset, grade } = choices();
  const guessing = grade === "any" ? { no_guess: true } : { difficulty: grade || undefined };
  return { preset, ...guessing, player: savedName.read() || undefined };
}

/**
 * The name of the preset that has this size, if any has.
 * @param {import("./state.js").Size} size
 */
export function presetOf({ width, height, mines }) {
  return Object.keys(PRESETS).find(
    (name) => JSON.stringify(PRESETS[name]) === JSON.stringify({ width, height, mines }),
  );
}
