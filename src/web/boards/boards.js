// What the screens of Minesweeper share: a board's shape and name, and making one.

import { ask, randomKey } from "../common/api.js";
import { element } from "../common/dom.js";
import { messageBox, say } from "../common/messages.js";
import { counted } from "../common/wording.js";

/**
 * @typedef {import("../common/api.js").Call} Call
 * @typedef {import("../grid/camera.js").Cell} Cell
 *
 * @typedef {object} Summary
 * @property {number} id
 * @property {string} name
 * @property {string} email
 * @property {string} created_at
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {Cell | null} start
 * @property {boolean} no_guess
 * @property {string | null} difficulty
 * @property {{ three_bv: number, openings: number, islands: number }} stats
 *
 * @typedef {Summary & { seed: string | null, layout: string[], mine_positions: Cell[] }} Board
 */

export const GONE = { sentences: { not_found: "There is no such board." } };

const VISIBLE_CHARACTER = /[^\p{C}\p{Z}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

/** @param {Pick<Summary, "id" | "name">} board whose name may be made of characters that show nothing */
export function nameOf({ id, name }) {
  return VISIBLE_CHARACTER.test(name) ? name : `Board ${id}`;
}

/** @param {Pick<Summary, "width" | "height" | "mines">} board */
export function sizeOf({ width, height, mines }) {
  return `${width} × ${height}, ${counted(mines, "mine")}`;
}

/**
 * The key of each request that has had no response. It may have been stored all the same, and a repeat must find it.
 * @type {Map<string, string>}
 */
const pendingKeys = new Map();

/** @type {{ id: number, call: Call } | undefined} */
let lastCreation;

/**
 * Stores a board, once however often it is tried, and goes to it. Someone who has moved on meanwhile is told.
 * @param {object} json
 * @param {boolean} playsAtOnce
 * @param {AbortSignal} signal
 */
export async function createBoard(json, playsAtOnce, signal) {
  const request = JSON.stringify(json);
  const idempotencyKey = pendingKeys.get(request) ?? randomKey();
  pendingKeys.set(request, idempotencyKey);
  const address = location.hash;
  /** @type {Board} */
  const board = await ask({ path: "/boards", json, headers: { "Idempotency-Key": idempotencyKey } }, signal);
  const { id, seed } = board;
  pendingKeys.delete(request);
  lastCreation = { id, call: { path: "/boards", json: { ...json, seed: seed ?? undefined } } };
  const href = `#/boards/${id}${playsAtOnce ? "/play" : ""}`;
  if (location.hash === address) location.hash = href;
  else say(messageBox("created-note", "status"), "Your board ", element("a", { href }, nameOf(board)), " was created.");
}

/**
 * The call that makes the board again, if it was just made here.
 * @param {number} id
 */
export function creationOf(id) {
  return lastCreation?.id === id ? lastCreation.call : undefined;
}
