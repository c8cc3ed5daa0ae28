// Calls the public API, and asks for a key when the server wants one.

import { byId, typed } from "./dom.js";

/**
 * A call is a POST if it has a body.
 * @typedef {{ path: string, json?: object, file?: File }} Call
 * @typedef {{ pointer?: string, detail: string }} Fault
 */

export class Problem extends Error {
  /** @param {{ detail: string, errors?: Fault[] }} body */
  constructor(body) {
    super(body.detail.charAt(0).toUpperCase() + body.detail.slice(1));
    this.faults = body.errors ?? [];
  }
}

/** Where Parlor is, with any prefix that a proxy adds. */
export const ROOT = new URL("..", import.meta.url).href.replace(/\/$/, "");

const KEY = "parlor-key";

export function hasKey() {
  return sessionStorage.getItem(KEY) !== null;
}

/**
 * Shared by all the calls that are refused while the dialog is open.
 * @type {Promise<boolean> | undefined}
 */
let asking;

function askForKey() {
  asking ??= new Promise((resolve) => {
    const [dialog, input] = [typed("key-dialog", HTMLDialogElement), typed("key", HTMLInputElement)];
    byId("key-error").textContent = hasKey() ? "That key was not accepted." : "";
    dialog.returnValue = input.value = "";
    dialog.onclose = () => {
      const isGiven = dialog.returnValue === "use";
      if (isGiven) sessionStorage.setItem(KEY, input.value.trim());
      asking = undefined;
      resolve(isGiven);
    };
    dialog.showModal();
  });
  return asking;
}

/**
 * @param {Call} call
 * @returns {Promise<Response>} a success; anything else is thrown as a Problem
 */
export async function send(call) {
  const headers = new Headers();
  const body = call.file ?? (call.json && JSON.stringify(call.json));
  if (body) headers.set("Content-Type", call.file ? "application/octet-stream" : "application/json");
  if (hasKey()) headers.set("Authorization", `Bearer ${sessionStorage.getItem(KEY)}`);
  const response = await fetch(ROOT + call.path, { method: body ? "POST" : "GET", headers, body }).catch(() => {
    throw new Problem({ detail: "the server cannot be reached" });
  });
  if (response.ok) return response;
  if (response.status === 401 && (await askForKey())) return send(call);
  throw new Problem(await response.json().catch(() => ({ detail: `the server answered ${response.status}` })));
}
