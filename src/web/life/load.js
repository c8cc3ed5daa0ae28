// Loads a pattern. What it says of its rule and model holds; for the rest, the page's choices stay.

import { ask } from "../shared/api.js";
import { FIRST_BOUNDS, askForPattern, decode, roomFor, universeOf, withCells } from "./universe.js";

/**
 * @typedef {import("./universe.js").Settings} Settings
 * @typedef {import("./universe.js").Universe} Universe
 * @typedef {{ universe: Universe, call: import("../shared/api.js").Call, note?: string }} Loaded
 */

// An answer does not tell a file's own rule from the default, so the page has to look.
const NAMES_RULE = /^\s*x\s*=.*\brule\s*=|^#r\s|^#R\s+(?!-?\d+\s+-?\d+\s*$)\S|^#RULE\b|^#Life 1\.05[^]*^#N\s*$/m;
const NAMES_MODEL = /^(\s*x\s*=|#r).*:\s*[a-z]\d|^#CXRLE\b|^\[M2\]|^#(BOARD|WRAP)\b/im;
const HEAD_BYTES = 1 << 16;
const GZIP_MARK = "31,139";
const SOUP_DENSITY = 0.35;

/** @param {File} file whose start is wanted as text, however it is packed */
async function headOf(file) {
  const isGzip = String(new Uint8Array(await file.slice(0, 2).arrayBuffer())) === GZIP_MARK;
  const reader = (isGzip ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream()).getReader();
  let head = "";
  while (head.length < HEAD_BYTES) {
    const { value } = await reader.read();
    if (!value) break;
    head += new TextDecoder().decode(value);
  }
  await reader.cancel();
  // This leaves the ASCII of a file in UTF-16.
  return head.replace(/[\0\ufffd]/g, "");
}

/**
 * @param {Universe} universe
 * @param {{ namesModel: boolean, namesRule: boolean }} source
 */
function noteOn({ model, rule, bounds }, { namesModel, namesRule }) {
  const missing = [!namesModel && "model", !namesRule && "rule"].filter(Boolean).join(" or ");
  const place = model === "plane" ? "on the plane" : `in a ${bounds.width} × ${bounds.height} ${model}`;
  return missing && `The pattern names no ${missing}. It runs ${place}, under ${rule}.`;
}

/**
 * @param {string | File} source
 * @param {Settings} choices
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
export async function loaded(source, choices, signal) {
  // If the file is damaged, the API will say how.
  const head = typeof source === "string" ? source.slice(0, HEAD_BYTES) : await headOf(source).catch(() => "");
  const says = { namesModel: NAMES_MODEL.test(head), namesRule: NAMES_RULE.test(head) };
  const body = typeof source === "string" ? { json: { grid: source } } : { file: source };
  /** @param {Record<string, string | number>} fields */
  function askWith(fields) {
    const query = Object.entries({ ...fields, generations: 0 }).map(([name, value]) => [name, String(value)]);
    /** @param {string} format */
    const callFor = (format) => ({ path: `/life/step?${new URLSearchParams(query)}&format=${format}`, ...body });
    return askForPattern(callFor, head.startsWith("[M2]"), signal);
  }

  /** @type {Record<string, string | number>} */
  const fields = {};
  if (!says.namesRule) fields.rule = choices.rule;
  if (!says.namesModel) fields.model = choices.model;
  if (!says.namesModel && choices.model !== "plane") {
    // A picture is a whole torus or box. A pattern file is only its live cells, and needs room.
    const { answer } = await askWith({});
    if (answer.model === "plane") Object.assign(fields, roomFor(FIRST_BOUNDS, answer));
  }
  const { answer, call } = await askWith(fields);
  const universe = universeOf(answer, FIRST_BOUNDS);
  return { universe, call, note: noteOn(universe, says) };
}

/**
 * @param {Settings} settings
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
export async function soup(settings, signal) {
  const json = { width: FIRST_BOUNDS.width, height: FIRST_BOUNDS.height, density: SOUP_DENSITY, format: "rle" };
  const { grid, seed } = await ask({ path: "/life/random", json }, signal);
  const universe = withCells({ ...settings, bounds: FIRST_BOUNDS, generation: 0 }, decode(grid, [0, 0]));
  return { universe, call: { path: "/life/random", json: { ...json, seed } } };
}
