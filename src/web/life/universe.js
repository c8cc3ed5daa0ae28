// A Life pattern at one generation, and the calls that lead from one to the next. A universe never changes.

import { askWithHeaders, isProblem } from "../common/api.js";
import { areaOf } from "../grid/camera.js";
import { decode, encode } from "./rle.js";

/**
 * @typedef {import("../common/api.js").Call} Call
 * @typedef {import("../grid/camera.js").Area} Area
 * @typedef {import("./rle.js").LiveCell} LiveCell
 *
 * @typedef {object} Settings
 * @property {string} model
 * @property {string} rule
 * @property {string} [table] the text of the rule's file, if it needs one
 * @property {Area} bounds of the torus or box; on the plane, of the least that it would become
 *
 * @typedef {object} Contents
 * @property {string[]} [colours] of the states, if the rule has more than two
 * @property {Area} area which holds every live cell
 * @property {number} population
 * @property {number} generation
 * @property {string} [grid] as the API wrote it, unless cells have been drawn since
 * @property {LiveCell[]} [cells] unless there are too many to hold
 * @property {Universe} [start] where the run began, unless that is here
 *
 * @typedef {Settings & Contents} Universe
 * @typedef {{ universe: Universe, call?: Call }} Moment with the call that led to it, unless it was drawn
 *
 * @typedef {object} StepResult
 * @property {string} model
 * @property {string} rule
 * @property {string} [rule_table]
 * @property {number} states
 * @property {string} grid
 * @property {string} format
 * @property {number} width
 * @property {number} height
 * @property {number} population
 * @property {[number, number]} [origin]
 */

export const FIRST_BOUNDS = { left: 0, top: 0, width: 48, height: 32 };
/** @type {Settings} */
export const FIRST_SETTINGS = { model: "plane", rule: "B3/S23", bounds: FIRST_BOUNDS };
/** A larger pattern stays a file, and the API draws what is in view. */
export const MOST_CELLS = 100_000;
/** A longer run may grow a small pattern into a vast one. */
const LONGEST_SHORT_RUN = 10_000;

/**
 * A new run from these cells.
 * @param {Settings & Pick<Contents, "generation" | "colours">} like
 * @param {LiveCell[]} cells
 * @returns {Universe}
 */
export function withCells({ model, rule, table, bounds, colours, generation }, cells) {
  return { model, rule, table, bounds, colours, generation, cells, area: areaOf(cells), population: cells.length };
}

/**
 * The fields that give this universe to any of the routes.
 * @param {Universe} universe
 */
export function requestOf({ grid, cells = [], model, rule, table, bounds, area }) {
  const rules = { rule, rule_table: table };
  if (grid) return { grid, ...rules };
  if (model === "plane") return { grid: encode(cells, area), origin: [area.left, area.top], model, ...rules };
  return { grid: encode(cells, bounds), width: bounds.width, height: bounds.height, model, ...rules };
}

/**
 * @param {{ data: StepResult, headers: Headers }} response
 * @param {Area} planeBounds
 * @returns {Universe} at generation 0
 */
function universeOf({ data, headers }, planeBounds) {
  const { grid, format, model, rule, rule_table, states, width, height, population } = data;
  const [left, top] = data.origin ?? [0, 0];
  const area = { left, top, width, height };
  const cells = format === "rle" && population <= MOST_CELLS ? decode(grid, [left, top]) : undefined;
  const bounds = model === "plane" ? planeBounds : area;
  const palette = headers.get("X-Palette")?.split(",");
  const colours = states > 2 ? palette?.map((colour) => `#${colour}`) : undefined;
  return { grid, cells, model, rule, table: rule_table ?? undefined, colours, bounds, area, population, generation: 0 };
}

/**
 * Asks for RLE, from which cells can be drawn, or for a macrocell file where they are too many.
 * @param {(format: string) => Call} callFor
 * @param {boolean} mayBeVast
 * @param {Area} planeBounds
 * @param {AbortSignal} signal
 * @returns {Promise<Moment>}
 */
export async function askForPattern(callFor, mayBeVast, planeBounds, signal) {
  /** @param {Call} call */
  const askFor = async (call) => ({ universe: universeOf(await askWithHeaders(call, signal), planeBounds), call });
  if (mayBeVast) {
    const { universe, call } = await askFor(callFor("macrocell"));
    if (universe.population > MOST_CELLS) return { universe, call };
    const json = { ...requestOf(universe), generations: 0, format: "rle" };
    return { ...(await askFor({ path: "/life/step", json })), call };
  }
  try {
    const moment = await askFor(callFor("rle"));
    if (moment.universe.model !== "plane" || moment.universe.cells) return moment;
  } catch (error) {
    if (!isProblem(error, "work_limit_exceeded")) throw error;
    // Only the plane has macrocell files, so for any other model the first error stands.
    return askFor(callFor("macrocell")).catch(() => Promise.reject(error));
  }
  return askFor(callFor("macrocell"));
}

/**
 * @param {Universe} from
 * @param {number} generations
 * @param {AbortSignal} signal
 * @returns {Promise<Moment>}
 */
export async function advanced(from, generations, signal) {
  /** @param {string} format */
  const callFor = (format) => ({ path: "/life/step", json: { ...requestOf(from), generations, format } });
  const mayBeVast = from.model === "plane" && (!from.cells || generations > LONGEST_SHORT_RUN);
  const { universe, call } = await askForPattern(callFor, mayBeVast, from.bounds, signal);
  return { universe: { ...universe, generation: from.generation + generations, start: startOf(from) }, call };
}

/**
 * Where its run began.
 * @param {Universe} universe
 */
export function startOf(universe) {
  return universe.start ?? universe;
}
