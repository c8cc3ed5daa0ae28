// Designing a board. The page keeps the mines; the API counts the numbers and checks for guesses.

import { ask, isProblem } from "../shared/api.js";
import { createBoard, sizeOf } from "../boards/boards.js";
import { holds } from "../grid/camera.js";
import { showCurl } from "../shared/curl.js";
import { byId, chosen, onClicks, onFile, typed } from "../shared/dom.js";
import { numberOrText, onSubmit } from "../shared/forms.js";
import { Queue } from "../shared/queue.js";
import { Minefield } from "../grid/minefield.js";

/** @typedef {import("../grid/camera.js").Cell} Cell */

const LONGEST_SIDE = 1000;
const PREVIEW = "/boards/preview";
const NOT_PROVEN = { no_guess_unreachable: "This design needs a guess. Change it, or allow guessing." };

const counting = new Queue("design-count-error");
const checking = new Queue("design-error", { work_limit_exceeded: "This design is too tangled to check." });
const loading = new Queue("design-load-error");
const creating = new Queue("design-form-error", NOT_PROVEN);
const field = new Minefield("design-canvas", {
  act,
  flag: setStart,
  draws: () => chosen("design-tool") === "mines",
  extend: lay,
});
const sides = { width: typed("design-width", HTMLInputElement), height: typed("design-height", HTMLInputElement) };

const area = { left: 0, top: 0, width: 9, height: 9 };
/**
 * By `x,y`. Those beyond the edge are kept, so that shrinking the board by mistake loses nothing.
 * @type {Map<string, Cell>}
 */
let mines = new Map();
/** @type {Cell | null} */
let start = null;
/** Whether the stroke in progress lays mines, or lifts them. */
let isLaying = true;
/** The rows on show. A cell that has just been changed has no number until the API gives it. */
let rows = [""];

function design() {
  const mine_positions = [...mines.values()].filter((cell) => holds(area, cell));
  return { width: area.width, height: area.height, mine_positions, start: start ?? undefined };
}

/** Follows every change to the design. */
function changed() {
  const call = { path: PREVIEW, json: design() };
  const { width, height, mine_positions } = call.json;
  checking.cancel();
  byId("design-verdict").textContent = "";
  byId("design-status").textContent = sizeOf({ width, height, mines: mine_positions.length });
  field.update({ rows, start, stuck: undefined });
  void counting.run(async (signal) => {
    rows = (await ask(call, signal)).layout;
    field.update({ rows });
    showCurl("design-curl", call);
  });
}

/** Follows a change of size, or a whole new design. */
function redraw() {
  const signs = Array.from({ length: area.height }, () => Array(area.width).fill("."));
  for (const [x, y] of design().mine_positions) signs[y][x] = "*";
  rows = signs.map((row) => row.join(""));
  if (start && !holds(area, start)) start = null;
  sides.width.value = String(area.width);
  sides.height.value = String(area.height);
  field.open({ rows, start });
  changed();
}

/** @param {Cell[]} cells */
function lay(cells) {
  rows = [...rows];
  for (const [x, y] of cells) {
    if (isLaying === mines.has(`${x},${y}`)) continue;
    if (isLaying) mines.set(`${x},${y}`, [x, y]);
    else mines.delete(`${x},${y}`);
    rows[y] = rows[y].slice(0, x) + (isLaying ? "*" : ".") + rows[y].slice(x + 1);
  }
  if (start && mines.has(String(start))) start = null;
  changed();
}

/** @param {Cell} cell */
function setStart(cell) {
  start = String(start) === String(cell) ? null : cell;
  isLaying = false;
  lay([cell]);
}

/** @param {Cell} cell */
function act(cell) {
  if (chosen("design-tool") === "start") return setStart(cell);
  isLaying = !mines.has(String(cell));
  lay([cell]);
}

/** @param {"width" | "height"} side */
function resize(side) {
  const length = numberOrText(sides[side].value);
  void checking.run(() => {
    if (typeof length !== "number" || !Number.isInteger(length) || length < 1 || length > LONGEST_SIDE) {
      sides[side].value = String(area[side]);
      throw new Error(`The ${side} must be a whole number from 1 to ${LONGEST_SIDE}.`);
    }
    area[side] = length;
    redraw();
  });
}

function clear() {
  loading.cancel();
  mines = new Map();
  start = null;
  redraw();
}

/** @param {{ json: object } | { file: File }} body */
function load(body) {
  return loading.run(async (signal) => {
    /** @type {import("../boards/boards.js").Board} */
    const board = await ask({ path: PREVIEW, ...body }, signal);
    Object.assign(area, { width: board.width, height: board.height });
    mines = new Map(board.mine_positions.map((cell) => [String(cell), cell]));
    start = board.start;
    redraw();
  });
}

/** Says whether the design needs a guess, and if so where play sticks. */
function check() {
  const call = { path: PREVIEW, json: { ...design(), no_guess: true } };
  return checking.run(async (signal) => {
    try {
      /** @type {import("../boards/boards.js").Board} */
      const board = await ask(call, signal);
      field.update({ start: board.start });
      byId("design-verdict").textContent = `No guessing needed. Its difficulty is ${board.difficulty}.`;
    } catch (error) {
      if (isProblem(error, "invalid_request") && error.faults[0]?.pointer === "/start") {
        throw new Error("Choose a first click: the middle cell is a mine.", { cause: error });
      }
      if (!isProblem(error, "no_guess_unreachable")) throw error;
      field.update({ stuck: error.position });
      const from = start ? "the first click" : "the middle";
      byId("design-verdict").textContent = `It needs a guess. From ${from}, play sticks with the shaded cells covered.`;
    }
    showCurl("design-curl", call);
  });
}

/**
 * @param {FormData} data
 * @param {AbortSignal} signal
 */
async function create(data, signal) {
  const owner = { name: data.get("name"), email: data.get("email") };
  try {
    await createBoard({ ...owner, ...design(), no_guess: data.has("no_guess") || undefined }, false, signal);
  } catch (error) {
    if (isProblem(error, "no_guess_unreachable")) void check();
    throw error;
  }
}

let hasOpened = false;

export function showDesign() {
  document.title = "Design a board - Parlor";
  if (!hasOpened) redraw();
  hasOpened = true;
}

export function startDesign() {
  onClicks({
    "design-check": check,
    "design-clear": clear,
    "design-load": () => load({ json: { layout: typed("design-text", HTMLTextAreaElement).value } }),
  });
  onFile("design", (file) => load({ file }));
  sides.width.addEventListener("change", () => resize("width"));
  sides.height.addEventListener("change", () => resize("height"));
  onSubmit(typed("design-form", HTMLFormElement), creating, create);
}
