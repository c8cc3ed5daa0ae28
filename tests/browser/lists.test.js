// The lists of boards, keys, and a path prefix.

import assert from "node:assert/strict";
import {
  failOnce,
  field,
  fill,
  follow,
  heading,
  pageTest,
  press,
  runCurl,
  sees,
  storeBoard,
  textOf,
} from "./harness.js";

async function storeBoards(page, count) {
  for (let index = 1; index <= count; index++) await storeBoard(page, { name: `No. ${index}`, preset: "beginner" });
}

pageTest("the lists lead to every board, and a page that fails shows only its error", async (page) => {
  await storeBoards(page, 21);
  await page.reload();
  await sees(page, "No. 21");
  assert.equal(await page.locator("#recent li").count(), 10);
  await follow(page, "All boards");
  await failOnce(page, "**/boards?cursor=*");
  await follow(page, "Next page");
  await sees(page, "The server could not respond (error 502).");
  assert.equal(await page.locator("#index li").count(), 0);
  await press(page, "Try again");
  await follow(page, "No. 1");
  await heading(page, "No. 1");
  await page.api.delete("/boards/1");
  await page.goBack();
  await sees(page, "There are no older boards.");
});

pageTest("Back returns to the same place in the index", async (page) => {
  await storeBoards(page, 20);
  await page.goto("/#/boards");
  const link = page.getByRole("link", { name: "No. 1", exact: true });
  await link.scrollIntoViewIfNeeded();
  const place = await page.evaluate(() => scrollY);
  assert.ok(place > 100);
  await link.click();
  await heading(page, "No. 1");
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.goBack();
  await page.waitForFunction((place) => scrollY === place, place);
});

pageTest("a name that shows nothing still has a link", async (page) => {
  // Only an earlier release could store such a name.
  const board = await storeBoard(page, { preset: "beginner" });
  await failOnce(page, "**/boards/recent", { json: { items: [{ ...board, name: "\u200b" }] } });
  await page.reload();
  await follow(page, "Board 1");
  await sees(page, "9 × 9, 10 mines");
});

pageTest("a response that is not Parlor's gives a plain message", async (page) => {
  const responses = [
    [{ status: 504, body: "<h1>Timeout</h1>" }, "The server could not respond (error 504)."],
    [{ status: 503, body: "null" }, "The server could not respond (error 503)."],
    [{ status: 200, body: "<h1>Sign in</h1>" }, "The server's response could not be read."],
  ];
  for (const [response, message] of responses) {
    await failOnce(page, "**/boards/recent", response);
    await page.reload();
    await sees(page, message);
  }
});

pageTest(
  "the page asks for a key until one is accepted, also after Cancel",
  async (page) => {
    await press(page, "Cancel");
    await press(page, "Enter a key");
    await field(page, "API key").fill("wrong");
    await press(page, "Use key");
    await sees(page, "That key was not accepted.");
    await field(page, "API key").fill("sesame");
    await press(page, "Use key");
    await sees(page, "No boards yet.");
    await fill(page, { Name: "Locked", Email: "ada@example.com" });
    await press(page, "Create board");
    await sees(page, "First set PARLOR_KEY to your key");
    assert.doesNotMatch(await textOf(page, "board-curl"), /sesame/);
    const board = await runCurl(page, "board-curl", { env: { ...process.env, PARLOR_KEY: "sesame" } });
    assert.equal(board.name, "Locked");
  },
  { settings: { PARLOR_API_KEYS: "sesame" } },
);

pageTest(
  "the pages work under a path prefix",
  async (page) => {
    await sees(page, "No boards yet.");
    await page.route("**/*", async (route) => {
      const url = route.request().url();
      if (!url.includes("/parlor/")) return route.abort();
      return route.fulfill({ response: await route.fetch({ url: url.replace("/parlor/", "/") }) });
    });
    await page.goto("/parlor/");
    await fill(page, { Name: "Nested", Email: "ada@example.com" });
    await press(page, "Create board");
    await follow(page, "Play this board");
    await sees(page, "Leaderboard");
    await press(page, "Play without a name");
    await sees(page, "/parlor/boards/1/games'");
    assert.match(page.url(), /\/parlor\/#\/boards\/1\/play$/);
  },
  { settings: { PARLOR_PUBLIC_URL: "https://games.example/parlor", PARLOR_NO_AUTH: "true" } },
);
