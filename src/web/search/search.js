// A soup search, cut into ranges that are sent side by side.

import { ask, isProblem } from "../common/api.js";
import { clamped } from "../grid/camera.js";
import { sumOf } from "./findings.js";

/**
 * @typedef {{ first: number, soups: number }} Range
 *
 * @typedef {object} Search
 * @property {{ seed: string, rule: string, symmetry: string, soups: number }} request for the whole of it
 * @property {Range[]} unsearched
 * @property {import("./findings.js").Findings} findings
 */

/** A browser opens six connections to a server, and the pictures need some. */
const LANES = 3;
const FIRST_RANGE = 50;
const LONGEST_RANGE = 10_000;
/** Ranges are sized to take about this long, so that the bar moves and Stop wastes little. */
const RANGE_MS = 700;
/** A quick range may have been a lucky one. */
const MOST_GROWTH = 3;

/**
 * @param {Range[]} ranges
 * @param {Range} removed which lies within one of them
 */
function without(ranges, removed) {
  const end = removed.first + removed.soups;
  const parts = ranges.flatMap((range) => {
    const rangeEnd = range.first + range.soups;
    if (removed.first < range.first || end > rangeEnd) return [range];
    return [
      { first: range.first, soups: removed.first - range.first },
      { first: end, soups: rangeEnd - end },
    ];
  });
  return parts.filter(({ soups }) => soups > 0);
}

/**
 * Searches what is left. A range stays in `unsearched` until it is counted, so a search that ends early can go on.
 * @param {Search} search which is changed as ranges come in
 * @param {() => void} onProgress
 * @param {AbortSignal} signal
 */
export async function carryOn(search, onProgress, signal) {
  let unsent = search.unsearched;

  /** @param {Range} range */
  async function count(range) {
    const found = await ask({ path: "/life/search", json: { ...search.request, ...range } }, signal);
    search.request.rule = found.rule;
    search.findings = sumOf(search.findings, found);
    search.unsearched = without(search.unsearched, range);
    onProgress();
  }

  async function lane() {
    let length = FIRST_RANGE;
    let longest = LONGEST_RANGE;
    while (unsent.length > 0) {
      const range = { first: unsent[0].first, soups: Math.min(length, unsent[0].soups) };
      unsent = without(unsent, range);
      const sentAt = performance.now();
      try {
        await count(range);
        const growth = Math.min(MOST_GROWTH, RANGE_MS / (performance.now() - sentAt));
        length = clamped(Math.round(length * growth), 1, longest);
      } catch (error) {
        if (!isProblem(error, "work_limit_exceeded") || range.soups === 1) throw error;
        length = longest = clamped(error.soupsThatFit ?? Math.floor(range.soups / 2), 1, range.soups - 1);
        unsent = [range, ...unsent];
      }
    }
  }

  await Promise.all(Array.from({ length: LANES }, lane));
}
