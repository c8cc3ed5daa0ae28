// Small helpers for the page. Text only ever goes in as text.

/**
 * @template {Element} T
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
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {Record<string, string>} facts for a `dl` */
export function definitions(facts) {
  return Object.entries(facts).flatMap(([name, fact]) => [element("dt", {}, name), element("dd", {}, fact)]);
}

/**
 * Calls `act` with the value of whichever button in a group is pressed.
 * @param {string} id
 * @param {(value: string) => unknown} act
 */
export function onChoice(id, act) {
  for (const button of byId(id).querySelectorAll("button")) button.addEventListener("click", () => act(button.value));
}

/** @param {Record<string, () => unknown>} actions by the id of their button */
export function onClicks(actions) {
  for (const [id, act] of Object.entries(actions)) byId(id).addEventListener("click", () => act());
}

/**
 * Takes a file from the button `NAME-open`, by way of the input `NAME-file`, or from a drop on the element `NAME`.
 * @param {string} name
 * @param {(file: File) => unknown} take
 */
export function onFile(name, take) {
  const input = typed(`${name}-file`, HTMLInputElement);
  byId(`${name}-open`).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.[0]) take(input.files[0]);
    // Otherwise the same file could not be chosen again.
    input.value = "";
  });
  byId(name).addEventListener("dragover", (event) => event.preventDefault());
  byId(name).addEventListener("drop", (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (!dropped) return;
    event.preventDefault();
    take(dropped);
  });
}

/**
 * The value of the chosen radio button.
 * @param {string} name of the group
 */
export function chosen(name) {
  return document.querySelector(`input[name="${name}"]:checked`)?.getAttribute("value");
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

/**
 * Selects an element's text, and copies it. Over plain HTTP beyond localhost there is no clipboard, and only the
 * selection helps.
 * @param {HTMLElement} source
 */
export function copyText(source) {
  if (source instanceof HTMLInputElement) source.select();
  else getSelection()?.selectAllChildren(source);
  const text = source instanceof HTMLInputElement ? source.value : source.textContent;
  // The browser may refuse, which again leaves the selection.
  navigator.clipboard?.writeText(text).catch(() => {});
}

/** @param {string} fragment such as `#/life` */
export function addressOf(fragment) {
  return new URL(fragment, location.href).href;
}

/** @param {string} time in RFC 3339 */
export function formatted(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
