// The ten newest boards, and the paged index of all.

import { ask } from "../common/api.js";
import { nameOf, sizeOf } from "./boards.js";
import { showCurl } from "../common/curl.js";
import { byId, element, formatted, typed } from "../common/dom.js";
import { Queue } from "../common/queue.js";

/** @typedef {import("./boards.js").Summary} Summary */

const recent = new Queue("recent-error");
const index = new Queue("index-error", { sentences: { invalid_request: "There is no such page of boards." } });

/** @param {Summary} board */
function rowFor(board) {
  const address = `#/boards/${board.id}`;
  const name = nameOf(board);
  return element(
    "li",
    {},
    element("a", { href: address, dir: "auto" }, name),
    element("small", {}, sizeOf(board), board.difficulty ? `, ${board.difficulty}` : ""),
    element("small", {}, board.email),
    element("time", { dateTime: board.created_at }, formatted(board.created_at)),
    element("a", { href: `${address}/play`, className: "button", ariaLabel: `Play ${name}` }, "Play"),
  );
}

/**
 * @param {string} id
 * @param {Summary[]} boards
 */
function fill(id, boards) {
  const rows = boards.length > 0 ? boards.map(rowFor) : [element("li", { className: "hint" }, "No boards yet.")];
  byId(id).replaceChildren(...rows);
}

export function showRecent() {
  return recent.run(async (signal) => {
    try {
      fill("recent", (await ask({ path: "/boards/recent" }, signal)).items);
    } catch (error) {
      if (!signal.aborted) byId("recent").replaceChildren();
      throw error;
    }
  });
}

/** @param {string} cursor */
function pageAt(cursor) {
  return `/boards?${new URLSearchParams({ cursor })}`;
}

/** @param {string | null} cursor */
export function showIndex(cursor) {
  const next = typed("index-next", HTMLAnchorElement);
  byId("index").replaceChildren();
  byId("index-first").hidden = cursor === null;
  next.hidden = true;
  showCurl("index-curl", undefined);
  return index.run(async (signal) => {
    const call = { path: cursor === null ? "/boards" : pageAt(cursor) };
    /** @type {{ items: Summary[], next_cursor: string | null }} */
    const page = await ask(call, signal);
    fill("index", page.items);
    showCurl("index-curl", call);
    if (page.next_cursor !== null) Object.assign(next, { href: `#${pageAt(page.next_cursor)}`, hidden: false });
  });
}

export function leaveLists() {
  recent.cancel();
  index.cancel();
}
