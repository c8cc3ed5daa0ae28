// What the browser remembers of a game: how to reach it, how it stood, and the moves that the server has yet to confirm.
//
// All tabs share it. Each move is a value of its own, so two tabs that add one at once never overwrite each other.

import { randomKey, withQuery } from "./api.js";
import { Saved, savedNames } from "./saved.js";

/**
 * @typedef {import("./api.js").Call} Call
 * @typedef {[number, number]} Cell
 * @typedef {{ action: "open" | "flag" | "unflag" | "chord", cell: Cell }} Move
 * @typedef {{ id: number, token?: string, created_at?: string }} Ticket
 *
 * @typedef {object} GameSummary
 * @property {number} id
 * @property {number | null} board_id
 * @property {string | null} player
 * @property {"playing" | "won" | "lost"} status
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {number} flags
 * @property {number} moves_played
 * @property {number} hints
 * @property {boolean} no_guess
 * @property {string | null} difficulty
 * @property {boolean} allow_hints
 * @property {boolean} ranked
 * @property {string} created_at
 * @property {string | null} started_at
 * @property {string | null} ended_at
 * @property {number | null} milliseconds
 *
 * @typedef {GameSummary & { position: string[], wrong_flags: Cell[] }} Game
 *
 * @typedef {object} Contents
 * @property {Call} [order] the call that starts the game, until it has had a response
 * @property {Ticket} [ticket]
 * @property {GameSummary} [summary] the game as any tab last saw it
 * @property {{ names: string[], moves: Move[], after: number }} [batch] moves that may have been sent
 * @property {{ id: number, name: string }} [board] the stored board that it is on
 */

const RECORD = "record ";

/** Moves sort by their names, which begin with this. It never repeats or runs backwards. */
let lastMoveTime = 0;

export class GameRecord {
  /** @type {Saved<Contents>} */
  #saved;

  /** @param {string} key which tells it from the browser's other games */
  constructor(key = randomKey()) {
    this.key = key;
    this.#saved = new Saved(RECORD + key, "localStorage");
  }

  /** @returns {Contents} */
  get contents() {
    return this.#saved.read() ?? {};
  }

  /** @param {Contents} changes */
  change(changes) {
    this.#saved.write({ ...this.contents, ...changes });
  }

  get isStarted() {
    const { order, ticket } = this.contents;
    return Boolean(order ?? ticket);
  }

  get isInPlay() {
    return this.isStarted && (this.contents.summary?.status ?? "playing") === "playing";
  }

  /** The link that opens the game, in any browser. */
  get link() {
    const { ticket } = this.contents;
    return withQuery(`#/games/${ticket?.id}`, { token: ticket?.token });
  }

  /** The moves that the server has not confirmed, by name, in the order in which they were made. */
  get waiting() {
    /** @type {Map<string, Move>} */
    const moves = new Map();
    for (const name of savedNames(`move ${this.key} `)) {
      const move = new Saved(name, "localStorage").read();
      if (move) moves.set(name, move);
    }
    return moves;
  }

  /** @param {Move} move */
  add(move) {
    lastMoveTime = Math.max(Date.now(), lastMoveTime + 1);
    new Saved(`move ${this.key} ${lastMoveTime} ${randomKey()}`, "localStorage").write(move);
  }

  /** @param {Iterable<string>} names of moves that need no more sending, with the batch that they were in */
  dropMoves(names = this.waiting.keys()) {
    for (const name of names) new Saved(name, "localStorage").remove();
    if (this.contents.batch) this.change({ batch: undefined });
  }

  forget() {
    this.dropMoves();
    this.#saved.remove();
  }

  /**
   * @param {string} [route]
   * @returns {Call}
   */
  callTo(route = "") {
    const { ticket } = this.contents;
    return { path: `/games/${ticket?.id}${route}`, token: ticket?.token };
  }

  /** @param {StorageEvent} event */
  isChangedBy(event) {
    return this.#saved.isChangedBy(event);
  }
}

/** Every game that the browser remembers, the one created last first. */
export function allRecords() {
  const records = savedNames(RECORD).map((name) => new GameRecord(name.slice(RECORD.length)));
  // A game whose start has had no response is the newest.
  const dated = records.map((record) => ({ record, time: Date.parse(record.contents.ticket?.created_at ?? "9999") }));
  return dated.sort((one, other) => other.time - one.time).map(({ record }) => record);
}

/** For each stored board, by id, the game to show: the latest in play, or else the latest. */
export function recordsOnBoards() {
  /** @type {Map<number, GameRecord>} */
  const chosen = new Map();
  for (const record of allRecords()) {
    const { board, summary } = record.contents;
    const id = board?.id ?? summary?.board_id;
    if (!id) continue;
    const later = chosen.get(id);
    if (!later || (record.isInPlay && !later.isInPlay)) chosen.set(id, record);
  }
  return chosen;
}
