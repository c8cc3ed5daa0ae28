// Playing a board.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import {
  PHONE,
  failOnce,
  field,
  follow,
  hold,
  idle,
  keys,
  pageTest,
  press,
  runCurl,
  sees,
  storeBoard,
  textOf,
} from "./harness.js";

/** A click at [3, 0] leaves `?100`, `?111`, `????`. */
const TINY = { layout: ["*...", "....", "...*"] };

async function startGame(page, board = TINY) {
  await storeBoard(page, board);
  await page.reload();
  await follow(page, "Play Tiny");
  await sees(page, "Mines left");
  return new Grid(page, "play-canvas");
}

async function position(page) {
  await idle(page);
  return (await runCurl(page, "play-curl")).position;
}

pageTest("a game is played with the mouse, undone, reloaded and won", async (page) => {
  const grid = await startGame(page);
  assert.equal(await grid.describe([0, 0]), "[0, 0] covered");
  await grid.click([3, 0]);
  await grid.click([0, 0], { button: "right" });
  await sees(page, "Mines left: 1");
  await grid.click([3, 2]);
  await sees(page, "That was a mine.");
  await press(page, "Undo");
  assert.deepEqual(await position(page), ["F100", "?111", "????"]);
  await page.reload();
  await sees(page, "Mines left: 1");
  await grid.click([1, 1]);
  await sees(page, "You won!");
  await press(page, "Start again");
  await sees(page, "Mines left: 2");
  await press(page, "Undo");
  await sees(page, "You won!");
});

pageTest("a game is played with the keyboard, and a move that does nothing is not kept", async (page) => {
  const grid = await startGame(page);
  await grid.canvas.focus();
  await keys(page, "f", "ArrowRight", "ArrowRight", "Space", "c");
  assert.deepEqual(await position(page), ["F100", "?111", "????"]);
  await keys(page, "u");
  assert.deepEqual(await position(page), ["F???", "????", "????"]);
  await keys(page, "Enter", "ArrowLeft", "ArrowDown", "c");
  await sees(page, "You won!");
});

pageTest(
  "a game is played by touch",
  async (page) => {
    const grid = await startGame(page);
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
    const grid = await startGame(page, { preset: "expert" });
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
    assert.match((await position(page)).join(""), /^\?+$/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  },
  { device: PHONE },
);

pageTest("a hint marks its cell and its numbers and says why, and probabilities follow the game", async (page) => {
  const grid = await startGame(page, { ...TINY, start: [3, 0] });
  const json = { position: ["?100", "?111", "????"], mines: 2, hint: true };
  const { hint, probabilities } = await (await page.request.post("/boards/solve", { data: json })).json();
  const marked = [hint.cell, hint.steps[0].numbers[0]];
  const plain = [await grid.colour(marked[0]), await grid.colour(marked[1])];
  await press(page, "Hint");
  await sees(page, `The green cell, [${hint.cell.join(", ")}], is safe.`);
  await sees(page, hint.steps[0].text);
  assert.notEqual(await grid.colour(marked[0]), plain[0]);
  assert.notEqual(await grid.colour(marked[1]), plain[1]);

  await field(page, "Probabilities").check();
  await idle(page);
  assert.equal(await grid.describe([0, 0]), `[0, 0] covered, ${Math.round(probabilities[0][0] * 100)}% a mine`);
  await grid.click([0, 1]);
  await idle(page);
  assert.equal(await textOf(page, "play-advice"), "");
  assert.equal(await grid.describe([0, 0]), "[0, 0] covered, 100% a mine");
});

pageTest("slow moves all count, a failed one can be tried again, and a late hint is dropped", async (page) => {
  const grid = await startGame(page);
  const slowMove = await hold(page, "**/play");
  await grid.click([3, 0]);
  await grid.click([0, 0], { button: "right" });
  await slowMove.release();
  assert.deepEqual(await position(page), ["F100", "?111", "????"]);

  const slowHint = await hold(page, "**/solve");
  await press(page, "Hint");
  await slowHint.arrived;
  await failOnce(page, "**/play");
  await grid.click([0, 1]);
  await press(page, "Try again");
  await page.locator("#play-error[data-busy]").waitFor({ state: "detached" });
  await slowHint.release();
  assert.deepEqual(await position(page), ["F100", "1111", "????"]);
  assert.equal(await textOf(page, "play-advice"), "");
});
