// What the screens of Minesweeper share: a board's shape and name, and making one.

import { ask } from "../shared/api.js";
import { counted } from "../shared/wording.js";

/**
 * @typedef {import("../shared/api.js").Call} Call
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
 * @property {string | null} seed
 * @property {Cell | null} start
 * @property {boolean} no_guess
 * @property {string | null} difficulty
 * @property {{ three_bv: number, openings: number, islands: number }} stats
 *
 * @typedef {Summary & { layout: string[], mine_positions: Cell[] }} Board
 */

const VISIBLE_SIGN = /[^\p{C}\p{Z}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

/** @param {Summary} board whose name may be made of signs that show nothing */
export function nameOf({ id, name }) {
  return VISIBLE_SIGN.test(name) ? name : `Board ${id}`;
}

/** @param {Pick<Summary, "width" | "height" | "mines">} board */
export function sizeOf({ width, height, mines }) {
  return `${width} × ${height}, ${counted(mines, "mine")}`;
}

/**
 * The key of each request that has had no answer. It may have been stored all the same, and a repeat must find it.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/** @type {{ id: number, call: Call } | undefined} */
let lastCreation;

function randomKey() {
  // randomUUID is missing over plain HTTP beyond localhost.
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * Stores a board, once however often it is tried, and goes to it.
 * @param {object} json
 * @param {boolean} playsAtOnce
 * @param {AbortSignal} signal
 */
export async function createBoard(json, playsAtOnce, signal) {
  const request = JSON.stringify(json);
  const idempotencyKey = unanswered.get(request) ?? randomKey();
  unanswered.set(request, idempotencyKey);
  const address = location.hash;
  /** @type {Board} */
  const { id, seed } = await ask({ path: "/boards", json, idempotencyKey }, signal);
  unanswered.delete(request);
  lastCreation = { id, call: { path: "/boards", json: { ...json, seed: seed ?? undefined } } };
  if (location.hash === address) location.hash = `/boards/${id}${playsAtOnce ? "/play" : ""}`;
}

/**
 * The call that makes the board again, if it was just made here.
 * @param {number} id
 */
export function creationOf(id) {
  return lastCreation?.id === id ? lastCreation.call : undefined;
}
