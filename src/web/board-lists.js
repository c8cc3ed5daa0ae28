// The ten newest boards, and the paged index of all.

import { send } from "./api.js";
import { showCurl } from "./curl.js";
import { byId, element, formatted, reporting, typed } from "./dom.js";

/**
 * @typedef {object} Summary
 * @property {number} id
 * @property {string} name
 * @property {string} email
 * @property {string} created_at
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {string | null} seed
 * @property {number[] | null} start
 * @property {boolean} no_guess
 * @property {{ three_bv: number, openings: number, islands: number }} stats
 */

/** @param {Summary} board */
export function sizeOf({ width, height, mines }) {
  return `${width} × ${height}, ${mines.toLocaleString()} ${mines === 1 ? "mine" : "mines"}`;
}

/**
 * @param {string} id
 * @param {Summary[]} boards
 */
function fill(id, boards) {
  const rows = boards.map((board) =>
    element(
      "li",
      {},
      element("a", { href: `#/boards/${board.id}`, dir: "auto" }, board.name),
      element("small", {}, sizeOf(board)),
      element("small", {}, board.email),
      element("time", { dateTime: board.created_at }, formatted(board.created_at)),
    ),
  );
  byId(id).replaceChildren(...(rows.length > 0 ? rows : [element("li", { className: "hint" }, "No boards yet.")]));
}

export function showRecent() {
  return reporting("recent-error", async () => {
    fill("recent", (await (await send({ path: "/boards/recent" })).json()).items);
  });
}

/** @param {string | null} cursor */
export function showIndex(cursor) {
  const [address, next] = [location.hash, typed("index-next", HTMLAnchorElement)];
  const pageAt = (/** @type {string} */ start) => `/boards?${new URLSearchParams({ cursor: start })}`;
  byId("index-first").hidden = cursor === null;
  next.hidden = true;
  return reporting("index-error", async () => {
    const call = { path: cursor === null ? "/boards" : pageAt(cursor) };
    /** @type {{ items: Summary[], next_cursor: string | null }} */
    const page = await (await send(call)).json();
    if (location.hash !== address) return;
    fill("index", page.items);
    showCurl("index-curl", call);
    if (page.next_cursor !== null) Object.assign(next, { href: `#${pageAt(page.next_cursor)}`, hidden: false });
  });
}
