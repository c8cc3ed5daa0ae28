// Playing a stored board. The page keeps the moves, and the API says what they lead to.

import { ask, isProblem } from "../shared/api.js";
import { nameOf, sizeOf } from "../boards/boards.js";
import { showCurl } from "../shared/curl.js";
import { byId, chosen, onClicks, typed } from "../shared/dom.js";
import { Queue } from "../shared/queue.js";
import { isCovered } from "../grid/mine-painter.js";
import { Minefield } from "../grid/minefield.js";
import { Advice } from "./advice.js";
import { storeMoves, storedMoves } from "./outbox.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("./outbox.js").Move} Move
 * @typedef {{ status: "playing" | "won" | "lost", mines: number, flags: number, position: string[] }} Game
 */

const OUTCOMES = { playing: "", won: "You won!", lost: "That was a mine. Undo, or start again." };

const loading = new Queue("play-load-error");
const moving = new Queue("play-error");
const field = new Minefield("play-canvas", { act, flag, chord: (cell) => move(() => ({ action: "chord", cell })) });
const advice = new Advice(field);

/** @type {import("../boards/boards.js").Summary} */
let board;
/** @type {Game} */
let game;
/** @type {Move[]} */
let moves = [];
/**
 * The moves that "Start again" put aside, for Undo to bring back.
 * @type {Move[]}
 */
let abandoned = [];

/** @param {Move[]} list */
function callFor(list) {
  return { path: `/boards/${board.id}/play`, json: { moves: list } };
}

/**
 * @param {Move[]} list
 * @param {Game} outcome of the list
 */
function accept(list, outcome) {
  moves = list;
  game = outcome;
  byId("play-unsaved").hidden = storeMoves(board, moves);
  byId("play-mines").textContent = `Mines left: ${(game.mines - game.flags).toLocaleString()}`;
  byId("play-status").textContent = OUTCOMES[game.status];
  byId("play-status").dataset.status = game.status;
  byId("play-undo").ariaDisabled = String(moves.length + abandoned.length === 0);
  showCurl("play-curl", callFor(moves));
  advice.follow(game);
}

/**
 * @param {Move[]} list
 * @param {Game} outcome of the list
 */
function advance(list, outcome) {
  accept(list, outcome);
  field.update({ rows: game.position });
  // On a phone the outcome is below the board.
  if (game.status !== "playing") byId("play-status").scrollIntoView({ block: "nearest" });
}

/** @param {Cell} cell */
function signAt([x, y]) {
  return game.position[y][x];
}

/** @param {() => Move} choose which is asked once the earlier moves have been answered */
function move(choose) {
  void moving.queue(async (signal) => {
    if (game.status !== "playing") return;
    const list = [...moves, choose()];
    /** @type {Game} */
    const outcome = await ask(callFor(list), signal);
    // A move that did nothing would be an Undo that does nothing.
    if (outcome.position.some((row, y) => row !== game.position[y])) advance(list, outcome);
  });
}

/** @param {Cell} cell */
function flag(cell) {
  move(() => ({ action: signAt(cell) === "F" ? "unflag" : "flag", cell }));
}

/** @param {Cell} cell */
function act(cell) {
  if (!isCovered(signAt(cell))) move(() => ({ action: "chord", cell }));
  else if (chosen("play-tool") === "flag") flag(cell);
  else move(() => ({ action: "open", cell }));
}

function undo() {
  return moving.queue(async (signal) => {
    const list = moves.length > 0 ? moves.slice(0, -1) : abandoned;
    const outcome = await ask(callFor(list), signal);
    abandoned = [];
    advance(list, outcome);
  });
}

function startAgain() {
  return moving.run(async (signal) => {
    const outcome = await ask(callFor([]), signal);
    if (moves.length > 0) abandoned = moves;
    advance([], outcome);
  });
}

async function hint() {
  if (await moving.settled()) advice.hint();
}

/** @param {AbortSignal} signal */
async function resume(signal) {
  const stored = storedMoves(board);
  try {
    accept(stored, await ask(callFor(stored), signal));
  } catch (error) {
    // Damaged moves must not lock the board for good.
    if (!isProblem(error, "invalid_request")) throw error;
    accept([], await ask(callFor([]), signal));
  }
}

/** @param {string} id */
export function showPlay(id) {
  byId("play-title").textContent = `Board ${id}`;
  byId("play-card").hidden = true;
  return loading.run(async (signal) => {
    board = await ask({ path: `/boards/${id}` }, signal);
    abandoned = [];
    await resume(signal);
    document.title = `${nameOf(board)} - Parlor`;
    byId("play-title").textContent = nameOf(board);
    const guessing = board.no_guess ? "no guessing needed" : "may need a guess";
    byId("play-about").textContent = [sizeOf(board), board.difficulty, guessing].filter(Boolean).join(", ");
    typed("play-details", HTMLAnchorElement).href = `#/boards/${id}`;
    byId("play-card").hidden = false;
    field.open({ rows: game.position }, board.start);
  });
}

export function leavePlay() {
  loading.cancel();
  moving.cancel();
  advice.stop();
}

export function startPlay() {
  onClicks({ "play-undo": undo, "play-again": startAgain, "play-hint": hint });
  byId("play-card").addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    if (key === (isCommand ? "z" : "u")) void undo();
    else if (key === "h" && !isCommand) void hint();
  });
}
