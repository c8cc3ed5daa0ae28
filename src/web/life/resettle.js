// Moves a pattern to another model, size or rule.

import { ask } from "../common/api.js";
import { areaOf, holds } from "../grid/camera.js";
import { encode, withoutPosition, withoutRule } from "./rle.js";
import { askForPattern, requestOf } from "./universe.js";

/**
 * @typedef {import("../grid/camera.js").Area} Area
 * @typedef {import("./universe.js").Settings} Settings
 * @typedef {import("./universe.js").Universe} Universe
 */

/** Dead cells round a pattern that comes from the plane to a torus or box. */
const MARGIN = 8;

/**
 * A pattern from the plane is given room. Any other size was asked for, and so is kept or refused.
 * @param {Universe} from
 * @param {Area} bounds
 */
function sizeFor({ model, area }, bounds) {
  if (model !== "plane") return { width: bounds.width, height: bounds.height };
  return {
    width: Math.max(bounds.width, area.width + 2 * MARGIN),
    height: Math.max(bounds.height, area.height + 2 * MARGIN),
  };
}

/**
 * The part of its grid that is put in the middle of the new one. A torus or box keeps its middle, if its cells allow.
 * @param {Universe} from
 * @param {import("./rle.js").LiveCell[]} cells
 * @param {{ width: number, height: number }} size
 * @returns {Area}
 */
function partToKeep({ model, bounds }, cells, { width, height }) {
  const left = Math.trunc((bounds.width - width) / 2);
  const top = Math.trunc((bounds.height - height) / 2);
  const sameMiddle = { left, top, width, height };
  if (model !== "plane" && cells.every((cell) => holds(sameMiddle, cell))) return sameMiddle;
  const live = areaOf(cells);
  if (live.width <= width && live.height <= height) return live;
  throw new Error(
    `The pattern needs at least ${live.width} × ${live.height} cells. Clear it, or choose a larger size.`,
  );
}

/**
 * The fields that put the cells in their new place, with no rule.
 * @param {Universe} from
 * @param {Settings} settings
 * @param {AbortSignal} signal
 */
async function placing(from, { model, bounds }, signal) {
  const { cells, grid = "" } = from;
  if (model === "plane") {
    if (!cells) return { grid: withoutRule(grid), model };
    const area = areaOf(cells);
    return { grid: encode(cells, area), origin: [area.left, area.top], model };
  }
  const size = sizeFor(from, bounds);
  if (cells) return { grid: encode(cells, partToKeep(from, cells, size)), model, ...size };
  // A macrocell file always has a position, and only a grid with none is put in the middle.
  const inRle = await ask({ path: "/life/step", json: { ...requestOf(from), generations: 0, format: "rle" } }, signal);
  return { grid: withoutRule(withoutPosition(inRle.grid)), model, ...size };
}

/**
 * A new run from the same cells and generation.
 * @param {Universe} from
 * @param {Settings} settings
 * @param {AbortSignal} signal
 * @returns {Promise<import("./universe.js").Moment>}
 */
export async function resettled(from, settings, signal) {
  const { model, rule, table, bounds } = settings;
  const place = await placing(from, settings, signal);
  // A rule with a suffix, such as B3/S23:T20,20, gives the model and the size itself.
  const hasSuffix = rule.includes(":");
  const request = hasSuffix ? { grid: from.cells ? encode(from.cells, areaOf(from.cells)) : place.grid } : place;
  /** @param {string} format */
  const callFor = (format) => ({
    path: "/life/step",
    json: { ...request, rule, rule_table: table, generations: 0, format },
  });
  const mayBeVast = model === "plane" && !hasSuffix && !from.cells;
  const { universe, call } = await askForPattern(callFor, mayBeVast, bounds, signal);
  return { universe: { ...universe, generation: from.generation }, call };
}
