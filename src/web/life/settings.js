// The fields for the model, the rule and the size.

import { byId, typed } from "../common/dom.js";
import { wholeNumber } from "../common/forms.js";
import { tableFor } from "./rule-file.js";

/**
 * What the fields say, which need not yet be in force, or valid.
 * @typedef {{ model: string, rule: string, width: string, height: string }} Choices
 */

const NAMES = /** @type {const} */ (["model", "rule", "width", "height"]);
const LONGEST_SIDE = 1_000_000;

const fields = {
  model: typed("life-model", HTMLSelectElement),
  rule: typed("life-rule", HTMLInputElement),
  width: typed("life-width", HTMLInputElement),
  height: typed("life-height", HTMLInputElement),
};

/** @type {Choices | undefined} */
let drawn;

/**
 * @param {import("./universe.js").Settings} settings
 * @returns {Choices}
 */
export function choicesOf({ model, rule, bounds }) {
  return { model, rule, width: String(bounds.width), height: String(bounds.height) };
}

/**
 * @param {Choices} one
 * @param {Choices} other
 */
export function areAlike(one, other) {
  return NAMES.every((name) => one[name] === other[name]);
}

/**
 * @param {Choices} choices
 * @param {(string | undefined)[]} tables the rule files at hand
 * @returns {import("./universe.js").Settings}
 */
export function settingsOf({ model, rule, width, height }, tables) {
  const size = {
    width: wholeNumber(width, "The width", 1, LONGEST_SIDE),
    height: wholeNumber(height, "The height", 1, LONGEST_SIDE),
  };
  return { model, rule, table: tableFor(rule, tables), bounds: { left: 0, top: 0, ...size } };
}

/**
 * Only a choice that has changed is written, so a run does not wipe what is being typed.
 * @param {Choices} choices
 */
export function drawChoices(choices) {
  for (const name of NAMES.filter((name) => choices[name] !== drawn?.[name])) fields[name].value = choices[name];
  fields.width.disabled = fields.height.disabled = choices.model === "plane";
  drawn = choices;
}

/** @param {(change: Partial<Choices>) => void} choose */
export function onChoices(choose) {
  for (const name of NAMES)
    byId(`life-${name}`).addEventListener("change", () => choose({ [name]: fields[name].value }));
}
