// Brings a game's record and the server into step: it starts the game, sends the waiting moves, and fetches the rest.
//
// One tab does so at a time. A batch says how many moves came before it, so sending it twice plays it once.

import { Problem, askWithHeaders, isProblem } from "../common/api.js";

/**
 * @typedef {import("../common/api.js").Call} Call
 * @typedef {import("../common/game-record.js").Game} Game
 * @typedef {import("../common/game-record.js").GameRecord} GameRecord
 * @typedef {import("../common/game-record.js").Move} Move
 * @typedef {{ game: Game, call: Call, serverTime: number }} News
 */

/**
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<News & { token?: string }>}
 */
async function newsFrom(call, signal) {
  const { data, headers } = await askWithHeaders(call, signal);
  const { token, ...game } = data;
  return { game, token, call, serverTime: Date.parse(headers.get("Date") ?? "") };
}

/**
 * Leaves out the moves on each cell that already shows what they lead to, since they were made elsewhere too.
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

/**
 * @param {GameRecord} record
 * @param {Call} order
 * @param {AbortSignal} signal
 */
async function start(record, order, signal) {
  try {
    const news = await newsFrom(order, signal);
    const { id, created_at } = news.game;
    record.change({ order: undefined, ticket: { id, token: news.token, created_at } });
    return news;
  } catch (error) {
    if (error instanceof Problem && !error.mayPass) record.forget();
    throw error;
  }
}

/**
 * @param {GameRecord} record
 * @param {AbortSignal} signal
 */
async function fetchGame(record, signal) {
  const news = await newsFrom(record.callTo(), signal);
  if (news.game.created_at === record.contents.ticket?.created_at) return news;
  throw new Problem({ status: 404, code: "not_found", detail: "another database has given its id to another game" });
}

/**
 * @param {GameRecord} record
 * @param {Game} game as it was last seen
 * @param {AbortSignal} signal
 */
async function sendBatch(record, game, signal) {
  const { waiting } = record;
  const batch = record.contents.batch ?? {
    names: [...waiting.keys()],
    moves: [...waiting.values()],
    after: game.moves_played,
  };
  const { names, ...json } = batch;
  record.change({ batch });
  try {
    const news = await newsFrom({ ...record.callTo("/moves"), json }, signal);
    record.dropMoves(names);
    return news;
  } catch (error) {
    // Moves that can never be played must not hold up the rest.
    if (isProblem(error, "invalid_request") || isProblem(error, "no_guess_unreachable")) record.dropMoves(names);
    if (!isProblem(error, "conflict")) throw error;
  }
  // Someone else has moved, so these go after that.
  const news = await fetchGame(record, signal);
  const moves = unplayed(batch.moves, news.game.position);
  if (moves.length > 0) record.change({ batch: { names, moves, after: news.game.moves_played } });
  else record.dropMoves(names);
  return news;
}

/**
 * Makes the next call that is needed, if any is.
 * @param {GameRecord} record
 * @param {Game | undefined} known
 * @param {AbortSignal} signal
 */
function catchUp(record, known, signal) {
  const { order, ticket, summary } = record.contents;
  if (order) return start(record, order, signal);
  if (!ticket) return undefined;
  if (!known || JSON.stringify(summaryOf(known)) !== JSON.stringify(summary)) return fetchGame(record, signal);
  return record.waiting.size > 0 ? sendBatch(record, known, signal) : undefined;
}

/** @param {Game} game */
function summaryOf(game) {
  return { ...game, position: undefined, wrong_flags: undefined };
}

/**
 * Goes on until no move is left. Those made meanwhile go together. A game that is gone is forgotten, as `not_found`.
 * @param {GameRecord} record
 * @param {Game | undefined} known the game as this tab last saw it
 * @param {(news: News) => void} tell
 * @param {AbortSignal} signal
 */
export async function synchronize(record, known, tell, signal) {
  async function work() {
    for (let news = await catchUp(record, known, signal); news; news = await catchUp(record, news.game, signal)) {
      if (news.game.status !== "playing") record.dropMoves();
      record.change({ summary: summaryOf(news.game) });
      tell(news);
    }
  }
  try {
    // Over plain HTTP beyond localhost there are no locks, and only a batch's count keeps tabs apart.
    await (navigator.locks?.request(`parlor game ${record.key}`, { signal }, work) ?? work());
  } catch (error) {
    if (isProblem(error, "not_found")) record.forget();
    throw error;
  }
}
