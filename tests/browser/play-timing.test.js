// Moves on a link that is slow or failing, and in two tabs.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import { failOnce, fill, hold, idle, pageTest, press, routeOnce, sees } from "./harness.js";
import { openBoard, position, storedGame } from "./play-steps.js";

const FLAG = { button: "right" };

pageTest("a clicked cell shows that it waits, and the moves made meanwhile go together", async (page) => {
  const grid = await openBoard(page);
  const slow = await hold(page, "**/moves");
  await grid.click([3, 0]);
  await slow.arrived;
  await grid.click([0, 0], FLAG);
  await grid.click([3, 2], FLAG);
  assert.equal(await grid.describe([3, 0]), "[3, 0] covered, waiting");
  const next = page.waitForRequest((request) => request.postData()?.includes("flag"));
  await slow.release();
  assert.equal((await next).postDataJSON().moves.length, 2);
  assert.deepEqual(await position(page), ["F100", "?111", "???F"]);
});

pageTest("no move is lost or repeated by a failure, a lost response or a reload", async (page) => {
  const grid = await openBoard(page);
  await failOnce(page, "**/moves");
  await grid.click([3, 0]);
  await press(page, "Try again");
  await idle(page);
  await routeOnce(page, "**/moves", (route) => route.fetch().then(() => route.abort()));
  await grid.click([0, 0], FLAG);
  await sees(page, "The server cannot be reached.");
  const never = await hold(page, "**/moves");
  await grid.click([3, 2], FLAG);
  await never.arrived;
  await page.reload();
  await sees(page, "Mines left: 0");
  assert.equal((await storedGame(page)).moves_played, 3);
});

pageTest("a second tab shows the game, and a move made elsewhere does not cost one made here", async (page) => {
  const grid = await openBoard(page);
  await grid.click([3, 0]);
  await idle(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await sees(other, "Leaderboard");
  await idle(other);
  await new Grid(other, "play-canvas").click([0, 0], FLAG);
  await sees(page, "Mines left: 1");
  await idle(page);

  await page.api.post("/games/1/moves", { data: { moves: [{ action: "open", cell: [0, 1] }] } });
  await grid.click([3, 2], FLAG);
  await sees(other, "Mines left: 0");
  const game = await storedGame(page);
  assert.deepEqual([game.position, game.moves_played], [["F100", "1111", "???F"], 4]);
});

pageTest("a move that two tabs both send is played once", async (page) => {
  const grid = await openBoard(page);
  await grid.click([3, 0]);
  await idle(page);
  const slow = await hold(page, "**/moves");
  await grid.click([0, 0], FLAG);
  await slow.arrived;
  const other = await page.context().newPage();
  await other.goto(page.url());
  await sees(other, "Mines left: 1");
  await new Grid(other, "play-canvas").click([0, 0], FLAG);
  await sees(other, "Mines left: 2");
  await idle(other);
  await slow.release();
  const game = await storedGame(page);
  assert.deepEqual([game.position, game.moves_played], [["?100", "?111", "????"], 3]);
  await sees(page, "Mines left: 2");
});

pageTest("a hint that comes after the next move is dropped", async (page) => {
  const grid = await openBoard(page);
  await grid.click([3, 0]);
  const slow = await hold(page, "**/hint");
  await press(page, "Hint");
  await slow.arrived;
  await grid.click([0, 0], FLAG);
  await sees(page, "Mines left: 1");
  await slow.release();
  await idle(page);
  assert.equal(await page.locator("#play-advice").isVisible(), false);
});

pageTest("no click is played blind, while a game loads or in a name's earlier game", async (page) => {
  const grid = await openBoard(page);
  await fill(page, { "Your name": "Ada" });
  await grid.click([3, 0]);
  await idle(page);
  const slow = await hold(page, "**/games/1");
  await page.reload();
  await sees(page, "Loading…");
  await grid.click([0, 0]);
  await slow.release();
  await idle(page);

  await press(page, "New game");
  await fill(page, { "Your name": "Ada" });
  await grid.click([0, 0]);
  await sees(page, "played by Ada");
  assert.equal((await storedGame(page)).moves_played, 1);
});
