// A Life pattern at one generation, and the calls that lead from one to the next. A universe never changes.

import { ask, isProblem } from "../common/api.js";
import { holds } from "../grid/camera.js";

/**
 * @typedef {import("../common/api.js").Call} Call
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("../grid/camera.js").Area} Area
 * @typedef {{ model: string, rule: string, bounds: Area }} Settings
 *
 * @typedef {object} Universe
 * @property {string} model
 * @property {string} rule
 * @property {Area} bounds of the torus or box; on the plane, of the one that it would become
 * @property {Area} area which holds every live cell
 * @property {number} population
 * @property {number} generation
 * @property {string} [grid] as the API wrote it, unless cells have been drawn since
 * @property {Cell[]} [cells] unless there are too many to hold
 * @property {Universe} [start] where the run began, unless that is here
 *
 * @typedef {{ model: string, rule: string, grid: string, format: string, width: number, height: number, population: number, origin?: Cell }} StepResult
 */

export const FIRST_BOUNDS = { left: 0, top: 0, width: 48, height: 32 };
/** A larger pattern stays a file, and the API draws what is in view. */
export const MOST_CELLS = 100_000;
/** A longer run may grow a small pattern into a vast one. */
const LONGEST_SHORT_RUN = 10_000;
/** Dead cells round a pattern that is put on a torus or box. */
const MARGIN = 8;

/**
 * @param {string} text RLE as Parlor writes it
 * @param {Cell} origin
 */
export function decode(text, [left, top]) {
  /** @type {Cell[]} */
  const cells = [];
  let [x, y] = [left, top];
  for (const [, digits, symbol] of text.replace(/^[#x].*$/gm, "").matchAll(/(\d*)([bo$])/g)) {
    const count = Number(digits || 1);
    for (let index = 0; symbol === "o" && index < count; index++) cells.push([x + index, y]);
    [x, y] = symbol === "$" ? [left, y + count] : [x + count, y];
  }
  return cells;
}

/**
 * @param {Cell[]} cells
 * @returns {Area}
 */
function areaOf(cells) {
  if (cells.length === 0) return { left: 0, top: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of cells) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

/**
 * A new run from these cells.
 * @param {Settings & { generation: number }} like
 * @param {Cell[]} cells
 * @returns {Universe}
 */
export function withCells({ model, rule, bounds, generation }, cells) {
  return { model, rule, bounds, generation, cells, area: areaOf(cells), population: cells.length };
}

/**
 * The fields that give this universe to any of the routes.
 * @param {Universe} universe
 */
export function requestOf({ grid, cells, model, rule, bounds }) {
  if (grid) return { grid };
  const size = model === "plane" ? {} : { width: bounds.width, height: bounds.height };
  return { live_cells: cells, ...size, model, rule };
}

/**
 * A torus or box with room for a pattern.
 * @param {Area} bounds which is kept if it is large enough
 * @param {{ width: number, height: number }} pattern
 */
export function roomFor(bounds, { width, height }) {
  if (width <= bounds.width && height <= bounds.height) return { width: bounds.width, height: bounds.height };
  return { width: Math.max(bounds.width, width + 2 * MARGIN), height: Math.max(bounds.height, height + 2 * MARGIN) };
}

/**
 * Asks for RLE, from which cells can be drawn, or for a macrocell file where they are too many.
 * @param {(format: string) => Call} callFor
 * @param {boolean} mayBeVast
 * @param {AbortSignal} signal
 * @returns {Promise<{ data: StepResult, call: Call }>}
 */
export async function askForPattern(callFor, mayBeVast, signal) {
  /** @param {string} format */
  const askFor = async (format) => ({ data: await ask(callFor(format), signal), call: callFor(format) });
  if (mayBeVast) {
    const { data, call } = await askFor("macrocell");
    if (data.population > MOST_CELLS) return { data, call };
    const json = { grid: data.grid, generations: 0, format: "rle" };
    return { data: await ask({ path: "/life/step", json }, signal), call };
  }
  try {
    const result = await askFor("rle");
    if (result.data.model !== "plane" || result.data.population <= MOST_CELLS) return result;
  } catch (error) {
    if (!isProblem(error, "work_limit_exceeded")) throw error;
    // Only the plane has macrocell files, so for any other model the first error stands.
    return askFor("macrocell").catch(() => Promise.reject(error));
  }
  return askFor("macrocell");
}

/**
 * @param {StepResult} data
 * @param {Area} earlierBounds
 * @returns {Universe} at generation 0
 */
export function universeOf({ grid, format, model, rule, width, height, population, origin }, earlierBounds) {
  const [left, top] = origin ?? [0, 0];
  const area = { left, top, width, height };
  const cells = format === "rle" && population <= MOST_CELLS ? decode(grid, [left, top]) : undefined;
  const bounds = model === "plane" ? earlierBounds : area;
  return { grid, cells, model, rule, bounds, area, population, generation: 0 };
}

/**
 * @param {Universe} from
 * @param {number} generations
 * @param {AbortSignal} signal
 */
export async function advanced(from, generations, signal) {
  /** @param {string} format */
  const callFor = (format) => ({ path: "/life/step", json: { ...requestOf(from), generations, format } });
  const mayBeVast = from.model === "plane" && (!from.cells || generations > LONGEST_SHORT_RUN);
  const { data, call } = await askForPattern(callFor, mayBeVast, signal);
  const run = { generation: from.generation + generations, start: startOf(from) };
  return { universe: { ...universeOf(data, from.bounds), ...run }, call };
}

/**
 * The request for the same cells in another model or size. They keep their places if those are on the torus or box.
 * @param {Universe} from
 * @param {Settings} settings
 */
function requestIn(from, { model, bounds }) {
  const { cells, area } = from;
  if (model === "plane") return cells ? { live_cells: cells, model } : { grid: from.grid, model };
  // A pattern that comes from the plane is given room. A size that was typed is kept, or refused.
  const room = from.model === "plane" ? roomFor(bounds, area) : { width: bounds.width, height: bounds.height };
  if (!cells) return { grid: from.grid, model, ...room };
  if (cells.every((cell) => holds(bounds, cell))) return { live_cells: cells, model, ...room };
  const live = areaOf(cells);
  if (live.width > room.width || live.height > room.height) {
    throw new Error(
      `The pattern needs at least ${live.width} × ${live.height} cells. Clear it, or choose a larger size.`,
    );
  }
  const across = Math.floor((room.width - live.width) / 2) - live.left;
  const down = Math.floor((room.height - live.height) / 2) - live.top;
  return { live_cells: cells.map(([x, y]) => [x + across, y + down]), model, ...room };
}

/**
 * A new run from the same cells and generation.
 * @param {Universe} from
 * @param {Settings} settings
 * @param {AbortSignal} signal
 */
export async function resettled(from, settings, signal) {
  const { model, rule, bounds } = settings;
  const isSamePlace =
    model === from.model && bounds.width === from.bounds.width && bounds.height === from.bounds.height;
  const request = isSamePlace ? requestOf(from) : requestIn(from, settings);
  /** @param {string} format */
  const callFor = (format) => ({ path: "/life/step", json: { ...request, rule, generations: 0, format } });
  const { data, call } = await askForPattern(callFor, model === "plane" && !from.cells, signal);
  return { universe: { ...universeOf(data, bounds), generation: from.generation }, call };
}

/**
 * Where its run began.
 * @param {Universe} universe
 */
export function startOf(universe) {
  return universe.start ?? universe;
}
