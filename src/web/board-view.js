// One board: its details, its picture and its downloads.

import { send } from "./api.js";
import { sizeOf } from "./board-lists.js";
import { showCurl } from "./curl.js";
import { byId, element, formatted, onChoice, reporting, save, typed } from "./dom.js";

/** @type {Record<string, string>} */
const EXTENSIONS = { text: "txt", matrix: "json" };

let shownId = "";

/** @type {{ path: string, call: import("./api.js").Call } | undefined} */
let creation;

/**
 * A board just made shows the call that made it.
 * @param {string} path
 * @param {import("./api.js").Call} call
 */
export function rememberCreation(path, call) {
  creation = { path, call };
}

/** @param {import("./board-lists.js").Summary} board */
function factsOf(board) {
  const facts = {
    Email: board.email,
    Created: formatted(board.created_at),
    Size: sizeOf(board),
    Seed: board.seed ?? "None: it is a design",
    "First click": board.start ? `[${board.start.join(", ")}]` : "Not set",
    "No guessing": board.no_guess ? "Guaranteed" : "Not checked",
    "Clicks (3BV)": board.stats.three_bv.toLocaleString(),
    Openings: board.stats.openings.toLocaleString(),
    Islands: board.stats.islands.toLocaleString(),
  };
  return Object.entries(facts).flatMap(([name, fact]) => [element("dt", {}, name), element("dd", {}, fact)]);
}

/** @param {string} id */
export function showBoard(id) {
  const [path, picture] = [`/boards/${id}`, typed("board-picture", HTMLImageElement)];
  shownId = id;
  byId("board-title").textContent = `Board ${id}`;
  byId("board-card").hidden = true;
  return reporting("board-error", async () => {
    /** @type {import("./board-lists.js").Summary} */
    const board = await (await send({ path })).json();
    // Fetched rather than linked, since an <img> cannot send a key.
    const format = board.width * board.height > 10_000 ? "png" : "svg";
    const blob = await (await send({ path: `${path}/layout?format=${format}` })).blob();
    if (location.hash !== `#${path}`) return;
    URL.revokeObjectURL(picture.src);
    picture.src = URL.createObjectURL(blob);
    document.title = `${board.name} - Parlor`;
    byId("board-title").textContent = board.name;
    byId("board-facts").replaceChildren(...factsOf(board));
    byId("board-mbf").hidden = Math.max(board.width, board.height) > 255;
    showCurl("board-curl", creation?.path === path ? creation.call : { path });
    byId("board-card").hidden = false;
  });
}

export function startBoardView() {
  onChoice("board-downloads", (format) =>
    reporting("board-error", async () => {
      const call = { path: `/boards/${shownId}/layout?format=${format}` };
      const name = `board-${shownId}.${EXTENSIONS[format] ?? format}`;
      save(await (await send(call)).blob(), name);
      showCurl("board-curl", call, name);
    }),
  );
}
