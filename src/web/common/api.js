// Calls the public API.

import { askForKey, storedKey } from "./key.js";

/**
 * A call with no method is a POST if it has a body, and else a GET. A token is sent in place of the key.
 * @typedef {object} Call
 * @property {string} path
 * @property {string} [method]
 * @property {object} [json]
 * @property {File} [file]
 * @property {string} [token]
 * @property {Record<string, string>} [headers]
 *
 * @typedef {{ pointer?: string, parameter?: string, detail: string }} FieldError
 * @typedef {{ status?: number, code?: string, detail: string, errors?: FieldError[], position?: string[], soups_that_fit?: number }} ProblemBody
 */

export class Problem extends Error {
  /** @param {ProblemBody} body with no status if no response came */
  constructor({ status, code, detail, errors, position, soups_that_fit }) {
    super(detail);
    this.status = status;
    this.code = code ?? "";
    this.fieldErrors = Array.isArray(errors) ? errors : [];
    this.position = position;
    this.soupsThatFit = soups_that_fit;
    /** Whether the same call may succeed later. */
    this.mayPass = status === undefined || status >= 500 || [401, 408, 429].includes(status);
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 * @returns {error is Problem}
 */
export function isProblem(error, code) {
  return error instanceof Problem && error.code === code;
}

/**
 * Whether the same call may succeed later with nothing asked of the user.
 * @param {unknown} error
 */
export function passesByItself(error) {
  return error instanceof Problem && error.mayPass && error.status !== 401;
}

/** For an `Idempotency-Key`, or any name that must be unlike all others. */
export function randomKey() {
  // randomUUID is missing over plain HTTP beyond localhost.
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/**
 * @param {string} path
 * @param {Record<string, string | number | boolean | null | undefined>} parameters of which the empty are left out
 */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${path}?${query}` : path;
}

/** Where Parlor is, with any prefix that a proxy adds. */
export const ROOT = new URL("../..", import.meta.url).href.replace(/\/$/, "");

/** How long the server may be silent. A response that keeps arriving may take any time. */
const PATIENCE_MS = 30_000;
/** An upload shows no progress, so it is given the time that a slow link needs. */
const SLOWEST_UPLOAD_BYTES_A_MS = 20;

/** Whether Parlor has refused a call for want of a key or a token. */
let hasRefused = false;

/** Until this is known, nothing is sent as `Authorization`: it would replace the browser's own for a proxy. */
export function hasKeys() {
  return hasRefused || storedKey() !== null;
}

/** @param {Call} call */
function requestFor({ method, json, file, token, headers: given }) {
  const headers = new Headers(given);
  const body = file ?? (json && JSON.stringify(json));
  const credential = hasKeys() ? (token ?? storedKey()) : null;
  if (body) headers.set("Content-Type", file ? "application/octet-stream" : "application/json");
  if (credential !== null) headers.set("Authorization", `Bearer ${credential}`);
  return { method: method ?? (body ? "POST" : "GET"), headers, body };
}

/**
 * @param {Call} call
 * @param {AbortSignal} signal
 */
async function exchange(call, signal) {
  const patience = new AbortController();
  let timer = 0;
  /** @param {number} milliseconds */
  function waitFor(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => patience.abort(), milliseconds);
  }
  try {
    const request = { ...requestFor(call), signal: AbortSignal.any([signal, patience.signal]) };
    waitFor(PATIENCE_MS + new Blob([request.body ?? ""]).size / SLOWEST_UPLOAD_BYTES_A_MS);
    const response = await fetch(ROOT + call.path, request);
    const reader = response.body?.getReader();
    const pieces = [];
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      pieces.push(piece.value);
      waitFor(PATIENCE_MS);
    }
    return { response, body: new Blob(pieces, { type: response.headers.get("Content-Type") ?? "" }) };
  } catch {
    signal.throwIfAborted();
    const isLate = patience.signal.aborted;
    throw new Problem({ detail: isLate ? "the server took too long to respond" : "the server cannot be reached" });
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Blob} body */
async function jsonOrNull(body) {
  try {
    return JSON.parse(await body.text());
  } catch {
    return null;
  }
}

/**
 * Resolves only to a success that is still wanted: once `signal` is aborted, it throws.
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<{ body: Blob, headers: Headers }>}
 */
export async function send(call, signal) {
  const sendsToken = call.token !== undefined && hasKeys();
  const { response, body } = await exchange(call, signal);
  signal.throwIfAborted();
  const { ok, status, headers } = response;
  if (ok) return { body, headers };
  // A gateway's error can have any shape, and its 401 says nothing of keys or games.
  const problem = await jsonOrNull(body);
  signal.throwIfAborted();
  if (problem?.code === "unauthorized") {
    hasRefused = true;
    // A token is refused only if what it opened is gone, and a key would not help.
    if (sendsToken) throw new Problem({ status: 404, code: "not_found", detail: "that is no longer there" });
    if (call.token !== undefined || (await askForKey())) return send(call, signal);
  }
  if (typeof problem?.detail === "string") throw new Problem({ ...problem, status });
  throw new Problem({ status, detail: `the server could not respond (error ${status})` });
}

/**
 * Like `send`, for a response in JSON.
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<{ data: any, headers: Headers }>}
 */
export async function askWithHeaders(call, signal) {
  const { body, headers } = await send(call, signal);
  const data = await jsonOrNull(body);
  signal.throwIfAborted();
  if (data === null) throw new Problem({ detail: "the server's response could not be read" });
  return { data, headers };
}

/**
 * @param {Call} call
 * @param {AbortSignal} signal
 */
export async function ask(call, signal) {
  return (await askWithHeaders(call, signal)).data;
}
