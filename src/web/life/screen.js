// The Game of Life. Every generation is computed by the API.
//
// All changes go through one queue. A run reads its rule and model from the universe, never from the form.

import { showCurl } from "../shared/curl.js";
import { byId, onClicks, onFile, typed } from "../shared/dom.js";
import { numberOrText } from "../shared/forms.js";
import { Queue, pause } from "../shared/queue.js";
import { LifeCanvas } from "./canvas.js";
import { startExtras, updateExtras } from "./extras.js";
import { loaded, soup } from "./load.js";
import { FIRST_BOUNDS, MOST_CELLS, advanced, decode, resettled, startOf, withCells } from "./universe.js";

/**
 * @typedef {import("./universe.js").Universe} Universe
 * @typedef {import("./universe.js").Settings} Settings
 */

const GOSPER_GUN =
  "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const OPENING = { model: "plane", rule: "B3/S23", bounds: FIRST_BOUNDS, generation: 0 };
const MOST_FRAMES_A_SECOND = 20;
const MOST_UNDOS = 100;

const changing = new Queue("life-error", {
  work_limit_exceeded: "That is too much work at once. Try fewer generations, or a smaller pattern.",
});
const modelField = typed("life-model", HTMLSelectElement);
const ruleField = typed("life-rule", HTMLInputElement);

let universe = withCells(OPENING, decode(GOSPER_GUN, [4, 4]));
const canvas = new LifeCanvas(universe, draw);
/** @type {Universe[]} */
const undos = [];
/** @type {AbortController | undefined} */
let playing;

/** @returns {Settings} */
function choices() {
  return { model: modelField.value, rule: ruleField.value };
}

function showSettings() {
  modelField.value = universe.model;
  ruleField.value = universe.rule;
}

/**
 * @param {Universe} next
 * @param {boolean} [isNew] whether it is another pattern
 */
function show(next, isNew = false) {
  universe = next;
  const [generation, population] = [next.generation, next.population].map((count) => count.toLocaleString());
  byId("life-status").textContent = `Generation ${generation}, population ${population}`;
  byId("life-undo").ariaDisabled = String(undos.length === 0);
  if (!next.start) byId("life-note").textContent = "";
  canvas.show(next, isNew);
  updateExtras(next);
}

function remember() {
  undos.push(universe);
  if (undos.length > MOST_UNDOS) undos.shift();
}

/**
 * @param {import("../grid/camera.js").Cell[]} stroke
 * @param {boolean} isLive
 * @param {boolean} startsStroke
 */
function draw(stroke, isLive, startsStroke) {
  if (!universe.cells) {
    byId("life-note").textContent = `A pattern of over ${MOST_CELLS.toLocaleString()} cells cannot be drawn on.`;
    return;
  }
  if (startsStroke) remember();
  const drawn = new Set(stroke.map(String));
  const others = universe.cells.filter((cell) => !drawn.has(String(cell)));
  show(withCells(universe, isLive ? [...others, ...stroke] : others));
}

/**
 * Replaces the universe with one that follows from it. If it is drawn on meanwhile, the work is done again.
 * @param {(from: Universe) => ReturnType<typeof resettled>} follow
 * @param {boolean} canBeUndone
 */
async function change(follow, canBeUndone) {
  let from, result;
  do {
    from = universe;
    result = await follow(from);
  } while (from !== universe);
  if (canBeUndone) remember();
  show(result.universe);
  showCurl("life-curl", result.call);
}

/** @param {Partial<Settings>} settings */
function applySettings(settings) {
  return changing.queue(async (signal) => {
    const { model = universe.model, rule = universe.rule } = settings;
    if (model === universe.model && rule === universe.rule) return;
    try {
      await change((from) => resettled(from, { model, rule }, signal), true);
    } finally {
      // The fields say what is in force, unless the user has gone on to change them.
      if (!signal.aborted && modelField.value === model) modelField.value = universe.model;
      if (!signal.aborted && ruleField.value === rule) ruleField.value = universe.rule;
    }
  });
}

function step() {
  pauseLife();
  return changing.queue((signal) => change((from) => advanced(from, 1, signal), true));
}

export function pauseLife() {
  playing?.abort();
  playing = undefined;
  byId("life-play").textContent = "Play";
}

/**
 * @param {AbortSignal} signal
 * @param {boolean} isFirst
 */
function playFrame(signal, isFirst) {
  const generationsASecond = Number(typed("life-speed", HTMLSelectElement).value);
  const generations = Math.ceil(generationsASecond / MOST_FRAMES_A_SECOND);
  const stepped = change((from) => advanced(from, generations, signal), isFirst);
  return Promise.all([stepped, pause((1000 * generations) / generationsASecond, signal)]);
}

async function play() {
  const run = (playing = new AbortController());
  byId("life-play").textContent = "Pause";
  let isFirst = true;
  /** @param {AbortSignal} signal */
  const frame = (signal) => playFrame(AbortSignal.any([signal, run.signal]), isFirst);
  while (playing === run && (await changing.queue(frame, play))) isFirst = false;
  if (playing === run) pauseLife();
}

/** @param {SubmitEvent} event */
function jump(event) {
  event.preventDefault();
  const target = numberOrText(typed("life-target", HTMLInputElement).value);
  pauseLife();
  return changing.queue((signal) =>
    change((now) => {
      const start = startOf(now);
      if (typeof target !== "number" || !Number.isSafeInteger(target) || target < start.generation) {
        throw new Error(`The generation must be a whole number from ${start.generation.toLocaleString()} on.`);
      }
      const from = target < now.generation ? start : now;
      return advanced(from, target - from.generation, signal);
    }, true),
  );
}

/** @param {(signal: AbortSignal) => Promise<import("./load.js").Loaded>} fetchPattern */
function startOver(fetchPattern) {
  pauseLife();
  byId("life-note").textContent = "";
  return changing.run(async (signal) => {
    const { universe: next, call, note } = await fetchPattern(signal);
    remember();
    show(next, true);
    showCurl("life-curl", call);
    byId("life-note").textContent = note ?? "";
  });
}

/** @param {string | File} source */
function load(source) {
  const chosenNow = choices();
  return startOver(async (signal) => {
    if (typeof source === "string" && source.trim() === "") throw new Error("Paste a pattern first.");
    const result = await loaded(source, chosenNow, signal);
    modelField.value = result.universe.model;
    ruleField.value = result.universe.rule;
    return result;
  });
}

function randomise() {
  void startOver((signal) => soup(universe, signal));
  void applySettings(choices());
}

function clear() {
  pauseLife();
  changing.cancel();
  remember();
  show(withCells({ ...universe, generation: 0 }, []), true);
  void applySettings(choices());
}

function undo() {
  pauseLife();
  changing.cancel();
  const earlier = undos.pop();
  if (earlier) show(earlier);
  showSettings();
}

export function startLife() {
  onClicks({
    "life-play": () => (playing ? pauseLife() : play()),
    "life-step": step,
    "life-undo": undo,
    "life-random": randomise,
    "life-clear": clear,
    "life-load": () => load(typed("life-text", HTMLTextAreaElement).value),
  });
  onFile("life", load);
  modelField.addEventListener("change", () => applySettings({ model: modelField.value }));
  ruleField.addEventListener("change", () => applySettings({ rule: ruleField.value }));
  typed("life-jump", HTMLFormElement).addEventListener("submit", jump);
  startExtras(() => changing.settled().then(() => universe));
  showSettings();
  show(universe);
}
