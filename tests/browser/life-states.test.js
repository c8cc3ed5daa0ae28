// Life with many states, rule files, examples and links.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EXAMPLES } from "../../src/web/life/examples.js";
import { decode, encode } from "../../src/web/life/rle.js";
import { Grid } from "./grid.js";
import { accessTests, field, fill, follow, idle, keys, lifeTest, press, runCurl, sees, textOf } from "./harness.js";
import { GLIDER, jumpTo, loadPattern, openFile, settings } from "./life-steps.js";

/** Each cell goes from red to blue and back. */
const SWAP = `@RULE Swap
@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
1,0,0,2
2,0,0,1
@COLORS
1 255 0 0
2 0 0 255
`;

test("RLE holds every state", () => {
  const cells = Array.from({ length: 255 }, (_, index) => [2 * (index % 7) - 3, Math.floor(index / 7) * 2, index + 1]);
  assert.deepEqual(decode(encode(cells, { left: -3, top: 0, width: 13, height: 73 }), [-3, 0]), cells);
  assert.deepEqual(decode("x = 4, y = 1, rule = X\n.X\npAyO!", [0, 0]).flat(), [1, 0, 24, 2, 0, 25, 3, 0, 255]);
});

lifeTest("a rule file's states are painted, run and shown in its colours", async (page) => {
  const grid = new Grid(page, "life-canvas");
  await press(page, "Clear");
  await openFile(page, "Swap.rule", SWAP);
  await sees(page, "The rule is now Swap.");
  await grid.click([5, 5]);
  await field(page, "State 2").check();
  await grid.click([9, 5]);
  const colours = async () => [await grid.colour([5, 5]), await grid.colour([9, 5])];
  assert.deepEqual(await colours(), ["255,0,0,255", "0,0,255,255"]);
  await press(page, "Step");
  await sees(page, "Generation 1, population 2");
  assert.deepEqual(await colours(), ["0,0,255,255", "255,0,0,255"]);
  assert.equal((await runCurl(page, "life-curl")).rule, "Swap");
  await press(page, "What is it?");
  await sees(page, "It is a period 2 oscillator.");

  await loadPattern(page, "B.B!");
  assert.deepEqual(await settings(page), ["plane", "Swap"]);
  await loadPattern(page, `x = 3, y = 3, rule = B3/S23\n${GLIDER}`);
  assert.equal(await page.locator("#life-brush").isVisible(), false);
});

lifeTest("a pattern and its rule file are opened in either order", async (page) => {
  await openFile(page, "pair.rle", "x = 3, y = 1, rule = Swap\nA.B!");
  await sees(page, 'This pattern needs the .rule file for "Swap".');
  await openFile(page, "Swap.rule", SWAP);
  await sees(page, "Generation 0, population 2");
  await openFile(page, "three.rle", "x = 5, y = 1, rule = Swap\nA.B.A!");
  await sees(page, "Generation 0, population 3");
});

lifeTest("every example opens and runs", async (page) => {
  for (const name of Object.keys(EXAMPLES)) {
    await field(page, "Examples").selectOption(name);
    await idle(page);
    await jumpTo(page, "100");
    assert.match(await textOf(page, "life-status"), /^Generation 100, population [1-9]/, name);
    assert.equal(await textOf(page, "life-error"), "", name);
  }
});

accessTests(
  "a link carries a pattern, its torus and its rule file",
  async (page) => {
    await loadPattern(page, `x = 3, y = 1, rule = Swap:T20,10\nA.B!\n${SWAP}`);
    await press(page, "Share this pattern");
    await idle(page);
    const link = await field(page, "Link to share").inputValue();
    await press(page, "Clear");
    await fill(page, { Rule: "HighLife" });
    await keys(page, "Enter");
    await follow(page, "Parlor");
    await page.goto(link);
    await sees(page, "Generation 0, population 2");
    assert.deepEqual(await settings(page), ["torus", "Swap"]);
    await jumpTo(page, "7");
    await page.reload();
    await sees(page, "Generation 7, population 2");
  },
  { at: "/#/life" },
);

lifeTest("a damaged link says so, and loses nothing", async (page) => {
  await page.goto("/#/life?file=H4sIA");
  await sees(page, "This link is damaged.");
  assert.equal(await textOf(page, "life-status"), "Generation 0, population 36");
});
