// The games that the browser remembers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { talliesOf } from "../../src/web/my-games/tally.js";
import { Grid } from "./grid.js";
import { accessTests, fetchJson, field, fill, follow, idle, pageTest, press, sees, storeBoard } from "./harness.js";
import { TINY, openBoard, winByApi } from "./play-steps.js";

async function beginAtHome(page) {
  await sees(page, "the first is always safe");
  await new Grid(page, "play-canvas").click([0, 0]);
  await sees(page, "link to this game");
  await idle(page);
}

test("a loss ends a streak, and a win with a hint sets no time", () => {
  const win = (milliseconds, hints = 0) => ({ status: "won", milliseconds, hints });
  const games = [win(900), win(100, 1), win(0), { status: "lost", milliseconds: 50, hints: 0 }, win(700)];
  assert.deepEqual(
    talliesOf(games, () => "all"),
    [["all", { played: 5, won: 4, best: 700, streak: 1, bestStreak: 3 }]],
  );
});

accessTests("no game is dropped in silence, and each is found in My games", async (page) => {
  await field(page, "Size").selectOption("intermediate");
  await beginAtHome(page);
  await field(page, "Size").selectOption("expert");
  await press(page, "Cancel");
  await page.waitForFunction(() => document.getElementById("play-preset").value === "intermediate");
  await field(page, "Grade").selectOption("easy");
  await press(page, "Keep it for later");
  await beginAtHome(page);
  await press(page, "New game");
  await press(page, "Resign");
  await sees(page, "the first is always safe");
  assert.equal((await fetchJson(page, "/games/2")).status, "lost");

  await follow(page, "My games");
  await sees(page, "Lost after");
  await follow(page, "Continue Intermediate, no guessing");
  await sees(page, "link to this game");
  await idle(page);
  assert.equal(await new Grid(page, "play-canvas").describe([0, 0]), "[0, 0] clear");
});

accessTests("a name puts a win on its preset's leaderboard, also afterwards", async (page) => {
  await field(page, "Size").selectOption("intermediate");
  await beginAtHome(page);
  await winByApi(page, 1);
  await page.reload();
  await sees(page, "You won!");
  await fill(page, { "Your name": "Ada" });
  await press(page, "Use name");
  await sees(page, "Your rank is 1.");
  await press(page, "New game");
  await beginAtHome(page);
  assert.equal((await fetchJson(page, "/games/2")).player, "Ada");

  await winByApi(page, 2);
  await follow(page, "My games");
  await page.getByRole("row", { name: /^Intermediate, no guessing 2 of 2 \d+\.\d\d s 2 2$/ }).waitFor();
});

pageTest("a board that is half played is marked, until its game is forgotten", async (page) => {
  const grid = await openBoard(page);
  await grid.click([3, 0]);
  await idle(page);
  await follow(page, "Boards");
  await follow(page, "Continue Tiny");
  await sees(page, "link to this game");
  await follow(page, "My games");
  await sees(page, "1 move so far");
  await press(page, "Forget");
  await press(page, "Forget it");
  await sees(page, "No game is in play.");
  await follow(page, "Boards");
  await page.getByRole("link", { name: "Play Tiny" }).waitFor();
});

pageTest("the games that release 0.3 kept go on, and their waiting moves are played once", async (page) => {
  const board = await storeBoard(page, TINY);
  const start = async () => {
    const { id, token, created_at } = await (await page.api.post("/games", { data: { board_id: board.id } })).json();
    return { id, token, created_at };
  };
  const [home, onBoard, linked] = [await start(), await start(), await start()];
  const open = { action: "open", cell: [3, 0] };
  const flag = { action: "flag", cell: [0, 0] };
  await page.api.post(`/games/${home.id}/moves`, { data: { moves: [open] } });
  const kept = {
    home: { ticket: home, batch: { moves: [open], after: 0 }, waiting: [flag] },
    [`board ${board.id} ${board.created_at}`]: { ticket: onBoard, waiting: [open] },
    [`link ${linked.id} ${linked.created_at} ${linked.token}`]: { ticket: { id: linked.id }, waiting: [open] },
  };
  await page.evaluate((kept) => {
    for (const name in kept) localStorage.setItem(`parlor / game ${name}`, JSON.stringify(kept[name]));
  }, kept);
  await page.reload();
  await sees(page, "link to this game");
  await follow(page, "My games");
  await sees(page, "2 moves so far");
  await idle(page);
  const { items } = await fetchJson(page, "/games");
  assert.deepEqual(
    items.map((game) => game.moves_played),
    [1, 1, 2],
  );
});
