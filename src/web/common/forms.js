// Reads forms, and puts the API's errors beside their fields.

import { Problem } from "./api.js";
import { element } from "./dom.js";
import { pathOf } from "./wording.js";

const IN_THOUSANDS = /^\d{1,3}([,\s'’_]\d{3})+$/;
/** `1.000` is left out: it is one to some, and a thousand to others. */
const PLAIN_NUMBER = /^-?\d+(\.\d{1,2})?$/;

/**
 * What is not a number is passed on as typed, so that the API says what is wrong with it.
 * @param {FormDataEntryValue | null} typedIn
 */
export function numberOrText(typedIn) {
  const text = String(typedIn ?? "").trim();
  if (IN_THOUSANDS.test(text)) return Number(text.replace(/\D/g, ""));
  return PLAIN_NUMBER.test(text) ? Number(text) : text;
}

/**
 * For a number that the page itself needs.
 * @param {string} typedIn
 * @param {string} subject
 * @param {number} least
 * @param {number} most
 */
export function wholeNumber(typedIn, subject, least, most) {
  const number = numberOrText(typedIn);
  if (typeof number === "number" && Number.isInteger(number) && number >= least && number <= most) return number;
  const end = most === Number.MAX_SAFE_INTEGER ? "on" : `to ${most.toLocaleString()}`;
  throw new Error(`${subject} must be a whole number from ${least.toLocaleString()} ${end}.`);
}

/**
 * @param {HTMLFormElement} form
 * @param {import("./api.js").FieldError} fieldError
 * @returns {boolean} whether the form has that field
 */
function showFieldError(form, fieldError) {
  const [name = "", item, place] = pathOf(fieldError);
  const input = form.elements.namedItem(name);
  if (!(input instanceof HTMLInputElement || input instanceof HTMLSelectElement)) return false;
  if (input.hasAttribute("aria-invalid")) return true;
  const label = input.dataset.subject ?? input.labels?.[0]?.textContent;
  const whole = item === undefined ? label : `${label} ${Number(item) + 1}`;
  const subject = place === undefined ? whole : `${whole}: the ${place === "0" ? "first" : "second"} number`;
  const id = `${input.id}-field-error`;
  input.after(element("p", { className: "error field-error", id, role: "alert" }, `${subject} ${fieldError.detail}`));
  input.setAttribute("aria-invalid", "true");
  input.setAttribute("aria-describedby", id);
  return true;
}

/** @param {HTMLFormElement} form */
export function clearFieldErrors(form) {
  for (const fieldError of form.querySelectorAll(".field-error")) fieldError.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}

/**
 * Does `work`, and shows its field errors in the form. An error that belongs to no field is thrown on.
 * @param {HTMLFormElement} form
 * @param {() => Promise<unknown>} work
 */
export async function withFieldErrorsIn(form, work) {
  clearFieldErrors(form);
  try {
    await work();
  } catch (error) {
    const shown =
      error instanceof Problem ? error.fieldErrors.map((fieldError) => showFieldError(form, fieldError)) : [];
    form.querySelector(/** @type {"input"} */ ("input[aria-invalid]"))?.focus();
    if (shown.length === 0 || shown.includes(false)) throw error;
  }
}

/**
 * Submits one at a time, with the buttons busy meanwhile.
 * @param {HTMLFormElement} form
 * @param {import("./queue.js").Queue} queue
 * @param {(data: FormData, signal: AbortSignal) => Promise<void>} submit
 */
export function onSubmit(form, queue, submit) {
  /** @param {boolean} isBusy */
  function setBusy(isBusy) {
    form.ariaBusy = String(isBusy);
    for (const button of form.querySelectorAll("button:not([type])")) button.ariaDisabled = String(isBusy);
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    void queue.run((signal) => {
      setBusy(true);
      const data = new FormData(form, event.submitter);
      return withFieldErrorsIn(form, () => submit(data, signal)).finally(() => setBusy(false));
    });
  });
}
