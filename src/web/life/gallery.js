// Objects as pictures, each of which opens in the Life screen.

import { send } from "../common/api.js";
import { element } from "../common/dom.js";
import { linkTo } from "./links.js";

/**
 * @typedef {{ apgcode: string, name: string | null, kind: string, period: number, count: number }} CensusObject
 */

/**
 * The address of each picture that has been fetched, by apgcode.
 * @type {Map<string, string>}
 */
const pictures = new Map();

/** @param {{ kind: string, period: number }} object */
export function kindOf({ kind, period }) {
  return kind === "still_life" ? "still life" : `period ${period.toLocaleString()} ${kind}`;
}

/** @param {CensusObject} object whose code gives no cells if it is oversized */
function hasShape({ apgcode }) {
  return !apgcode.startsWith("ov_");
}

/**
 * @param {CensusObject} object
 * @param {string} rule
 * @param {(Node | string)[]} more to say under it
 */
export function cardFor(object, rule, ...more) {
  const { apgcode, name, count } = object;
  const label = element("span", {}, `${count.toLocaleString()} × ${name ?? apgcode}`);
  const kind = element("span", { className: "hint" }, kindOf(object));
  if (!hasShape(object)) return element("li", {}, label, kind, ...more);
  const picture = element("img", { alt: "" });
  picture.dataset.apgcode = apgcode;
  const known = pictures.get(apgcode);
  if (known) picture.src = known;
  const link = element("a", { href: linkTo({ rule, pattern: apgcode }), title: apgcode }, picture, label);
  return element("li", {}, link, kind, ...more);
}

/**
 * Has the API draw each card that has no picture yet, from the top. Cards may come and go meanwhile.
 * @param {HTMLElement} gallery
 * @param {AbortSignal} signal
 */
export async function fetchPictures(gallery, signal) {
  const nextBlank = () => gallery.querySelector(/** @type {"img"} */ ("img:not([src])"));
  for (let picture = nextBlank(); picture; picture = nextBlank()) {
    const { apgcode = "" } = picture.dataset;
    if (!pictures.has(apgcode)) {
      const json = { grid: apgcode, format: "svg", margin: 1 };
      pictures.set(apgcode, URL.createObjectURL((await send({ path: "/life/export", json }, signal)).body));
    }
    picture.src = pictures.get(apgcode) ?? "";
  }
}
