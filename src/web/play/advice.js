// Hints, a step at a time, and probabilities. Flags change neither, so both last until a cell is opened.

import { ask } from "../common/api.js";
import { byId, onClicks, typed } from "../common/dom.js";
import { askUser } from "../common/question.js";
import { Queue } from "../common/queue.js";
import { clamped } from "../grid/camera.js";
import { deliver } from "./delivery.js";
import { field } from "./field.js";
import { cellsOf, condensed, firstUnfollowed, marksOf, textOf, verdictOf } from "./hint-steps.js";
import { isInPlay, state, update, watch } from "./state.js";

/**
 * @typedef {import("./hint-steps.js").Hint} Hint
 * @typedef {import("./state.js").PlayState} PlayState
 */

const advising = new Queue("play-advice-error", {
  sentences: { work_limit_exceeded: "This position is too tangled to work out." },
});
const probabilitiesBox = typed("play-probabilities", HTMLInputElement);

/**
 * The hint for the present position, once it has been fetched.
 * @type {Hint | undefined}
 */
let hint;
let stepOnShow = 0;

function mayAdvise() {
  return isInPlay(state) && state.game?.allow_hints === true;
}

/** @param {string} choice what the player is about to do */
async function acceptsCost(choice) {
  if (!state.game?.ranked) return true;
  const text = "After a hint or the probabilities, this game's time counts on no leaderboard and as no best time.";
  return (await askUser("This game will be unranked", text, [choice])) !== undefined;
}

/** @param {AbortSignal} signal */
async function fetchAdvice(signal) {
  if (!mayAdvise() || state.probabilities) return;
  const call = { ...state.record.callTo("/hint"), method: "POST" };
  const advice = await ask(call, signal);
  hint = advice.hint ? condensed(advice.hint) : undefined;
  // The first hint unranks the game, which the record and the other tabs must learn.
  if (state.game?.hints === 0) await deliver(true);
  signal.throwIfAborted();
  update({ probabilities: advice.probabilities, call });
}

/** @param {number} step */
function showStep(step) {
  if (!hint) return;
  stepOnShow = clamped(step, 0, hint.steps.length - 1);
  update({ hintMarks: marksOf(hint, stepOnShow) });
  field.pointAt(cellsOf(hint, stepOnShow));
}

/** The hint is for the position after the waiting moves, so those go first, also when it is tried again. */
async function fetchHint() {
  if (!(await deliver())) return;
  await advising.queue(async (signal) => {
    await fetchAdvice(signal);
    if (hint && state.game) showStep(firstUnfollowed(hint, state.game.position, 0));
    byId("play-advice").scrollIntoView({ block: "nearest" });
  }, fetchHint);
}

async function askForHint() {
  if (mayAdvise() && (await acceptsCost("Show a hint"))) await fetchHint();
}

async function toggleProbabilities() {
  const showsProbabilities = !state.showsProbabilities && (await acceptsCost("Show probabilities"));
  update({ showsProbabilities });
  if (!showsProbabilities) return;
  field.makeReadable();
  await advising.queue(fetchAdvice);
}

/** @param {PlayState} state */
function withoutFlags({ game }) {
  return game?.status === "playing" ? game.position.join().replaceAll("F", "?") : "";
}

/** @param {PlayState} before */
function followGame(before) {
  const { game, record } = state;
  if (record === before.record && game === before.game) return;
  if (record !== before.record || withoutFlags(state) !== withoutFlags(before)) {
    hint = undefined;
    advising.cancel();
    if (state.probabilities) update({ probabilities: undefined, hintMarks: undefined });
    if (state.showsProbabilities) void advising.queue(fetchAdvice);
  } else if (hint && game && state.hintMarks) {
    const next = firstUnfollowed(hint, game.position, stepOnShow);
    if (next !== stepOnShow) showStep(next);
  }
}

function draw() {
  const { game, probabilities, hintMarks, showsProbabilities = false } = state;
  byId("play-hint").ariaDisabled = String(!mayAdvise());
  Object.assign(probabilitiesBox, { checked: showsProbabilities, disabled: !mayAdvise() });
  byId("play-percentages").hidden = !showsProbabilities || !mayAdvise();
  byId("play-advice").hidden = !hintMarks;
  if (!hint || !game || !probabilities) return;
  const count = hint.steps.length;
  byId("hint-verdict").textContent = verdictOf(hint, probabilities, game.position);
  byId("hint-text").textContent = textOf(hint, stepOnShow);
  byId("hint-legend").hidden = count === 0;
  byId("hint-steps").hidden = count < 2;
  byId("hint-count").textContent = `Step ${stepOnShow + 1} of ${count}`;
  byId("hint-back").ariaDisabled = String(stepOnShow === 0);
  byId("hint-next").ariaDisabled = String(stepOnShow + 1 >= count);
}

export function startAdvice() {
  watch(followGame);
  watch(draw);
  onClicks({
    "play-hint": askForHint,
    "hint-back": () => showStep(stepOnShow - 1),
    "hint-next": () => showStep(stepOnShow + 1),
  });
  probabilitiesBox.addEventListener("change", toggleProbabilities);
  byId("play-canvas").addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "h" && !event.ctrlKey && !event.metaKey) void askForHint();
  });
}
