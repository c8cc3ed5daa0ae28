// Drives the home page and Swagger UI in headless Chromium, against the binary that PARLOR_BIN names.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

let browser;

before(async () => {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"],
  });
});

after(() => browser.close());

/** A test with a server and a page of its own. It fails on a script error, a CSP report or a foreign request. */
function pageTest(name, body, settings = {}) {
  test(name, async (context) => {
    const env = { DATABASE_URL: "sqlite::memory:", PARLOR_PORT: "0", RUST_LOG: "warn", ...settings };
    const server = spawn(process.env.PARLOR_BIN, { env, stdio: ["ignore", "pipe", "inherit"] });
    context.after(() => server.kill());
    const [baseURL] = /http:[^;]+/.exec((await once(server.stdout, "data")).toString());
    const page = await browser.newPage({ baseURL });
    context.after(() => page.close());
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && trouble.push(message.text()));
    page.on("request", (request) => request.url().includes(baseURL) || trouble.push(request.url()));
    await page.goto("/");
    await body(page);
    assert.deepEqual(trouble, []);
  });
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const pictureLoads = (page) => page.waitForFunction(() => document.getElementById("board-picture").naturalWidth > 0);

async function createBoard(page, fields) {
  for (const [label, text] of Object.entries({ Email: "ada@example.com", ...fields })) {
    await page.locator("#board-form").getByLabel(label, { exact: true }).fill(text);
  }
  await press(page, "Create board");
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path(), "latin1");
}

async function runCurl(page, id) {
  const command = await page.locator(`#${id} pre`).textContent();
  return JSON.parse(execFileSync("bash", ["-c", `${command} --silent --noproxy '*'`], { encoding: "utf8" }));
}

pageTest("a new board gets a view with its own address, and is in both lists", async (page) => {
  await press(page, "Expert");
  await page.getByLabel("No guessing needed").check();
  await createBoard(page, { Name: "First" });
  await heading(page, "First");
  await page.reload();
  await sees(page, "30 × 16, 99 mines");
  await sees(page, "Guaranteed");
  await pictureLoads(page);
  assert.equal((await downloaded(page, "Text")).match(/\*/g).length, 99);

  for (let index = 0; index < 20; index++) {
    await page.request.post("/boards", {
      data: { name: `Later ${index}`, email: "b@example.com", preset: "beginner" },
    });
  }
  await page.getByRole("link", { name: "Parlor" }).click();
  await sees(page, "Later 19");
  assert.equal(await page.locator("#recent li").count(), 10);
  await page.getByRole("link", { name: "All boards" }).click();
  await page.getByRole("link", { name: "Next page" }).click();
  await page.getByRole("link", { name: "First", exact: true }).click();
  await heading(page, "First");
});

pageTest("the largest board is shown", async (page) => {
  await createBoard(page, { Name: "Vast", Width: "1000", Height: "1000", Mines: "500000" });
  await heading(page, "Vast");
  await pictureLoads(page);
});

pageTest("a rejected form shows each error beside its field, and keeps what was typed", async (page) => {
  await createBoard(page, { Name: "Kept", Email: "nobody", Mines: "81" });
  assert.match(await page.locator("#email + .error").textContent(), /must be an address/);
  assert.match(await page.locator("#mines + .error").textContent(), /at most 80/);
  assert.equal(await page.locator("#name").inputValue(), "Kept");
  assert.equal(await page.evaluate(() => document.activeElement.id), "email");
});

pageTest("a name full of HTML and shell syntax stays text, on the page and in the curl command", async (page) => {
  const name = `<img src=x onerror="document.title=1"> ' $(echo a) \`echo b\` \\ !`;
  await createBoard(page, { Name: name });
  await heading(page, name);
  assert.equal((await runCurl(page, "board-curl")).name, name);
  await page.goto("/#/");
  await page.locator("#recent").getByRole("link", { name }).first().waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

pageTest("Life steps what is drawn by keyboard, pasted or opened, and saves it", async (page) => {
  await press(page, "Clear");
  await page.locator("#life-canvas").focus();
  for (const key of ["ArrowDown", "Space", "ArrowRight", "Space", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await sees(page, "Generation 0, population 3");
  await press(page, "Step");
  await sees(page, "Generation 1, population 4");
  assert.equal((await runCurl(page, "life-curl")).population, 4);

  await page.getByLabel("Paste a pattern").fill("bo$2bo$3o!");
  await press(page, "Load pattern");
  await sees(page, "Generation 0, population 5");
  assert.equal(await page.getByLabel("Model").inputValue(), "plane");
  assert.equal(await downloaded(page, "Save snapshot"), "- @ - \n- - @ \n@ @ @ \n");
  assert.match(await downloaded(page, "Save GIF"), /^GIF89a/);
  await press(page, "Play");
  await sees(page, /Generation \d\d, population 5/);
  await press(page, "Pause");

  await page.locator("#life-file").setInputFiles({ name: "a.cells", mimeType: "", buffer: Buffer.from("OOO\n") });
  await sees(page, "Generation 0, population 3");
  await page.getByLabel("Model").selectOption("box");
  assert.match(await downloaded(page, "Save RLE"), /rule = B3\/S23:P48,32\n3o!/);
});

pageTest("the cups move, and the ball ends where the API says", async (page) => {
  await press(page, "Find the ball");
  await sees(page, "The ball is at position 2.");
  assert.equal(await page.locator(".cup.ball").evaluate((cup) => cup.style.getPropertyValue("--at")), "2");
  await page.getByLabel("Swaps").fill("0 1, 2 2");
  await press(page, "Find the ball");
  await sees(page, "Item 2 must name two different positions");
});

pageTest(
  "the page asks for a key until one is accepted",
  async (page) => {
    await page.getByLabel("API key").fill("wrong");
    await press(page, "Use key");
    await sees(page, "That key was not accepted.");
    await page.getByLabel("API key").fill("right");
    await press(page, "Use key");
    await sees(page, "No boards yet.");
    await createBoard(page, { Name: "Locked" });
    await pictureLoads(page);
    assert.doesNotMatch(await page.locator("#board-curl").textContent(), /right/);
  },
  { PARLOR_API_KEYS: "right" },
);

pageTest(
  "Swagger UI authorizes, and tries out every operation untouched",
  async (page) => {
    await page.goto("/docs");
    await press(page, "Authorize");
    await page.locator(".auth-container input").fill("right");
    await page.locator(".auth-container .authorize").click();
    await page.locator(".auth-container .btn-done").click();
    const operations = await page.locator(".opblock").all();
    assert.equal(operations.length, 15);
    for (const operation of operations) {
      await operation.locator(".opblock-summary-control").click();
      await operation.getByRole("button", { name: "Try it out" }).click();
      await operation.getByRole("button", { name: "Execute" }).click();
      const status = await operation.locator(".live-responses-table tbody .response-col_status").textContent();
      assert.match(status, /^20\d$/, await operation.getAttribute("id"));
    }
  },
  { PARLOR_API_KEYS: "right" },
);
