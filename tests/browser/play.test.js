// Playing a game.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import {
  PHONE,
  downloaded,
  field,
  idle,
  isTooWide,
  keys,
  otherTab,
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
  await sees(page, "with a 100% risk. It was needless");
  assert.match(await grid.describe(safe_cells[0]), /flag, wrong$/);
  assert.match(await downloaded(page, "Save as a GIF"), /^GIF89a/);
  await press(page, "New game");
  await sees(page, "Mines left: 40");
  assert.equal(await grid.describe([0, 0]), "[0, 0] covered");
});

pageTest("a stored board is won under a name and ranked, and its mines are never loaded", async (page) => {
  const paths = [];
  page.on("request", (request) => paths.push(new URL(request.url()).pathname));
  const grid = await openBoard(page, TINY, "Ada");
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
    assert.equal((await storedGame(page)).moves_played, 0);
    assert.ok(!(await isTooWide(page)));
  },
  { device: PHONE },
);

pageTest(
  "a link with a game's token needs no key, and a wrong token finds no game",
  async (page) => {
    await storeBoard(page, TINY);
    const { token } = await (await page.api.post("/games", { data: { board_id: 1 } })).json();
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

pageTest(
  "a reload shows the part of a game that was in view, and a new tab shows its open cells",
  async (page) => {
    await field(page, "Size").selectOption("expert");
    const grid = new Grid(page, "play-canvas");
    await sees(page, "Mines left: 99");
    for (const from of [9, 15, 21]) await grid.touch([[from, 5]], [[-170, 0]]);
    await grid.tap([27, 5]);
    await idle(page);
    const view = await grid.view();
    assert.ok(view.left > 15);
    await page.reload();
    await sees(page, "Open every cell that has no mine.");
    await idle(page);
    assert.deepEqual(await grid.view(), view);

    const tab = await otherTab(page);
    await sees(tab, "link to this game");
    await idle(tab);
    const { left } = await new Grid(tab, "play-canvas").view();
    assert.ok((await position(page)).some((row) => /[1-8]/.test(row.slice(left, left + 11))));
  },
  { device: PHONE },
);

pageTest(
  "a long name does not widen a phone's page",
  async (page) => {
    const name = "W".repeat(160);
    const grid = await openBoard(page, { ...TINY, name }, name);
    await grid.tap([3, 0]);
    await idle(page);
    await grid.tap([0, 2]);
    await sees(page, "Your rank is 1.");
    assert.ok(!(await isTooWide(page)));
    for (const address of ["/#/games", "/#/boards/1", "/#/boards", "/#/"]) {
      await page.goto(address);
      await sees(page, name);
      assert.ok(!(await isTooWide(page)), address);
    }
  },
  { device: PHONE },
);

pageTest("the review steps through the game on its board, and marks the cell that was safe", async (page) => {
  const grid = await openBoard(page);
  await grid.click([3, 0]);
  await grid.click([3, 2], { button: "right" });
  await grid.click([0, 0]);
  await sees(page, "3BV is the fewest left clicks");
  await field(page, "Move").fill("0");
  assert.equal(await grid.describe([3, 0]), "[3, 0] covered");
  await press(page, "Next move");
  await sees(page, "Move 2 of 3 flags column 3, row 2.");
  assert.deepEqual([await grid.describe([3, 0]), await grid.describe([3, 2])], ["[3, 0] clear", "[3, 2] covered"]);
  const plain = await grid.colour([0, 2]);

  await press(page, "Replay");
  await sees(
    page,
    "Move 3 of 3. A guess at column 0, row 0, with a 50% risk. It was needless: column 0, row 2 was safe.",
  );
  assert.deepEqual([await textOf(page, "replay-play"), await grid.describe([3, 2])], ["Replay", "[3, 2] flag"]);
  assert.notEqual(await grid.colour([0, 2]), plain);

  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await press(page, "Move 1");
  await press(page, "Replay");
  await press(page, "Pause");
  await page.clock.runFor(2000);
  assert.equal(await field(page, "Move").inputValue(), "0");
});
