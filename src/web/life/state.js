// All that the Life screen shows, and the one queue through which it changes.
//
// Each change begins by putting the choices in force. So nothing ever runs under a rule other than the one that the
// fields show.

import { Queue } from "../common/queue.js";
import { GOSPER_GUN } from "./examples.js";
import { resettled } from "./resettle.js";
import { decode } from "./rle.js";
import { areAlike, choicesOf, settingsOf } from "./settings.js";
import { FIRST_SETTINGS, withCells } from "./universe.js";

/**
 * @typedef {import("./settings.js").Choices} Choices
 * @typedef {import("./universe.js").Moment} Moment
 * @typedef {import("./universe.js").Universe} Universe
 *
 * @typedef {object} LifeState
 * @property {Universe} universe
 * @property {import("../common/api.js").Call} [call]
 * @property {string} [saveAs] the file to which the call's response went
 * @property {Choices} choices
 * @property {Partial<Choices>} preferences the choices that the user made, rather than a file
 * @property {string} [lastTable] the rule file opened last
 * @property {Moment[]} undos
 * @property {AbortController} [playing]
 *
 * @typedef {(changes: Partial<LifeState>, isNew: boolean) => void} Watcher
 */

const MOST_UNDOS = 100;
const OPENING = withCells({ ...FIRST_SETTINGS, generation: 0 }, decode(GOSPER_GUN, [4, 4]));

export const changing = new Queue("life-error", {
  sentences: { work_limit_exceeded: "That is too much work at once. Try fewer generations, or a smaller pattern." },
  subjects: {
    grid: "The pattern",
    rule: "The rule",
    rule_table: "The rule file",
    width: "The width",
    height: "The height",
  },
});

/** @type {LifeState} */
export let state = { universe: OPENING, choices: choicesOf(OPENING), preferences: {}, undos: [] };

/** @type {Watcher[]} */
const watchers = [];

/** @param {Watcher} watcher which is called after every change */
export function watch(watcher) {
  watchers.push(watcher);
}

/**
 * @param {Partial<LifeState>} changes
 * @param {boolean} [isNew] whether it is another pattern
 */
export function update(changes, isNew = false) {
  state = { ...state, ...("call" in changes && { saveAs: undefined }), ...changes };
  for (const watcher of watchers) watcher(changes, isNew);
}

export function withUndo() {
  const call = state.saveAs ? undefined : state.call;
  return [...state.undos, { universe: state.universe, call }].slice(-MOST_UNDOS);
}

/** Whether the fields show something that is not in force: it is on its way, or was refused. */
export function hasPendingChoices() {
  return !areAlike(state.choices, choicesOf(state.universe));
}

/** @param {Choices} choices */
export function settingsFor(choices) {
  return settingsOf(choices, [state.universe.table, state.lastTable]);
}

/**
 * Replaces the universe with one that follows from it. If it is drawn on meanwhile, the work is done again.
 * @param {(from: Universe) => Promise<Moment>} follow
 * @param {boolean} canBeUndone
 */
export async function change(follow, canBeUndone) {
  let from, result;
  do {
    from = state.universe;
    result = await follow(from);
  } while (from !== state.universe);
  update({ ...result, undos: canBeUndone ? withUndo() : state.undos });
}

/** @param {AbortSignal} signal */
export async function applyChoices(signal) {
  while (hasPendingChoices()) {
    const { choices } = state;
    await change((from) => resettled(from, settingsFor(choices), signal), true);
    // The rule comes back in its usual spelling, and a torus may have grown to hold the pattern.
    if (state.choices === choices) update({ choices: choicesOf(state.universe) });
  }
}

/**
 * Does `work` in its turn, once the choices are in force.
 * @param {import("../common/queue.js").Work} work
 * @param {() => unknown} [retry]
 */
export function whenReady(work, retry) {
  return changing.queue((signal) => applyChoices(signal).then(() => work(signal)), retry);
}
