// The shell game.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readSwaps } from "../../src/web/shells/swaps.js";
import { field, fill, hold, pageTest, press, runCurl, sees } from "./harness.js";

test("swaps are read however they are spelt, and never paired anew", () => {
  for (const text of ["0 1, 1 2", "0-1 1-2", "0-1, 1-2,", "0,1 1,2", "0,1; 1,2", "[[0, 1], [1, 2]]", "(0 1) (1 2)"]) {
    assert.equal(JSON.stringify(readSwaps(text)), "[[0,1],[1,2]]", text);
  }
  assert.deepEqual(readSwaps(" "), []);
  for (const text of ["-1 0, -2 1", "0 1 2, 1", "0 -1", "0 1, 2", "[[0,1,2],[1]]", "a b"]) {
    assert.throws(() => readSwaps(text), /must be two positions/, text);
  }
});

pageTest("the cups move, the ball ends where the API says, and bad swaps are named", async (page) => {
  await press(page, "Find the ball");
  await sees(page, "The ball is at position 2.");
  assert.equal(await page.locator(".cup.ball").evaluate((cup) => cup.style.getPropertyValue("--at")), "2");
  await fill(page, { Swaps: "0 1, 2 2" });
  await press(page, "Find the ball");
  await sees(page, "Swap 2 must name two different positions");
  await fill(page, { Swaps: "0 1 2, 1" });
  await press(page, "Find the ball");
  await sees(page, "Swap 1, “0 1 2”, must be two positions.");
});

pageTest("after two shuffles on a slow link, the response is to the swaps shown", async (page) => {
  const first = await hold(page, "**/shells/find");
  await press(page, "Shuffle");
  await first.arrived;
  await press(page, "Shuffle");
  await sees(page, /Swap \d of 6|The ball is at/);
  await first.release();
  const swaps = readSwaps(await field(page, "Swaps").inputValue());
  const expected = await (await page.api.post("/shells/find", { data: { start: 0, swaps, trace: true } })).json();
  await sees(page, `The ball is at position ${expected.position}.`);
  assert.deepEqual((await runCurl(page, "shells-curl")).trace, expected.trace);
});

pageTest("the curl line is always for the game in the form", async (page) => {
  await press(page, "Find the ball");
  await fill(page, { "Ball starts at": "1", Swaps: "1 0" });
  assert.equal((await runCurl(page, "shells-curl")).position, 0);
  await fill(page, { Swaps: "1" });
  assert.equal(await page.locator("#shells-curl").isVisible(), false);
});
