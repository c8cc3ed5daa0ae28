// All that the game's screen shows, and what follows from it. Each part of the screen watches it, and draws itself.

import { GameRecord } from "../common/game-record.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {{ width: number, height: number, mines: number }} Size
 * @typedef {Size & { id: number, name: string, start: Cell | null, no_guess: boolean, difficulty: string | null, closed_at: string | null }} Board
 *
 * @typedef {object} PlayState
 * @property {"home" | "board" | "link" | "away"} place where the game is shown, if anywhere
 * @property {GameRecord} record
 * @property {Size} size of the game to come
 * @property {Board} [board] the stored board that it is on
 * @property {string} [invitation] to that board
 * @property {import("../common/game-record.js").Game} [game]
 * @property {import("../common/api.js").Call} [call] the last one made
 * @property {number} [clockError] how far this device's clock is behind the server's
 * @property {boolean} [showsProbabilities]
 * @property {number[][]} [probabilities] for the game's present position
 * @property {import("../grid/mine-painter.js").Mark[]} [hintMarks]
 * @property {Pick<import("../grid/mine-painter.js").Scene, "rows" | "marks">} [moment] of the replay
 */

/** @type {PlayState} */
export let state = { place: "away", record: new GameRecord(), size: { width: 1, height: 1, mines: 0 } };

/** @type {((before: PlayState) => void)[]} */
const watchers = [];

/** @param {(before: PlayState) => void} watcher which is called after every change */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {PlayState} next in place of everything */
export function replaceState(next) {
  const before = state;
  state = next;
  for (const watcher of watchers) watcher(before);
}

/** @param {Partial<PlayState>} changes */
export function update(changes = {}) {
  replaceState({ ...state, ...changes });
}

/** @param {PlayState} state */
export function rowsOf({ game, size }) {
  return game?.position ?? Array(size.height).fill("?".repeat(size.width));
}

/**
 * What a cell shows, or will once the flags that are waiting have been played.
 * @param {PlayState} state
 * @param {Cell} cell
 */
export function symbolAt(state, [x, y]) {
  const symbol = rowsOf(state)[y][x];
  const last = [...state.record.waiting.values()].findLast(({ cell }) => cell[0] === x && cell[1] === y);
  if (symbol === "?" && last?.action === "flag") return "F";
  return symbol === "F" && last?.action === "unflag" ? "?" : symbol;
}

/**
 * Whether there is a game whose position has not arrived yet. A click would then be blind.
 * @param {PlayState} state
 */
export function isLoading({ game, record, place }) {
  return !game && (place === "home" ? record.contents.ticket !== undefined : record.isStarted);
}

/** @param {PlayState} state */
export function isOver({ game }) {
  return game !== undefined && game.status !== "playing";
}

/**
 * Whether the game on show has been deleted, and so has no record.
 * @param {PlayState} state
 */
export function isGone({ game, record }) {
  return game !== undefined && !record.isStarted;
}

/** @param {PlayState} state */
export function isInPlay(state) {
  return state.game?.status === "playing" && !isGone(state);
}

/** @param {PlayState} state */
export function millisecondsPlayed({ game, clockError = 0 }) {
  if (!game?.started_at) return 0;
  return game.milliseconds ?? Math.max(0, Date.now() + clockError - Date.parse(game.started_at));
}
