// The API's errors speak of requests. These are the words for what is on the page.

import { Problem } from "./api.js";

/** @type {Record<string, string>} */
const SENTENCES = {
  unauthorized: "This server needs a key.",
  forbidden_origin: "This server takes no changes from this address. Its operator can set PARLOR_PUBLIC_URL to it.",
  body_too_large: "That is more than this server takes at once.",
  work_limit_exceeded: "That is more work than this server does at once.",
  overloaded: "The server is busy.",
  database_unavailable: "The server cannot reach its boards just now.",
  internal: "Something went wrong in the server.",
};

/** @type {[RegExp, string][]} */
const PHRASES = [
  [/; (if curl|see errors)\b.*/, ""],
  [/^(grid|layout|rule): /, ""],
  [/^(grid|live_cells)\b/, "the pattern"],
  [/^(layout|mine_positions)\b/, "the design"],
  [/^start\b/, "the first click"],
  [/\b(from|move) start\b/, "$1 the first click"],
];

/** @param {string} detail */
export function reworded(detail) {
  return PHRASES.reduce((text, [phrase, replacement]) => text.replace(phrase, replacement), detail);
}

/** @param {string} text */
function asSentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

/**
 * @param {unknown} error
 * @param {Record<string, string>} sentences by `code`, for one part of the page
 */
export function messageFor(error, sentences) {
  if (!(error instanceof Problem)) return error instanceof Error ? error.message : String(error);
  return sentences[error.code] ?? SENTENCES[error.code] ?? asSentence(reworded(error.message));
}

/**
 * @param {number} count
 * @param {string} noun whose plural ends in s
 */
export function counted(count, noun) {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}
