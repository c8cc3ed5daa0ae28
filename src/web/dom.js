// Small helpers for the page. Text only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export function byId(id) {
  return typed(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Calls `act` with the value of whichever button in a group is pressed.
 * @param {string} id
 * @param {(value: string) => unknown} act
 */
export function onChoice(id, act) {
  for (const button of byId(id).querySelectorAll("button")) button.addEventListener("click", () => act(button.value));
}

/**
 * Runs `work`, and shows its failure in the element `id`.
 * @param {string} id
 * @param {() => Promise<unknown>} work
 */
export async function reporting(id, work) {
  try {
    await work();
    byId(id).textContent = "";
  } catch (error) {
    byId(id).textContent = error instanceof Error ? error.message : String(error);
  }
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {string} time in RFC 3339 */
export function formatted(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
