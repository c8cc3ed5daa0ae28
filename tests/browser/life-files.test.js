// Loading and saving in Life.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import {
  PHONE,
  downloaded,
  dropFile,
  failOnce,
  field,
  fill,
  idle,
  isInView,
  lifeTest,
  press,
  runCurl,
  sees,
  textOf,
} from "./harness.js";
import { GLIDER, jumpTo, loadPattern, openFile, settings } from "./life-steps.js";

lifeTest("the choices stay, except where a file names its own", async (page) => {
  await field(page, "Model").selectOption("torus");
  await fill(page, { Rule: "B36/S23" });
  await loadPattern(page, GLIDER);
  assert.deepEqual(await settings(page), ["torus", "B36/S23"]);
  assert.match(await downloaded(page, "RLE"), /rule = B36\/S23:T48,32\n/);
  await openFile(page, "a.rle.gz", gzipSync(`x = 3, y = 3, rule = B3/S23\n${GLIDER}`));
  assert.deepEqual(await settings(page), ["torus", "B3/S23"]);
  await dropFile(page, "#life", "b.rle", `x = 3, y = 3, rule = B38/S23:P9,9\n${GLIDER}`);
  assert.deepEqual(await settings(page), ["box", "B38/S23"]);
});

lifeTest("a snapshot opens as the same glider, with a word on what it does not hold", async (page) => {
  await loadPattern(page, GLIDER);
  const snapshot = await downloaded(page, "Snapshot");
  assert.equal(snapshot, "- @ - \n- - @ \n@ @ @ \n");
  await page.reload();
  await openFile(page, "life.txt", snapshot);
  await sees(page, "The pattern names no model or rule. It runs on the plane, under B3/S23.");
  await press(page, "Step");
  await sees(page, "Generation 1, population 5");
});

lifeTest("a GIF is of the run that was watched, and says so", async (page) => {
  await loadPattern(page, GLIDER);
  await sees(page, "A GIF shows generations 0 to 100.");
  await jumpTo(page, "12");
  await sees(page, "A GIF shows generations 0 to 12.");
  const watched = await page.api.post("/life/export", { data: { grid: GLIDER, format: "gif", generations: 12 } });
  assert.equal(await downloaded(page, "GIF"), (await watched.body()).toString("latin1"));
});

lifeTest("the curl line repeats a random grid, and a request too long for a shell", async (page) => {
  await press(page, "Random");
  await idle(page);
  const { grid, population, model } = await runCurl(page, "life-curl");
  assert.equal(model, "plane");
  assert.equal((await runCurl(page, "life-curl")).grid, grid);
  assert.equal(await textOf(page, "life-status"), `Generation 0, population ${population}`);

  await openFile(page, "large.cells", `${"O.".repeat(200)}\n`.repeat(300));
  await sees(page, "Run it in the folder that holds large.cells.");
  await press(page, "Step");
  const request = await downloaded(page, "Save request.json");
  const folder = mkdtempSync(join(tmpdir(), "parlor-"));
  try {
    writeFileSync(join(folder, "request.json"), request);
    const response = await runCurl(page, "life-curl", { cwd: folder });
    await sees(page, `Generation 1, population ${response.population.toLocaleString("en-US")}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

lifeTest("errors speak of the page, not of requests", async (page) => {
  await openFile(page, "joined.rle", "#C a comment x = 3, y = 3 bo$2bo$3o!");
  await idle(page);
  assert.match(await textOf(page, "life-error"), /^The pattern: .*nothing but comments/);
  const json = { code: "work_limit_exceeded", detail: "lower generations, or raise every" };
  await failOnce(page, "**/life/step", { status: 422, json });
  await jumpTo(page, "9,000,000,000,000");
  await sees(page, "That is too much work at once. Try fewer generations, or a smaller pattern.");
});

lifeTest("a rule is the file's own however its header is written", async (page) => {
  for (const [text, rule] of [
    [`X = 3, Y = 3, Rule = B36/S23:T9,9\n${GLIDER}`, "B36/S23"],
    [`[code]x = 3, y = 3, rule = B38/S23:T9,9\n${GLIDER}[/code]`, "B38/S23"],
  ]) {
    await loadPattern(page, text);
    assert.deepEqual(await settings(page), ["torus", rule]);
    assert.equal(await textOf(page, "life-note"), "");
  }
});

lifeTest("a snapshot keeps its size for a torus, and the size can be changed", async (page) => {
  const rows = Array.from({ length: 48 }, (_, y) => (y === 40 ? "- ".repeat(69) + "@ @ @ " : "- ".repeat(72)));
  await openFile(page, "life.txt", rows.join("\n"));
  await idle(page);
  await field(page, "Model").selectOption("torus");
  assert.match(await downloaded(page, "RLE"), /:T72,48\n/);
  await fill(page, { "Grid width": "20" });
  assert.match(await downloaded(page, "RLE"), /:T20,48\n/);
});

lifeTest("a long GIF of an oscillator does not sample it in one phase", async (page) => {
  await loadPattern(page, "3o!");
  await jumpTo(page, "400");
  const request = page.waitForRequest("**/life/export");
  await downloaded(page, "GIF");
  assert.equal((await request).postDataJSON().every % 2, 1);
});

lifeTest(
  "an empty file leaves the run as it was, with the message in view",
  async (page) => {
    await jumpTo(page, "30");
    for (const content of ["", " \n\n"]) {
      await openFile(page, "empty.rle", content);
      await page.locator("#life-error span").waitFor();
      assert.ok(await isInView(page, "life-error"));
      assert.equal(await textOf(page, "life-status"), "Generation 30, population 41");
    }
  },
  { device: PHONE },
);

lifeTest("neither the rule nor the torus of one file carries over to the next", async (page) => {
  await openFile(page, "a.rle", `x = 3, y = 3, rule = B36/S23:T9,9\n${GLIDER}`);
  assert.deepEqual(await settings(page), ["torus", "B36/S23"]);
  await openFile(page, "b.lif", "#Life 1.05\n#P -1 -1\n.*\n..*\n***\n");
  assert.deepEqual(await settings(page), ["plane", "B3/S23"]);
});

lifeTest("a pattern from the plane is put in the middle of a torus or box that holds it", async (page) => {
  await loadPattern(page, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401");
  await field(page, "Model").selectOption("box");
  await jumpTo(page, "300");
  await sees(page, "Generation 300, population 72");
  const { frames } = await (
    await page.api.post("/life/population", { data: { grid: await downloaded(page, "RLE"), generations: 0 } })
  ).json();
  assert.deepEqual(frames[0].origin, [18, 10]);

  await field(page, "Model").selectOption("plane");
  await loadPattern(page, "- @ - \n- - @ \n@ @ @ \n");
  await field(page, "Model").selectOption("torus");
  await jumpTo(page, "400");
  await sees(page, "Generation 400, population 5");

  await loadPattern(page, "#CXRLE Pos=0,0\nx = 1000, y = 2\n2o996b2o$2o996b2o!");
  await field(page, "Model").selectOption("torus");
  await jumpTo(page, "1");
  await sees(page, "Generation 1, population 8");
  assert.equal(await field(page, "Grid width").inputValue(), "1016");
});

lifeTest("a pattern with too many cells to hold goes from the plane to a torus", async (page) => {
  await loadPattern(page, `#CXRLE Pos=0,0\nx = 1000, y = 101\n${"1000o$".repeat(101)}!`);
  await field(page, "Model").selectOption("torus");
  await idle(page);
  assert.equal(await textOf(page, "life-error"), "");
  assert.equal(await field(page, "Grid width").inputValue(), "1016");
});
