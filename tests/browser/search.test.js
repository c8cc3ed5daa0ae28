// The soup search.

import assert from "node:assert/strict";
import { accessTests, failOnce, field, fill, hold, idle, pageTest, press, runCurl, sees } from "./harness.js";

const AT_SEARCH = { at: "/#/search" };

async function search(page, fields) {
  await fill(page, { Seed: "k_test", ...fields });
  await press(page, "Search");
}

/** The page's sum of ranges must be what the API gives for the whole search, rarest first. */
async function assertSameAsApi(page, data) {
  const whole = await (await page.api.post("/life/search", { data: { seed: "k_test", ...data } })).json();
  const shown = await page.locator("#search-objects a:first-child").allTextContents();
  const labels = whole.objects.map(
    ({ count, name, apgcode }) => `${count.toLocaleString("en-US")} × ${name ?? apgcode}`,
  );
  assert.deepEqual(shown.toSorted(), labels.toSorted());
  assert.equal(shown.at(-1), labels[0]);
  const longest = whole.longest_lived.map(({ soup }) => `Soup ${soup}`);
  assert.deepEqual(await page.locator("#search-longest a").allTextContents(), longest);
  return whole;
}

accessTests(
  "a search shows its objects and soups, and each opens in Life",
  async (page) => {
    await field(page, "Symmetry").selectOption("D2_+1");
    await search(page, { Soups: "5", Rule: "HighLife" });
    await sees(page, "Searched 5 soups");
    const whole = await assertSameAsApi(page, { soups: 5, rule: "HighLife", symmetry: "D2_+1" });
    await page.waitForFunction(() =>
      [...document.querySelectorAll(".gallery img")].every((image) => image.naturalWidth),
    );
    await page.getByRole("link", { name: /× block$/ }).click();
    await sees(page, "Generation 0, population 4");
    assert.equal(await field(page, "Rule").inputValue(), "B36/S23");
    await page.goBack();
    await page.locator("#search-longest a").first().click();
    await idle(page);
    await press(page, "What is it?");
    await sees(page, `It settles at generation ${whole.longest_lived[0].lifespan.toLocaleString("en-US")} `);
  },
  AT_SEARCH,
);

pageTest(
  "ranges go side by side, and add up after Stop and after one is refused as too much work",
  async (page) => {
    const slow = await hold(page, "**/life/search");
    await search(page, { Soups: "120" });
    await slow.arrived;
    await sees(page, "Searching: 70 of 120 soups");
    await press(page, "Stop");
    await sees(page, "Stopped after 70 of 120 soups");
    const json = { code: "work_limit_exceeded", detail: "too much", soups_that_fit: 20 };
    await failOnce(page, "**/life/search", { status: 422, json });
    await press(page, "Continue");
    await sees(page, "Searched 120 soups");
    const whole = await assertSameAsApi(page, { soups: 120 });
    assert.deepEqual(await runCurl(page, "search-curl"), whole);
  },
  AT_SEARCH,
);

pageTest(
  "a rule that is refused is named, and the findings outlast that and a reload",
  async (page) => {
    await search(page, { Soups: "2" });
    await sees(page, "Searched 2 soups");
    await search(page, { Rule: "B9" });
    await sees(page, /"B9" is not a rule/);
    await page.reload();
    await sees(page, "Searched 2 soups");
  },
  AT_SEARCH,
);
