// Keeps a value in the browser. Where storage is off or full, it lasts as long as the page.

/** @typedef {"localStorage" | "sessionStorage"} StorageArea for all tabs, or for this one */

const PREFIX = `parlor ${location.pathname} `;

/**
 * The values that could not be stored, by name.
 * @type {Record<StorageArea, Map<string, any>>}
 */
const unstored = { localStorage: new Map(), sessionStorage: new Map() };

/**
 * @template T
 * @param {() => T} use the storage
 * @returns {T | undefined} nothing if the browser refuses
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * The names of the values that all tabs share, in order.
 * @param {string} start of the names wanted
 */
export function savedNames(start) {
  const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
  const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...stored, ...unstored.localStorage.keys()].filter((name) => name.startsWith(start)).sort();
}

/** @template T */
export class Saved {
  #name;
  #key;
  #area;

  /**
   * @param {string} name
   * @param {StorageArea} area
   */
  constructor(name, area) {
    this.#name = name;
    this.#key = PREFIX + name;
    this.#area = area;
  }

  /** @returns {T | undefined} */
  read() {
    const stored = () => JSON.parse(window[this.#area].getItem(this.#key) ?? "null");
    return unstored[this.#area].get(this.#name) ?? ifAllowed(stored) ?? undefined;
  }

  /** @param {T} value */
  write(value) {
    try {
      window[this.#area].setItem(this.#key, JSON.stringify(value));
      unstored[this.#area].delete(this.#name);
    } catch {
      // A value that does not fit must not leave an older one behind.
      this.remove();
      unstored[this.#area].set(this.#name, value);
    }
  }

  remove() {
    unstored[this.#area].delete(this.#name);
    ifAllowed(() => window[this.#area].removeItem(this.#key));
  }

  /** @param {StorageEvent} event */
  isChangedBy(event) {
    return event.key === this.#key;
  }
}
