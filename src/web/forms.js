// Reads forms, and puts the API's errors beside their fields.

import { Problem } from "./api.js";
import { element, reporting } from "./dom.js";

/**
 * What is not a number is passed on as typed, so that the API says what is wrong with it.
 * @param {FormDataEntryValue | null} typedIn
 */
export function numberOrText(typedIn) {
  const text = String(typedIn ?? "").trim();
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

/**
 * @param {HTMLFormElement} form
 * @param {import("./api.js").Fault} fault
 * @returns {boolean} whether the form has the fault's field
 */
function showFault(form, { pointer, detail }) {
  const [, name = "", item] = (pointer ?? "").split("/");
  const input = form.elements.namedItem(name);
  if (!(input instanceof HTMLInputElement)) return false;
  if (input.hasAttribute("aria-invalid")) return true;
  const subject = item === undefined ? input.labels?.[0]?.textContent : `Item ${Number(item) + 1}`;
  input.after(element("p", { className: "error fault", id: `${name}-fault`, role: "alert" }, `${subject} ${detail}`));
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", `${name}-fault`);
  return true;
}

/** @param {HTMLFormElement} form */
function clearFaults(form) {
  for (const fault of form.querySelectorAll(".fault")) fault.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

/**
 * Submits one at a time. An error that belongs to no field goes to the element `errorId`.
 * @param {HTMLFormElement} form
 * @param {string} errorId
 * @param {(data: FormData) => Promise<void>} submit
 */
export function onSubmit(form, errorId, submit) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    clearFaults(form);
    await reporting(errorId, () =>
      submit(new FormData(form)).catch((error) => {
        const shown = error instanceof Problem ? error.faults.map((fault) => showFault(form, fault)) : [];
        form.querySelector(/** @type {"input"} */ ("input[aria-invalid]"))?.focus();
        if (shown.length === 0 || shown.includes(false)) throw error;
      }),
    );
    form.ariaBusy = "false";
  });
}
