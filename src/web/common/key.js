// The API key, for servers that want one.

import { byId, typed } from "./dom.js";

const STORED_AS = "parlor-key";

export function storedKey() {
  return sessionStorage.getItem(STORED_AS);
}

/**
 * Shared by all the calls that are refused while the dialog is open.
 * @type {Promise<boolean> | undefined}
 */
let asking;

/** @returns {Promise<boolean>} whether a key was given */
export function askForKey() {
  asking ??= new Promise((resolve) => {
    const dialog = typed("key-dialog", HTMLDialogElement);
    const input = typed("key", HTMLInputElement);
    byId("key-error").textContent = storedKey() === null ? "" : "That key was not accepted.";
    dialog.returnValue = input.value = "";
    dialog.onclose = () => {
      const isGiven = dialog.returnValue === "use";
      if (isGiven) sessionStorage.setItem(STORED_AS, input.value.trim());
      asking = undefined;
      resolve(isGiven);
    };
    dialog.showModal();
  });
  return asking;
}
