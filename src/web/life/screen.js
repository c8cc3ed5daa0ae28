// The Game of Life. Every generation is computed by the API.
//
// All changes go through one queue, and each begins by putting the choices in force. So nothing ever runs under a rule
// other than the one that the fields show.

import { showCurl } from "../common/curl.js";
import { byId, onClicks, onFile, typed } from "../common/dom.js";
import { wholeNumber } from "../common/forms.js";
import { messageBox, say } from "../common/messages.js";
import { Queue, pause } from "../common/queue.js";
import { Saved } from "../common/saved.js";
import { LifeCanvas } from "./canvas.js";
import { drawExtras, startExtras } from "./extras.js";
import { loaded, soup } from "./load.js";
import { areAlike, choicesOf, drawChoices, onChoices, settingsOf } from "./settings.js";
import { FIRST_BOUNDS, MOST_CELLS, advanced, decode, requestOf, resettled, startOf, withCells } from "./universe.js";

/**
 * @typedef {import("./universe.js").Universe} Universe
 * @typedef {import("../common/api.js").Call} Call
 * @typedef {{ universe: Universe, call?: Call }} Moment with the call that led to it, unless it was drawn
 *
 * @typedef {object} LifeState
 * @property {Universe} universe
 * @property {Call} [call]
 * @property {string} [saveAs] the file to which the call's response went
 * @property {import("./settings.js").Choices} choices
 * @property {Moment[]} undos
 * @property {AbortController} [playing]
 */

const GOSPER_GUN =
  "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const OPENING = { model: "plane", rule: "B3/S23", bounds: FIRST_BOUNDS, generation: 0 };
const MOST_FRAMES_A_SECOND = 20;
const MOST_UNDOS = 100;

const changing = new Queue("life-error", {
  sentences: { work_limit_exceeded: "That is too much work at once. Try fewer generations, or a smaller pattern." },
  subjects: {
    grid: "The pattern",
    live_cells: "The pattern",
    rule: "The rule",
    width: "The width",
    height: "The height",
  },
});
const note = messageBox("life-note", "status");
/** @type {Saved<Universe>} */
const saved = new Saved("life", "sessionStorage");

const first = saved.read() ?? withCells(OPENING, decode(GOSPER_GUN, [4, 4]));
/** @type {LifeState} */
let state = { universe: first, choices: choicesOf(first), undos: [] };
const canvas = new LifeCanvas(first, draw);

/**
 * @param {Partial<LifeState>} changes
 * @param {boolean} [isNew] whether it is another pattern
 */
function update(changes, isNew = false) {
  state = { ...state, ...("call" in changes && { saveAs: undefined }), ...changes };
  const { universe, call, saveAs, choices, undos, playing } = state;
  const [generation, population] = [universe.generation, universe.population].map((count) => count.toLocaleString());
  byId("life-status").textContent = `Generation ${generation}, population ${population}`;
  byId("life-undo").ariaDisabled = String(undos.length === 0);
  byId("life-play").textContent = playing ? "Pause" : "Play";
  drawChoices(choices);
  drawExtras(universe);
  if ("universe" in changes) canvas.show(universe, isNew);
  const callToShow = call ?? { path: "/life/step", json: { ...requestOf(universe), generations: 0, format: "rle" } };
  showCurl("life-curl", callToShow, saveAs);
}

function withUndo() {
  const call = state.saveAs ? undefined : state.call;
  return [...state.undos, { universe: state.universe, call }].slice(-MOST_UNDOS);
}

/**
 * @param {import("../grid/camera.js").Cell[]} stroke
 * @param {boolean} isLive
 * @param {boolean} startsStroke
 */
function draw(stroke, isLive, startsStroke) {
  const { cells } = state.universe;
  if (!cells) return say(note, `A pattern of over ${MOST_CELLS.toLocaleString()} cells cannot be drawn on.`);
  const drawn = new Set(stroke.map(String));
  const others = cells.filter((cell) => !drawn.has(String(cell)));
  const universe = withCells(state.universe, isLive ? [...others, ...stroke] : others);
  update({ universe, call: undefined, undos: startsStroke ? withUndo() : state.undos });
}

/**
 * Replaces the universe with one that follows from it. If it is drawn on meanwhile, the work is done again.
 * @param {(from: Universe) => Promise<Moment>} follow
 * @param {boolean} canBeUndone
 */
