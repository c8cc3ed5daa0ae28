// What the tests of stored games share.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import { fetchJson, fill, idle, press, sees, storeBoard } from "./harness.js";

/** A click at [3, 0] leaves `?100`, `?111`, `????`. */
export const TINY = { layout: ["*...", "....", "...*"] };

export async function startAs(page, name) {
  await fill(page, { "Your name, for the leaderboard": name });
  await press(page, "Start");
  await idle(page);
}

/** Stores a board, and starts a game on it. */
export async function openBoard(page, board = TINY, name = undefined) {
  const { id } = await storeBoard(page, board);
  await page.goto(`/#/boards/${id}/play`);
  await (name ? startAs(page, name) : press(page, "Play without a name"));
  await sees(page, "link to this game");
  await idle(page);
  return new Grid(page, "play-canvas");
}

/** Wins a game elsewhere, by the solver's advice on its position, which is no hint. The board must need no guess. */
export async function winByApi(page, id) {
  let game = await fetchJson(page, `/games/${id}`);
  while (game.status === "playing") {
    const advice = await page.api.post("/boards/solve", { data: { position: game.position, mines: game.mines } });
    const moves = (await advice.json()).safe_cells.map((cell) => ({ action: "open", cell }));
    assert.notEqual(moves.length, 0);
    game = await (await page.api.post(`/games/${id}/moves`, { data: { moves } })).json();
  }
}

/** The first game, as the server has it once the page has nothing left to send. */
export async function storedGame(page) {
  await idle(page);
  return fetchJson(page, "/games/1");
}

export async function position(page) {
  return (await storedGame(page)).position;
}
