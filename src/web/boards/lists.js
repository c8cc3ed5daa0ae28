// The ten newest boards, and the paged index of all.

import { ask } from "../common/api.js";
import { nameOf, sizeOf } from "./boards.js";
import { showCurl } from "../common/curl.js";
import { byId, element, formatted, typed } from "../common/dom.js";
import { recordsOnBoards } from "../common/game-record.js";
import { Queue } from "../common/queue.js";

/** @typedef {import("./boards.js").Summary} Summary */

const recent = new Queue("recent-error");
const index = new Queue("index-error", { sentences: { invalid_request: "There is no such page of boards." } });

/**
 * @param {Summary} board
 * @param {boolean} isHalfPlayed in this browser
 */
function rowFor(board, isHalfPlayed) {
  const address = `#/boards/${board.id}`;
  const name = nameOf(board);
  const action = isHalfPlayed ? "Continue" : "Play";
  const className = isHalfPlayed ? "button primary" : "button";
  return element(
    "li",
    {},
    element("a", { href: address, dir: "auto" }, name),
    element("small", {}, sizeOf(board), board.difficulty ? `, ${board.difficulty}` : ""),
    element("small", {}, board.email),
    element("time", { dateTime: board.created_at }, formatted(board.created_at)),
    element("a", { href: `${address}/play`, className, ariaLabel: `${action} ${name}` }, action),
  );
}

/**
 * @param {string} id
 * @param {Summary[]} boards
 * @param {string} ifNone
 */
function fill(id, boards, ifNone = "No boards yet.") {
  const records = recordsOnBoards();
  const rows = boards.map((board) => rowFor(board, records.get(board.id)?.isInPlay ?? false));
  byId(id).replaceChildren(...(rows.length > 0 ? rows : [element("li", { className: "hint" }, ifNone)]));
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
    fill("index", page.items, cursor === null ? undefined : "There are no older boards.");
    showCurl("index-curl", call);
    if (page.next_cursor !== null) Object.assign(next, { href: `#${pageAt(page.next_cursor)}`, hidden: false });
  });
}

export function leaveLists() {
  recent.cancel();
  index.cancel();
}
