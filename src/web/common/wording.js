// Puts an error into words for the page, by its code and its pointers.

import { Problem } from "./api.js";

/**
 * One part of the page's words.
 * @typedef {object} Words
 * @property {Record<string, string>} [sentences] what to say for an error's `code`
 * @property {Record<string, string>} [subjects] what each field of its requests is called there
 */

/** @type {Record<string, string>} */
const SENTENCES = {
  unauthorized: "This server needs a key.",
  forbidden_origin: "This server takes no changes from this address. Its operator can set PARLOR_PUBLIC_URL to it.",
  body_too_large: "That is more than this server takes at once.",
  work_limit_exceeded: "That is more work than this server does at once.",
  overloaded: "The server is busy.",
  database_unavailable: "The server cannot reach its database just now.",
  internal: "Something went wrong in the server.",
};

/** @param {string} text */
function asSentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

/**
 * @param {import("./api.js").FieldError} fieldError
 * @returns {string[]} the field's name, and then any places within it
 */
export function pathOf({ pointer, parameter }) {
  return parameter ? [parameter] : (pointer ?? "").split("/").slice(1);
}

/**
 * @param {unknown} error
 * @param {Words} words
 */
export function messageFor(error, { sentences = {}, subjects = {} }) {
  if (!(error instanceof Problem)) return error instanceof Error ? error.message : String(error);
  const sentence = sentences[error.code] ?? SENTENCES[error.code];
  if (sentence) return sentence;
  const [fieldError] = error.fieldErrors;
  const subject = fieldError && subjects[pathOf(fieldError)[0]];
  return asSentence(subject ? `${subject}: ${fieldError.detail}` : error.message);
}

/**
 * @param {number} count
 * @param {string} noun whose plural ends in s
 */
export function counted(count, noun) {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} milliseconds */
export function inSeconds(milliseconds) {
  return `${(milliseconds / 1000).toLocaleString(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 2 })} s`;
}
