// The form for a board, and a board's own page.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import {
  accessTests,
  downloaded,
  fetchJson,
  field,
  fill,
  follow,
  heading,
  hold,
  idle,
  loseResponse,
  pageTest,
  press,
  runCurl,
  sees,
  storeBoard,
  textOf,
} from "./harness.js";

async function createBoard(page, fields, button = "Create board") {
  await fill(page, { Email: "ada@example.com", ...fields });
  await press(page, button);
}

pageTest("a new board has the difficulty chosen, its own address, and a curl line that repeats it", async (page) => {
  await press(page, "Expert");
  await field(page, "Difficulty").selectOption("medium");
  await createBoard(page, { Name: "First" });
  await heading(page, "First");
  const board = await fetchJson(page, "/boards/1");
  assert.equal(board.difficulty, "medium");
  assert.deepEqual((await runCurl(page, "board-curl")).layout, board.layout);
  await page.reload();
  await sees(page, "30 × 16, 99 mines");
  await sees(page, "Guaranteed");
  assert.equal((await downloaded(page, "Text")).match(/\*/g).length, 99);
  const grid = new Grid(page, "board-canvas");
  assert.equal(await grid.describe(board.start), "[15, 8] clear, first click");
});

pageTest("the largest board and the thinnest can be read, moved, fitted and saved in part", async (page) => {
  await field(page, "Safe first click").uncheck();
  await createBoard(page, { Name: "Vast", Width: "1,000", Height: "1 000", Mines: "150,000" });
  await heading(page, "Vast");
  const { layout } = await fetchJson(page, "/boards/1");
  const grid = new Grid(page, "board-canvas");
  assert.equal((await grid.view()).scale, 28);
  await grid.drag([12, 9], [2, 4]);
  await field(page, "Save only the part in view").check();
  const { left, top } = await grid.view();
  assert.deepEqual([Math.round(left), Math.round(top)], [10, 5]);
  const [firstRow] = (await downloaded(page, "Text")).split("\n");
  assert.ok(firstRow.length > 10 && firstRow.length < 40, firstRow);
  assert.ok(layout[Math.floor(top)].startsWith(firstRow, Math.floor(left)));
  assert.equal(await page.getByRole("button", { name: "MBF" }).isDisabled(), true);
  await press(page, "Fit");
  const fitted = (await grid.view()).scale;
  assert.ok(fitted < 1);
  await grid.click([500, 500]);
  assert.equal((await grid.view()).scale, 4 * fitted);

  await storeBoard(page, { name: "Thin", width: 1000, height: 1, mines: 100 });
  await page.goto("/#/boards/2");
  await heading(page, "Thin");
  assert.equal(await field(page, "Save only the part in view").isChecked(), false);
  assert.equal((await grid.canvas.boundingBox()).height, 28);
  assert.equal((await grid.view()).scale, 28);
});

pageTest("a rejected form shows each error beside its field, and keeps what was typed", async (page) => {
  await createBoard(page, { Name: "Kept", Email: "nobody", Mines: "81" });
  assert.match(await page.locator("#email + .error").textContent(), /must be an address/);
  assert.match(await page.locator("#mines + .error").textContent(), /at most 72/);
  assert.equal(await page.locator("#name").inputValue(), "Kept");
  assert.equal(await page.evaluate(() => document.activeElement.id), "email");
  await createBoard(page, { Mines: "-5" });
  await sees(page, "Mines must be a whole number from 1 to one fewer than the cells");
  await createBoard(page, { Width: "3", Height: "3", Mines: "1" });
  await sees(page, "Mines have no room round a safe first click.");
  await createBoard(page, { Width: "1", Height: "1" });
  await sees(page, "Width or height must be at least 2");
});

pageTest("a board has a safe first click unless that is switched off", async (page) => {
  await createBoard(page, { Name: "Safe" });
  await sees(page, "[4, 4], ringed in green");
  await follow(page, "Parlor");
  await field(page, "Safe first click").uncheck();
  await createBoard(page, { Name: "Risky" });
  await heading(page, "Risky");
  assert.equal((await fetchJson(page, "/boards/2")).start, null);
});

