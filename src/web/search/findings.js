// What a search has found. Ranges of soups add up, in whatever order they come.

/**
 * @typedef {import("../life/gallery.js").CensusObject & { samples: number[] }} FoundObject
 * @typedef {{ soup: number, lifespan: number, population: number }} LongLived
 * @typedef {{ soups: number, unsettled: number[], longest_lived: LongLived[], objects: FoundObject[] }} Findings
 */

/** A range names this many samples and longest-lived soups, so a sum can be sure of no more. */
const NAMED_SOUPS = 3;

/** @type {Findings} */
export const NOTHING = { soups: 0, unsettled: [], longest_lived: [], objects: [] };

/** @param {number[]} numbers */
function ascending(numbers) {
  return numbers.toSorted((one, other) => one - other);
}

/**
 * @param {Findings} one
 * @param {Findings} other
 * @returns {Findings} with the rarest object first
 */
export function sumOf(one, other) {
  const byCode = new Map(one.objects.map((object) => [object.apgcode, object]));
  for (const object of other.objects) {
    const { count, samples } = byCode.get(object.apgcode) ?? { count: 0, samples: [] };
    const firstSamples = ascending([...samples, ...object.samples]).slice(0, NAMED_SOUPS);
    byCode.set(object.apgcode, { ...object, count: count + object.count, samples: firstSamples });
  }
  const longLived = [...one.longest_lived, ...other.longest_lived];
  return {
    soups: one.soups + other.soups,
    unsettled: ascending([...one.unsettled, ...other.unsettled]),
    longest_lived: longLived.sort((a, b) => b.lifespan - a.lifespan || a.soup - b.soup).slice(0, NAMED_SOUPS),
    objects: [...byCode.values()].sort((a, b) => a.count - b.count || a.apgcode.localeCompare(b.apgcode)),
  };
}
