// Loads a pattern. What it says of its rule and model holds. For the rest, only what the user has chosen carries over.

import { ask, askWithHeaders, isProblem, withQuery } from "../common/api.js";
import { resettled } from "./resettle.js";
import { decode } from "./rle.js";
import { withTable } from "./rule-file.js";
import { FIRST_BOUNDS, askForPattern, withCells } from "./universe.js";

/**
 * @typedef {import("./universe.js").Settings} Settings
 * @typedef {import("./universe.js").Universe} Universe
 * @typedef {import("./universe.js").Moment & { remark?: string }} Loaded
 * @typedef {{ source: string | File, fields: Record<string, string> }} Reading a way to send a pattern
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
 * @param {Reading} reading
 * @param {string} [format]
 */
function callFor({ source, fields }, format) {
  const body = typeof source === "string" ? { json: { grid: source } } : { file: source };
  return { path: withQuery("/life/step", { generations: 0, ...fields, format }), ...body };
}

/**
 * @param {Reading} reading
 * @param {AbortSignal} signal
 */
async function tried(reading, signal) {
  const { data, headers } = await askWithHeaders(callFor(reading), signal);
  return { reading, data, named: (headers.get("X-Pattern-Names") ?? "").split(",") };
}

/**
 * Finds how the server can read the pattern, telling it as little as possible.
 * @param {string | File} source
 * @param {Settings} settings
 * @param {string | undefined} lastTable the rule file opened last
 * @param {AbortSignal} signal
 */
async function firstReading(source, { rule, table }, lastTable, signal) {
  try {
    return await tried({ source, fields: {} }, signal);
  } catch (error) {
    const giveUp = () => Promise.reject(error);
    if (isProblem(error, "unsupported_rule") && lastTable) {
      return tried({ source: await withTable(source, lastTable), fields: {} }, signal).catch(giveUp);
    }
    if (!isProblem(error, "invalid_request")) throw error;
    // A picture with ragged rows, or a very wide one, can lie only on the plane.
    const onPlane = await tried({ source, fields: { model: "plane" } }, signal).catch(() => undefined);
    if (onPlane) return onPlane;
    // A pattern that names no rule may have states that only the chosen rule has.
    const underRule = await tried({ source: await withTable(source, table), fields: { rule } }, signal).catch(giveUp);
    return underRule.named.includes("rule") ? giveUp() : underRule;
  }
}

/**
 * A picture is a whole torus or box, and keeps its size as one. On the plane it keeps room for that.
 * @param {Universe} read
 * @param {Settings} settings
 */
function boundsFor(read, { model, bounds }) {
  if (read.model === "plane") return bounds;
  if (model !== "plane") return read.bounds;
  const width = Math.max(bounds.width, read.bounds.width);
  return { ...bounds, width, height: Math.max(bounds.height, read.bounds.height) };
}

/**
 * @param {string | File} source
 * @param {Settings} settings for what the pattern does not say
 * @param {string | undefined} lastTable the rule file opened last
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
export async function loaded(source, settings, lastTable, signal) {
  if (typeof source === "string" && source.trim() === "") throw new Error("Paste a pattern first.");
  const { reading, data, named } = await firstReading(source, settings, lastTable, signal);
  if (data.population === 0) throw new Error("That pattern has no live cells.");
  const mayBeVast = data.format === "macrocell";
  const read = await askForPattern((format) => callFor(reading, format), mayBeVast, settings.bounds, signal);
  const { rule, table } = named.includes("rule") ? read.universe : settings;
  const { model } = named.includes("model") ? read.universe : settings;
  const wanted = { model, rule, table, bounds: boundsFor(read.universe, { ...settings, model }) };
  const isAsWanted = model === read.universe.model && rule === read.universe.rule;
  const { universe, call } = isAsWanted ? read : await resettled(read.universe, wanted, signal);
  return { universe, call, remark: remarkOn(universe, named) };
}

/**
 * @param {Settings} settings
 * @param {AbortSignal} signal
 * @returns {Promise<Loaded>}
 */
export async function randomised(settings, signal) {
  const { width, height } = settings.model === "plane" ? FIRST_BOUNDS : settings.bounds;
  const json = { width, height, density: SOUP_DENSITY, format: "rle" };
  const { grid } = await ask({ path: "/life/random", json }, signal);
  return resettled(withCells({ ...settings, generation: 0 }, decode(grid, [0, 0])), settings, signal);
}
