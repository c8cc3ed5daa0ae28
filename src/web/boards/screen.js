// One board with its mines shown: its details and downloads, and renaming and deleting it.

import { ask, isProblem, send } from "../shared/api.js";
import { creationOf, nameOf, sizeOf } from "./boards.js";
import { showCurl } from "../shared/curl.js";
import { byId, element, formatted, onChoice, onClicks, save, typed } from "../shared/dom.js";
import { clearFaults, onSubmit } from "../shared/forms.js";
import { Queue } from "../shared/queue.js";
import { Minefield } from "../grid/minefield.js";
import { forgetMoves } from "../play/outbox.js";

/** @typedef {import("./boards.js").Summary} Summary */

/** @type {Record<string, string>} */
const EXTENSIONS = { text: "txt", matrix: "json" };
const LONGEST_MBF_SIDE = 255;

const loading = new Queue("board-error");
const downloading = new Queue("board-download-error");
const renaming = new Queue("rename-error");
const deleting = new Queue("delete-error");
const field = new Minefield("board-canvas");
const renameDialog = typed("rename-dialog", HTMLDialogElement);
const deleteDialog = typed("delete-dialog", HTMLDialogElement);

/** @type {Summary} */
let shown;

/** @param {Summary} board */
function factsOf(board) {
  const facts = {
    Email: board.email,
    Created: formatted(board.created_at),
    Size: sizeOf(board),
    Seed: board.seed ?? "None: it is a design",
    "First click": board.start ? `[${board.start.join(", ")}], ringed in green` : "Not set",
    "No guessing": board.no_guess ? "Guaranteed" : "Not checked",
    Difficulty: board.difficulty ?? "Not graded",
    "Clicks (3BV)": board.stats.three_bv.toLocaleString(),
    Openings: board.stats.openings.toLocaleString(),
    Islands: board.stats.islands.toLocaleString(),
  };
  return Object.entries(facts).flatMap(([name, fact]) => [element("dt", {}, name), element("dd", {}, fact)]);
}

/** @param {Summary} board */
function showDetails(board) {
  shown = board;
  document.title = `${nameOf(board)} - Parlor`;
  byId("board-title").textContent = nameOf(board);
  byId("board-facts").replaceChildren(...factsOf(board));
}

/** @param {string} id */
export function showBoard(id) {
  const path = `/boards/${id}`;
  byId("board-title").textContent = `Board ${id}`;
  byId("board-card").hidden = true;
  return loading.run(async (signal) => {
    /** @type {import("./boards.js").Board} */
    const board = await ask({ path }, signal);
    showDetails(board);
    typed("board-play", HTMLAnchorElement).href = `#${path}/play`;
    byId("board-mbf").hidden = Math.max(board.width, board.height) > LONGEST_MBF_SIDE;
    showCurl("board-curl", creationOf(board.id) ?? { path });
    byId("board-card").hidden = false;
    field.open({ rows: board.layout, start: board.start });
  });
}

export function leaveBoard() {
  for (const queue of [loading, downloading, renaming, deleting]) queue.cancel();
  renameDialog.close();
  deleteDialog.close();
}

/** @param {string} format */
function download(format) {
  const { left, top, width, height } = field.visible();
  const isPart = typed("board-part", HTMLInputElement).checked && format !== "mbf";
  const viewport = isPart ? `&viewport=${left},${top},${width},${height}` : "";
  const call = { path: `/boards/${shown.id}/layout?format=${format}${viewport}` };
  const name = `board-${shown.id}.${EXTENSIONS[format] ?? format}`;
  return downloading.queue(async (signal) => {
    save((await send(call, signal)).body, name);
    showCurl("board-curl", call, name);
  });
}

function askForName() {
  renaming.cancel();
  clearFaults(typed("rename-form", HTMLFormElement));
  typed("rename-name", HTMLInputElement).value = shown.name;
  typed("rename-email", HTMLInputElement).value = shown.email;
  renameDialog.showModal();
}

/**
 * @param {FormData} data
 * @param {AbortSignal} signal
 */
async function rename(data, signal) {
  const call = { path: `/boards/${shown.id}`, method: "PATCH", json: Object.fromEntries(data) };
  showDetails(await ask(call, signal));
  showCurl("board-curl", call);
  renameDialog.close();
}

function askToDelete() {
  deleting.cancel();
  byId("delete-name").textContent = nameOf(shown);
  deleteDialog.showModal();
}

/** @param {AbortSignal} signal */
async function remove(signal) {
  try {
    await send({ path: `/boards/${shown.id}`, method: "DELETE" }, signal);
  } catch (error) {
    // An earlier try, whose answer was lost, may have done it.
    if (!isProblem(error, "not_found")) throw error;
  }
  forgetMoves(shown);
  location.replace("#/boards");
}

export function startBoardView() {
  onChoice("board-downloads", download);
  onClicks({
    "board-rename": askForName,
    "board-delete": askToDelete,
    "rename-cancel": () => renameDialog.close(),
    "delete-cancel": () => deleteDialog.close(),
  });
  onSubmit(typed("rename-form", HTMLFormElement), renaming, rename);
  onSubmit(typed("delete-form", HTMLFormElement), deleting, (_, signal) => remove(signal));
}
