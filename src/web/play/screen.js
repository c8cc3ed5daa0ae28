// Playing a stored game: on the home page with mines of its own, on a stored board, or from a link.

import { GONE, nameOf } from "../boards/boards.js";
import { clamped } from "../grid/camera.js";
import { isCovered } from "../grid/mine-painter.js";
import { Minefield } from "../grid/minefield.js";
import { ask, send } from "../common/api.js";
import { byId, chosen, onClicks, typed } from "../common/dom.js";
import { Queue } from "../common/queue.js";
import { Saved } from "../common/saved.js";
import { focusOf } from "./advice.js";
import { Outbox, callTo } from "./outbox.js";
import { isLoading, isOver, rowsOf, symbolAt } from "./state.js";
import { drawClock, drawPanels, sceneOf } from "./view.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("./state.js").PlayState} PlayState
 */

/** @type {Record<string, PlayState["size"]>} */
const PRESETS = {
  beginner: { width: 9, height: 9, mines: 10 },
  intermediate: { width: 16, height: 16, mines: 40 },
  expert: { width: 30, height: 16, mines: 99 },
};
const CLOCK_TICK_MS = 200;
/** The server states its time in whole seconds, so a smaller difference may be none. */
const LEAST_CLOCK_ERROR_MS = 2500;

const loading = new Queue("play-load-error", GONE);
const opening = new Queue("play-link-error", { sentences: { not_found: "There is no such game." } });
const moving = new Queue("play-error", {
  sentences: { ...GONE.sentences, no_guess_unreachable: "No such board was found from that cell. Start a new game." },
  subjects: { player: "Your name" },
});
const advising = new Queue("play-advice-error", {
  sentences: { work_limit_exceeded: "This position is too tangled to work out." },
});
const reviewing = new Queue("play-review-error", {
  sentences: { work_limit_exceeded: "This game is too large for that." },
});
const field = new Minefield("play-canvas", { act, flag, chord: (cell) => move({ action: "chord", cell }) });
const [presetField, gradeField] = ["play-preset", "play-grade"].map((id) => typed(id, HTMLSelectElement));
/** @type {Saved<{ preset: string, grade: string }>} */
const choices = new Saved("game choices", "localStorage");
const homeOutbox = new Outbox("home");

/** @type {PlayState} */
let state = { place: "home", outbox: homeOutbox, size: PRESETS.beginner };
let isOnShow = false;

/** @param {Partial<PlayState>} changes */
function update(changes = {}) {
  const before = rowsOf(state);
  if ("replay" in changes && state.replay) URL.revokeObjectURL(state.replay);
  state = { ...state, ...changes };
  drawPanels(state);
  const scene = sceneOf(state);
  const isResized = scene.rows.length !== before.length || scene.rows[0].length !== before[0].length;
  if (isResized || "outbox" in changes) field.open(scene, state.board?.start);
  else field.update(scene);
}

/** What goes with one position, and is dropped with it. */
const NO_FINDINGS = { advice: undefined, hintStep: undefined, review: undefined, replay: undefined };

/** @param {import("./outbox.js").News | undefined} news */
function receive(news) {
  advising.cancel();
  reviewing.cancel();
  const difference = (news?.serverTime ?? NaN) - Date.now();
  const clockError = Math.abs(difference) >= LEAST_CLOCK_ERROR_MS ? difference : 0;
  update({ ...NO_FINDINGS, game: news?.game, call: news?.call, clockError });
  if (state.place === "link" && !news) {
    byId("play-card").hidden = true;
    throw new Error("There is no such game.");
  }
  if (isOver(state)) void reviewing.run(fetchResults);
  else if (state.showsProbabilities) void advising.run(fetchAdvice);
}

/** @param {boolean} [mayBeStale] whether the game may have moved on elsewhere */
function deliver(mayBeStale = false) {
  return moving.queue((signal) =>
    state.outbox.deliver(mayBeStale ? undefined : state.game, receive, signal).finally(() => update()),
  );
}

function order() {
  if (state.board) {
    return { board_id: state.board.id, player: typed("play-name", HTMLInputElement).value.trim() || undefined };
  }
  const grade = gradeField.value;
  const guessing = grade === "any" ? { no_guess: true } : { difficulty: grade || undefined };
  return { preset: presetField.value, ...guessing };
}

function start() {
  if (!state.outbox.isStarted) state.outbox.reset({ order: order() });
  update();
  void deliver();
}

/** @param {import("./outbox.js").Move} chosenMove */
function move(chosenMove) {
  if (isOver(state) || isLoading(state)) return;
  // Such a board opens itself, and a click anywhere else would be blind.
  if (!state.game && state.board?.start) return start();
  if (!state.outbox.isStarted) state.outbox.reset({ order: order() });
  state.outbox.add(chosenMove);
  start();
}

/** @param {Cell} cell */
function flag(cell) {
  const symbol = symbolAt(state, cell);
  if (isCovered(symbol)) move({ action: symbol === "F" ? "unflag" : "flag", cell });
}

/** @param {Cell} cell */
function act(cell) {
  const symbol = symbolAt(state, cell);
  if (Number(symbol) > 0) move({ action: "chord", cell });
  else if (chosen("play-tool") === "flag") flag(cell);
  else if (symbol === "?") move({ action: "open", cell });
}

/** @param {AbortSignal} signal */
async function fetchAdvice(signal) {
  const { ticket } = state.outbox;
  if (!ticket || !state.game || isOver(state) || state.advice) return;
  const call = { ...callTo(ticket, "/hint"), method: "POST" };
  update({ advice: await ask(call, signal), call });
}

