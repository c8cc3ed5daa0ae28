// Swagger UI.

import assert from "node:assert/strict";
import { fetchJson, pageTest, press, storeBoard } from "./harness.js";

const swaggerTest = (name, body, options) => pageTest(name, body, { ...options, at: "/docs" });

async function tryOut(operation) {
  await operation.locator(".opblock-summary-control").dispatchEvent("click");
  await operation.locator(".try-out__btn").dispatchEvent("click");
}

async function execute(page, operation) {
  const [response] = await Promise.all([
    page.waitForResponse((response) => response.request().resourceType() === "fetch"),
    operation.locator(".execute").dispatchEvent("click"),
  ]);
  return response;
}

swaggerTest(
  "every operation can be tried untouched, and no board is lost",
  async (page) => {
    await press(page, "Authorize");
    await page.locator(".auth-container input").first().fill("right");
    await page.locator(".auth-container .authorize").first().click();
    await page.locator(".auth-container .btn-done").first().click();
    const operations = await page.locator(".opblock").all();
    const { paths } = await fetchJson(page, "/openapi.json");
    assert.equal(operations.length, Object.values(paths).flatMap(Object.keys).length);
    for (const operation of operations) {
      await tryOut(operation);
      const response = await execute(page, operation);
      // A write's example names nothing that is stored, and only a game that has ended has a review.
      const namesNothing = response.url().includes(String(Number.MAX_SAFE_INTEGER));
      const expected = namesNothing ? /^404$/ : response.url().endsWith("/review") ? /^409$/ : /^20\d$/;
      assert.match(String(response.status()), expected, await operation.getAttribute("id"));
      await operation.locator(".opblock-summary-control").dispatchEvent("click");
    }
    const board = await page.api.get("/boards/1", { headers: { Authorization: "Bearer right" } });
    assert.equal(board.status(), 200);
  },
  { settings: { PARLOR_API_KEYS: "right" } },
);

swaggerTest("the example of a media type runs when that is chosen after Try it out", async (page) => {
  const operation = page.locator(".opblock", { has: page.locator('[data-path="/life/step"]') });
  const { content } = (await fetchJson(page, "/openapi.json")).paths["/life/step"].post.requestBody;
  await tryOut(operation);
  for (const mediaType of ["text/plain", "application/json", "text/plain"]) {
    await operation.getByLabel("Request content type").selectOption(mediaType);
    const response = await execute(page, operation);
    const sent = mediaType === "text/plain" ? response.request().postData() : response.request().postDataJSON();
    assert.deepEqual(sent, Object.values(content[mediaType].examples)[0].value);
    assert.equal(response.status(), 200);
  }
});

async function operationAt(page, path, method = "post") {
  const operation = page.locator(`.opblock-${method}`, { has: page.locator(`[data-path="${path}"]`) });
  await tryOut(operation);
  return operation;
}

swaggerTest(
  "a board is created from the plain text example, and a chosen file does not outlast its type",
  async (page) => {
    const operation = await operationAt(page, "/boards");
    const mediaType = operation.getByLabel("Request content type");
    await mediaType.selectOption("application/octet-stream");
    await operation
      .locator("input[type=file]")
      .setInputFiles({ name: "a.txt", mimeType: "", buffer: Buffer.from("*.") });
    for (const type of ["text/plain", "application/json"]) {
      await mediaType.selectOption(type);
      const response = await execute(page, operation);
      assert.equal(response.status(), 201, await response.text());
      assert.ok((await response.json()).width > 2);
    }
  },
);

swaggerTest("a huge response is offered as a file", async (page) => {
  const operation = await operationAt(page, "/boards/preview");
  await operation.locator("textarea").fill(JSON.stringify({ width: 1000, height: 1000, mines: 200_000 }));
  await execute(page, operation);
  await operation.getByRole("link", { name: "Download file" }).waitFor();
});

swaggerTest("the layout of a 200x200 board is shown, as plain text", async (page) => {
  await storeBoard(page, { width: 200, height: 200, mines: 6000 });
  const operation = await operationAt(page, "/boards/{id}/layout", "get");
  await execute(page, operation);
  const shown = operation.locator(".live-responses-table .highlight-code pre");
  assert.equal(JSON.parse(await shown.textContent()).length, 200);
  assert.ok((await shown.locator("*").count()) < 10);
});

swaggerTest("a body that was typed outlasts folding its operation, in any media type", async (page) => {
  const operation = await operationAt(page, "/life/step");
  for (const [type, body] of Object.entries({ "application/json": '{"grid": "3o!"}', "text/plain": "4o!" })) {
    await operation.getByLabel("Request content type").selectOption(type);
    await operation.locator("textarea").fill(body);
    await operation.locator(".opblock-summary-control").click();
    await operation.locator("textarea").waitFor({ state: "detached" });
    await operation.locator(".opblock-summary-control").click();
    assert.equal((await execute(page, operation)).request().postData(), body);
  }
});

swaggerTest("a chosen file is not sent after Cancel", async (page) => {
  const operation = await operationAt(page, "/life/step");
  const choose = (text) =>
    operation.locator("input[type=file]").setInputFiles({ name: "a.rle", mimeType: "", buffer: Buffer.from(text) });
  let requests = 0;
  page.on("request", (request) => (requests += Number(request.url().endsWith("/life/step"))));
  await operation.getByLabel("Request content type").selectOption("application/octet-stream");
  await choose("3o!");
  await press(operation, "Cancel");
  await press(operation, "Try it out");
  await press(operation, "Execute");
  await choose("4o!");
  assert.equal((await (await execute(page, operation)).json()).width, 2);
  assert.equal(requests, 1);
});