pageTest("a name full of HTML and shell syntax stays text, on the page and in the curl command", async (page) => {
  const name = `<img src=x onerror="document.title=1"> ' $(echo a) \`echo b\` \\ !`;
  await createBoard(page, { Name: name });
  await heading(page, name);
  assert.equal((await runCurl(page, "board-curl")).name, name);
  await page.goto("/#/");
  await page.locator("#recent").getByRole("link", { name }).first().waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

pageTest("a creation whose response is lost is not made twice", async (page) => {
  await loseResponse(page, "**/boards");
  await createBoard(page, { Name: "Once" });
  await sees(page, "The server cannot be reached.");
  await press(page, "Create board");
  await heading(page, "Once");
  assert.equal((await fetchJson(page, "/boards")).items.length, 1);

  await follow(page, "Parlor");
  await press(page, "Create and play");
  await sees(page, "Leaderboard");
  assert.equal((await fetchJson(page, "/boards")).items.length, 2);
});

pageTest("a creation that hangs has a busy button, and then an error", async (page) => {
  await page.clock.install();
  const creation = await hold(page, "**/boards");
  await createBoard(page, { Name: "Slow" });
  await creation.arrived;
  assert.equal(await page.getByRole("button", { name: "Create board" }).isDisabled(), true);
  await page.clock.fastForward(31_000);
  await sees(page, "The server took too long to respond.");
  await press(page, "Try again");
  await heading(page, "Slow");
});

pageTest("a late response about another board changes nothing", async (page) => {
  await storeBoard(page, { preset: "beginner" });
  const missing = await hold(page, "**/boards/99");
  await page.goto("/#/boards/99");
  await missing.arrived;
  await page.goto("/#/boards/1");
  await heading(page, "Tiny");
  await missing.release();
  await idle(page);
  assert.equal(await textOf(page, "board-error"), "");

  await page.goto("/#/boards/99");
  await sees(page, "There is no such board.");
  assert.equal(await page.locator("#board-card").isVisible(), false);
  const real = await hold(page, "**/boards/1");
  await page.goto("/#/boards/1");
  await real.arrived;
  assert.equal(await textOf(page, "board-error"), "");
});

pageTest("a board is renamed, and is deleted only once that is confirmed", async (page) => {
  await storeBoard(page, { preset: "beginner" });
  await page.goto("/#/boards/1");
  await press(page, "Rename");
  await fill(page, { Name: " " });
  await press(page, "Save");
  await page.locator("#rename-name + .error").waitFor();
  await fill(page, { Name: "Renamed" });
  await press(page, "Save");
  await heading(page, "Renamed");
  await press(page, "Delete");
  await press(page, "Cancel");
  assert.equal((await fetchJson(page, "/boards/1")).name, "Renamed");
  await press(page, "Delete");
  await press(page, "Delete for good");
  await sees(page, "No boards yet.");
});

pageTest("a rename never overwrites what another tab has changed", async (page) => {
  await storeBoard(page, { preset: "beginner" });
  await page.goto("/#/boards/1");
  await press(page, "Rename");
  await page.api.patch("/boards/1", { data: { email: "grace@example.com" } });
  await fill(page, { Name: "Renamed" });
  await press(page, "Save");
  await sees(page, "Someone else has changed this board.");
  await press(page, "Save");
  await heading(page, "Renamed");
  assert.equal((await fetchJson(page, "/boards/1")).email, "grace@example.com");
});

pageTest("a board made after moving on is announced", async (page) => {
  const creation = await hold(page, "**/boards");
  await createBoard(page, { Name: "Late" });
  await follow(page, "Design");
  await creation.release();
  await sees(page, "Your board Late was created.");
  await follow(page, "Late");
  await heading(page, "Late");
});

accessTests("a rename or a deletion ends on what the server holds, after Cancel or a lost response", async (page) => {
  await storeBoard(page, { preset: "beginner" });
  await page.goto("/#/boards/1");
  await press(page, "Rename");
  await loseResponse(page, "**/boards/1");
  await fill(page, { Name: "Lost" });
  await press(page, "Save");
  await press(page, "Try again");
  await page.locator("#rename-dialog").waitFor({ state: "hidden" });
  await heading(page, "Lost");

  async function cancelSlow(button) {
    const slow = await hold(page, "**/boards/1");
    await press(page, button);
    await slow.arrived;
    await press(page, "Cancel");
    await slow.release();
  }
  await press(page, "Rename");
  await fill(page, { Name: "Slow" });
  await cancelSlow("Save");
  await heading(page, "Slow");
  await press(page, "Delete");
  await cancelSlow("Delete for good");
  await sees(page, "No boards yet.");
});

pageTest("a download that keeps arriving is finished, however long it takes", async (page) => {
  await storeBoard(page, { preset: "beginner" });
  await page.clock.install();
  await page.goto("/#/boards/1");
  await heading(page, "Tiny");
  await page.evaluate(() => {
    window.fetch = async (_, { signal }) => {
      const body = new ReadableStream({ start: (controller) => (window.link = controller) });
      signal.onabort = () => window.link.error(signal.reason);
      return new Response(body);
    };
  });
  const file = downloaded(page, "Text");
  await page.waitForFunction(() => window.link);
  for (let piece = 0; piece < 3; piece++) {
    await page.clock.fastForward(20_000);
    await page.evaluate(() => window.link.enqueue(new TextEncoder().encode("*")));
  }
  await page.evaluate(() => window.link.close());
  assert.equal(await file, "***");
});
