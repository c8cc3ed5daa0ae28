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
    await page.locator(".auth-container input").fill("right");
    await page.locator(".auth-container .authorize").click();
    await page.locator(".auth-container .btn-done").click();
    const operations = await page.locator(".opblock").all();
    const { paths } = await fetchJson(page, "/openapi.json");
    assert.equal(operations.length, Object.values(paths).flatMap(Object.keys).length);
    for (const operation of operations) {
      await tryOut(operation);
      const response = await execute(page, operation);
      const expected = ["DELETE", "PATCH"].includes(response.request().method()) ? /^404$/ : /^20\d$/;
      assert.match(String(response.status()), expected, await operation.getAttribute("id"));
      await operation.locator(".opblock-summary-control").dispatchEvent("click");
    }
    const board = await page.request.get("/boards/1", { headers: { Authorization: "Bearer right" } });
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
