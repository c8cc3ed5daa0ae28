// Designing a board.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import {
  closeTab,
  dropFile,
  fetchJson,
  field,
  fill,
  follow,
  heading,
  hold,
  idle,
  isInView,
  otherTab,
  pageTest,
  press,
  sees,
  textOf,
} from "./harness.js";

async function openDesigner(page) {
  await follow(page, "Design your own");
  await sees(page, "9 × 9, 0 mines");
  await idle(page);
  return new Grid(page, "design-canvas");
}

async function paste(page, text) {
  await fill(page, { "Paste a board": text });
  await press(page, "Load board");
}

pageTest("mines are clicked and dragged in, and the design is stored", async (page) => {
  const grid = await openDesigner(page);
  const late = await hold(page, "**/preview");
  await grid.click([8, 8]);
  await late.arrived;
  await grid.drag([0, 0], [3, 0]);
  await grid.click([2, 0]);
  await grid.click([4, 2], { button: "right" });
  await late.release();
  await idle(page);
  assert.equal(await grid.describe([2, 1]), "[2, 1] number 2");

  await fill(page, { Width: "5", Height: "3", Name: "Mine", Email: "ada@example.com" });
  await sees(page, "5 × 3, 3 mines");
  await press(page, "Create board");
  await heading(page, "Mine");
  const { layout, start } = await fetchJson(page, "/boards/1");
  assert.deepEqual({ layout, start }, { layout: ["**2*1", "22211", "00000"], start: [4, 2] });
});

pageTest("a design that needs a guess shows where play sticks", async (page) => {
  const grid = await openDesigner(page);
  await paste(page, "*...\n....");
  await sees(page, "4 × 2, 1 mine");
  await grid.click([3, 0], { button: "right" });
  await fill(page, { Name: "Even odds", Email: "ada@example.com" });
  await field(page, "No guessing needed").check();
  await press(page, "Create board");
  await sees(page, "play sticks with the shaded cells in doubt");
  assert.equal(await grid.colour([0, 0]), await grid.colour([0, 1]));
  assert.notEqual(await grid.colour([0, 1]), await grid.colour([1, 1]));

  await grid.click([0, 1]);
  assert.equal((await textOf(page, "design-verdict")) + (await textOf(page, "design-form-error")), "");
  await press(page, "Check for guesses");
  await sees(page, "No guessing needed. Its difficulty is easy.");
});

pageTest("a board is dropped or opened, and a bad one is explained in the page's words", async (page) => {
  await openDesigner(page);
  await dropFile(page, "#design", "board.txt", "...\n.*.\n...\n");
  await sees(page, "3 × 3, 1 mine");
  await press(page, "Check for guesses");
  await sees(page, "Choose a first click");
  const mbf = Buffer.from([4, 3, 0, 2, 0, 0, 3, 2]);
  await page.locator("#design-file").setInputFiles({ name: "board.mbf", mimeType: "", buffer: mbf });
  await sees(page, "4 × 3, 2 mines");
  await paste(page, "*..\n.%.");
  await idle(page);
  assert.match(await textOf(page, "design-load-error"), /^The board: line 2, column 2/);
  await sees(page, "4 × 3, 2 mines");
});

pageTest("a mine that is certain is not shaded with the cells in doubt", async (page) => {
  const grid = await openDesigner(page);
  await paste(page, "*.....*\n......*");
  await sees(page, "7 × 2, 3 mines");
  await press(page, "Check for guesses");
  await sees(page, "in doubt");
  assert.equal(await grid.colour([6, 0]), await grid.colour([3, 0]));
  assert.notEqual(await grid.colour([0, 0]), await grid.colour([3, 0]));
});

pageTest("a design outlasts a reload and Clear, and is stored as it was checked", async (page) => {
  await openDesigner(page);
  await paste(page, "*....\n.....\n.....");
  await sees(page, "5 × 3, 1 mine");
  await page.reload();
  await sees(page, "5 × 3, 1 mine");
  await press(page, "Clear");
  await press(page, "Undo");
  await press(page, "Check for guesses");
  await sees(page, "No guessing needed. Its difficulty is easy.");
  await page.reload();
  await fill(page, { Name: "Checked", Email: "ada@example.com" });
  await press(page, "Create board");
  await heading(page, "Checked");
  const { mines, start, difficulty } = await fetchJson(page, "/boards/1");
  assert.deepEqual([mines, start, difficulty], [1, [2, 1], "easy"]);
});

pageTest("a design is there after its tab is closed, and its verdict is in view", async (page) => {
  const tab = await otherTab(page, "/#/design");
  await paste(tab, "*...........\n" + "............\n".repeat(11));
  await sees(tab, "12 × 12, 1 mine");
  await closeTab(tab, page, "design");
  const next = await otherTab(page, "/#/design");
  await sees(next, "12 × 12, 1 mine");
  await press(next, "Check for guesses");
  await sees(next, "Its difficulty is easy.");
  assert.ok(await isInView(next, "design-verdict"));
  assert.equal(await next.evaluate(() => scrollY), 0);
});
