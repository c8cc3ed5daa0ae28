// Asks the user before something is lost.

import { byId, element, typed } from "./dom.js";

/**
 * @template {string} Choice
 * @param {string} title
 * @param {string} text
 * @param {Choice[]} choices the labels of the buttons, besides Cancel
 * @returns {Promise<Choice | undefined>}
 */
export function askUser(title, text, choices) {
  const dialog = typed("question-dialog", HTMLDialogElement);
  byId("question-title").textContent = title;
  byId("question-text").textContent = text;
  const buttons = [...choices, "Cancel"].map((label) => element("button", { value: label }, label));
  buttons[0].className = "primary";
  byId("question-choices").replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(choices.find((choice) => choice === dialog.returnValue));
  });
}
