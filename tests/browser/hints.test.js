// Hints and probabilities.

import assert from "node:assert/strict";
import { PHONE, failOnce, field, hold, idle, isInView, pageTest, press, sees, textOf } from "./harness.js";
import { TINY, openBoard, storedGame } from "./play-steps.js";

const FLAG = { button: "right" };
const ROW = { layout: [".*..*"], start: [0, 0] };

pageTest(
  "a hint is counted, and is followed a step at a time beside the board",
  async (page) => {
    const grid = await openBoard(page, ROW);
    await grid.click([2, 0]);
    await idle(page);
    const plain = await grid.colour([3, 0]);
    await press(page, "Hint");
    await sees(page, "Column 3, row 0 is safe.");
    await sees(page, "so [1, 0] is a mine.");
    assert.ok((await isInView(page, "play-advice")) && (await isInView(page, "play-canvas")));
    assert.equal(await grid.colour([3, 0]), plain);
    await press(page, "Next step");
    await sees(page, "so [3, 0] is safe.");
    assert.notEqual(await grid.colour([3, 0]), plain);
    assert.deepEqual(await page.locator("#play-card .across span").allTextContents(), ["0", "1", "2", "3", "4"]);

    await field(page, "Probabilities").check();
    assert.equal(await grid.describe([4, 0]), "[4, 0] covered, 100% a mine");
    assert.equal((await storedGame(page)).hints, 1);
  },
  { device: PHONE },
);

pageTest("flagging a step's mine leads to the next step, at no further cost", async (page) => {
  const grid = await openBoard(page, ROW);
  await grid.click([2, 0]);
  await press(page, "Hint");
  await sees(page, "Step 1 of 2");
  await grid.click([1, 0], FLAG);
  await sees(page, "Step 2 of 2");
  assert.equal((await storedGame(page)).hints, 1);
  await grid.click([3, 0]);
  await sees(page, "You won!");
  assert.equal(await page.locator("#play-advice").isVisible(), false);
});

pageTest(
  "a hint's trivial steps are one, with all their cells in view and all their text",
  async (page) => {
    const grid = await openBoard(page, TINY);
    await grid.tap([3, 0]);
    const step = (number, mine) => ({
      numbers: [number],
      counter: false,
      safe_cells: [],
      mine_cells: [mine],
      text: "",
    });
    const last = { ...step([2, 1]), mine_cells: [], safe_cells: [[0, 2]], text: "A long reason. ".repeat(40) };
    const hint = { cell: [0, 2], certain: true, steps: [step([1, 0], [0, 0]), step([3, 1], [3, 2]), last] };
    await failOnce(page, "**/hint", { json: { hint, probabilities: [] } });
    await press(page, "Zoom in");
    await press(page, "Hint");
    await sees(page, "Step 1 of 2");
    await sees(page, "so all of those cells are mines.");
    const { left, top } = await grid.view();
    assert.ok(left < 0.01 && top < 0.01);
    await press(page, "Next step");
    assert.ok(await page.locator("#hint-text").evaluate((text) => text.scrollHeight <= text.clientHeight));
  },
  { device: PHONE },
);

pageTest("a ranked game says that advice will unrank it, once", async (page) => {
  const grid = await openBoard(page, TINY, "Ada");
  await grid.click([3, 0]);
  await idle(page);
  await field(page, "Probabilities").click();
  await sees(page, "This game will be unranked");
  await press(page, "Cancel");
  await page.locator("#play-probabilities:not(:checked)").waitFor();
  assert.equal((await storedGame(page)).ranked, true);
  await press(page, "Hint");
  await press(page, "Show a hint");
  await sees(page, "played by Ada, unranked");
  await field(page, "Probabilities").check();
  await sees(page, "its chance of being a mine");
});

pageTest("a hint that comes after the next cell is opened is dropped", async (page) => {
  const grid = await openBoard(page);
  await grid.click([3, 0]);
  const slow = await hold(page, "**/hint");
  await press(page, "Hint");
  await slow.arrived;
  await Promise.all([page.waitForResponse("**/moves"), grid.click([0, 1])]);
  await idle(page);
  await slow.release();
  assert.equal(await page.locator("#play-advice").isVisible(), false);
  assert.equal(await textOf(page, "play-advice-error"), "");
});
