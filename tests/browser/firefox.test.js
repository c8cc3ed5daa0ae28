// The main path of each screen, in Firefox.

import assert from "node:assert/strict";
import { Grid } from "./grid.js";
import { field, fill, follow, heading, idle, pageTest, press, sees } from "./harness.js";
import { GLIDER, jumpTo, loadPattern } from "./life-steps.js";
import { startAs } from "./play-steps.js";

const IN_FIREFOX = { browser: "firefox" };

pageTest(
  "in Firefox a board is designed, shared, played with a hint, reviewed and listed",
  async (page) => {
    await follow(page, "Design");
    await fill(page, { "Paste a board": "*...\n....\n...*", Name: "Tiny", Email: "ada@example.com" });
    await press(page, "Load board");
    await sees(page, "4 × 3, 2 mines");
    await press(page, "Create board");
    await press(page, "Share this board");
    await idle(page);
    await page.goto(await field(page, "Link to share").inputValue());
    await startAs(page, "Sam");
    const grid = new Grid(page, "play-canvas");
    await grid.click([3, 0]);
    await grid.click([0, 0], { button: "right" });
    await sees(page, "Mines left: 1");
    await press(page, "Hint");
    await press(page, "Show a hint");
    await sees(page, "is safe.");
    await grid.click([0, 2]);
    await sees(page, "3BV solved");
    await press(page, "Back");
    await sees(page, "Move 3 of 3");
    await follow(page, "My games");
    await sees(page, "with 1 hint");
    await follow(page, "Boards");
    await follow(page, "Tiny");
    await heading(page, "Tiny");
  },
  IN_FIREFOX,
);

pageTest(
  "in Firefox the home page's game and the shell game are played, and Swagger UI calls the API",
  async (page) => {
    const grid = new Grid(page, "play-canvas");
    await grid.click([0, 0]);
    await idle(page);
    assert.equal(await grid.describe([0, 0]), "[0, 0] clear");
    await press(page, "Find the ball");
    await sees(page, "The ball is at position 2.");
    await follow(page, "API");
    const operation = page.locator(".opblock", { has: page.locator('[data-path="/shells/find"]') });
    await operation.locator(".opblock-summary-control").click();
    await press(operation, "Try it out");
    await press(operation, "Execute");
    await sees(operation.locator(".live-responses-table"), '"position": 2');
  },
  IN_FIREFOX,
);

pageTest(
  "in Firefox Life is drawn, run and linked to, and soups are searched",
  async (page) => {
    await follow(page, "Life");
    await loadPattern(page, GLIDER);
    await new Grid(page, "life-canvas").drag([-10, -5], [-8, -5]);
    await jumpTo(page, "4");
    await press(page, "Share this pattern");
    await idle(page);
    const link = await field(page, "Link to share").inputValue();
    await press(page, "Clear");
    await page.goto(link);
    await sees(page, "Generation 0, population 8");
    await follow(page, "Soups");
    await fill(page, { Soups: "3", Seed: "k_test" });
    await press(page, "Search");
    await sees(page, "Searched 3 soups");
    await page.getByRole("link", { name: /× block$/ }).click();
    await sees(page, "Generation 0, population 4");
  },
  IN_FIREFOX,
);
