// Shows what a search has found. Every object and every soup opens in the Life screen.

import { byId, element } from "../common/dom.js";
import { Queue } from "../common/queue.js";
import { counted } from "../common/wording.js";
import { cardFor, fetchPictures } from "../life/gallery.js";
import { linkTo } from "../life/links.js";

/** @typedef {import("./search.js").Search} Search */

const MOST_UNSETTLED_SHOWN = 10;
/** Some rules leave thousands of kinds, and each picture is a request. */
const OBJECTS_A_PAGE = 120;

const picturing = new Queue("search-picture-error");
/** @type {WeakMap<Search, number>} */
const pagesShown = new WeakMap();

/**
 * @param {Search["request"]} request
 * @param {number} number
 */
function linkToSoup({ seed, rule, symmetry }, number) {
  return element("a", { href: linkTo({ rule, soup: seed + number, symmetry }) }, `Soup ${number}`);
}

/** @param {Search} search */
function drawSoups({ request, findings: { longest_lived, unsettled } }) {
  const rows = longest_lived.map(({ soup, lifespan, population }) => {
    const facts = ` settles after ${counted(lifespan, "generation")}, with ${counted(population, "cell")}.`;
    return element("li", {}, linkToSoup(request, soup), facts);
  });
  byId("search-longest").replaceChildren(...rows);
  const links = unsettled.slice(0, MOST_UNSETTLED_SHOWN).flatMap((soup) => [" ", linkToSoup(request, soup)]);
  byId("search-unsettled").replaceChildren(
    `Not counted: ${counted(unsettled.length, "soup")} that did not settle.`,
    ...links,
  );
  byId("search-unsettled").hidden = unsettled.length === 0;
}

/** @param {Search} search */
function drawObjects(search) {
  const pages = pagesShown.get(search) ?? 1;
  const { request, findings } = search;
  const shown = findings.objects.slice(0, pages * OBJECTS_A_PAGE);
  const cards = shown.map((object) => cardFor(object, request.rule, linkToSoup(request, object.samples[0])));
  byId("search-objects").replaceChildren(...cards);
  byId("search-more").hidden = shown.length === findings.objects.length;
  byId("search-more").onclick = () => {
    pagesShown.set(search, pages + 1);
    drawObjects(search);
  };
  void picturing.queue((signal) => fetchPictures(byId("search-objects"), signal));
}

/** @param {Search} search */
export function drawResults(search) {
  byId("search-results").hidden = search.findings.soups === 0;
  drawSoups(search);
  drawObjects(search);
}
