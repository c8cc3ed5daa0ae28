// Swagger UI.

import assert from "node:assert/strict";
import { fetchJson, pageTest, press } from "./harness.js";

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

pageTest(
  "every operation can be tried untouched, and no board is lost",
  async (page) => {
    await page.goto("/docs");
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
      const changes = ["DELETE", "PATCH"].includes(response.request().method()) || /(moves|hint)$/.test(response.url());
      // Only a game that has ended has a review.
      const expected = changes ? /^404$/ : response.url().endsWith("/review") ? /^409$/ : /^20\d$/;
      assert.match(String(response.status()), expected, await operation.getAttribute("id"));
      await operation.locator(".opblock-summary-control").dispatchEvent("click");
    }
    const board = await page.api.get("/boards/1", { headers: { Authorization: "Bearer right" } });
    assert.equal(board.status(), 200);
  },
  { settings: { PARLOR_API_KEYS: "right" } },
);

pageTest("the example of a media type runs when that is chosen after Try it out", async (page) => {
  await page.goto("/docs");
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

async function operationAt(page, path) {
  await page.goto("/docs");
  const operation = page.locator(".opblock-post", { has: page.locator(`[data-path="${path}"]`) });
  await tryOut(operation);
  return operation;
}

pageTest(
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

pageTest("a huge response is offered as a file", async (page) => {
  const operation = await operationAt(page, "/boards/preview");
  await operation.locator("textarea").fill(JSON.stringify({ width: 1000, height: 1000, mines: 200_000 }));
  await execute(page, operation);
  await operation.getByRole("link", { name: "Download file" }).waitFor();
});
