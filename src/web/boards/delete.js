// The dialog that deletes a board.

import { isProblem, send } from "../common/api.js";
import { byId, onClicks, typed } from "../common/dom.js";
import { onSubmit } from "../common/forms.js";
import { Queue } from "../common/queue.js";
import { nameOf } from "./boards.js";

const deleting = new Queue("delete-error");
const dialog = typed("delete-dialog", HTMLDialogElement);

let boardId = 0;

/**
 * @param {string} path
 * @param {AbortSignal} signal
 */
function isGone(path, signal) {
  return send({ path: `${path}/summary` }, signal).then(
    () => false,
    (error) => isProblem(error, "not_found"),
  );
}

/** @param {AbortSignal} signal */
async function remove(signal) {
  const path = `/boards/${boardId}`;
  try {
    await send({ path, method: "DELETE" }, signal);
  } catch (error) {
    // This try or an earlier one may have done it, though its response was lost.
    if (!isProblem(error, "not_found") && !(await isGone(path, signal))) throw error;
  }
  if (location.hash === `#${path}`) location.replace("#/boards");
}

/** @param {import("./boards.js").Summary} board */
export function askToDelete(board) {
  boardId = board.id;
  deleting.dismiss();
  byId("delete-name").textContent = nameOf(board);
  dialog.showModal();
}

/** Cancel only closes the dialog: a request that has been sent cannot be called back, so its outcome is shown. */
export function startDeleting() {
  onClicks({ "delete-cancel": () => dialog.close() });
  onSubmit(typed("delete-form", HTMLFormElement), deleting, (_, signal) => remove(signal));
}
