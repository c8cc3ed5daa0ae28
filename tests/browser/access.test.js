// Games with keys, without them, and without them behind a proxy with Basic authentication.

import assert from "node:assert/strict";
import { accessTests, failOnce, idle, pageTest, press, sees } from "./harness.js";
import { openBoard, position } from "./play-steps.js";

accessTests("a game is played, and outlasts a reload", async (page) => {
  const grid = await openBoard(page);
  await grid.click([3, 0]);
  assert.deepEqual(await position(page), ["?100", "?111", "????"]);
  await page.reload();
  await sees(page, "Mines left: 2");
  await idle(page);
  await grid.click([0, 2]);
  await sees(page, "You won!");
});

pageTest(
  "a proxy's 401 loses no move, and asks for no key",
  async (page) => {
    const grid = await openBoard(page);
    const headers = [];
    page.on("request", (request) => headers.push(request.headers().authorization));
    await failOnce(page, "**/moves", { status: 401, body: "<h1>Sign in</h1>" });
    await grid.click([3, 0]);
    await press(page, "Try again");
    assert.deepEqual(await position(page), ["?100", "?111", "????"]);
    assert.doesNotMatch(String(headers), /Bearer/);
  },
  { access: "a proxy" },
);
