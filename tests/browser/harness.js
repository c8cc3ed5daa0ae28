// Drives the pages in headless Chromium, against the binary that PARLOR_BIN names.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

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
export function pageTest(name, body, { settings = {}, device = {} } = {}) {
  test(name, async (context) => {
    const env = { DATABASE_URL: "sqlite::memory:", PARLOR_PORT: "0", RUST_LOG: "warn", ...settings };
    const server = spawn(process.env.PARLOR_BIN, { env, stdio: ["ignore", "pipe", "inherit"] });
    context.after(() => server.kill());
    const [baseURL] = /http:[^;]+/.exec((await once(server.stdout, "data")).toString());
    const session = await browser.newContext({ baseURL, locale: "en-US", ...device });
    context.after(() => session.close());
    const page = await session.newPage();
    page.setDefaultTimeout(20_000);
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && trouble.push(message.text()));
    page.on("request", (request) => request.url().includes(baseURL) || trouble.push(request.url()));
    await page.goto("/");
    await body(page);
    assert.deepEqual(trouble, []);
  });
}

/** People hold a button down for about this long, and the page may change meanwhile. */
export const CLICK = { delay: 100 };

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click(CLICK);
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
export const field = (page, label) => page.getByLabel(label, { exact: true }).filter({ visible: true });
export const textOf = (page, id) => page.locator(`#${id}`).textContent();
/** Waits until no queue has work. */
export const idle = (page) => page.waitForFunction(() => !document.querySelector("[data-busy]"));

export async function isInView(page, id) {
  const { y, height } = await page.locator(`#${id}`).boundingBox();
  return y >= -1 && y + height <= page.viewportSize().height + 1;
}

export async function fill(page, fields) {
  for (const [label, text] of Object.entries(fields)) await field(page, label).fill(text);
}

export async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

export async function storeBoard(page, fields, headers = {}) {
  const response = await page.request.post("/boards", {
    headers,
    data: { name: "Tiny", email: "ada@example.com", ...fields },
  });
  assert.equal(response.status(), 201, await response.text());
  return response.json();
}

export async function fetchJson(page, path) {
  return (await page.request.get(path)).json();
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path(), "latin1");
}

/** Runs the command that a curl box shows. */
export async function runCurl(page, id, options = {}) {
  const command = await page.locator(`#${id} pre`).textContent();
  const line = `${command} --silent --noproxy '*'`;
  return JSON.parse(execFileSync("bash", ["-c", line], { encoding: "utf8", maxBuffer: 1 << 26, ...options }));
}

/** Playwright's own `times` lets held requests go when it ends the last route. */
export function routeOnce(page, url, handle) {
  let isUsed = false;
  return page.route(url, (route) => {
    if (isUsed) return route.fallback();
    isUsed = true;
    return handle(route);
  });
}

/** Holds the next request to `url` back. `arrived` resolves when it is made, and `release` lets it go on. */
export async function hold(page, url) {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await routeOnce(page, url, arrive);
  return { arrived, release: async () => (await arrived).continue() };
}

/** Responds to the next request to `url` as a gateway might. */
export function failOnce(page, url, response = { status: 502, json: { message: "Bad Gateway" } }) {
  return routeOnce(page, url, (route) => route.fulfill(response));
}

export async function dropFile(page, selector, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}
