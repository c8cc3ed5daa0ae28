// The Game of Life. Every generation is computed by the API.

import { send } from "./api.js";
import { showCurl } from "./curl.js";
import { byId, onChoice, pause, reporting, save, typed } from "./dom.js";
import { LifeCanvas } from "./life-canvas.js";

/**
 * @typedef {import("./life-canvas.js").Cell} Cell
 * @typedef {import("./life-canvas.js").Area} Area
 * @typedef {{ grid: string, model: string, rule?: string, width: number, height: number, population: number, origin?: Cell }} Answer
 */

const FIRST_AREA = { left: 0, top: 0, width: 48, height: 32 };
const MOST_CELLS = 300_000;
const FRAME_MS = 80;

const [model, rule] = [typed("life-model", HTMLSelectElement), typed("life-rule", HTMLInputElement)];
const canvas = new LifeCanvas(typed("life-canvas", HTMLCanvasElement), edited);

let generation = 0;
/** The last answer's RLE, which is shorter to send than the cells. An edit makes it stale. */
let rle = "";
/** Counts changes, so that an answer to an older universe is dropped. */
let version = 0;
/** @type {object | undefined} */
let playing;
/** Steps go one after another, so that quick clicks all count. */
let lastStep = Promise.resolve();

/**
 * @param {string} text RLE as Parlor writes it
 * @param {Cell} origin
 */
function decode(text, [left, top]) {
  /** @type {Cell[]} */
  const cells = [];
  let [x, y] = [left, top];
  for (const [, digits, sign] of text.replace(/^[#x].*$/gm, "").matchAll(/(\d*)([bo$])/g)) {
    const count = Number(digits || 1);
    for (let index = 0; sign === "o" && index < count; index++) cells.push([x + index, y]);
    [x, y] = sign === "$" ? [left, y + count] : [x + count, y];
  }
  return cells;
}

/**
 * On the plane the view stays put until the pattern leaves it.
 * @param {Area} view
 * @param {Area} pattern
 */
function following(view, pattern) {
  const [dx, dy] = [pattern.left - view.left, pattern.top - view.top];
  if (
    pattern.width === 0 ||
    (dx >= 0 && dy >= 0 && dx + pattern.width <= view.width && dy + pattern.height <= view.height)
  )
    return view;
  const unit = Math.ceil(Math.max(16, pattern.width * 0.45, pattern.height * 0.65));
  const [width, height] = [3 * unit, 2 * unit];
  const left = pattern.left - Math.floor((width - pattern.width) / 2);
  return { left, top: pattern.top - Math.floor((height - pattern.height) / 2), width, height };
}

function show() {
  byId("life-status").textContent =
    `Generation ${generation.toLocaleString()}, population ${canvas.cells.length.toLocaleString()}`;
  canvas.draw();
}

function edited() {
  rle = "";
  version++;
  show();
}

function universe() {
  if (rle) return { grid: rle, rule: rule.value };
  const size = model.value === "plane" ? {} : { width: canvas.area.width, height: canvas.area.height };
  return { live_cells: canvas.cells, ...size, model: model.value, rule: rule.value };
}

/**
 * @param {import("./api.js").Call} call
 * @param {number} reached the generation that the answer is
 */
async function replaceWith(call, reached) {
  const asked = ++version;
  /** @type {Answer} */
  const answer = await (await send(call)).json();
  if (asked !== version) return;
  showCurl("life-curl", call);
  if (answer.population > MOST_CELLS)
    throw new Error(`This page draws up to ${MOST_CELLS.toLocaleString()} cells; use curl for more.`);
  const [left, top] = answer.origin ?? [0, 0];
  const area = { left, top, width: answer.width, height: answer.height };
  canvas.area = answer.origin ? following(reached > 0 ? canvas.area : FIRST_AREA, area) : area;
  canvas.cells = decode(answer.grid, [left, top]);
  model.value = answer.model;
  if (reached === 0 && answer.rule) rule.value = answer.rule;
  [rle, generation] = [answer.grid, reached];
  show();
}

function step() {
  const advance = () => replaceWith({ path: "/life/step", json: { ...universe(), format: "rle" } }, generation + 1);
  return (lastStep = lastStep.then(advance, advance));
}

export function pauseLife() {
  playing = undefined;
  byId("life-play").textContent = "Play";
}

async function play() {
  const run = (playing = {});
  byId("life-play").textContent = "Pause";
  byId("life-error").textContent = "";
  try {
    while (playing === run) await Promise.all([step(), pause(FRAME_MS)]);
  } finally {
    if (playing === run) pauseLife();
  }
}

/** @param {{ json: object } | { file: File }} body */
function load(body) {
  pauseLife();
  return reporting("life-error", () => replaceWith({ path: "/life/step?generations=0&format=rle", ...body }, 0));
}

async function randomise() {
  const chosen = model.value;
  pauseLife();
  await replaceWith({ path: "/life/random", json: { width: 48, height: 32, density: 0.35, format: "rle" } }, 0);
  model.value = chosen;
  if (chosen !== "torus") edited();
}

/** @param {string} format */
async function download(format) {
  const call = { path: "/life/export", json: { ...universe(), format } };
  const name = `life.${format === "snapshot" ? "txt" : format}`;
  save(await (await send(call)).blob(), name);
  showCurl("life-curl", call, name);
}

/** @param {Cell[]} cells */
function reset(cells) {
  pauseLife();
  Object.assign(canvas, { cells, area: FIRST_AREA });
  generation = 0;
  edited();
}

/** What was in view becomes the torus or box. */
function changeModel() {
  const { left, top } = canvas.area;
  canvas.cells = canvas.cells.map(([x, y]) => [x - left, y - top]);
  canvas.area = { ...canvas.area, left: 0, top: 0 };
  edited();
}

export function startLife() {
  const [file, section] = [typed("life-file", HTMLInputElement), byId("life")];
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    play: () => (playing ? pauseLife() : reporting("life-error", play)),
    step: () => reporting("life-error", step),
    random: () => reporting("life-error", randomise),
    clear: () => reset([]),
    load: () => load({ json: { grid: typed("life-text", HTMLTextAreaElement).value } }),
    open: () => file.click(),
  };
  for (const [name, act] of Object.entries(buttons)) byId(`life-${name}`).addEventListener("click", act);
  onChoice("life-saves", (format) => reporting("life-error", () => download(format)));
  model.addEventListener("change", changeModel);
  file.addEventListener("change", async () => {
    if (file.files?.[0]) await load({ file: file.files[0] });
    file.value = "";
  });
  section.addEventListener("dragover", (event) => event.preventDefault());
  section.addEventListener("drop", (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    void load({ file: dropped });
  });
  const gosperGun =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
  reset(decode(gosperGun, [4, 4]));
}
