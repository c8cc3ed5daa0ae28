// What can be done with a universe without changing it: saving it, linking to it, naming it and plotting it.

import { ask, send } from "../common/api.js";
import { addressOf, byId, copyText, onChoice, onClicks, save, typed } from "../common/dom.js";
import { Queue } from "../common/queue.js";
import { fetchPictures } from "./gallery.js";
import { identify } from "./identify.js";
import { linkToUniverse } from "./links.js";
import { plot } from "./plot.js";
import { pauseLife } from "./running.js";
import { state, update, whenReady } from "./state.js";
import { requestOf, startOf } from "./universe.js";

/**
 * @typedef {import("./universe.js").Universe} Universe
 * @typedef {import("../common/api.js").Call} Call
 * @typedef {{ nodes: Node[], call: Call }} Finding
 */

const UNWATCHED_GIF_GENERATIONS = 100;
const MOST_GIF_FRAMES = 200;
/** The periods of common objects are products of these. */
const COMMON_FACTORS = [2, 3, 5];
/** @type {Record<string, string>} */
const EXTENSIONS = { snapshot: "txt", macrocell: "mc" };

const subjects = { grid: "The pattern", rule: "The rule", format: "That format" };
const saving = new Queue("life-save-error", {
  sentences: { work_limit_exceeded: "This pattern is too large to save that way." },
  subjects,
});
const studying = new Queue("life-study-error", {
  sentences: { work_limit_exceeded: "This pattern is too much work for that." },
  subjects,
});

/**
 * The start of the run that any findings are about.
 * @type {Universe | undefined}
 */
let studied;
/**
 * What the link on show carries.
 * @type {Universe | undefined}
 */
let shared;

/** @param {Universe} universe whose GIF is of the run that led to it, or else of the run to come */
function gifOf(universe) {
  const start = startOf(universe);
  return { start, generations: universe.generation - start.generation || UNWATCHED_GIF_GENERATIONS };
}

/**
 * How many generations apart a GIF's frames are. With a multiple of its period, an oscillator would stand still.
 * @param {Universe} start
 * @param {number} generations
 * @param {AbortSignal} signal
 */
async function frameSpacing(start, generations, signal) {
  let every = Math.ceil(generations / MOST_GIF_FRAMES);
  if (every === 1) return every;
  const analyze = { path: "/life/analyze", json: requestOf(start) };
  // A pattern that cannot be analyzed still gets its GIF.
  const { period } = await ask(analyze, signal).catch(() => ({ period: null }));
  const factors = period > 1 ? [...COMMON_FACTORS, period] : COMMON_FACTORS;
  while (factors.some((factor) => every % factor === 0)) every++;
  return every;
}

/**
 * @param {Universe} universe
 * @param {string} format
 * @param {AbortSignal} signal
 */
async function exportRequest(universe, format, signal) {
  if (format !== "gif") return { ...requestOf(universe), format };
  const { start, generations } = gifOf(universe);
  return { ...requestOf(start), format, generations, every: await frameSpacing(start, generations, signal) };
}

/** @param {Universe} universe */
export function drawExtras(universe) {
  const { start, generations } = gifOf(universe);
  const [first, last] = [start.generation, start.generation + generations].map((end) => end.toLocaleString());
  byId("life-gif-span").textContent = `A GIF shows generations ${first} to ${last}.`;
  typed("life-macrocell", HTMLButtonElement).disabled = universe.model !== "plane";
  typed("life-snapshot", HTMLButtonElement).disabled = universe.colours !== undefined;
  byId("life-shared").hidden = universe !== shared;
  if (start === studied) return;
  studied = start;
  studying.cancel();
  byId("life-identity").replaceChildren();
  byId("life-chart").replaceChildren();
}

/**
 * Does `work` once the changes under way are done.
 * @param {Queue} queue
 * @param {(universe: Universe, signal: AbortSignal) => Promise<void>} work
 */
function begin(queue, work) {
  return whenReady(() => {
    const { universe } = state;
    void queue.queue((signal) => work(universe, signal));
  });
}

/**
 * @param {typeof identify} find
 * @param {string} id of the element for what is found
 */
function study(find, id) {
  return begin(studying, async (universe, signal) => {
    const { nodes, call } = await find(universe, signal);
    byId(id).replaceChildren(...nodes);
    byId(id).scrollIntoView({ block: "nearest" });
    update({ call });
    await fetchPictures(byId(id), signal);
  });
}

/** @param {string} format */
function saveAs(format) {
  return begin(saving, async (universe, signal) => {
    const call = { path: "/life/export", json: await exportRequest(universe, format, signal) };
    const name = `life.${EXTENSIONS[format] ?? format}`;
    save((await send(call, signal)).body, name);
    update({ call, saveAs: name });
  });
}

function share() {
  pauseLife();
  return begin(saving, async (universe, signal) => {
    const field = typed("life-link", HTMLInputElement);
    field.value = addressOf(await linkToUniverse(universe, signal));
    shared = universe;
    drawExtras(state.universe);
    field.focus();
    field.select();
  });
}

export function startExtras() {
  onClicks({
    "life-identify": () => study(identify, "life-identity"),
    "life-plot": () => study(plot, "life-chart"),
    "life-share": share,
    "life-copy": () => copyText(byId("life-link")),
  });
  onChoice("life-saves", saveAs);
}