/** @param {number} step */
function showHintStep(step) {
  update({ hintStep: clamped(step, 0, (state.advice?.hint?.steps.length ?? 1) - 1) });
  const cell = focusOf(state);
  if (cell) field.pointAt(cell);
}

async function hint() {
  if (!(await moving.settled())) return;
  await advising.queue(async (signal) => {
    await fetchAdvice(signal);
    showHintStep(0);
    byId("play-advice").scrollIntoView({ block: "nearest" });
  });
}

/** @param {AbortSignal} signal */
async function fetchResults(signal) {
  const { ticket } = state.outbox;
  if (state.board) update({ leaderboard: await ask({ path: `/boards/${state.board.id}/leaderboard` }, signal) });
  if (ticket) update({ review: await ask(callTo(ticket, "/review"), signal) });
}

function replay() {
  return reviewing.queue(async (signal) => {
    const { ticket } = state.outbox;
    if (!ticket) return;
    const { body } = await send(callTo(ticket, "/picture?format=gif"), signal);
    update({ replay: URL.createObjectURL(body) });
  });
}

function newGame() {
  for (const queue of [moving, advising, reviewing]) queue.cancel();
  state.outbox.reset();
  // The same name would only get the same game.
  typed("play-name", HTMLInputElement).value = "";
  choices.write({ preset: presetField.value, grade: gradeField.value });
  const size = state.board ?? PRESETS[presetField.value];
  update({ ...NO_FINDINGS, game: undefined, call: undefined, showsProbabilities: false, size });
}

/**
 * @param {Pick<PlayState, "place" | "outbox" | "size"> & Partial<PlayState>} next
 * @param {string} slotId of the element that the game goes in
 */
function enter(next, slotId) {
  byId(slotId).append(byId("play-card"));
  byId("play-card").hidden = false;
  isOnShow = true;
  const nothing = { board: undefined, leaderboard: undefined, game: undefined, call: undefined };
  update({ ...NO_FINDINGS, ...nothing, showsProbabilities: false, ...next });
  return deliver();
}

/** @param {string} title */
function showTitle(title) {
  document.title = `${title} - Parlor`;
  byId("play-title").textContent = title;
}

export function showHomeGame() {
  return enter({ place: "home", outbox: homeOutbox, size: PRESETS[presetField.value] }, "home-game");
}

/** @param {string} id */
export function showBoardGame(id) {
  showTitle(`Board ${id}`);
  return loading.run(async (signal) => {
    /** @type {import("../boards/boards.js").Summary} */
    const board = await ask({ path: `/boards/${id}/summary` }, signal);
    const leaderboard = await ask({ path: `/boards/${id}/leaderboard` }, signal);
    showTitle(nameOf(board));
    // The time tells it from another database's board of the same id.
    const outbox = new Outbox(`board ${id} ${board.created_at}`);
    void enter({ place: "board", outbox, size: board, board, leaderboard }, "play-view");
  });
}

/**
 * @param {string} id
 * @param {string | undefined} token
 */
export function showLinkedGame(id, token) {
  showTitle(`Game ${id}`);
  return opening.run(async (signal) => {
    const ticket = { id: Number(id), token };
    const game = await ask(callTo(ticket), signal);
    const outbox = new Outbox(`link ${id} ${game.created_at} ${token}`);
    if (!outbox.ticket) outbox.reset({ ticket });
    void enter({ place: "link", outbox, size: game }, "play-view");
  });
}

/** Moves that are waiting stay in the outbox, and are sent when the game is next shown. */
export function leavePlay() {
  for (const queue of [loading, opening, moving, advising, reviewing]) queue.cancel();
  byId("play-card").hidden = true;
  isOnShow = false;
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.key.toLowerCase() === "h" && !event.ctrlKey && !event.metaKey) void hint();
}

function toggleProbabilities() {
  update({ showsProbabilities: !state.showsProbabilities });
  if (!state.showsProbabilities) return;
  field.makeReadable();
  void advising.queue(fetchAdvice);
}

function showChoices() {
  const { preset = "", grade } = choices.read() ?? {};
  if (preset in PRESETS) presetField.value = preset;
  gradeField.value = grade ?? gradeField.value;
}

/** @param {StorageEvent} event */
function followOtherTab(event) {
  if (choices.isChangedBy(event)) showChoices();
  if (!isOnShow) return;
  update(state.place === "home" ? { size: PRESETS[presetField.value] } : {});
  // The tab that made a move sends it. This one only needs to see what came of it.
  const isSettled = state.outbox.moves.length === 0 && (state.outbox.ticket || !state.outbox.isStarted);
  if (state.outbox.isChangedBy(event) && isSettled) void deliver(true);
}

export function startPlay() {
  showChoices();
  for (const choice of [presetField, gradeField]) choice.addEventListener("change", newGame);
  onClicks({
    "play-new": newGame,
    "play-hint": hint,
    "play-replay": replay,
    "hint-back": () => showHintStep((state.hintStep ?? 0) - 1),
    "hint-next": () => showHintStep((state.hintStep ?? 0) + 1),
  });
  byId("play-entry").addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });
  byId("play-probabilities").addEventListener("change", toggleProbabilities);
  byId("play-canvas").addEventListener("keydown", pressKey);
  // Moves may be waiting from before the network came back, or from a tab that has been closed.
  for (const event of ["online", "focus"]) {
    addEventListener(event, () => isOnShow && state.outbox.moves.length > 0 && deliver());
  }
  addEventListener("storage", followOtherTab);
  setInterval(() => isOnShow && drawClock(state), CLOCK_TICK_MS);
}
