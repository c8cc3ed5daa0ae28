// Life while it plays, and while responses are slow, late or failing.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import { failOnce, field, fill, hold, idle, keys, lifeTest, press, runCurl, sees, textOf } from "./harness.js";
import { GLIDER, jumpTo, loadPattern, openFile } from "./life-steps.js";

const STEP = /\/life\/step/;

async function playsOn(page, frames) {
  for (let frame = 0; frame < frames; frame++) await page.waitForResponse(STEP);
}

lifeTest("a rule typed during Play counts only once it is whole", async (page) => {
  await loadPattern(page, GLIDER);
  await press(page, "Play");
  await field(page, "Rule").selectText();
  await page.keyboard.type("b3");
  await playsOn(page, 3);
  await page.keyboard.type("6s23");
  await keys(page, "Enter");
  await page.waitForRequest((request) => request.postData()?.includes("B36/S23"));
  await playsOn(page, 2);
  assert.match(await textOf(page, "life-status"), /population 5$/);
  assert.equal(await field(page, "Rule").inputValue(), "B36/S23");

  await field(page, "Rule").fill("B9");
  await keys(page, "Enter");
  await sees(page, /"B9" is not a rule/);
  assert.equal(await textOf(page, "life-play"), "Play");
});

lifeTest("nothing runs under a rule that is refused, and its message stays", async (page) => {
  await field(page, "Rule").fill("B36/S239");
  await press(page, "Play");
  await idle(page);
  assert.match(await textOf(page, "life-error"), /^The rule: /);
  assert.equal(await textOf(page, "life-status"), "Generation 0, population 36");
});

lifeTest("a message moves no control, so a click that ends a rule still acts", async (page) => {
  const top = () => page.locator("#life-jump").evaluate((form) => form.getBoundingClientRect().top + scrollY);
  const before = await top();
  await loadPattern(page, GLIDER);
  await sees(page, "names no model or rule");
  assert.equal(await top(), before);
  await field(page, "Rule").fill("highlife");
  await press(page, "Jump");
  await sees(page, "Generation 1,000, population 5");
  assert.equal(await field(page, "Rule").inputValue(), "B36/S23");
});

lifeTest("after a change of model has failed and been tried again, the fields show what runs", async (page) => {
  await failOnce(page, STEP);
  await field(page, "Model").selectOption("box");
  await press(page, "Try again");
  await idle(page);
  assert.equal(await field(page, "Model").inputValue(), "box");
  assert.equal((await runCurl(page, "life-curl")).model, "box");
});

lifeTest("the message about a bad pattern outlasts the step that was under way", async (page) => {
  const step = await hold(page, STEP);
  await press(page, "Play");
  await step.arrived;
  await loadPattern(page, "bo$2b?o$3o!");
  await step.release();
  await idle(page);
  assert.match(await textOf(page, "life-error"), /^The pattern: line 1, column 6: "\?" is not a character of RLE/);
  assert.equal(await textOf(page, "life-play"), "Play");
});

lifeTest("Play and Pause wait for a file that loads slowly", async (page) => {
  const load = await hold(page, STEP);
  await openFile(page, "blinker.cells", "OOO\n");
  await load.arrived;
  for (const button of ["Play", "Pause", "Play"]) await press(page, button);
  await load.release();
  await sees(page, /Generation [1-9]\d*, population 3$/);
});

lifeTest("Life goes on after a step that hangs, and after one that fails", async (page) => {
  const hung = await hold(page, STEP);
  await press(page, "Step");
  await hung.arrived;
  await press(page, "Clear");
  await press(page, "Play");
  await sees(page, /Generation [1-9]\d*, population 0/);
  await failOnce(page, STEP);
  await sees(page, "The server could not respond (error 502).");
  await press(page, "Try again");
  await playsOn(page, 2);
  assert.equal(await textOf(page, "life-error"), "");
});

lifeTest("cells drawn while a step is under way are kept", async (page) => {
  await press(page, "Clear");
  const step = await hold(page, STEP);
  await press(page, "Step");
  await step.arrived;
  await new Grid(page, "life-canvas").drag([5, 5], [7, 5]);
  await step.release();
  await sees(page, "Generation 1, population 3");
});

lifeTest("a size that is refused does not hold up the plane", async (page) => {
  await field(page, "Model").selectOption("torus");
  await fill(page, { "Grid width": "0" });
  await keys(page, "Enter");
  await sees(page, "The width must be a whole number");
  await field(page, "Model").selectOption("plane");
  await press(page, "Step");
  await sees(page, "Generation 1,");
});

lifeTest("Undo takes back a rule that was refused, and nothing more", async (page) => {
  await jumpTo(page, "500");
  await fill(page, { Rule: "B9" });
  await keys(page, "Enter");
  await sees(page, /"B9" is not a rule/);
  await press(page, "Undo");
  assert.equal(await field(page, "Rule").inputValue(), "B3/S23");
  assert.match(await textOf(page, "life-status"), /^Generation 500,/);
});