async function change(follow, canBeUndone) {
  let from, result;
  do {
    from = state.universe;
    result = await follow(from);
  } while (from !== state.universe);
  update({ ...result, undos: canBeUndone ? withUndo() : state.undos });
}

/** @param {AbortSignal} signal */
async function applyChoices(signal) {
  while (!areAlike(state.choices, choicesOf(state.universe))) {
    const { choices } = state;
    await change((from) => resettled(from, settingsOf(choices), signal), true);
    // The rule comes back in its usual spelling, and a torus may have grown to hold the pattern.
    if (state.choices === choices) update({ choices: choicesOf(state.universe) });
  }
}

/**
 * Does `work` in its turn, once the choices are in force.
 * @param {import("../common/queue.js").Work} work
 * @param {() => unknown} [retry]
 */
function whenReady(work, retry) {
  return changing.queue((signal) => applyChoices(signal).then(() => work(signal)), retry);
}

function step() {
  pauseLife();
  return whenReady((signal) => change((from) => advanced(from, 1, signal), true));
}

export function pauseLife() {
  state.playing?.abort();
  if (state.playing) update({ playing: undefined });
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
  const run = new AbortController();
  update({ playing: run });
  let isFirst = true;
  /** @param {AbortSignal} signal */
  const frame = (signal) => playFrame(AbortSignal.any([signal, run.signal]), isFirst);
  while (state.playing === run && (await whenReady(frame, play))) isFirst = false;
  if (state.playing === run) pauseLife();
}

/** @param {SubmitEvent} event */
function jump(event) {
  event.preventDefault();
  const typedIn = typed("life-target", HTMLInputElement).value;
  pauseLife();
  return whenReady((signal) =>
    change((now) => {
      const start = startOf(now);
      const target = wholeNumber(typedIn, "The generation", start.generation, Number.MAX_SAFE_INTEGER);
      const from = target < now.generation ? start : now;
      return advanced(from, target - from.generation, signal);
    }, true),
  );
}

/** @param {(settings: import("./universe.js").Settings, signal: AbortSignal) => Promise<import("./load.js").Loaded>} get */
function startOver(get) {
  pauseLife();
  note.replaceChildren();
  return changing.run(async (signal) => {
    const { choices } = state;
    const { universe, call, remark } = await get(settingsOf(choices), signal);
    const isChosenAnew = state.choices !== choices;
    update({ universe, call, undos: withUndo(), choices: isChosenAnew ? state.choices : choicesOf(universe) }, true);
    if (remark) say(note, remark);
  });
}

/** @param {string | File} source */
function load(source) {
  return startOver((settings, signal) => loaded(source, settings, signal));
}

function clear() {
  pauseLife();
  changing.cancel();
  note.replaceChildren();
  update({ universe: withCells({ ...state.universe, generation: 0 }, []), call: undefined, undos: withUndo() }, true);
  void changing.queue(applyChoices);
}

function undo() {
  pauseLife();
  changing.cancel();
  note.replaceChildren();
  const earlier = state.undos.at(-1) ?? state;
  const { universe, call } = earlier;
  update({ universe, call, undos: state.undos.slice(0, -1), choices: choicesOf(universe) });
}

/** @param {Partial<import("./settings.js").Choices>} changes */
function choose(changes) {
  note.replaceChildren();
  // The size cannot be edited on the plane, so one that was refused must not stay there.
  const { width, height } = changes.model === "plane" ? choicesOf(state.universe) : state.choices;
  update({ choices: { ...state.choices, width, height, ...changes } });
  void changing.queue(applyChoices);
}

export function startLife() {
  onClicks({
    "life-play": () => (state.playing ? pauseLife() : play()),
    "life-step": step,
    "life-undo": undo,
    "life-random": () => startOver(soup),
    "life-clear": clear,
    "life-load": () => load(typed("life-text", HTMLTextAreaElement).value),
  });
  onFile("life", load);
  onChoices(choose);
  typed("life-jump", HTMLFormElement).addEventListener("submit", jump);
  startExtras({
    withUniverse: (use) => whenReady(() => use(state.universe)),
    showCall: (call, saveAs) => update({ call, saveAs }),
  });
  saved.writeOnLeaving(() => state.universe);
  update({ universe: first });
}
