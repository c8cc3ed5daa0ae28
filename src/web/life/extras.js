// What can be done with a universe without changing it: saving it, naming it and plotting it.

import { send } from "../shared/api.js";
import { showCurl } from "../shared/curl.js";
import { byId, onChoice, onClicks, save } from "../shared/dom.js";
import { Queue } from "../shared/queue.js";
import { identify } from "./identify.js";
import { plot } from "./plot.js";
import { requestOf, startOf } from "./universe.js";

/**
 * @typedef {import("./universe.js").Universe} Universe
 * @typedef {{ nodes: Node[], call: import("../shared/api.js").Call }} Finding
 */

const UNWATCHED_GIF_GENERATIONS = 100;
const MOST_GIF_FRAMES = 200;
/** @type {Record<string, string>} */
const EXTENSIONS = { snapshot: "txt", macrocell: "mc" };

const saving = new Queue("life-save-error", { work_limit_exceeded: "This pattern is too large to save that way." });
const studying = new Queue("life-study-error", { work_limit_exceeded: "This pattern is too much work for that." });

/**
 * The start of the run that any findings are about.
 * @type {Universe | undefined}
 */
let studied;

/** @param {Universe} universe whose GIF is of the run that led to it, or else of the run to come */
function gifOf(universe) {
  const start = startOf(universe);
  return { start, generations: universe.generation - start.generation || UNWATCHED_GIF_GENERATIONS };
}

/**
 * @param {Universe} universe
 * @param {string} format
 */
function exportRequest(universe, format) {
  if (format !== "gif") return { ...requestOf(universe), format };
  const { start, generations } = gifOf(universe);
  return { ...requestOf(start), format, generations, every: Math.ceil(generations / MOST_GIF_FRAMES) };
}

/** @param {Universe} universe which has just been shown */
export function updateExtras(universe) {
  const { start, generations } = gifOf(universe);
  const [first, last] = [start.generation, start.generation + generations].map((end) => end.toLocaleString());
  byId("life-gif-span").textContent = `A GIF shows generations ${first} to ${last}.`;
  byId("life-macrocell").hidden = universe.model !== "plane";
  if (start === studied) return;
  studied = start;
  studying.cancel();
  byId("life-identity").replaceChildren();
  byId("life-chart").replaceChildren();
}

/** @param {() => Promise<Universe>} current the universe, once the changes under way are done */
export function startExtras(current) {
  /**
   * @param {typeof identify} find
   * @param {string} id of the element for what is found
   */
  async function study(find, id) {
    const universe = await current();
    await studying.queue(async (signal) => {
      const { nodes, call } = await find(universe, signal);
      byId(id).replaceChildren(...nodes);
      byId(id).scrollIntoView({ block: "nearest" });
      showCurl("life-curl", call);
    });
  }
  onClicks({ "life-identify": () => study(identify, "life-identity"), "life-plot": () => study(plot, "life-chart") });
  onChoice("life-saves", (format) =>
    saving.queue(async (signal) => {
      const call = { path: "/life/export", json: exportRequest(await current(), format) };
      const name = `life.${EXTENSIONS[format] ?? format}`;
      save((await send(call, signal)).body, name);
      showCurl("life-curl", call, name);
    }),
  );
}
