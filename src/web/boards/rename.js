// The dialog that changes a board's name and email.

import { askWithHeaders, isProblem } from "../common/api.js";
import { onClicks, typed } from "../common/dom.js";
import { clearFieldErrors, onSubmit } from "../common/forms.js";
import { messageBox, say } from "../common/messages.js";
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

/**
 * The board that the dialog is about, and whom to tell of its changes.
 * @typedef {{ seen: Version, tell: (version: Version) => void }} Subject
 * @type {Subject}
 */
let subject;

/**
 * @param {Subject} subject
 * @param {import("../common/api.js").Call} call
 * @param {AbortSignal} signal
 */
async function see(subject, call, signal) {
  const { data, headers } = await askWithHeaders(call, signal);
  subject.seen = { board: data, etag: headers.get("ETag") ?? "*", call };
  subject.tell(subject.seen);
}

/**
 * Sends only what was edited, and only if nobody else has changed the board.
 * @param {Subject} subject
 * @param {AbortSignal} signal
 */
async function rename(subject, signal) {
  const { board, etag } = subject.seen;
  const path = `/boards/${board.id}`;
  const edited = FIELDS.filter((name) => inputs[name].value !== board[name]);
  const json = Object.fromEntries(edited.map((name) => [name, inputs[name].value]));
  try {
    if (edited.length > 0) await see(subject, { path, method: "PATCH", json, headers: { "If-Match": etag } }, signal);
  } catch (error) {
    const isOutdated = isProblem(error, "precondition_failed");
    // After Cancel nobody will try again, and a request that failed may still have been carried out.
    if (isOutdated || !dialog.open) await see(subject, { path: `${path}/summary` }, signal);
    if (!isOutdated) throw error;
    const now = subject.seen.board;
    // An earlier try, whose response was lost, may have done it.
    if (edited.every((name) => now[name] === json[name].trim())) return;
    for (const name of FIELDS.filter((name) => !edited.includes(name))) inputs[name].value = now[name];
    const change = `Someone else has changed this board. It is now “${now.name}”, by ${now.email}.`;
    throw new Error(`${change} Save again to make your change.`, { cause: error });
  }
}

/**
 * @param {Version} seen
 * @param {(version: Version) => void} tell
 */
export function askForName(seen, tell) {
  subject = { seen, tell };
  renaming.dismiss();
  clearFieldErrors(form);
  for (const name of FIELDS) inputs[name].value = seen.board[name];
  dialog.showModal();
}

/** Cancel only closes the dialog: a request that has been sent cannot be called back, so its outcome is shown. */
export function startRenaming() {
  onClicks({ "rename-cancel": () => dialog.close() });
  onSubmit(form, renaming, async (_, signal) => {
    const renamed = subject;
    await rename(renamed, signal);
    if (dialog.open && subject === renamed) return dialog.close();
    say(messageBox("rename-note", "status"), "It was too late to cancel: the board has been changed.");
  });
}
