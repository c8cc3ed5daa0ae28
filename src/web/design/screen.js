// Designing a board. The page keeps the mines; the API counts the numbers and checks for guesses.

import { createBoard, sizeOf } from "../boards/boards.js";
import { Minefield } from "../grid/minefield.js";
import { ask, isProblem } from "../common/api.js";
import { showCurl } from "../common/curl.js";
import { byId, chosen, onClicks, onFile, typed } from "../common/dom.js";
import { onSubmit, wholeNumber } from "../common/forms.js";
import { Queue } from "../common/queue.js";
import { Draft } from "../common/draft.js";
import { EMPTY, bareRows, requestOf, withCells, withStart } from "./design.js";
import { checkingCall, verdictOn } from "./verdict.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("./design.js").Design} Design
 *
 * @typedef {object} DesignState
 * @property {Design} design
 * @property {Design[]} undos
 * @property {string[]} rows A cell that has just been changed has no number until the API gives it.
 * @property {import("./verdict.js").Verdict} [verdict]
 */

const LONGEST_SIDE = 1000;
const MOST_UNDOS = 30;
const PREVIEW = "/boards/preview";
const SIDES = /** @type {const} */ (["width", "height"]);
const subjects = { layout: "The board", mine_positions: "The board", start: "The first click" };

const counting = new Queue("design-count-error", { subjects });
const checking = new Queue("design-error", {
  sentences: { work_limit_exceeded: "This design is too tangled to check." },
});
const loading = new Queue("design-load-error", { subjects });
const creating = new Queue("design-form-error", { subjects });
const field = new Minefield("design-canvas", {
  act,
  flag: (cell) => edit(withStart(state.design, cell)),
  draws: () => chosen("design-tool") === "mines",
  extend: (cells) => lay(cells, state.undos),
});
const sideFields = { width: typed("design-width", HTMLInputElement), height: typed("design-height", HTMLInputElement) };
const noGuessBox = typed("design-no-guess", HTMLInputElement);
/** @type {Draft<{ design: Design, noGuess: boolean }>} */
const draft = new Draft("design", () => ({ design: state.design, noGuess: noGuessBox.checked }));

/** @type {DesignState} */
let state = { design: draft.read()?.design ?? EMPTY, undos: [], rows: [""] };
/** Whether the stroke in progress lays mines, or lifts them. */
let isLaying = true;

/** @param {Partial<DesignState>} changes */
function update(changes) {
  const before = state.rows;
  if (changes.design && changes.design !== state.design) draft.markChanged();
  state = { ...state, ...changes };
  const { design, undos, rows, verdict } = state;
  const json = requestOf(design);
  byId("design-status").textContent = sizeOf({ ...design, mines: json.mine_positions.length });
  byId("design-verdict").textContent = verdict?.text ?? "";
  byId("design-undo").ariaDisabled = String(undos.length === 0);
  showCurl("design-curl", verdict ? checkingCall(design) : { path: PREVIEW, json });
  const scene = { rows, start: json.start, stuck: verdict?.stuck };
  if (rows.length === before.length && rows[0].length === before[0].length) return field.update(scene);
  for (const side of SIDES) sideFields[side].value = String(design[side]);
  field.open(scene);
}

function withUndo() {
  return [...state.undos, state.design].slice(-MOST_UNDOS);
}

/**
 * Every change to the design comes through here, so nothing that was said of the old one stays.
 * @param {Design} design
 * @param {Design[]} undos
 * @param {string[]} rows
 */
function edit(design, undos = withUndo(), rows = bareRows(design)) {
  checking.cancel();
  creating.dismiss();
  update({ design, undos, rows, verdict: undefined });
  void counting.run(async (signal) => {
    update({ rows: (await ask({ path: PREVIEW, json: requestOf(design) }, signal)).layout });
  });
}

/**
 * @param {Cell[]} cells
 * @param {Design[]} undos
 */
function lay(cells, undos) {
  const rows = [...state.rows];
  for (const [x, y] of cells) rows[y] = rows[y].slice(0, x) + (isLaying ? "*" : ".") + rows[y].slice(x + 1);
  edit(withCells(state.design, cells, isLaying), undos, rows);
}

/** @param {Cell} cell */
function act(cell) {
  if (chosen("design-tool") === "start") return edit(withStart(state.design, cell));
  isLaying = state.rows[cell[1]][cell[0]] !== "*";
  lay([cell], withUndo());
}

/** @param {"width" | "height"} side */
function resize(side) {
  const typedIn = sideFields[side].value;
  sideFields[side].value = String(state.design[side]);
  try {
    edit({ ...state.design, [side]: wholeNumber(typedIn, `The ${side}`, 1, LONGEST_SIDE) });
  } catch (error) {
    checking.report(error);
  }
}

function clear() {
  loading.cancel();
  edit({ ...state.design, mines: [], start: null });
}

function undo() {
  const earlier = state.undos.at(-1);
  if (earlier) edit(earlier, state.undos.slice(0, -1));
}

/** @param {{ json: object } | { file: File }} body */
function load(body) {
  return loading.run(async (signal) => {
    /** @type {import("../boards/boards.js").Board} */
    const { width, height, mine_positions, start } = await ask({ path: PREVIEW, ...body }, signal);
    edit({ width, height, mines: mine_positions, start });
  });
}

/** A design that passes takes the first click that it was checked from, and is stored with its grade. */
function check() {
  return checking.run(async (signal) => {
    const verdict = await verdictOn(state.design, signal);
    if (verdict.start) noGuessBox.checked = true;
    update({ verdict, design: { ...state.design, start: verdict.start ?? state.design.start } });
    byId("design-verdict").scrollIntoView({ block: "nearest" });
  });
}

/**
 * @param {FormData} data
 * @param {AbortSignal} signal
 */
async function create(data, signal) {
  const owner = { name: data.get("name"), email: data.get("email") };
  try {
    await createBoard(
      { ...owner, ...requestOf(state.design), no_guess: noGuessBox.checked || undefined },
      false,
      signal,
    );
  } catch (error) {
    if (!isProblem(error, "no_guess_unreachable")) throw error;
    void check();
    throw new Error("The board was not created. Change it, or allow guessing.", { cause: error });
  }
}

export function showDesign() {
  document.title = "Design a board - Parlor";
  const hasOpened = state.rows[0] !== "";
  if (!hasOpened) edit(state.design, []);
}

export function startDesign() {
  onClicks({
    "design-check": check,
    "design-clear": clear,
    "design-undo": undo,
    "design-load": () => load({ json: { layout: typed("design-text", HTMLTextAreaElement).value } }),
  });
  onFile("design", (file) => load({ file }));
  for (const side of SIDES) sideFields[side].addEventListener("change", () => resize(side));
  onSubmit(typed("design-form", HTMLFormElement), creating, create);
  noGuessBox.checked = draft.read()?.noGuess ?? false;
  noGuessBox.addEventListener("change", () => draft.markChanged());
}
