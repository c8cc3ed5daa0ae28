// The dialog that changes a board's name and email.

import { askWithHeaders, isProblem } from "../common/api.js";
import { onClicks, typed } from "../common/dom.js";
import { clearFieldErrors, onSubmit } from "../common/forms.js";
import { Queue } from "../common/queue.js";
import { GONE } from "./boards.js";

/**
 * A board as it was last seen.
 * @typedef {{ board: import("./boards.js").Summary, etag: string, call?: import("../common/api.js").Call }} Version
 */

const FIELDS = /** @type {const} */ (["name", "email"]);

const renaming = new Queue("rename-error", GONE);
const dialog = typed("rename-dialog", HTMLDialogElement);
const form = typed("rename-form", HTMLFormElement);
const inputs = { name: typed("rename-name", HTMLInputElement), email: typed("rename-email", HTMLInputElement) };

/** @type {Version} */
let seen;
/** @type {(version: Version) => void} */
let tell;

/**
 * @param {import("../common/api.js").Call} call
 * @param {AbortSignal} signal
 */
async function see(call, signal) {
  const { data, headers } = await askWithHeaders(call, signal);
  seen = { board: data, etag: headers.get("ETag") ?? "*", call };
  tell(seen);
}

/**
 * Sends only what was edited, and only if nobody else has changed the board.
 * @param {AbortSignal} signal
 */
async function rename(signal) {
  const path = `/boards/${seen.board.id}`;
  const edited = FIELDS.filter((name) => inputs[name].value !== seen.board[name]);
  const json = Object.fromEntries(edited.map((name) => [name, inputs[name].value]));
  try {
    if (edited.length > 0) await see({ path, method: "PATCH", json, headers: { "If-Match": seen.etag } }, signal);
    dialog.close();
  } catch (error) {
    if (!isProblem(error, "precondition_failed")) throw error;
    await see({ path: `${path}/summary` }, signal);
    for (const name of FIELDS.filter((name) => !edited.includes(name))) inputs[name].value = seen.board[name];
    const now = `It is now “${seen.board.name}”, by ${seen.board.email}.`;
    throw new Error(`Someone else has changed this board. ${now} Save again to make your change.`, { cause: error });
  }
}

/**
 * @param {Version} version
 * @param {(version: Version) => void} onChange
 */
export function askForName(version, onChange) {
  [seen, tell] = [version, onChange];
  clearFieldErrors(form);
  for (const name of FIELDS) inputs[name].value = seen.board[name];
  dialog.showModal();
}

export function startRenaming() {
  onClicks({ "rename-cancel": () => dialog.close() });
  dialog.addEventListener("close", () => renaming.cancel());
  onSubmit(form, renaming, (_, signal) => rename(signal));
}
