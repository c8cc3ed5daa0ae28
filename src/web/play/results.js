// Shows a finished game's review and replay, and a board's leaderboard.

import { percent } from "../grid/mine-painter.js";
import { byId, definitions, element, typed } from "../common/dom.js";
import { counted, inSeconds } from "../common/wording.js";

/** @typedef {import("./state.js").PlayState} PlayState */

const MOST_GUESSES_SHOWN = 50;

/** @param {import("./state.js").Guess} guess */
function itemFor({ move, cell: [x, y], risk, needless }) {
  const verdict = needless ? "Another cell was sure to be safe." : "No cell was sure to be safe.";
  return element("li", {}, `Move ${move + 1}, at column ${x}, row ${y}, had a ${percent(risk)}% risk. ${verdict}`);
}

/** @param {PlayState} state */
export function drawReview({ game, review, replay }) {
  byId("play-review").hidden = !review;
  const picture = typed("replay", HTMLImageElement);
  picture.hidden = !replay;
  if (replay && picture.src !== replay) picture.src = replay;
  if (!game || !review) return;
  const { three_bv, solved_three_bv, clicks, efficiency, three_bv_per_second, guesses } = review;
  const facts = definitions({
    Time: inSeconds(game.milliseconds ?? 0),
    "3BV solved": `${solved_three_bv.toLocaleString()} of ${three_bv.toLocaleString()}`,
    "3BV a second": three_bv_per_second?.toFixed(2) ?? "None",
    Clicks: clicks.toLocaleString(),
    Efficiency: efficiency === null ? "None" : `${Math.round(100 * efficiency)}%`,
    Hints: game.hints.toLocaleString(),
    "Wrong flags": game.board_id !== null && game.status === "lost" ? "Kept secret" : String(game.wrong_flags.length),
    Guesses: guesses.length.toLocaleString(),
  });
  byId("review-facts").replaceChildren(...facts);
  byId("review-guesses").replaceChildren(...guesses.slice(-MOST_GUESSES_SHOWN).map(itemFor));
}

/** @param {PlayState} state */
export function drawLeaderboard({ leaderboard, game }) {
  byId("play-leaderboard").hidden = !leaderboard;
  if (!leaderboard) return;
  const { items, played, won } = leaderboard;
  const rows = items.map(({ game_id, player, milliseconds }) => {
    const className = game_id === game?.id ? "status" : "";
    return element("li", { className }, element("bdi", {}, player), `, ${inSeconds(milliseconds)}`);
  });
  byId("leaders").replaceChildren(...rows);
  byId("leaders-count").textContent = `${counted(played, "game")}, of which ${won.toLocaleString()} won.`;
}
