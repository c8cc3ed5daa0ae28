// A plot of a run's population.

import { ask } from "../common/api.js";
import { element } from "../common/dom.js";
import { requestOf, startOf } from "./universe.js";

/** @typedef {{ generation: number, population: number }} Frame */

const SHORTEST_RUN = 1000;
const MOST_POINTS = 1000;

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** @param {number[]} ends */
function axis(...ends) {
  return element("div", { className: "axis hint" }, ...ends.map((end) => element("span", {}, end.toLocaleString())));
}

/**
 * Plots the run from its start: as far as it has been watched, and no less than SHORTEST_RUN.
 * @param {import("./universe.js").Universe} universe
 * @param {AbortSignal} signal
 * @returns {Promise<import("./extras.js").Finding>}
 */
export async function plot(universe, signal) {
  const start = startOf(universe);
  const generations = Math.max(SHORTEST_RUN, universe.generation - start.generation);
  const json = { ...requestOf(start), generations, every: Math.ceil(generations / MOST_POINTS) };
  const call = { path: "/life/population", json };
  /** @type {{ frames: Frame[] }} */
  const { frames } = await ask(call, signal);

  const peak = frames.reduce((highest, frame) => (frame.population > highest.population ? frame : highest));
  const top = Math.max(1, peak.population);
  const points = frames.map(
    (frame) => `${(100 * frame.generation) / generations},${100 - (100 * frame.population) / top}`,
  );
  const chart = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
  chart.append(shape("polygon", { points: `0,100 ${points.join(" ")} 100,100` }));
  chart.append(shape("polyline", { points: points.join(" ") }));
  const when = (start.generation + peak.generation).toLocaleString();
  const caption = `Population by generation. The highest plotted is ${peak.population.toLocaleString()}, at ${when}.`;
  const parts = [axis(top, 0), chart, axis(start.generation, start.generation + generations)];
  return { nodes: [element("figure", { className: "plot" }, element("figcaption", {}, caption), ...parts)], call };
}
