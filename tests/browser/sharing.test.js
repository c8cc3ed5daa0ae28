// Sharing a board with a friend, who has no key.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import {
  accessTests,
  fetchJson,
  field,
  heading,
  idle,
  loseResponse,
  pageTest,
  press,
  sees,
  storeBoard,
} from "./harness.js";
import { TINY, startAs } from "./play-steps.js";

async function sharedLink(page) {
  await storeBoard(page, { ...TINY, start: [3, 0] });
  await page.goto("/#/boards/1");
  await press(page, "Share this board");
  await idle(page);
  return field(page, "Link to share").inputValue();
}

accessTests("a friend gives a name that is free, plays, and is ranked", async (page, visit) => {
  const link = await sharedLink(page);
  await page.api.post("/games", { data: { board_id: 1, player: "Ada" } });
  const friend = await visit(link);
  await heading(friend, "Tiny");
  const grid = new Grid(friend, "play-canvas");
  await grid.click([0, 0]);
  await sees(friend, "First give your name");
  await startAs(friend, "Ada");
  await sees(friend, "This name already has a game on this board");
  await loseResponse(friend, "**/boards/1/games");
  await startAs(friend, "Sam");
  await grid.click([0, 2]);
  await sees(friend, "Your rank is 1.");
  await friend.reload();
  await sees(friend, /^Sam, \d+\.\d\d s$/);
  await heading(friend, "Tiny");
  assert.equal(await friend.locator("#key-dialog").isVisible(), false);
  assert.equal((await fetchJson(page, "/games")).items.length, 2);
});

accessTests("a game whose board is deleted says so, and stays in view", async (page, visit) => {
  const friend = await visit(await sharedLink(page));
  await startAs(friend, "Sam");
  await page.api.delete("/boards/1");
  const grid = new Grid(friend, "play-canvas");
  await grid.click([0, 2]);
  await sees(friend, "This game is gone: it or its board has been deleted.");
  assert.equal(await grid.describe([3, 0]), "[3, 0] clear");
  await friend.reload();
  await sees(friend, "This board has been deleted, or its link withdrawn.");
});

pageTest(
  "a link that is withdrawn starts no more games, and those that it started go on",
  async (page, visit) => {
    const link = await sharedLink(page);
    const friend = await visit(link);
    await startAs(friend, "Sam");
    await press(page, "Withdraw the link");
    await sees(page, "The link no longer works.");
    await sees(await visit(link), "This board has been deleted, or its link withdrawn.");
    await friend.reload();
    await press(friend, "Resign");
    await press(friend.getByRole("dialog"), "Resign");
    await sees(friend, "You resigned.");
  },
  { access: "keys" },
);
