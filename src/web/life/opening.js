// Starting over: from a file, a paste, a link, an example, at random or with nothing. Also taking a rule file.

import { isProblem } from "../common/api.js";
import { element, onClicks, onFile, typed } from "../common/dom.js";
import { messageBox, say } from "../common/messages.js";
import { EXAMPLES } from "./examples.js";
import { linked } from "./links.js";
import { loaded, randomised } from "./load.js";
import { resettled } from "./resettle.js";
import { ruleFileIn, ruleNameIn } from "./rule-file.js";
import { pauseLife } from "./running.js";
import { choicesOf } from "./settings.js";
import { applyChoices, changing, settingsFor, state, update, withUndo } from "./state.js";
import { FIRST_SETTINGS, withCells } from "./universe.js";

/** @typedef {import("./load.js").Loaded} Loaded */

export const note = messageBox("life-note", "status");

/**
 * A pattern that was refused for its rule. It is tried again when a rule file comes.
 * @type {string | File | undefined}
 */
let lacksRule;

/**
 * A preference lasts until a pattern overrules it. So what carries over is always something that the fields show.
 * @param {import("./settings.js").Choices} choices
 */
function preferencesAmong({ model, rule }) {
  const { model: preferredModel, rule: preferredRule, ...size } = state.preferences;
  const keepsRule = preferredRule !== undefined && rule === state.choices.rule;
  return { ...(model === preferredModel && { model, ...size }), ...(keepsRule && { rule }) };
}

/** @param {(signal: AbortSignal) => Promise<Loaded>} get */
function startOver(get) {
  pauseLife();
  note.replaceChildren();
  return changing.run(async (signal) => {
    const { choices } = state;
    const { universe, call, remark } = await get(signal);
    const inForce = choicesOf(universe);
    const isChosenAnew = state.choices !== choices;
    const settled = isChosenAnew ? {} : { choices: inForce, preferences: preferencesAmong(inForce) };
    lacksRule = undefined;
    update({ universe, call, undos: withUndo(), ...settled }, true);
    if (remark) say(note, remark);
  });
}

/**
 * @param {string | File} source
 * @param {AbortSignal} signal
 */
async function withPattern(source, signal) {
  const settings = settingsFor({ ...choicesOf(FIRST_SETTINGS), ...state.preferences });
  try {
    return await loaded(source, settings, state.lastTable, signal);
  } catch (error) {
    // The API names this field only where a rule file could help.
    if (!isProblem(error, "unsupported_rule") || !error.message.includes("rule_table")) throw error;
    lacksRule = source;
    const rule = /"[^"]+"/.exec(error.message)?.[0] ?? "its rule";
    const advice = `This pattern needs the .rule file for ${rule}. Open that now, and the pattern will follow.`;
    throw new Error(advice, { cause: error });
  }
}

/**
 * Puts the pattern that waits for it under the rule; or else the cells on show, if the rule has their states.
 * @param {string} table
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
async function withRuleFile(table, signal) {
  const rule = ruleNameIn(table) ?? "";
  const settings = { ...settingsFor(state.choices), rule, table };
  const blank = await resettled(withCells({ ...state.universe, generation: 0 }, []), settings, signal);
  update({ lastTable: table });
  const waiting = lacksRule && (await loaded(lacksRule, FIRST_SETTINGS, table, signal).catch(() => undefined));
  if (waiting) return waiting;
  try {
    return { ...(await resettled(state.universe, settings, signal)), remark: `The rule is now ${rule}.` };
  } catch (error) {
    if (!isProblem(error, "invalid_request")) throw error;
    return {
      ...blank,
      remark: `The rule is now ${rule}. It lacks some states of the pattern, which Undo brings back.`,
    };
  }
}

/** @param {string | File} source */
async function load(source) {
  let isRuleFile = false;
  const isLoaded = await startOver(async (signal) => {
    const table = await ruleFileIn(source);
    isRuleFile = table !== undefined;
    return table ? withRuleFile(table, signal) : withPattern(source, signal);
  });
  // To open a rule file is to choose its rule.
  if (isLoaded && isRuleFile) update({ preferences: { ...state.preferences, rule: state.universe.rule } });
}

/** @param {import("./links.js").LinkFields} fields */
export function openLink(fields) {
  return startOver((signal) => linked(fields, signal));
}

function clear() {
  pauseLife();
  changing.cancel();
  note.replaceChildren();
  update({ universe: withCells({ ...state.universe, generation: 0 }, []), call: undefined, undos: withUndo() }, true);
  void changing.queue(applyChoices);
}

export function startOpening() {
  onClicks({
    "life-random": () => startOver((signal) => randomised(settingsFor(state.choices), signal)),
    "life-clear": clear,
    "life-load": () => load(typed("life-text", HTMLTextAreaElement).value),
  });
  onFile("life", load);
  const examples = typed("life-examples", HTMLSelectElement);
  examples.append(...Object.keys(EXAMPLES).map((name) => element("option", {}, name)));
  examples.addEventListener("change", () => {
    void openLink(EXAMPLES[examples.value]);
    // Otherwise the same example could not be chosen again.
    examples.value = "";
  });
}
