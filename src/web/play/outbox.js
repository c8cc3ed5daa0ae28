// A game's moves that the server has not yet confirmed. They are kept in the browser, and shared by its tabs.
//
// A batch says how many moves came before it, so sending it twice, from any tab, plays it once.

import { askWithHeaders, isProblem } from "../common/api.js";
import { Saved } from "../common/saved.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("../common/api.js").Call} Call
 * @typedef {{ action: "open" | "flag" | "unflag" | "chord", cell: Cell }} Move
 * @typedef {{ id: number, token?: string, created_at?: string }} Ticket
 *
 * @typedef {object} Contents
 * @property {object} [order] the request that starts the game, until it has had a response
 * @property {Ticket} [ticket]
 * @property {{ moves: Move[], after: number }} [batch] which may have been sent
 * @property {Move[]} waiting
 *
 * @typedef {object} Game
 * @property {number} id
 * @property {string} [token] in the response that starts it
 * @property {number | null} board_id
 * @property {string | null} player
 * @property {"playing" | "won" | "lost"} status
 * @property {number} mines
 * @property {number} flags
 * @property {number} moves_played
 * @property {number} hints
 * @property {string} created_at
 * @property {string | null} started_at
 * @property {number | null} milliseconds
 * @property {string[]} position
 * @property {Cell[]} wrong_flags
 *
 * @typedef {{ game: Game, call: Call, serverTime: number }} News
 */

/**
 * @param {Ticket} ticket
 * @param {string} [route]
 * @returns {Call}
 */
export function callTo({ id, token }, route = "") {
  return { path: `/games/${id}${route}`, token };
}

/**
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<News>}
 */
async function newsFrom(call, signal) {
  const { data, headers } = await askWithHeaders(call, signal);
  return { game: data, call, serverTime: Date.parse(headers.get("Date") ?? "") };
}

/**
 * Leaves out the moves on each cell that already shows what they lead to, since another tab may have sent them.
 * @param {Move[]} moves
 * @param {string[]} position
 */
function unplayed(moves, position) {
  const lastActions = new Map(moves.map(({ action, cell }) => [String(cell), action]));
  return moves.filter(({ cell: [x, y] }) => {
    const symbol = position[y][x];
    const isDone = {
      open: symbol !== "?" && symbol !== "F",
      flag: symbol === "F",
      unflag: symbol !== "F",
      chord: false,
    };
    return !isDone[lastActions.get(String([x, y])) ?? "chord"];
  });
}

export class Outbox {
  /** @type {Saved<Contents>} */
  #saved;

  /** @param {string} name of the place where the game is played */
  constructor(name) {
    this.#saved = new Saved(`game ${name}`, "localStorage");
  }

  /** @returns {Contents} */
  #read() {
    const contents = this.#saved.read();
    return Array.isArray(contents?.waiting) ? contents : { waiting: [] };
  }

  /** @param {Partial<Contents>} changes */
  #change(changes) {
    this.#saved.write({ ...this.#read(), ...changes });
  }

  get ticket() {
    return this.#read().ticket;
  }

  get isStarted() {
    const { order, ticket } = this.#read();
    return Boolean(order ?? ticket);
  }

  get moves() {
    const { batch, waiting } = this.#read();
    return [...(batch?.moves ?? []), ...waiting];
  }

  /** @param {StorageEvent} event */
  isChangedBy(event) {
    return this.#saved.isChangedBy(event);
  }

  /** @param {Pick<Contents, "order" | "ticket">} game in place of any other */
  reset(game = {}) {
    this.#saved.write({ ...game, waiting: [] });
  }

  /** @param {Move} move */
  add(move) {
    this.#change({ waiting: [...this.#read().waiting, move] });
  }

  /**
   * Starts the game if need be, and sends moves until none is left. Those made meanwhile go together.
   * @param {Game | undefined} known the game as it was last seen
   * @param {(news: News | undefined) => void} tell which gets nothing if there is no game
   * @param {AbortSignal} signal
   */
  async deliver(known, tell, signal) {
    const started = await this.#start(signal);
    if (started) tell(started);
    let game = started?.game ?? known;
    for (let ticket = this.ticket; ticket; ticket = this.ticket) {
      const isKnown = game?.id === ticket.id;
      if (isKnown && this.moves.length === 0) return;
      const news = game && isKnown ? await this.#sendBatch(ticket, game, signal) : await this.#fetch(ticket, signal);
      if (news && news.game.status !== "playing" && this.moves.length > 0) this.reset({ ticket });
      game = news?.game;
      if (news) tell(news);
    }
    tell(undefined);
  }

  /** @param {AbortSignal} signal */
  async #start(signal) {
    const { order } = this.#read();
    if (!order) return;
    try {
      const news = await newsFrom({ path: "/games", json: order }, signal);
      const { id, token, created_at, moves_played } = news.game;
      // Another tab may have been quicker.
      if (!this.#read().order) return;
      // A name that has played this board gets its old game, in which clicks made on a blank board would be blind.
      this.#change({ order: undefined, ticket: { id, token, created_at }, ...(moves_played > 0 && { waiting: [] }) });
      return news;
    } catch (error) {
      if (isProblem(error, "invalid_request")) this.reset();
      throw error;
    }
  }

  /**
   * Forgets a game that is gone, or whose id another database has given to another game.
   * @param {Ticket} ticket
   * @param {AbortSignal} signal
   */
  async #fetch(ticket, signal) {
    const news = await newsFrom(callTo(ticket), signal).catch((error) => {
      if (!isProblem(error, "not_found")) throw error;
    });
    if (news && news.game.created_at === (ticket.created_at ?? news.game.created_at)) return news;
    this.reset();
    return undefined;
  }

  /**
   * @param {Ticket} ticket
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  async #sendBatch(ticket, game, signal) {
    const { batch: unconfirmed, waiting } = this.#read();
    const batch = unconfirmed ?? { moves: waiting, after: game.moves_played };
    if (!unconfirmed) this.#change({ batch, waiting: [] });
    /** @param {Contents["batch"]} next */
    const replaceBatch = (next) => {
      if (JSON.stringify(this.#read().batch) === JSON.stringify(batch)) this.#change({ batch: next });
    };
    try {
      const news = await newsFrom({ ...callTo(ticket, "/moves"), json: batch }, signal);
      replaceBatch(undefined);
      return news;
    } catch (error) {
      // Moves that can never be played must not hold up the rest.
      if (isProblem(error, "invalid_request")) replaceBatch(undefined);
      if (!isProblem(error, "conflict") && !isProblem(error, "not_found")) throw error;
    }
    // Someone else has moved, so these go after that.
    const news = await this.#fetch(ticket, signal);
    if (!news) return undefined;
    const moves = unplayed(batch.moves, news.game.position);
    replaceBatch(moves.length > 0 ? { moves, after: news.game.moves_played } : undefined);
    return news;
  }
}
