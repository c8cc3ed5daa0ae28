// All that the game's screen shows, and what follows from it.

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("./outbox.js").Game} Game
 * @typedef {{ numbers: Cell[], safe_cells: Cell[], mine_cells: Cell[], text: string }} Step
 * @typedef {{ probabilities: number[][], hint: { cell: Cell, certain: boolean, steps: Step[] } | null }} Advice
 * @typedef {{ move: number, cell: Cell, risk: number, needless: boolean }} Guess
 *
 * @typedef {object} Review
 * @property {number} three_bv
 * @property {number} solved_three_bv
 * @property {number} clicks
 * @property {number | null} efficiency
 * @property {number | null} three_bv_per_second
 * @property {Guess[]} guesses
 *
 * @typedef {object} Leaderboard
 * @property {{ game_id: number, player: string, milliseconds: number }[]} items
 * @property {number} played
 * @property {number} won
 *
 * @typedef {object} PlayState
 * @property {"home" | "board" | "link"} place
 * @property {import("./outbox.js").Outbox} outbox
 * @property {{ width: number, height: number, mines: number }} size of the game to come
 * @property {import("../boards/boards.js").Summary} [board]
 * @property {Leaderboard} [leaderboard]
 * @property {Game} [game]
 * @property {import("../common/api.js").Call} [call] the last one made
 * @property {number} [clockError] how far this device's clock is behind the server's
 * @property {Advice} [advice] for the game's present position
 * @property {number} [hintStep] the step on show, if a hint is
 * @property {boolean} [showsProbabilities]
 * @property {Review} [review]
 * @property {string} [replay] the address of its picture
 */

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
  const last = state.outbox.moves.findLast(({ cell }) => cell[0] === x && cell[1] === y);
  if (symbol === "?" && last?.action === "flag") return "F";
  return symbol === "F" && last?.action === "unflag" ? "?" : symbol;
}

/**
 * Whether there is a game whose position has not arrived yet. A click would then be blind.
 * @param {PlayState} state
 */
export function isLoading({ game, outbox, place }) {
  return !game && (place === "link" || outbox.ticket !== undefined);
}

/** @param {PlayState} state */
export function isOver({ game }) {
  return game !== undefined && game.status !== "playing";
}

/** @param {PlayState} state */
export function millisecondsPlayed({ game, clockError = 0 }) {
  if (!game?.started_at) return 0;
  return game.milliseconds ?? Math.max(0, Date.now() + clockError - Date.parse(game.started_at));
}
