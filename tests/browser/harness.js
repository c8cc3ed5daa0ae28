// Drives the pages in a headless browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium, firefox, request } from "playwright-core";
import { ACCESSES, KEY, PROXY_USER, startServer } from "./server.js";

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

const PATIENCE_MS = 60_000;

const pathOf = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: pathOf("chromium"),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"],
    }),
  // This channel drives a stock Firefox, by WebDriver BiDi.
  firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: pathOf("firefox-esr") }),
};
const browsers = {};

after(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

/**
 * A test with a server and a page of its own. It fails on a script error, a CSP report or a foreign request.
 * `page.api` calls the server directly. The body's second argument opens an address as someone else, who has no key.
 */
export function pageTest(name, body, { at = "/", access = "no keys", browser = "chromium", settings, device } = {}) {
  test(name, async (context) => {
    const { serverUrl, baseURL } = await startServer(context, access, settings);
    const api = await request.newContext({ baseURL: serverUrl, extraHTTPHeaders: { Authorization: `Bearer ${KEY}` } });
    context.after(() => api.dispose());
    const trouble = [];

    async function visit(address, key) {
      const httpCredentials = access === "a proxy" ? PROXY_USER : undefined;
      browsers[browser] ??= LAUNCHERS[browser]();
      const session = await (
        await browsers[browser]
      ).newContext({ baseURL, locale: "en-US", httpCredentials, ...device });
      context.after(() => session.close());
      session.setDefaultTimeout(PATIENCE_MS);
      if (key) await session.addInitScript((key) => sessionStorage.setItem("parlor-key", key), key);
      const page = Object.assign(await session.newPage(), { api });
      page.on("pageerror", (error) => trouble.push(error.message));
      page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && trouble.push(line.text()));
      page.on("request", (request) => request.url().includes(baseURL) || trouble.push(request.url()));
      await page.goto(address);
      return page;
    }

    await body(await visit(at, access === "keys" && KEY), visit);
    assert.deepEqual(trouble, []);
  });
}

/** A test of the Life screen. */
export function lifeTest(name, body, options) {
  pageTest(name, body, { ...options, at: "/#/life" });
}

/** The same test with no keys, with keys, and with none behind a proxy. */
export function accessTests(name, body, options) {
  for (const access of ACCESSES) pageTest(`${name}, with ${access}`, body, { ...options, access });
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

export async function isTooWide(page) {
  return (await page.evaluate(() => document.documentElement.scrollWidth)) > page.viewportSize().width;
}

/** Another tab of the same browser. */
export async function otherTab(page, address = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

/** Closes a tab, and waits until what it kept as `name` has reached the rest of the browser. */
export async function closeTab(tab, page, name) {
  await tab.close({ runBeforeUnload: true });
  await page.waitForFunction((key) => localStorage.getItem(key), `parlor / ${name}`);
}

/** Lets the server carry out the next request to `url`, and loses its response. */
export function loseResponse(page, url) {
  return routeOnce(page, url, async (route) => {
    const request = route.request();
    await page.api.fetch(request.url().replace(/^http:\/\/[^/]+/, ""), {
      method: request.method(),
      headers: Object.fromEntries(Object.entries(request.headers()).filter(([name]) => name !== "origin")),
      data: request.postData() ?? undefined,
    });
    await route.abort();
  });
}

export async function fill(page, fields) {
  for (const [label, text] of Object.entries(fields)) await field(page, label).fill(text);
}

export async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

export async function storeBoard(page, fields) {
  const response = await page.api.post("/boards", { data: { name: "Tiny", email: "ada@example.com", ...fields } });
  assert.equal(response.status(), 201, await response.text());
  return response.json();
}

export async function fetchJson(page, path) {
  return (await page.api.get(path)).json();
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
