// Drawing, moving about, jumping and studying in Life.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import {
  PHONE,
  closeTab,
  failOnce,
  field,
  follow,
  idle,
  keys,
  otherTab,
  lifeTest,
  press,
  runCurl,
  sees,
  textOf,
} from "./harness.js";
import { GLIDER, jumpTo, loadPattern } from "./life-steps.js";

const R_PENTOMINO = "b2o$2o$bo!";

lifeTest("cells are drawn by keyboard and mouse, and each stroke can be undone", async (page) => {
  const grid = new Grid(page, "life-canvas");
  await press(page, "Clear");
  await grid.canvas.focus();
  await keys(page, "ArrowDown", "Space", "ArrowRight", "Space", "ArrowDown", "Space");
  await sees(page, "Generation 0, population 3");
  await press(page, "Step");
  await sees(page, "Generation 1, population 4");
  assert.equal((await runCurl(page, "life-curl")).population, 4);

  await grid.drag([5, 10], [34, 20]);
  await sees(page, "population 34");
  await grid.click([40, 5], { button: "right" });
  await field(page, "Move").check();
  await grid.drag([30, 10], [20, 10]);
  assert.equal(Math.round((await grid.view()).left), 10);
  assert.equal(await textOf(page, "life-status"), "Generation 1, population 34");
  await press(page, "Undo");
  await sees(page, "Generation 1, population 4");
  await press(page, "Undo");
  await sees(page, "Generation 0, population 3");
});

lifeTest(
  "on a phone a swipe scrolls the page, and only a tap draws",
  async (page) => {
    const grid = new Grid(page, "life-canvas");
    await press(page, "Clear");
    await grid.tap([10, 10]);
    await sees(page, "population 1");
    const place = await page.evaluate(() => scrollY);
    await grid.touch([[20, 25]], [[0, -120]]);
    await page.waitForFunction((place) => scrollY > place, place);
    assert.equal(await textOf(page, "life-status"), "Generation 0, population 1");
  },
  { device: PHONE },
);

lifeTest("a jump goes on or back, and the view follows the pattern until it is moved", async (page) => {
  const grid = new Grid(page, "life-canvas");
  await loadPattern(page, R_PENTOMINO);
  const near = (await grid.view()).scale;
  await jumpTo(page, "1,103");
  await sees(page, "Generation 1,103, population 116");
  const far = (await grid.view()).scale;
  assert.ok(far < near / 8);
  await press(page.locator("#life"), "Zoom in");
  await jumpTo(page, "1000000000");
  await sees(page, "Generation 1,000,000,000, population 116");
  assert.equal((await grid.view()).scale, 2 * far);
  await jumpTo(page, "1");
  await sees(page, "Generation 1, population 6");
  await press(page.locator("#life"), "Fit");
  assert.equal((await grid.view()).scale, near);
  await jumpTo(page, "soon");
  await sees(page, "The generation must be a whole number from 0 on.");

  await field(page, "Speed").selectOption("20000");
  await press(page, "Play");
  await sees(page, /Generation \d+,001, population 116/);
});

lifeTest("a pattern of millions of cells is drawn by the API, a view at a time", async (page) => {
  const grid = new Grid(page, "life-canvas");
  await jumpTo(page, "30,000,000");
  await sees(page, "Generation 30,000,000, population 5,000,036");
  await press(page.locator("#life"), "Fit");
  await idle(page);
  const painted = await grid.canvas.evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, index) => index % 4 === 3 && value > 0).length / (canvas.width * canvas.height);
  });
  assert.ok(painted > 0.0002 && painted < 0.02, `${painted} of the canvas is not one line of gliders`);
  assert.equal(await textOf(page, "life-picture-error"), "");
});

lifeTest("a pattern is named, counted and plotted", async (page) => {
  await press(page, "What is it?");
  await sees(page, "A period 30 gun, which emits 1 × glider each period");
  await loadPattern(page, GLIDER);
  assert.equal(await textOf(page, "life-identity"), "");
  await press(page, "What is it?");
  await sees(page, "It is a period 4 spaceship that moves by [1, 1]: glider.");
  await loadPattern(page, R_PENTOMINO);
  await jumpTo(page, "2000");
  await press(page, "What is it?");
  await sees(page, "It settles at generation 1,103 with 116 cells, and leaves:");
  await sees(page, "8 × block");
  await press(page, "Plot population");
  await sees(page, /The highest plotted is 3\d\d, at 8\d\d\./);
  await page.waitForFunction(() => [...document.querySelectorAll(".gallery img")].every((image) => image.naturalWidth));
  await follow(page, "4 × beehive");
  await sees(page, "Generation 0, population 6");
});

lifeTest("the curl line and the readout follow a drawing, which outlasts a visit to the docs", async (page) => {
  const grid = new Grid(page, "life-canvas");
  await press(page, "Clear");
  assert.equal((await runCurl(page, "life-curl")).population, 0);
  await grid.click([5, 5]);
  assert.equal((await runCurl(page, "life-curl")).population, 1);
  await page.locator("#life-step").dispatchEvent("click");
  await sees(page, "[5, 5] dead");
  await press(page, "Undo");
  await page.goto("/docs");
  await page.goBack();
  await sees(page, "Generation 0, population 1");
  assert.equal((await runCurl(page, "life-curl")).population, 1);
});

lifeTest("guns that are alike are listed once", async (page) => {
  const gun = { kind: "gun", period: 30, emits: [{ apgcode: "xq4_153", name: "glider", count: 1 }] };
  await failOnce(page, "**/census", { json: { settled: false, objects: [], emitters: Array(60).fill(gun) } });
  await press(page, "What is it?");
  await sees(page, "It keeps growing");
  const lines = await page.locator(".emitters li").allTextContents();
  assert.deepEqual(lines, ["60 × period 30 gun, which emits 1 × glider each period"]);
});

lifeTest("a run and the view of it are there after a reload, and after the tab is closed", async (page) => {
  const tab = await otherTab(page);
  await loadPattern(tab, GLIDER);
  await jumpTo(tab, "1,000");
  await press(tab, "Zoom in");
  const view = await new Grid(tab, "life-canvas").view();
  assert.ok(view.left > 200);
  await tab.reload();
  const isInPlace = ({ left, top, scale }) =>
    document.getElementById("life-canvas").dataset.view === `${left} ${top} ${scale}`;
  await tab.waitForFunction(isInPlace, view);
  await closeTab(tab, page, "life run");
  const next = await otherTab(page);
  await sees(next, "Generation 1,000, population 5");
  await next.waitForFunction(isInPlace, view);
});

lifeTest(
  "a long status is shown whole on a phone",
  async (page) => {
    await jumpTo(page, "30,000,000,000");
    await sees(page, "population 5,000,000,036");
    assert.ok(await page.locator("#life-status").evaluate((status) => status.scrollWidth <= status.clientWidth));
  },
  { device: PHONE },
);
