// Moves on a link that is slow or failing, and in two tabs.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import { accessTests, failOnce, hold, idle, loseResponse, otherTab, pageTest, press, sees, textOf } from "./harness.js";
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

accessTests("no move is lost or repeated by a failure, a lost response or a reload", async (page) => {
  const grid = await openBoard(page);
  await failOnce(page, "**/moves");
  await grid.click([3, 0]);
  await idle(page);
  await loseResponse(page, "**/moves");
  await grid.click([0, 0], FLAG);
  await sees(page, "Mines left: 1");
  const never = await hold(page, "**/moves");
  await grid.click([3, 2], FLAG);
  await never.arrived;
  await page.reload();
  await sees(page, "Mines left: 0");
  assert.equal((await storedGame(page)).moves_played, 3);
});

pageTest("when the link comes back the waiting moves go by themselves, and a hint after them", async (page) => {
  const grid = await openBoard(page);
  let isDown = true;
  await page.route("**/games/**", (route) => (isDown ? route.abort() : route.continue()));
  await grid.click([3, 0]);
  await sees(page, "The server cannot be reached. Your moves are kept, and will go by themselves.");
  await press(page, "Hint");
  isDown = false;
  await sees(page, /^Column \d, row \d is safe/);
  assert.equal(await textOf(page, "play-outage"), "");
});

pageTest("a second tab shows the game, and a move made elsewhere does not cost one made here", async (page) => {
  const grid = await openBoard(page);
  await grid.click([3, 0]);
  await idle(page);
  const other = await otherTab(page);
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

pageTest("clicks in two tabs at once are each played once", async (page) => {
  const grid = await openBoard(page, { preset: "beginner" });
  const other = await otherTab(page);
  await sees(other, "link to this game");
  await idle(other);
  async function flagRow(grid, y) {
    for (let x = 0; x < 5; x++) await grid.click([x, y], { ...FLAG, delay: 0 });
  }
  await Promise.all([flagRow(grid, 0), flagRow(new Grid(other, "play-canvas"), 1)]);
  await Promise.all([sees(page, "Mines left: 0"), sees(other, "Mines left: 0")]);
  assert.equal((await storedGame(page)).moves_played, 10);
});

pageTest("a move that a closed tab was sending is sent by the next", async (page) => {
  await openBoard(page);
  const other = await otherTab(page);
  await sees(other, "link to this game");
  await idle(other);
  const never = await hold(other, "**/moves");
  await new Grid(other, "play-canvas").click([0, 0], FLAG);
  await never.arrived;
  await other.close();
  await sees(page, "Mines left: 1");
  assert.equal((await storedGame(page)).moves_played, 1);
});

pageTest("no click is played blind while a game loads", async (page) => {
  const grid = await openBoard(page);
  await grid.click([3, 0]);
  await idle(page);
  const slow = await hold(page, "**/games/1");
  await page.reload();
  await sees(page, "Loading…");
  await grid.click([0, 0]);
  await slow.release();
  assert.equal((await storedGame(page)).moves_played, 1);
});
