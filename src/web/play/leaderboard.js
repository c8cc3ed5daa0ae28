// The leaderboard that the game competes on, and the player's own rank.

import { ask, isProblem, withQuery } from "../common/api.js";
import { byId, element } from "../common/dom.js";
import { Queue } from "../common/queue.js";
import { counted, inSeconds } from "../common/wording.js";
import { chosenFields } from "./choices.js";
import { state, watch } from "./state.js";

/**
 * @typedef {{ rank: number, game_id: number, player: string, milliseconds: number }} Entry
 * @typedef {{ items: Entry[], own: Entry | null, played?: number, won?: number }} Leaderboard
 * @typedef {import("./state.js").PlayState} PlayState
 */

const ranking = new Queue("play-leaderboard-error");

/**
 * @param {PlayState} state
 * @returns {import("../common/api.js").Call | undefined}
 */
function callFor({ place, record, board, invitation }) {
  if (record.contents.ticket) return record.callTo("/leaderboard");
  if (board) return { path: `/boards/${board.id}/leaderboard`, token: invitation };
  return place === "home" ? { path: withQuery("/leaderboard", chosenFields()) } : undefined;
}

/** @param {Leaderboard} leaderboard */
function draw({ items, own, played, won = 0 }) {
  const entries = own && own.rank > items.length ? [...items, own] : items;
  const rows = entries.map(({ rank, player, milliseconds }) => {
    const className = rank === own?.rank ? "status" : "";
    return element("li", { className, value: rank }, element("bdi", {}, player), `, ${inSeconds(milliseconds)}`);
  });
  byId("leaders").replaceChildren(...rows);
  const noRank = items.length === 0 ? "Nobody is ranked yet." : "";
  byId("leaders-own").textContent = own ? `Your rank is ${own.rank.toLocaleString()}.` : noRank;
  byId("leaders-about").textContent =
    played === undefined
      ? "Each name's best win of this size and grade, with no hints or probabilities."
      : `${counted(played, "game")}, of which ${won.toLocaleString()} won. A name has one game on this board, which is ranked if it is won with no hints or probabilities.`;
  byId("play-leaderboard").hidden = false;
}

/** @param {PlayState} before */
function followGame(before) {
  const { record, game } = state;
  const isAnother = record !== before.record;
  if (!isAnother && game?.status === before.game?.status && game?.player === before.game?.player) return;
  if (state.place !== before.place) byId("play-leaderboard").hidden = true;
  ranking.cancel();
  const call = callFor(state);
  if (!call) return;
  void ranking.queue(async (signal) => {
    try {
      draw(await ask(call, signal));
    } catch (error) {
      // Only the presets and the stored boards have one. The list of boards says so already if a key is wanted.
      if (!isProblem(error, "not_found") && !isProblem(error, "unauthorized")) throw error;
    }
  });
}

export function startLeaderboard() {
  watch(followGame);
}
