// What the tests of stored games share.

import { Grid } from "./grid.js";
import { fetchJson, follow, idle, sees, storeBoard } from "./harness.js";

/** A click at [3, 0] leaves `?100`, `?111`, `????`. */
export const TINY = { layout: ["*...", "....", "...*"] };

export async function openBoard(page, board = TINY) {
  await storeBoard(page, board);
  await page.reload();
  await follow(page, "Play Tiny");
  await sees(page, "Leaderboard");
  return new Grid(page, "play-canvas");
}

/** The first game, as the server has it once the page has nothing left to send. */
export async function storedGame(page) {
  await idle(page);
  return fetchJson(page, "/games/1");
}

export async function position(page) {
  return (await storedGame(page)).position;
}
