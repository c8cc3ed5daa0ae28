// What the tests of Life share.

import { field, fill, idle, press } from "./harness.js";

export const GLIDER = "bo$2bo$3o!";

export async function loadPattern(page, text) {
  await fill(page, { "Paste a pattern": text });
  await press(page, "Load pattern");
  await idle(page);
}

export async function jumpTo(page, generation) {
  await fill(page, { "Jump to generation": generation });
  await press(page, "Jump");
  await idle(page);
}

export function openFile(page, name, content) {
  return page.locator("#life-file").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

export async function settings(page) {
  await idle(page);
  return [await field(page, "Model").inputValue(), await field(page, "Rule").inputValue()];
}
