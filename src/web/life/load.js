// Loads a pattern. What it says of its rule and model holds; for the rest, the page's choices stay.

import { ask, askWithHeaders, isProblem } from "../common/api.js";
import { FIRST_BOUNDS, askForPattern, decode, resettled, roomFor, universeOf, withCells } from "./universe.js";

/**
 * @typedef {import("./universe.js").Settings} Settings
 * @typedef {import("./universe.js").Universe} Universe
 * @typedef {{ universe: Universe, call: import("../common/api.js").Call, remark?: string }} Loaded
 */

const SOUP_DENSITY = 0.35;

/**
 * @param {Universe} universe
 * @param {string[]} named what the pattern says of itself
 */
function remarkOn({ model, rule, bounds }, named) {
  const missing = ["model", "rule"].filter((name) => !named.includes(name)).join(" or ");
  const place = model === "plane" ? "on the plane" : `in a ${bounds.width} × ${bounds.height} ${model}`;
  return missing && `The pattern names no ${missing}. It runs ${place}, under ${rule}.`;
}

/**
 * @param {string | File} source
 * @param {Record<string, string | number>} fields
 */
function callWith(source, fields) {
  const query = Object.entries({ generations: 0, ...fields }).map(([name, value]) => [name, String(value)]);
  const body = typeof source === "string" ? { json: { grid: source } } : { file: source };
  return { path: `/life/step?${new URLSearchParams(query)}`, ...body };
}

/**
 * How the server reads the pattern when it is told nothing.
 * @param {string | File} source
 * @param {AbortSignal} signal
 * @returns {Promise<{ data: import("./universe.js").StepResult, named: string[] }>}
 */
async function firstReading(source, signal) {
  const { data, headers } = await askWithHeaders(callWith(source, {}), signal).catch((error) => {
    // A picture with ragged rows, or a very wide one, can lie only on the plane.
    if (!isProblem(error, "invalid_request")) throw error;
    return askWithHeaders(callWith(source, { model: "plane" }), signal).catch(() => Promise.reject(error));
  });
  return { data, named: (headers.get("X-Pattern-Names") ?? "").split(",") };
}

/**
 * @param {string | File} source
 * @param {Settings} settings
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
export async function loaded(source, settings, signal) {
  if (typeof source === "string" && source.trim() === "") throw new Error("Paste a pattern first.");
  const { data: read, named } = await firstReading(source, signal);
  if (read.population === 0) throw new Error("That pattern has no live cells.");
  // A picture is a whole torus or box, and keeps its size. A pattern file is only its live cells, and needs room.
  const { width, height } = read.model === "plane" ? roomFor(settings.bounds, read) : read;

  /** @type {Record<string, string | number>} */
  const fields = {};
  if (!named.includes("rule")) fields.rule = settings.rule;
  if (!named.includes("model")) {
    Object.assign(fields, { model: settings.model }, settings.model !== "plane" && { width, height });
  }
  const callFor = (/** @type {string} */ format) => callWith(source, { ...fields, format });
  const mayBeVast = read.format === "macrocell" && (fields.model ?? read.model) === "plane";
  const { data, call } = await askForPattern(callFor, mayBeVast, signal);
  const universe = universeOf(data, read.model === "plane" ? settings.bounds : { left: 0, top: 0, width, height });
  return { universe, call, remark: remarkOn(universe, named) };
}

/**
 * @param {Settings} settings
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
export async function soup(settings, signal) {
  const { width, height } = settings.model === "plane" ? FIRST_BOUNDS : settings.bounds;
  const json = { width, height, density: SOUP_DENSITY, format: "rle" };
  const { grid, seed } = await ask({ path: "/life/random", json }, signal);
  const drawn = withCells({ ...settings, generation: 0 }, decode(grid, [0, 0]));
  // This has the server check the rule, and spell it.
  const { universe } = await resettled(drawn, settings, signal);
  return { universe, call: { path: "/life/random", json: { ...json, seed } } };
}
