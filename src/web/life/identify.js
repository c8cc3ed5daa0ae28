// "What is it?": puts the API's analysis and census into words.

import { ask, isProblem } from "../common/api.js";
import { element } from "../common/dom.js";
import { cardFor, kindOf } from "./gallery.js";
import { requestOf, startOf } from "./universe.js";
import { counted } from "../common/wording.js";

/**
 * @typedef {{ kind: string, period: number, displacement: number[], settles_at: number, name?: string | null, apgcode?: string | null }} Analysis
 * @typedef {import("./gallery.js").CensusObject} CensusObject
 * @typedef {{ kind: string, period: number, emits: { apgcode: string, name: string | null, count: number }[] }} Emitter
 * @typedef {{ settled: boolean, lifespan: number, population: number, emitters: Emitter[], objects: CensusObject[], growth: { period: number, cells: number } | null, generations: number }} Census
 */

const ANALYZED_GENERATIONS = 10_000;

/**
 * @param {Analysis} analysis
 * @param {number} generation at which it began
 */
function analysisInWords(analysis, generation) {
  const { kind, displacement, settles_at, name, apgcode } = analysis;
  const when = (generation + settles_at).toLocaleString();
  if (kind === "unsettled") return `It does not repeat within ${counted(ANALYZED_GENERATIONS, "generation")}.`;
  if (kind === "extinct") return settles_at === 0 ? "There are no live cells." : `It dies out at generation ${when}.`;
  const motion = kind === "spaceship" ? ` that moves by [${displacement.join(", ")}]` : "";
  const known = name ?? apgcode;
  const subject = settles_at === 0 ? "It is" : `At generation ${when} it becomes`;
  return `${subject} a ${kindOf(analysis)}${motion}${known ? `: ${known}` : ""}.`;
}

/**
 * @param {Census} census
 * @param {number} generation at which it began
 */
function censusInWords({ settled, lifespan, population, growth, emitters, generations }, generation) {
  if (settled && lifespan === 0) return "It is made of:";
  const when = (generation + lifespan).toLocaleString();
  if (settled) return `It settles at generation ${when} with ${counted(population, "cell")}, and leaves:`;
  if (emitters.length > 0) return "It keeps growing, and has:";
  if (growth)
    return `It keeps growing, by ${counted(growth.cells, "cell")} in ${counted(growth.period, "generation")}.`;
  return `It was not seen to settle within ${counted(generations, "generation")}.`;
}

/** @param {string} text */
function statement(text) {
  return element("p", { className: "status" }, text);
}

/**
 * Emitters that are alike are listed once, with their number: a breeder has scores of the same gun.
 * @param {Emitter[]} emitters
 */
function listOf(emitters) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const emitter of emitters) {
    const objects = emitter.emits.map(({ count, name, apgcode }) => `${count.toLocaleString()} × ${name ?? apgcode}`);
    const words = `${kindOf(emitter)}, which emits ${objects.join(", ")} each period`;
    counts.set(words, (counts.get(words) ?? 0) + 1);
  }
  const lines = [...counts].map(([words, count]) => `${count === 1 ? "A" : `${count.toLocaleString()} ×`} ${words}`);
  return element("ul", { className: "emitters" }, ...lines.map((line) => element("li", {}, line)));
}

/**
 * Studies the run from its start, so that what it went through counts too.
 * @param {import("./universe.js").Universe} universe
 * @param {AbortSignal} signal
 * @returns {Promise<import("./extras.js").Finding>}
 */
export async function identify(universe, signal) {
  const start = startOf(universe);
  const request = requestOf(start);
  const analyze = { path: "/life/analyze", json: { ...request, max_generations: ANALYZED_GENERATIONS } };
  const hasCensus = universe.model === "plane" && !universe.colours;
  /** @type {Analysis | undefined} */
  const analysis = await ask(analyze, signal).catch((error) => {
    // A census stops short of the work limit, so it may still have something to say.
    if (!(hasCensus && isProblem(error, "work_limit_exceeded"))) throw error;
  });
  const verdict = analysis && statement(analysisInWords(analysis, start.generation));
  if (verdict && (!hasCensus || analysis.kind === "extinct" || analysis.name))
    return { nodes: [verdict], call: analyze };

  const call = { path: "/life/census", json: request };
  /** @type {Census | undefined} */
  const census = await ask(call, signal).catch((error) => {
    // Only some rules have a census.
    if (!(verdict && isProblem(error, "unsupported_rule"))) throw error;
  });
  if (!census) return { nodes: verdict ? [verdict] : [], call: analyze };
  const cards = census.objects.map((object) => cardFor(object, universe.rule));
  const nodes = [
    statement(censusInWords(census, start.generation)),
    element("ul", { className: "gallery" }, ...cards),
    listOf(census.emitters),
  ];
  return { nodes: verdict && analysis.kind !== "unsettled" ? [verdict, ...nodes] : nodes, call };
}
