// One board with its mines shown: its details and downloads, and deleting it.

import { Minefield } from "../grid/minefield.js";
import { askWithHeaders, send } from "../common/api.js";
import { showCurl } from "../common/curl.js";
import { byId, definitions, formatted, onChoice, onClicks, save, typed } from "../common/dom.js";
import { Queue } from "../common/queue.js";
import { GONE, creationOf, nameOf, sizeOf } from "./boards.js";
import { askToDelete, startDeleting } from "./delete.js";
import { askForName, startRenaming } from "./rename.js";
import { ShareBox } from "./share.js";

/** @typedef {import("./rename.js").Version & { seed: string | null, savesPart: boolean, saveAs?: string }} BoardState */

/** @type {Record<string, string>} */
const EXTENSIONS = { text: "txt", matrix: "json" };
const LONGEST_MBF_SIDE = 255;

const loading = new Queue("board-error", GONE);
const downloading = new Queue("board-download-error", GONE);
const field = new Minefield("board-canvas");
const partBox = typed("board-part", HTMLInputElement);
const shareBox = new ShareBox("board-share");

/** @type {BoardState} */
let state;

/** @param {BoardState} state */
function factsOf({ board, seed }) {
  return definitions({
    Email: board.email,
    Created: formatted(board.created_at),
    Size: sizeOf(board),
    Seed: seed ?? "None: it is a design",
    "First click": board.start ? `[${board.start.join(", ")}], ringed in green` : "Not set",
    "No guessing": board.no_guess ? "Guaranteed" : "Not checked",
    Difficulty: board.difficulty ?? "Not graded",
    "Left clicks (3BV)": board.stats.three_bv.toLocaleString(),
    Openings: board.stats.openings.toLocaleString(),
    Islands: board.stats.islands.toLocaleString(),
  });
}

/** @param {Partial<BoardState>} changes */
function update(changes) {
  state = { ...state, ...("call" in changes && { saveAs: undefined }), ...changes };
  const { board, savesPart, call, saveAs } = state;
  document.title = `${nameOf(board)} - Parlor`;
  byId("board-title").textContent = nameOf(board);
  byId("board-facts").replaceChildren(...factsOf(state));
  typed("board-play", HTMLAnchorElement).href = `#/boards/${board.id}/play`;
  partBox.checked = savesPart;
  // An MBF file is always a whole board.
  typed("board-mbf", HTMLButtonElement).disabled = savesPart || Math.max(board.width, board.height) > LONGEST_MBF_SIDE;
  showCurl("board-curl", call, saveAs);
}

/** @param {string} id */
export function showBoard(id) {
  const path = `/boards/${id}`;
  byId("board-title").textContent = `Board ${id}`;
  byId("board-card").hidden = true;
  return loading.run(async (signal) => {
    const { data, headers } = await askWithHeaders({ path }, signal);
    /** @type {import("./boards.js").Board} */
    const board = data;
    const call = creationOf(board.id) ?? { path };
    update({ board, seed: board.seed, etag: headers.get("ETag") ?? "*", savesPart: false, call });
    shareBox.show(board.id);
    byId("board-card").hidden = false;
    field.open({ rows: board.layout, start: board.start });
  });
}

export function leaveBoard() {
  loading.cancel();
  typed("rename-dialog", HTMLDialogElement).close();
  typed("delete-dialog", HTMLDialogElement).close();
}

/** @param {import("./rename.js").Version} version which may arrive after the user has moved on */
function showRenamed(version) {
  if (location.hash === `#/boards/${version.board.id}`) update(version);
}

/** @param {string} format */
function download(format) {
  const { id } = state.board;
  const { left, top, width, height } = field.visible();
  const viewport = state.savesPart ? `&viewport=${left},${top},${width},${height}` : "";
  const call = { path: `/boards/${id}/layout?format=${format}${viewport}` };
  const saveAs = `board-${id}.${EXTENSIONS[format] ?? format}`;
  return downloading.queue(async (signal) => {
    save((await send(call, signal)).body, saveAs);
    if (state.board.id === id) update({ call, saveAs });
  });
}

export function startBoardView() {
  startRenaming();
  startDeleting();
  onChoice("board-downloads", download);
  onClicks({
    "board-rename": () => askForName(state, showRenamed),
    "board-delete": () => askToDelete(state.board),
  });
  partBox.addEventListener("change", () => update({ savesPart: partBox.checked }));
}
