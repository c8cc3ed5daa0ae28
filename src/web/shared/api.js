// Calls the public API.

import { askForKey, storedKey } from "./key.js";

/**
 * A call with no method is a POST if it has a body, and else a GET.
 * @typedef {{ path: string, method?: string, json?: object, file?: File, idempotencyKey?: string }} Call
 * @typedef {{ pointer?: string, parameter?: string, detail: string }} Fault
 * @typedef {{ status?: number, code?: string, detail: string, errors?: Fault[], position?: string[] }} ProblemBody
 */

export class Problem extends Error {
  /** @param {ProblemBody} body with no status if no answer came */
  constructor({ status, code, detail, errors, position }) {
    super(detail);
    this.code = code ?? "";
    this.faults = Array.isArray(errors) ? errors : [];
    this.position = position;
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

/** Where Parlor is, with any prefix that a proxy adds. */
export const ROOT = new URL("../..", import.meta.url).href.replace(/\/$/, "");

const PATIENCE_MS = 30_000;

/** @param {Call} call */
function requestFor({ method, json, file, idempotencyKey }) {
  const headers = new Headers();
  const body = file ?? (json && JSON.stringify(json));
  if (body) headers.set("Content-Type", file ? "application/octet-stream" : "application/json");
  if (storedKey() !== null) headers.set("Authorization", `Bearer ${storedKey()}`);
  if (idempotencyKey) headers.set("Idempotency-Key", idempotencyKey);
  return { method: method ?? (body ? "POST" : "GET"), headers, body };
}

/**
 * @param {Call} call
 * @param {AbortSignal} signal
 */
async function exchange(call, signal) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const request = { ...requestFor(call), signal: AbortSignal.any([signal, patience.signal]) };
    const response = await fetch(ROOT + call.path, request);
    return { response, body: await response.blob() };
  } catch {
    signal.throwIfAborted();
    const isLate = patience.signal.aborted;
    throw new Problem({ detail: isLate ? "the server took too long to answer" : "the server cannot be reached" });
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
  const { response, body } = await exchange(call, signal);
  signal.throwIfAborted();
  const { ok, status, headers } = response;
  if (ok) return { body, headers };
  if (status === 401 && (await askForKey())) return send(call, signal);
  // A gateway's error can have any shape.
  const problem = await jsonOrNull(body);
  if (typeof problem?.detail === "string") throw new Problem({ ...problem, status });
  throw new Problem({ status, detail: `the server could not answer (error ${status})` });
}

/**
 * Like `send`, for an answer in JSON.
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function ask(call, signal) {
  const answer = await jsonOrNull((await send(call, signal)).body);
  signal.throwIfAborted();
  if (answer === null) throw new Problem({ detail: "the server's answer could not be read" });
  return answer;
}
