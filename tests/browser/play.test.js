// Playing a game.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import {
  PHONE,
  fetchJson,
  field,
  fill,
  idle,
  isInView,
  keys,
  pageTest,
  press,
  runCurl,
  sees,
  storeBoard,
  textOf,
} from "./harness.js";
import { TINY, openBoard, position, storedGame } from "./play-steps.js";

async function playUntilAMineIsCertain(page) {
  for (;;) {
    const advice = await (await page.api.post("/games/1/hint")).json();
    if (advice.mine_cells.length > 0) return advice;
    await page.api.post("/games/1/moves", { data: { moves: [{ action: "open", cell: advice.hint.cell }] } });
  }
}

pageTest("the home page's game starts with a safe click, keeps time, and shows its review", async (page) => {
  const grid = new Grid(page, "play-canvas");
  await field(page, "Size").selectOption("intermediate");
  await field(page, "Grade").selectOption("hard");
  await grid.click([0, 0]);
  assert.equal((await position(page))[0][0], "0");
  await sees(page, "0:01");
  const { safe_cells, mine_cells } = await playUntilAMineIsCertain(page);
  await page.reload();
  await idle(page);
  assert.equal(await grid.describe([0, 0]), "[0, 0] clear");

  await grid.click(safe_cells[0], { button: "right" });
  await grid.click(mine_cells[0]);
  await sees(page, "That was a mine.");
  await sees(page, "had a 100% risk. Another cell was sure to be safe.");
  assert.match(await grid.describe(safe_cells[0]), /flag, wrong$/);
  await press(page, "Replay");
  await page.waitForFunction(() => document.getElementById("replay").naturalWidth > 0);
  await press(page, "New game");
  await sees(page, "Mines left: 40");
  assert.equal(await grid.describe([0, 0]), "[0, 0] covered");
});

pageTest("a stored board is won under a name and ranked, and its mines are never loaded", async (page) => {
  const paths = [];
  page.on("request", (request) => paths.push(new URL(request.url()).pathname));
  const grid = await openBoard(page);
  await fill(page, { "Your name": "Ada" });
  await grid.click([3, 0]);
  await grid.click([0, 0], { button: "right" });
  await sees(page, "Mines left: 1");
  assert.equal((await runCurl(page, "play-curl")).moves_played, 2);
  await page.reload();
  await sees(page, "Mines left: 1");
  await grid.click([1, 1]);
  await sees(page, "You won!");
  await sees(page, /^Ada, \d+\.\d\d s$/);
  assert.ok(!paths.includes("/boards/1") && !paths.includes("/boards/1/layout"), String(paths));
});

pageTest("a game is played with the keyboard, or with a click that drifts", async (page) => {
  const grid = await openBoard(page);
  const { x, y } = await grid.pointOf([3, 0]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 9, y);
  await page.mouse.up();
  assert.deepEqual(await position(page), ["?100", "?111", "????"]);
  await keys(page, "ArrowLeft", "ArrowLeft", "ArrowLeft", "f", "ArrowRight", "ArrowDown", "c");
  await sees(page, "You won!");
});

pageTest(
  "a game is played by touch",
  async (page) => {
    const grid = await openBoard(page);
    await grid.tap([3, 0]);
    await grid.touch([[0, 0]], [], () => sees(page, "Mines left: 1"));
    await field(page, "Flag").check();
    await grid.tap([3, 2]);
    assert.deepEqual(await position(page), ["F100", "?111", "???F"]);
    await grid.tap([1, 1]);
    await sees(page, "You won!");
  },
  { device: PHONE },
);

pageTest(
  "on a phone a wide board is swiped and pinched, and neither opens a cell",
  async (page) => {
    const grid = await openBoard(page, { preset: "expert" });
    await grid.touch([[9, 5]], [[-140, 0]]);
    assert.equal(Math.round((await grid.view()).left), 5);
    await grid.touch(
      [
        [9, 6],
        [11, 6],
      ],
      [
        [-28, 0],
        [28, 0],
      ],
    );
    assert.equal(Math.round((await grid.view()).scale), 56);
    assert.deepEqual((await fetchJson(page, "/games")).items, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },
  { device: PHONE },
);

pageTest(
  "a hint is counted, and is followed a step at a time beside the board",
  async (page) => {
    const grid = await openBoard(page, { layout: [".*..*"], start: [0, 0] });
    await press(page, "Start");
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

pageTest(
  "a link with a game's token needs no key, and a wrong token finds no game",
  async (page) => {
    const headers = { Authorization: "Bearer sesame" };
    await storeBoard(page, TINY);
    const { token } = await (await page.api.post("/games", { headers, data: { board_id: 1 } })).json();
    await page.goto("/docs");
    await page.goto(`/#/games/1?token=${token}`);
    await sees(page, "Mines left: 2");
    const grid = new Grid(page, "play-canvas");
    await grid.click([3, 0]);
    await grid.click([0, 2]);
    await sees(page, "You won!");
    await sees(page, "3BV solved");
    assert.equal(await page.locator("#key-dialog").isVisible(), false);
    await page.goto("/#/games/1?token=wrong");
    await idle(page);
    assert.equal(await textOf(page, "play-link-error"), "There is no such game.");
  },
  { settings: { PARLOR_API_KEYS: "sesame" } },
);

pageTest("a linked game that is deleted during play says so, and takes no more clicks", async (page) => {
  await storeBoard(page, TINY);
  const { token } = await (await page.api.post("/games", { data: { board_id: 1 } })).json();
  await page.goto(`/#/games/1?token=${token}`);
  await sees(page, "Mines left: 2");
  await idle(page);
  await page.api.delete("/games/1");
  await new Grid(page, "play-canvas").click([3, 0]);
  await sees(page, "There is no such game.");
  assert.equal(await page.locator("#play-card").isVisible(), false);
});
