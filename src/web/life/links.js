// Links that carry a pattern and its rule. They are in the address's fragment, so nothing is stored.

import { send, withQuery } from "../common/api.js";
import { FIRST_BOUNDS, askForPattern, requestOf } from "./universe.js";

/**
 * A link has one of `pattern`, in any text format; `file`, the same gzipped and in base64url; and `soup`, a name.
 * @typedef {{ rule?: string, pattern?: string, file?: string, soup?: string, symmetry?: string }} LinkFields
 */

/** Browsers take longer addresses, but little that passes a link on does. */
const LONGEST_FILE = 100_000;

/** @param {LinkFields} fields */
export function linkTo(fields) {
  return withQuery("#/life", fields);
}

/** @param {Blob} file */
async function packed(file) {
  const zipped = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const bytes = Array.from(new Uint8Array(zipped), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * The file stays gzipped: the server unzips it, within its limits.
 * @param {string} text
 */
function unpacked(text) {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    return new File([bytes], "pattern.gz");
  } catch (error) {
    throw new Error("This link is damaged. It may have been cut short.", { cause: error });
  }
}

/**
 * @param {import("./universe.js").Universe} universe
 * @param {AbortSignal} signal
 */
export async function linkToUniverse(universe, signal) {
  const format = universe.model === "plane" && !universe.cells ? "macrocell" : "rle";
  const { body } = await send({ path: "/life/export", json: { ...requestOf(universe), format } }, signal);
  const file = await packed(body);
  signal.throwIfAborted();
  if (file.length > LONGEST_FILE) throw new Error("This pattern is too large for a link. Save it as a file.");
  return linkTo({ rule: universe.rule, file });
}

/** @param {LinkFields} fields */
export function hasPattern({ pattern, file, soup }) {
  return Boolean(pattern ?? file ?? soup);
}

/**
 * A link opens the same for everyone, so none of the user's choices carries over.
 * @param {LinkFields} fields
 * @param {AbortSignal} signal
 * @returns {Promise<import("./universe.js").Moment>}
 */
export async function linked({ rule, pattern, file, soup, symmetry }, signal) {
  if (file) {
    const body = unpacked(file);
    /** @param {string} format */
    const callFor = (format) => ({ path: withQuery("/life/step", { generations: 0, rule, format }), file: body });
    // The user has no such file, so a curl line that names it would not run.
    return { universe: (await askForPattern(callFor, false, FIRST_BOUNDS, signal)).universe, call: undefined };
  }
  const json = { grid: pattern, soup, symmetry, rule, generations: 0 };
  return askForPattern((format) => ({ path: "/life/step", json: { ...json, format } }), false, FIRST_BOUNDS, signal);
}
