// Moves the games that release 0.3 kept in the browser into records, since a browser may hold their only tokens.

import { GameRecord } from "../common/game-record.js";
import { Saved, savedNames } from "../common/saved.js";
import { savedKey } from "./home.js";

/**
 * @typedef {import("../common/game-record.js").Move} Move
 *
 * @typedef {object} OldGame
 * @property {{ id: number, token?: string, created_at?: string }} [ticket]
 * @property {{ moves: Move[], after: number }} [batch]
 * @property {Move[]} waiting
 */

/**
 * @param {OldGame} game
 * @param {string} name `game home`, `game board ID CREATED_AT` or `game link ID CREATED_AT TOKEN`
 */
function recordGame({ ticket, batch, waiting }, name) {
  if (!ticket) return;
  const [, place, id, time] = name.split(" ");
  const created_at = ticket.created_at ?? time;
  const record = new GameRecord(`${ticket.id}@${created_at}`);
  record.change({ ticket: { ...ticket, created_at } });
  if (place === "board") record.change({ board: { id: Number(id), name: "" } });
  if (place === "home") savedKey.write(record.key);
  for (const move of batch?.moves ?? []) record.add(move);
  if (batch) record.change({ batch: { ...batch, names: [...record.waiting.keys()] } });
  for (const move of waiting) record.add(move);
}

export function upgradeSavedGames() {
  for (const name of ["game home", "game board ", "game link "].flatMap(savedNames)) {
    /** @type {Saved<OldGame>} */
    const saved = new Saved(name, "localStorage");
    const game = saved.read();
    if (game) recordGame(game, name);
    saved.remove();
  }
}
